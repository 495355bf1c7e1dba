import type { Reading } from "../../generated/readers.js";
import type { RawSequence } from "../../generated/runtime.js";
import { type Diagnostic, SparkError, attempt, fileError, messageOf } from "./error.js";
import { pathOf, readBytes, toUrl, urlOf } from "./files.js";
import type { KeyframeOptions } from "./keyframes.js";
import { Sequence } from "./sequence.js";
import { init, readers, runtime } from "./wasm.js";

export interface LoadOptions extends KeyframeOptions {
  /** For bytes: where the file lies. Its includes and sounds are counted from there, and errors name it so. */
  readonly url?: string | URL;
  /** Reads each file instead of `fetch`: from an archive, say, or with credentials. */
  readonly read?: (url: URL) => Promise<Uint8Array | ArrayBuffer> | Uint8Array | ArrayBuffer;
  /** What a director is to call it, if not the file's own name for it. */
  readonly name?: string;
  /** Which of a glTF file's animations to play, by name or index. */
  readonly animations?: readonly (string | number)[];
  /** The one scene of a glTF file to read. */
  readonly scene?: string | number;
  /** Of text that is not Unicode, such as `windows-1250`. */
  readonly encoding?: string;
  readonly signal?: AbortSignal;
}

/** What an attempt of the readers gives. */
type Attempt = Converted | { readonly lacking: readonly string[] };

interface Converted {
  readonly bytes: Uint8Array;
  readonly warnings: readonly Diagnostic[];
  readonly soundFolders: readonly string[];
}

const MAGIC_LENGTH = 8;

/**
 * Opens a file of any kind that Spark reads, with all that it includes. Only `.spark` files load without the readers,
 * which are a second, larger download.
 *
 * @throws SparkError with every problem, each at its line.
 */
export async function load(
  source: string | URL | Uint8Array | ArrayBuffer,
  options: LoadOptions = {},
): Promise<Sequence> {
  const isAddress = typeof source === "string" || source instanceof URL;
  const url = toUrl(isAddress ? source : (options.url ?? "data:,"));
  const path = pathOf(url);
  const name = path ?? "sequence";
  const [bytes] = await Promise.all([isAddress ? readFirst(url, name, options) : new Uint8Array(source), init()]);

  const converted = runtime().RawSequence.isBinary(bytes.subarray(0, MAGIC_LENGTH))
    ? { bytes, warnings: [], soundFolders: [name.slice(0, name.lastIndexOf("/"))] }
    : await convert(name, bytes, url, options);
  options.signal?.throwIfAborted();

  const raw = build(converted.bytes, name);
  if (options.name !== undefined) {
    raw.rename(options.name);
  }
  const folders = path === undefined ? [] : converted.soundFolders;
  const soundFolders = folders.map((folder) => urlOf(folder.replace(/\/?$/, "/"), url));
  return Sequence.fromRaw(raw, { warnings: converted.warnings, soundFolders });
}

function build(bytes: Uint8Array, name: string): RawSequence {
  try {
    return attempt(() => runtime().RawSequence.fromBytes(bytes));
  } catch (error) {
    throw error instanceof SparkError ? fileError(name, error.message) : error;
  }
}

async function read(url: URL, options: LoadOptions): Promise<Uint8Array> {
  return options.read ? new Uint8Array(await options.read(url)) : readBytes(url, options.signal);
}

async function readFirst(url: URL, name: string, options: LoadOptions): Promise<Uint8Array> {
  try {
    return await read(url, options);
  } catch (error) {
    options.signal?.throwIfAborted();
    throw fileError(name, `cannot read the file: ${messageOf(error)}`, error);
  }
}

async function convert(name: string, bytes: Uint8Array, url: URL, options: LoadOptions): Promise<Converted> {
  const { animations, scene, encoding, fps, easingEndsAtKey = false } = options;
  const reading = new (await readers()).Reading(name, bytes);
  try {
    attempt(() => {
      reading.setOptions(animations?.map(String), scene?.toString(), encoding, fps, easingEndsAtKey);
    });
    for (;;) {
      options.signal?.throwIfAborted();
      const outcome = attempt(() => reading.attempt()) as Attempt;
      if (!("lacking" in outcome)) {
        return outcome;
      }
      await Promise.all(outcome.lacking.map((path) => supply(reading, path, url, options)));
    }
  } finally {
    reading.free();
  }
}

/** A file that cannot be had is reported by the readers, at the line that names it. */
async function supply(reading: Reading, path: string, base: URL, options: LoadOptions): Promise<void> {
  if (pathOf(base) === undefined) {
    reading.refuse(path, "there is nowhere to look for it; give the load a `url`");
    return;
  }
  try {
    reading.provide(path, await read(urlOf(path, base), options));
  } catch (error) {
    reading.refuse(path, messageOf(error));
  }
}
