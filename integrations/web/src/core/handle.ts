import type { RawDirector } from "../../generated/runtime.js";
import { SparkError, attempt } from "./error.js";

/** The way to a director's WebAssembly half, which lets in one caller at a time. */
export class Handle {
  #raw: RawDirector | undefined;
  #isUpdating = false;
  readonly #onCommand: () => void;

  constructor(raw: RawDirector, onCommand: () => void) {
    this.#raw = raw;
    this.#onCommand = onCommand;
  }

  get isFreed(): boolean {
    return this.#raw === undefined;
  }

  get raw(): RawDirector {
    if (!this.#raw) {
      throw new SparkError("this director has been freed");
    }
    if (this.#isUpdating) {
      throw new SparkError(
        "a director cannot be used while it writes its pose; use it from a listener, or after the update",
      );
    }
    return this.#raw;
  }

  command<Result>(call: (raw: RawDirector) => Result): Result {
    const result = attempt(() => call(this.raw));
    this.#onCommand();
    return result;
  }

  /** For a call in which the runtime calls back. */
  lock(call: (raw: RawDirector) => void): void {
    const raw = this.raw;
    this.#isUpdating = true;
    try {
      call(raw);
    } finally {
      this.#isUpdating = false;
    }
  }

  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }
}
