import { use } from "react";

import { init, isReady } from "../core/wasm.js";

/** `use` does not suspend for a promise that says that it is fulfilled. */
const READY = Object.assign(Promise.resolve(), { status: "fulfilled" as const, value: undefined });

/** It is kept if it fails, or React would try again for ever, and the error would reach no boundary. */
let loading: Promise<void> | undefined;

/** Suspends until the runtime has loaded. */
export function useRuntime(): void {
  use(runtimePromise());
}

function runtimePromise(): Promise<void> {
  if (isReady()) {
    return READY;
  }
  loading ??= init();
  return loading;
}
