import { fileURLToPath } from "node:url";

import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  publicDir: fileURLToPath(new URL("../../../examples/scenes", import.meta.url)),
  // Most of it is three.js.
  build: { chunkSizeWarningLimit: 2000 },
});
