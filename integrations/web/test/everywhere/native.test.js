import { Director, Sequence, init, load } from "spark-web";
import { beforeAll, expect, test } from "vitest";

import {
  comparable,
  comparableNative,
  encode,
  native,
  nativeLines,
  plainEntities,
  scene,
  ticks,
} from "../support/helpers.js";
import { EXAMPLES, EXAMPLE_FRAMES } from "../support/keyframe-examples.js";

let harbour;
beforeAll(async () => {
  await init();
  harbour = await load(scene("harbour.json"));
});

test.for(Object.keys(EXAMPLES))("the keyframe example %s has the values of sparkcine sample", async (name) => {
  const expected = nativeLines(native.examples[name]).map(comparableNative);
  for (const sequence of [Sequence.fromKeyframes(EXAMPLES[name]), await load(encode(EXAMPLES[name]))]) {
    expect(EXAMPLE_FRAMES.map((frame) => comparable(sequence.sample(frame / 30)))).toEqual(expected);
  }
});

test("the harbour has the native build's bits, in parents' spaces and in the world", () => {
  for (const [lines, worldSpace] of [
    [native.harbour, false],
    [native.harbourInWorld, true],
  ]) {
    const poses = nativeLines(lines);
    expect(poses.length).toBeGreaterThan(10);
    for (const pose of poses) {
      expect(comparable(harbour.sample(pose.time, { worldSpace }))).toEqual(comparableNative(pose));
    }
  }
});

test("a director that plays the harbour writes the native build's bits", () => {
  const { all, sink } = plainEntities();
  const director = new Director({ entities: { ...sink, setClips() {} } });
  director.add(harbour);
  const player = director.start("Harbour", { variables: { fades: true } });
  player.setPassesHolds(true);
  const poses = nativeLines(native.harbour).slice(0, -1);
  for (const { time, camera, entities } of poses) {
    // The default choice jumps over some seconds.
    if (time > 16) {
      player.seek(time);
    }
    director.update(time - player.time);
    expect({ ...director.camera, jump: false }).toEqual(camera);
    for (const [role, { position, rotation, scale, properties = {} }] of Object.entries(entities)) {
      expect(all.get(role) ?? { role, properties }).toEqual({ role, position, rotation, scale, properties });
    }
  }
  expect(all.size).toBeGreaterThan(10);
  director.free();
});

test.for([7, 60])("the harbour's cues at %i frames a second are those of sparkcine play", (fps) => {
  const heard = [];
  const note = (kind, field) => (cue) => heard.push([kind, ticks(cue.playhead), cue[field]]);
  const director = new Director({
    audio: { start: note("audio_start", "sound"), stop: note("audio_stop", "sound") },
    screen: { showSubtitle: note("subtitle_show", "text"), hideSubtitle: note("subtitle_hide", "text") },
  });
  const player = director.start(harbour);
  player.setPassesHolds(true);
  while (player.isActive) {
    director.update(1 / fps);
  }
  const cues = nativeLines(native.harbourCues).filter(({ kind }) => /^(audio_(start|stop)|subtitle)/.test(kind));
  expect(cues.length).toBeGreaterThan(10);
  expect(heard).toEqual(cues.map(({ kind, time, sound, text }) => [kind, ticks(time), sound ?? text]));
});
