// Measures the download, and runs the race in headless Chromium. It fails if either misses its target.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright";
import { build } from "vite";

import { launchOptions, repository, serve } from "../test/support/chromium.js";

const SPEED_TARGET = 5;
const SIZE_TARGET = 450;

const file = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const gzippedKilobytes = (bytes) => Math.round(gzipSync(bytes, { level: 9 }).length / 1000);

/** All three entries, minified, without three.js and React. */
async function scriptSize() {
  const input = ["core", "three", "react"].map((entry) => file(`dist/${entry}/index.js`));
  const rollupOptions = { input, external: [/^three/, /^react/, /^@react-three/], preserveEntrySignatures: "strict" };
  const { output } = await build({ logLevel: "error", build: { write: false, rollupOptions } });
  const chunks = output.filter((chunk) => chunk.type === "chunk" && !chunk.isDynamicEntry);
  return gzippedKilobytes(chunks.map((chunk) => chunk.code).join(""));
}

const [runtime, readers] = ["runtime", "readers"].map((name) =>
  gzippedKilobytes(readFileSync(file(`generated/${name}_bg.wasm`))),
);
const scripts = await scriptSize();
console.log(
  `Gzipped: the runtime ${runtime} kB and the scripts ${scripts} kB (target ${SIZE_TARGET} together); the readers ${readers} kB`,
);

const server = await serve(repository);
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage();
  await page.goto(`${server.url}/integrations/web/test/support/plain.html`);
  const { spark, mixer, ratio } = await page.evaluate(async () =>
    (await import("/integrations/web/bench/race.js")).race(),
  );
  console.log(`Chromium ${browser.version()}, for one object in one frame:`);
  console.log(
    `Spark ${spark.toFixed(0)} ns, AnimationMixer ${mixer.toFixed(0)} ns: ${ratio.toFixed(1)} times as fast (target ${SPEED_TARGET})`,
  );
  process.exitCode = ratio >= SPEED_TARGET && runtime + scripts <= SIZE_TARGET ? 0 : 1;
} finally {
  await browser.close();
  server.close();
}
