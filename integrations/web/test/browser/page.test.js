// What needs a real page: glTF files, sound and subtitles.

import { Director, load } from "spark-web";
import { Overlay, ThreeStage, WebAudio, prepareGltf } from "spark-web/three";
import * as three from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test } from "vitest";

import { build, encode, scene } from "../support/helpers.js";

const RATE = 12_800;
/** Ten of Web Audio's blocks. */
const STEP = 0.1;

function stageOf(options) {
  return new ThreeStage({ root: new three.Scene(), camera: new three.PerspectiveCamera(), ...options });
}

test("the harbour finds all its roles, properties, clips and sounds", async () => {
  const harbour = await load(scene("harbour.json"));
  const { scene: root } = prepareGltf(await new GLTFLoader().loadAsync(scene("harbour/harbour.glb")));
  const audio = new WebAudio(new OfflineAudioContext(2, 1, 48_000));
  expect(await audio.load(harbour)).toEqual([]);
  expect([...audio.sounds.keys()].toSorted()).toEqual(harbour.assets.sounds.toSorted());

  const director = new Director(stageOf({ root, audio }));
  const notices = [];
  director.on("notice", (notice) => notices.push(notice.kind));
  const player = director.start(harbour);
  player.setPassesHolds(true);
  while (player.isActive) {
    director.update(0.25);
  }
  expect(notices).toEqual(["hold", "chosen", "finished"]);
});

test("a light scale applies once, to a file's lights and to their tracks", async () => {
  const gltf = await new GLTFLoader().loadAsync(scene("harbour/harbour.glb"));
  const sky = gltf.scene.getObjectByName("Skylight");
  prepareGltf(prepareGltf(gltf, { lightScale: 0.5 }), { lightScale: 0.5 });
  expect(sky.intensity).toBe(683 / 2);
  const director = new Director(stageOf({ root: gltf.scene }));
  director.start(await load(scene("harbour.json")), { from: 20 });
  director.update(0);
  expect(sky.intensity).toBeCloseTo(409.8 / 2, 3);
});

test("nodes that share a name, or have none, play the roles that the reader gives them", async () => {
  const nodes = [{ name: "Arm.L" }, { name: "Arm.L" }, {}, { name: "Arm.L#1 " }];
  const file = { asset: { version: "2.0" }, scene: 0, scenes: [{ nodes: [0, 1, 2, 3] }], nodes };
  const { roles } = await load(encode(file));
  const root = prepareGltf(await new GLTFLoader().parseAsync(JSON.stringify(file), "")).scene.clone();
  const director = new Director(stageOf({ root }));
  director.start(
    await build({
      duration: 1,
      tracks: roles.map((target, x) => ({ type: "transform", target, position: [x + 1, 0, 0] })),
    }),
  );
  director.update(0);
  expect([roles, root.children.map((node) => node.position.x)]).toEqual([
    ["Arm.L#0", "Arm.L#1", "#2", "Arm.L#1 "],
    [1, 2, 3, 4],
  ]);
});

test("subtitles stay text, and the fade covers the picture", async () => {
  const container = document.createElement("div");
  const screen = new Overlay(container);
  const director = new Director(stageOf({ screen }));
  const cue = { start: 0, end: 1, speaker: "<i>Ann</i>", text: "<img src=x> &amp;", color: "red" };
  director.start(
    await build({
      duration: 3,
      tracks: [
        { type: "subtitle", cues: [cue] },
        { type: "fade", keys: [{ time: 0, opacity: 0.5 }] },
      ],
    }),
  );
  director.update(0.5);
  const line = container.querySelector(".spark-subtitle");
  expect([line.textContent, line.style.color, container.querySelector("img, i")]).toEqual([
    "<i>Ann</i>: <img src=x> &amp;",
    "rgb(255, 0, 0)",
    null,
  ]);
  expect(container.querySelector(".spark-fade").style.opacity).toBe("0.5");
  director.update(1);
  expect(container.textContent).toBe("");
  screen.dispose();
  expect(container.childElementCount).toBe(0);
});

/**
 * Plays one cue of a sound that rises from 0 to 1 in two seconds, so that a sample tells the place in it. Gives the left
 * channel at some times. `commands` are by the number of their update.
 */
async function listen(cue, times, commands = {}) {
  const context = new OfflineAudioContext(2, 3 * RATE, RATE);
  const audio = new WebAudio(context);
  const ramp = new AudioBuffer({ length: 2 * RATE, sampleRate: RATE });
  ramp.copyToChannel(
    Float32Array.from({ length: ramp.length }, (_, index) => index / ramp.length),
    0,
  );
  audio.sounds.set("ramp", ramp);
  const director = new Director(stageOf({ audio }));
  const player = director.start(
    await build({
      duration: 9,
      tracks: [{ type: "audio", bus: "music", cues: [{ time: 0.5, sound: "ramp", ...cue }] }],
    }),
  );
  director.update(0);
  for (let update = 1; update < 30; update++) {
    void context.suspend(update * STEP - 1e-6).then(() => {
      director.update(STEP);
      commands[update]?.(player, audio);
      director.update(0);
      return context.resume();
    });
  }
  const samples = (await context.startRendering()).getChannelData(0);
  return times.map((time) => samples[Math.round(time * RATE)]);
}

const levels = (...all) => all.map((level) => expect.closeTo(level, 2));

test("a cue sounds at its time, with its volume, offset, pitch and duration", async () => {
  expect(await listen({}, [0.45, 1, 2.4, 2.6])).toEqual(levels(0, 0.25, 0.95, 0));
  expect(await listen({ volume: 0.5, offset: 0.5, pitch: 2, duration: 0.5 }, [0.75, 1.05])).toEqual(levels(0.25, 0));
  expect(await listen({ loop: true }, [2.9])).toEqual(levels(0.2));
});

test("a voice follows a pause, a seek, its bus and its place", async () => {
  const pause = { 10: (player) => player.pause(), 15: (player) => player.resume() };
  expect(await listen({}, [1.2, 2], pause)).toEqual(levels(0, 0.5));
  const stutter = { 8: pause[10], 10: pause[15], 12: pause[10], 14: pause[15], 16: pause[10], 18: pause[15] };
  expect(await listen({}, [2.1], stutter)).toEqual(levels(0.5));
  expect(await listen({}, [1.2], { 10: (player) => player.seek(2) })).toEqual(levels(0.85));
  expect(await listen({}, [1.5], { 10: (_, audio) => audio.setBusVolume("music", 0.5) })).toEqual(levels(0.25));
  expect(await listen({ position: [-2, 0, 0] }, [1.5])).toEqual(levels(0.25));
  expect(await listen({ position: [2, 0, 0] }, [1.5])).toEqual(levels(0));
});

test("a sound that is missing or damaged is one error that names it", async () => {
  const cues = ["absent", "intro", "../out"].map((sound) => ({ time: 0, sound }));
  const sequence = await build({ tracks: [{ type: "audio", cues }] }, { url: scene("own.json") });
  const soundUrl = (sound) => (sound === "intro" ? scene("intro.json") : undefined);
  const errors = await new WebAudio(new OfflineAudioContext(1, 1, RATE)).load(sequence, { soundUrl });
  expect(errors.map((error) => error.file).toSorted()).toEqual(["../out", "/intro.json", "absent"]);
});
