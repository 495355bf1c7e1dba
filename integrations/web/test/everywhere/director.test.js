import { Director, SparkError, init, load } from "spark-web";
import { beforeAll, expect, test, vi } from "vitest";

import { build, keys, plainEntities, property, scene } from "../support/helpers.js";

const walk = { type: "transform", target: "hero", position: keys([0, [0, 0, 0]], [4, [8, 0, 0]]) };
const events = (...names) => ({
  type: "event",
  cues: names.map((name, index) => ({ time: index + 1, name, target: "hero" })),
});

beforeAll(() => init());

async function playing(sequence, stage = {}, options = {}) {
  const { all, sink } = plainEntities();
  const director = new Director({ ...stage, entities: { ...sink, ...stage.entities } });
  const heard = [];
  director.on("event", (event) => heard.push(event.name));
  director.add(await build(sequence));
  return { all, director, heard, player: director.start("test", options) };
}

test("an event comes after the pose, with its player, its target and its lateness", async () => {
  const { all, director, player } = await playing({ tracks: [walk, events("one")] });
  const seen = [];
  director.on("event", (event) =>
    seen.push([event.player === player, event.target === all.get("hero"), event.target.position, event.late]),
  );
  director.update(1.25);
  expect(seen).toEqual([[true, true, [2.5, 0, 0], 0.25]]);
});

test("commands show at once, and a skip fires the events that it passes", async () => {
  const { all, director, heard, player } = await playing({
    markers: [{ time: 1.5, name: "late" }],
    tracks: [walk, events("one", "two", "three")],
  });
  player.seekTo("late");
  player.pause();
  expect([player.state, player.time, director.cutscene === player]).toEqual(["paused", 1.5, true]);
  player.skip();
  director.update(0);
  expect([heard, all.get("hero").position, player.isFinished]).toEqual([["two", "three"], [8, 0, 0], true]);
});

test("a start's options reach its player", async () => {
  const hero = { properties: {} };
  const options = { bind: { hero }, origin: { position: [0, 5, 0] }, from: 1, speed: 2, loop: "pingpong" };
  const { director, player } = await playing({ tracks: [walk] }, {}, options);
  director.update(2);
  expect([player.time, player.lap, player.entity("hero") === hero, hero.position]).toEqual([3, 1, true, [6, 5, 0]]);
});

test("every kind of value crosses to the page", async () => {
  const values = {
    number: 2,
    bool: true,
    text: "é<b>",
    color: [1, 0.5, 0, 0.25],
    vec2: [1, 2],
    vec3: [1, 2, 3],
    vec4: [1, 2, 3, 4],
    quaternion: [0, 1, 0, 0],
    weights: [1, 2, 3, 4, 5],
  };
  const tracks = Object.entries(values).map(([kind, value]) =>
    property("it", kind, value, { valueType: kind.replace(/^vec./, "vector") }),
  );
  const seen = {};
  const setProperty = (_, path, value, kind) => (seen[kind] = path === kind && value);
  const { director } = await playing({ duration: 1, tracks }, { entities: { setProperty } });
  director.update(0);
  expect(seen).toEqual(values);
});

test("a blend starts from what the page reads, and a track that restores gives that back", async () => {
  const tracks = [property("lamp", "glow", 8, { onEnd: "restore" })];
  const { all, director } = await playing({ duration: 2, blendIn: 1, tracks }, { entities: { readProperty: () => 4 } });
  director.update(0.5);
  expect(all.get("lamp").properties.glow).toBe(6);
  director.update(2);
  expect(all.get("lamp").properties.glow).toBe(4);
});

test("a choice is offered in the player's language, and survives a snapshot", async () => {
  const harbour = await load(scene("harbour.json"));
  const [first, second] = [new Director(), new Director()];
  first.add(harbour);
  second.add(harbour);
  first.start("Harbour", { language: "fr-CA" });
  first.update(17);
  expect(second.restore(first.snapshot())).toEqual({ edited: [] });

  const [player] = second.players;
  expect([player.state, player.hold, player.language]).toEqual(["holding", "reply", "fr"]);
  expect(player.choices).toEqual([
    { id: "ask", text: "Le bateau de qui ?", isDefault: false },
    { id: "light", text: "Tout de suite.", isDefault: true },
  ]);
  player.choose("ask");
  player.seek(17);
  second.update(0);
  expect([player.variable("asked"), second.subtitles.map((line) => line.speaker)]).toEqual([true, ["Patronne"]]);
});

test("a mistake throws, and the director goes on", async () => {
  const { director, heard, player } = await playing({ variables: { gold: 1 }, tracks: [events("one")] });
  expect(() => director.start("absent")).toThrow(SparkError);
  expect(() => director.start("test", { loop: "forever" })).toThrow("unknown loop mode");
  expect(() => director.restore(new Uint8Array(30))).toThrow(SparkError);
  expect(() => player.seekTo("absent")).toThrow('"absent"');
  expect(() => player.seekTo(3)).toThrow("string");
  expect(() => player.setVariable("gold", "much")).toThrow(SparkError);
  expect(() => player.setVariable("gold", {})).toThrow(SparkError);
  expect(() => director.start(build({}))).toThrow("await load");
  expect(() => director.update()).toThrow(TypeError);
  director.update(NaN);
  director.update(1);
  expect(heard).toEqual(["one"]);
});

test("what a sink or a listener throws comes out after the update, and no cue is lost", async () => {
  const fail = () => expect.unreachable("broken");
  const { all, director, heard } = await playing(
    { tracks: [{ ...walk, scale: [2, 2, 2] }, property("lamp", "glow", 1), events("one", "two", "three")] },
    { entities: { readTransform: fail, setPosition: fail } },
  );
  const stopListening = director.on("event", fail);
  expect(() => director.update(2)).toThrow(AggregateError);
  expect([heard, all.get("lamp").properties]).toEqual([["one", "two"], { glow: 1 }]);
  stopListening();
  expect(() => director.update(1)).toThrow("broken");
  expect(heard).toEqual(["one", "two", "three"]);
});

test("a sink cannot command the director, but a listener can, and may even free it", async () => {
  const early = await playing({ tracks: [walk] }, { entities: { findRole: (_, player) => player.stop() } });
  early.director.on("notice", () => {});
  expect(() => early.director.update(0)).toThrow("cannot be used while it writes its pose");
  expect(early.player.state).toBe("playing");

  const { director, heard, player } = await playing({ duration: 9, tracks: [events("one", "two")] });
  director.on("event", () => director.free());
  director.update(3);
  expect([heard, player.isRemoved]).toEqual([["one", "two"], true]);
  expect(() => director.update(0)).toThrow("has been freed");
});

test("freeing ends all that has begun, once", async () => {
  const log = [];
  const note = (what) => () => void log.push(what);
  const tracks = [
    { type: "camera", position: [0, 0, 1] },
    { type: "audio", cues: [{ time: 0, sound: "hum" }] },
    { type: "subtitle", cues: [{ start: 0, end: 5, text: "Hi" }] },
    { type: "span", spans: [{ start: 0, end: 5, name: "glow" }] },
  ];
  const { director } = await playing(
    { roles: { guard: { spawn: { prefab: "guard" } } }, tracks },
    {
      entities: { spawn: () => ({}), despawn: note("despawn") },
      camera: { setCamera() {}, releaseCamera: note("camera") },
      audio: { start() {}, stop: note("voice") },
      screen: { hideSubtitle: note("subtitle") },
      spans: { endSpan: note("span") },
    },
  );
  director.update(1);
  director.free();
  director.free();
  expect(log.toSorted()).toEqual(["camera", "despawn", "span", "subtitle", "voice"]);
});

test("a role that is absent, forgotten or cannot take a value is reported once", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const hero = {};
  const entities = { findRole: (role) => (role === "ghost" ? undefined : hero), takesProperty: () => false };
  const { director } = await playing(
    { tracks: [walk, { ...walk, target: "ghost" }, property("hero", "glow", 1)] },
    { entities },
  );
  director.update(1);
  director.forget(hero);
  director.update(1);
  director.update(1);
  expect(warn.mock.calls.map(([text]) => text.match(/no entity plays|cannot take|is gone/)[0])).toEqual([
    "no entity plays",
    "cannot take",
    "is gone",
  ]);
  warn.mockRestore();
});

test("with clips, the camera and each span still arrive once in an update", async () => {
  const log = [];
  const tracks = [
    { type: "camera", position: [0, 0, 1] },
    { type: "clip", target: "hero", clips: [{ clip: "walk", start: 0, end: 1 }] },
    { type: "span", spans: [{ start: 0, end: 5, name: "glow" }] },
  ];
  const { director } = await playing(
    { tracks },
    {
      entities: { setClips: (clips) => log.push(clips.map(({ clip, time }) => `${clip} ${time}`).join()) },
      camera: { setCamera: (camera) => log.push(camera.jump ? "cut" : "camera") },
      spans: { updateSpan: () => log.push("span") },
    },
  );
  [0.5, 1, 1].forEach((step) => director.update(step));
  expect(log).toEqual(["walk 0.5", "walk 0.5", "cut", "span", "", "camera", "span", "camera", "span"]);
});

test("a time scale slows the page's step", async () => {
  const { director } = await playing({ duration: 4, tracks: [{ type: "timeScale", keys: keys([0, 0.25]) }] });
  director.update(1);
  expect(director.gameStep).toBe(0.25);
});

test("a listener for changes may command, and what it throws comes out of that call", async () => {
  const { director, player } = await playing({ tracks: [walk] });
  const stopListening = director.on("change", () => player.seek(3));
  director.update(1);
  expect(player.time).toBe(3);
  stopListening();
  director.on("change", () => expect.unreachable("broken"));
  expect(() => player.pause()).toThrow("broken");
});

test("a kept spawn is handed over, and an entity that is spawned again in one update is not despawned", async () => {
  const log = [];
  const guard = {};
  const entities = { spawn: () => guard, despawn: () => log.push("despawn"), keep: () => log.push("keep") };
  const { director, player } = await playing(
    { duration: 2, roles: { guard: { spawn: { prefab: "guard", keep: true } } } },
    { entities },
  );
  director.update(1);
  director.restore(director.snapshot());
  director.update(0);
  expect([log, player.entity("guard") === guard]).toEqual([[], true]);
  director.update(2);
  expect(log).toEqual(["keep"]);
});
