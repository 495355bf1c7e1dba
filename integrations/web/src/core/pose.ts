// Reads the buffer in which a pose crosses from WebAssembly. `wasm/runtime/src/pose.rs` gives its layout.

import type { ActiveClip } from "./cues.js";
import type { EntitySink } from "./stage.js";
import type { Value, ValueKind } from "./values.js";

const POSITION = 1;
const ROTATION = 2;
const SCALE = 4;
const JUMP = 8;

const TRANSFORM_LENGTH = 12;
const PROPERTY_HEAD_LENGTH = 5;
const CLIP_LENGTH = 5;

export const VALUE_KINDS: readonly ValueKind[] = [
  "number",
  "bool",
  "text",
  "color",
  "vec2",
  "vec3",
  "vec4",
  "quaternion",
  "weights",
];

export class PoseReader<Entity> {
  /** A copy, since a sink may make the runtime's memory grow, which would empty a view of that. */
  #numbers = new Float64Array(0);
  /** Of the transforms and properties. */
  #length = 0;
  /** Where the next record starts. */
  #next = 0;

  readonly #entities: readonly (Entity | undefined)[];
  readonly #texts: readonly string[];

  constructor(entities: readonly (Entity | undefined)[], texts: readonly string[]) {
    this.#entities = entities;
    this.#texts = texts;
  }

  /** Takes up a pose, and gives its clips. */
  read(pose: Float64Array): readonly ActiveClip<Entity>[] {
    if (this.#numbers.length < pose.length) {
      this.#numbers = new Float64Array(2 * pose.length);
    }
    this.#numbers.set(pose);
    const end = pose.length - 1;
    this.#length = pose[end] | 0;
    const clips: ActiveClip<Entity>[] = [];
    for (let start = this.#length; start < end; start += CLIP_LENGTH) {
      const [number, name, time, weight, jump] = pose.subarray(start, start + CLIP_LENGTH);
      const entity = this.#entities[number];
      if (entity !== undefined) {
        clips.push({ entity, clip: this.#texts[name], time, weight, jump: jump !== 0 });
      }
    }
    return clips;
  }

  /** Writes the rest of that pose. What the sink throws goes to `onError`, and does not stop it. */
  write(sink: EntitySink<Entity>, onError: (error: unknown) => void): void {
    this.#next = 0;
    while (this.#next < this.#length) {
      try {
        this.#writeRecords(sink);
      } catch (error) {
        onError(error);
      }
    }
  }

  #writeRecords(sink: EntitySink<Entity>): void {
    const numbers = this.#numbers;
    while (this.#next < this.#length) {
      const start = this.#next;
      const tag = numbers[start] | 0;
      const entity = this.#entities[numbers[start + 1] | 0];
      if (tag >= 0) {
        this.#next += TRANSFORM_LENGTH;
        if (entity !== undefined) {
          writeTransform(sink, entity, tag, numbers, start);
        }
      } else {
        this.#next += PROPERTY_HEAD_LENGTH + (numbers[start + 4] | 0);
        if (entity !== undefined) {
          const kind = VALUE_KINDS[numbers[start + 3]];
          sink.setProperty?.(
            entity,
            this.#texts[numbers[start + 2]],
            this.#value(kind, start + PROPERTY_HEAD_LENGTH),
            kind,
          );
        }
      }
    }
  }

  /** It ends where the next record starts. */
  #value(kind: ValueKind, start: number): Value {
    switch (kind) {
      case "number":
        return this.#numbers[start];
      case "bool":
        return this.#numbers[start] !== 0;
      case "text":
        return this.#texts[this.#numbers[start]];
      default:
        return Array.from(this.#numbers.subarray(start, this.#next));
    }
  }
}

function writeTransform<Entity>(
  sink: EntitySink<Entity>,
  entity: Entity,
  channels: number,
  numbers: Float64Array,
  start: number,
): void {
  if (channels & POSITION) {
    sink.setPosition?.(entity, numbers, start + 2);
  }
  if (channels & ROTATION) {
    sink.setRotation?.(entity, numbers, start + 5);
  }
  if (channels & SCALE) {
    sink.setScale?.(entity, numbers, start + 9);
  }
  if (channels & JUMP) {
    sink.jumped?.(entity);
  }
}
