import { load } from "spark-web";
import { inject } from "vitest";

export const native = inject("native");

/** A file of the repository's `examples/scenes`. */
export function scene(name) {
  return typeof document === "undefined" ? `${native.scenes}/${name}` : `/${name}`;
}

export function encode(content) {
  return new TextEncoder().encode(typeof content === "string" ? content : JSON.stringify(content));
}

export function build(sequence, options) {
  return load(encode({ name: "test", ...sequence }), options);
}

/** Each key is a time and a value. */
export function keys(...pairs) {
  return pairs.map(([time, value]) => ({ time, value }));
}

export function property(target, path, value, more) {
  return { type: "property", target, property: path, keys: keys([0, value]), ...more };
}

/** Each line of `sparkcine --json`, with the `f32` that every number stands for. */
export function nativeLines(text) {
  const revive = (key, value) => (typeof value === "number" && key !== "time" ? Math.fround(value) : value);
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line, revive));
}

/** `sparkcine` prints the fewest digits that name a tick. */
export function ticks(seconds) {
  return Math.round(seconds * 705_600_000);
}

function comparableClips(clips = []) {
  return clips.map((clip) => ({ ...clip, time: ticks(clip.time) }));
}

/** The parts of a pose of `sparkcine sample` that `comparable` gives too. */
export function comparableNative({ time, camera, entities = {}, fade }) {
  const roles = Object.entries(entities).map(([name, role]) => [
    name,
    { ...role, jump: undefined, clips: comparableClips(role.clips) },
  ]);
  return { time: ticks(time), camera, fade, roles: Object.fromEntries(roles) };
}

export function comparable({ time, camera, roles, fade }) {
  const entities = [...roles].map(([name, { properties, clips, ...transform }]) => {
    const more = {
      properties: properties.size > 0 ? Object.fromEntries(properties) : undefined,
      clips: comparableClips(clips),
    };
    return [name, { ...transform, ...more }];
  });
  return { time: ticks(time), camera, fade, roles: Object.fromEntries(entities) };
}

/** A sink whose entities are plain objects, made when they are asked for. */
export function plainEntities() {
  const all = new Map();
  const set = (channel, length) => (entity, numbers, offset) => {
    entity[channel] = Array.from(numbers.subarray(offset, offset + length));
  };
  const sink = {
    findRole: (role) => all.get(role) ?? all.set(role, { role, properties: {} }).get(role),
    setPosition: set("position", 3),
    setRotation: set("rotation", 4),
    setScale: set("scale", 3),
    setProperty: (entity, path, value) => (entity.properties[path] = value),
  };
  return { all, sink };
}
