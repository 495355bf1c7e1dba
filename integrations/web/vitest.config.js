import { join } from "node:path";

import { playwright } from "@vitest/browser-playwright";
import { defineConfig } from "vitest/config";

import { launchOptions, repository } from "./test/support/chromium.js";

const patience = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    globalSetup: "test/support/native.js",
    fileParallelism: false,
    projects: [
      { test: { ...patience, name: "node", include: ["test/{everywhere,node}/*.test.js"] } },
      {
        publicDir: join(repository, "examples/scenes"),
        optimizeDeps: {
          include: [
            "@react-three/fiber",
            "react",
            "react/jsx-dev-runtime",
            "react/jsx-runtime",
            "react-dom/client",
            "three",
            "three/addons/loaders/GLTFLoader.js",
          ],
        },
        test: {
          ...patience,
          name: "chromium",
          include: ["test/{everywhere,browser}/*.test.{js,jsx}"],
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            provider: playwright({ launchOptions }),
            instances: [{ browser: "chromium" }],
          },
        },
      },
    ],
  },
});
