import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import { Director, Sequence, load } from "spark-web";
import { expect, test } from "vitest";

import { runtimeMemory } from "../../dist/core/wasm.js";
import { plainEntities, scene } from "../support/helpers.js";

test("what is freed leaves nothing in the runtime's memory", async () => {
  const bytes = (await load(scene("story.json"))).toBytes();
  const playOnce = () => {
    const sequence = Sequence.fromBytes(bytes);
    const director = new Director({ entities: plainEntities().sink });
    director.on("notice", () => {});
    director.start(sequence);
    director.update(10);
    director.restore(director.snapshot());
    director.free();
    sequence.free();
  };
  const sizeAfter = (plays) => {
    Array.from({ length: plays }, playOnce);
    return runtimeMemory().buffer.byteLength;
  };
  expect(sizeAfter(20)).toBe(sizeAfter(200));
});

test("a director that is not freed is collected", async () => {
  const sequence = await load(scene("intro.json"));
  const abandon = () => {
    const director = new Director({ entities: plainEntities().sink });
    director.start(sequence);
    director.update(1);
    return new WeakRef(director);
  };
  const abandoned = abandon();
  await new Promise(setImmediate);
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  expect(abandoned.deref()).toBeUndefined();
});
