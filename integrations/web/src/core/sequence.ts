import type { RawSequence } from "../../generated/runtime.js";
import { type Diagnostic, SparkError, attempt } from "./error.js";
import type { KeyframeOptions } from "./keyframes.js";
import type { Pose, VariableValue } from "./values.js";
import { runtime } from "./wasm.js";

export interface Marker {
  readonly name: string;
  readonly time: number;
  readonly hold: boolean;
}

/** The names that a sequence uses, each once. */
export type Assets = Readonly<
  Record<"sounds" | "clips" | "events" | "properties" | "prefabs" | "spans", readonly string[]>
>;

export interface SampleOptions {
  /** Gives every role's whole transform in the world, instead of what is driven in its parent's space. */
  readonly worldSpace?: boolean;
  readonly language?: string;
  readonly variables?: Readonly<Record<string, VariableValue>>;
}

/** What a load found beside the sequence. */
interface Findings {
  readonly warnings?: readonly Diagnostic[];
  readonly soundFolders?: readonly URL[];
}

/** A checked sequence, which never changes. Any number of players and directors may share it. */
export class Sequence {
  /** What a director calls it. */
  declare readonly name: string;
  /** `Infinity` if it is endless. */
  declare readonly duration: number;
  /** The duration, or the last key, cue or marker of an endless sequence. */
  declare readonly end: number;
  declare readonly fps: number;
  /** Whether input should be locked while it plays. */
  declare readonly isCutscene: boolean;
  declare readonly roles: readonly string[];
  declare readonly markers: readonly Marker[];
  /** The first is the default. */
  declare readonly languages: readonly string[];
  /** With their defaults. */
  declare readonly variables: ReadonlyMap<string, VariableValue>;
  declare readonly assets: Assets;
  /** What is legal in its files, but probably not meant. */
  readonly warnings: readonly Diagnostic[] = [];
  /** Where its sounds are looked for, in order. */
  readonly soundFolders: readonly URL[] = [];

  #raw: RawSequence | undefined;

  private constructor(raw: RawSequence, findings: Findings = {}) {
    this.#raw = raw;
    Object.assign(this, raw.describe(), findings);
  }

  /** @internal */
  static fromRaw(raw: RawSequence, findings: Findings): Sequence {
    return new Sequence(raw, findings);
  }

  /** Reads a `.spark` file. It needs `init`, and not the readers. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): Sequence {
    return new Sequence(attempt(() => runtime().RawSequence.fromBytes(new Uint8Array(bytes))));
  }

  /**
   * Reads keyframe JSON: an object, or its text, with `meshes`, `lights`, a `camera` or `animations`. It needs `init`,
   * and not the readers.
   */
  static fromKeyframes(scene: object | string, options: KeyframeOptions & { readonly name?: string } = {}): Sequence {
    const { name = "keyframes", fps, easingEndsAtKey = false } = options;
    const json = typeof scene === "string" ? scene : JSON.stringify(scene, undefined, 1);
    return new Sequence(attempt(() => runtime().RawSequence.fromKeyframes(name, json, fps, easingEndsAtKey)));
  }

  /** @internal */
  get raw(): RawSequence {
    if (!this.#raw) {
      throw new SparkError(`the sequence ${JSON.stringify(this.name)} has been freed`);
    }
    return this.#raw;
  }

  /** The pose at a time, with no player. It makes new objects, so use a director for each frame. */
  sample(time: number, { worldSpace = false, language, variables = {} }: SampleOptions = {}): Pose {
    return attempt(() =>
      this.raw.sample(time, worldSpace, language, Object.keys(variables), Object.values(variables)),
    ) as Pose;
  }

  /** The sequence as a `.spark` file. */
  toBytes(): Uint8Array {
    return this.raw.toBytes();
  }

  /** Frees it now, and not when it is collected. The directors that have it keep theirs. */
  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }
}

/** @internal */
export function rawOf(sequence: Sequence): RawSequence {
  if (!(sequence instanceof Sequence)) {
    throw new TypeError("this takes a Sequence, which is what `await load(...)` gives");
  }
  return sequence.raw;
}
