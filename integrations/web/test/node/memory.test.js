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
