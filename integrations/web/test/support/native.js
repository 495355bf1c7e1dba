// What the native build gives, for the tests to compare the package with.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { repository } from "./chromium.js";
import { EXAMPLES, EXAMPLE_FRAMES } from "./keyframe-examples.js";

/** As text, since JSON would lose the sign of a zero on the way to a test. */
function sparkcine(...args) {
  const command = process.env.SPARKCINE ?? join(repository, "target/debug/sparkcine");
  return execFileSync(command, [...args, "--json"], { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

function sample(file, frames, ...args) {
  return sparkcine("sample", file, "--at", frames.map((frame) => `${frame}f`).join(), ...args);
}

export default function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), "spark-web-"));
  const examples = {};
  for (const [name, example] of Object.entries(EXAMPLES)) {
    const file = join(folder, `${name}.json`);
    writeFileSync(file, JSON.stringify(example));
    examples[name] = sample(file, EXAMPLE_FRAMES);
  }
  rmSync(folder, { recursive: true });

  const scenes = join(repository, "examples/scenes");
  const harbour = join(scenes, "harbour.json");
  const everyFifth = Array.from({ length: 121 }, (_, index) => 5 * index);
  project.provide("native", {
    scenes,
    examples,
    harbour: sample(harbour, everyFifth),
    harbourInWorld: sample(
      harbour,
      everyFifth.filter((frame) => frame % 50 === 0),
      "--world",
    ),
    harbourCues: sparkcine("play", harbour),
  });
}
