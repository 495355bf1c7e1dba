// Fetching the two WebAssembly modules, each once.

import * as glue from "../../generated/runtime.js";
import { SparkError, fileError, messageOf } from "./error.js";
import { readBytes, toUrl } from "./files.js";

/** A module's address, or the module itself. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

/** For a page that cannot serve the modules from beside the package's own files. */
export interface InitOptions {
  readonly runtime?: WasmSource;
  readonly readers?: WasmSource;
}

/** @internal */
type Readers = typeof import("../../generated/readers.js");

let sources: InitOptions = {};
let memory: WebAssembly.Memory | undefined;

/** Shares one attempt among all callers, and tries again after it has failed. */
function once<Result>(start: () => Promise<Result>): () => Promise<Result> {
  let started: Promise<Result> | undefined;
  return () => {
    started ??= start().catch((error: unknown) => {
      started = undefined;
      throw error;
    });
    return started;
  };
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) {
    return source;
  }
  if (typeof source !== "string" && !(source instanceof URL)) {
    return WebAssembly.compile(source);
  }
  const url = toUrl(source);
  try {
    return await WebAssembly.compile(await readBytes(url));
  } catch (error) {
    const help = 'With Vite 7 or older, set optimizeDeps: { exclude: ["spark-web"] }. Otherwise tell init where it is';
    throw fileError(url.href, `cannot load Spark's WebAssembly: ${messageOf(error)}. ${help}`, error);
  }
}

// Bundlers find the modules by the very form of these `new URL` expressions.
const startRuntime = once(async () => {
  const module = await compile(sources.runtime ?? new URL("../../generated/runtime_bg.wasm", import.meta.url));
  memory = (await glue.default({ module_or_path: module })).memory;
});

/** @internal */
export const readers: () => Promise<Readers> = once(async () => {
  const [readers, module] = await Promise.all([
    import("../../generated/readers.js"),
    compile(sources.readers ?? new URL("../../generated/readers_bg.wasm", import.meta.url)),
  ]);
  await readers.default({ module_or_path: module });
  return readers;
});

/**
 * Fetches the runtime. `load` does that too, so it is needed only before what does not wait, such as `new Director`.
 * It may be called any number of times.
 */
export function init(options?: InitOptions): Promise<void> {
  sources = { ...sources, ...options };
  return startRuntime();
}

export function isReady(): boolean {
  return memory !== undefined;
}

export function runtimeMemory(): WebAssembly.Memory {
  if (!memory) {
    throw new SparkError("Spark's runtime has not loaded yet: await init() or load() first");
  }
  return memory;
}

/** @internal */
export function runtime(): typeof glue {
  runtimeMemory();
  return glue;
}
