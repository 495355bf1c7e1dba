// Whole pages, in Chromium.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { chromium } from "playwright";
import { load } from "spark-web";
import { build } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";

import { launchOptions, repository, serve } from "../support/chromium.js";
import { scene } from "../support/helpers.js";

let browser;
beforeAll(async () => {
  browser = await chromium.launch(launchOptions);
});
afterAll(() => browser.close());

async function open(folder, path, viewport) {
  const server = await serve(folder);
  const page = await browser.newPage({ viewport });
  const errors = [];
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on(
    "console",
    (message) => (message.type() === "error" || message.text().startsWith("Spark")) && errors.push(message.text()),
  );
  onTestFinished(async () => {
    await page.close();
    server.close();
  });
  await page.goto(server.url + path);
  return { page, errors, requests: server.requests };
}

test("with no bundler, the modules load from beside the package, and the readers only when they are needed", async () => {
  const { page, errors, requests } = await open(repository, "/integrations/web/test/support/plain.html");
  const modules = () => requests.filter((path) => path.endsWith(".wasm")).map((path) => path.split("/").at(-1));
  const bytes = [...(await load(scene("intro.json"))).toBytes()];
  const position = await page.evaluate(async (bytes) => {
    const { Director, Sequence, load, ThreeStage, three } = window.imported;
    const root = new three.Scene().add(
      Object.assign(new three.Group(), { name: "npc" }),
      Object.assign(new three.SpotLight(), { name: "spotlight" }),
    );
    const sequence = await load(new Uint8Array(bytes));
    Sequence.fromKeyframes({ animations: [] });
    const director = new Director(new ThreeStage({ root, camera: new three.PerspectiveCamera() }));
    director.start(sequence);
    director.update(6);
    return root.children[0].position.toArray();
  }, bytes);
  expect([position, modules()]).toEqual([[5, 0, 3], ["runtime_bg.wasm"]]);

  await page.evaluate(() => window.imported.load("/examples/scenes/intro.json"));
  expect([modules(), errors]).toEqual([["runtime_bg.wasm", "readers_bg.wasm"], []]);
});

test("the demo, as Vite builds it, plays the harbour and the five examples on a phone", async () => {
  const outDir = mkdtempSync(join(tmpdir(), "spark-web-demo-"));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  await build({
    root: join(repository, "integrations/web/demo"),
    logLevel: "warn",
    build: { outDir, emptyOutDir: true },
  });
  const { page, errors } = await open(outDir, "/index.html", { width: 390, height: 844 });
  const harbour = page.locator("#harbour");

  await harbour.locator("button.play:enabled").waitFor();
  await harbour.getByLabel("Time").fill("8");
  await harbour.getByText("Just in time.").waitFor();
  await harbour.getByLabel("Language").selectOption("fr");
  await harbour.getByText("Juste à temps.").waitFor();
  await harbour.getByLabel("Time").fill("15.9");
  await harbour.getByRole("button", { name: "Play" }).click();
  await harbour.getByRole("button", { name: "Le bateau de qui ?" }).click();
  await harbour.getByText("Celui de ma sœur.").waitFor();
  await harbour.getByRole("button", { name: "Skip" }).click();
  await harbour.getByRole("button", { name: "Replay" }).waitFor();

  const pictures = new Set();
  for (const tab of await page.locator(".tabs button").all()) {
    await tab.click();
    for (const frame of ["10", "40"]) {
      await page.getByLabel("Frame").fill(frame);
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
      pictures.add((await page.locator("#examples canvas").screenshot()).toString("base64"));
    }
  }
  expect(pictures.size).toBe(10);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect(errors).toEqual([]);
});
