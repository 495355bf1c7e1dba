import type { RootStore } from "@react-three/fiber";
import type { ReactNode } from "react";
import type { Object3D } from "three";

import type { CutsceneEvent, Notice } from "../core/cues.js";
import { warnOfMiss } from "../core/dispatcher.js";
import { type LoadOptions, load } from "../core/load.js";
import { Sequence } from "../core/sequence.js";
import type { StartOptions } from "../core/start.js";
import { type SoundOptions, WebAudio } from "../three/audio.js";
import type { ThreeStageOptions } from "../three/stage.js";
import { sharedAudioContext } from "./audio-context.js";
import { MountedCutscene } from "./mounted.js";

export interface CutsceneSettings {
  /** This and those down to `audio` are read when the cutscene starts. To start it anew, give it another `key`. */
  readonly load?: Omit<LoadOptions, "signal">;
  readonly start?: Omit<StartOptions<Object3D>, "origin" | "after" | "fireAndForget">;
  readonly stage?: Pick<ThreeStageOptions, "fit" | "sweep" | "prefabs" | "properties" | "spans">;
  readonly soundUrl?: SoundOptions["soundUrl"];
  /** With false it waits, paused, at its first frame. */
  readonly autoPlay?: boolean;
  /** With false the canvas is not drawn through its cameras. */
  readonly takesCamera?: boolean;
  /** With false the subtitles and the fade are yours to draw. */
  readonly overlay?: boolean;
  /** A context of your own, or false for no sound. */
  readonly audio?: BaseAudioContext | boolean;

  readonly language?: string;
  /** It is linear. */
  readonly volume?: number;
  readonly onEvent?: (event: CutsceneEvent<Object3D>) => void;
  /** Without it, missing roles and properties go to `console.warn`. */
  readonly onNotice?: (notice: Notice<Object3D>) => void;
  readonly children?: ReactNode;
}

/** One `src` of a `<Cutscene>`, from the start of its download until all that it made is freed. */
export class Session {
  readonly source: string | Sequence;
  #mounted: MountedCutscene | undefined;
  #audio: WebAudio | undefined;
  #loaded: Sequence | undefined;
  #isHeld = false;
  readonly #abort = new AbortController();
  /** The component's props, as they are now. */
  readonly #settings: () => CutsceneSettings;

  constructor(source: string | Sequence, settings: () => CutsceneSettings) {
    this.source = source;
    this.#settings = settings;
  }

  get mounted(): MountedCutscene | undefined {
    return this.#mounted;
  }

  get hasEnded(): boolean {
    return this.#abort.signal.aborted;
  }

  /** Loads and starts the cutscene. It rejects if the session ends first. */
  async begin(canvas: RootStore, group: Object3D): Promise<MountedCutscene> {
    const { signal } = this.#abort;
    const { audio: context = true, soundUrl, load: options } = this.#settings();
    const sequence = this.source instanceof Sequence ? this.source : await load(this.source, { ...options, signal });
    this.#loaded = sequence === this.source ? undefined : sequence;
    signal.throwIfAborted();
    if (context !== false && sequence.assets.sounds.length > 0) {
      this.#audio = new WebAudio(context === true ? sharedAudioContext() : context);
    }
    for (const error of (await this.#audio?.load(sequence, { soundUrl, signal })) ?? []) {
      console.warn(`Spark: ${error.message}`);
    }
    signal.throwIfAborted();
    this.#mounted = this.#mount(canvas, group, sequence);
    return this.#mounted;
  }

  setVolume(volume: number): void {
    this.#audio?.setMasterVolume(volume);
  }

  /**
   * For an effect. Gives its clean-up, which ends the session unless it is held again at once. Strict mode does that to
   * every effect, also in mid-play, and the cutscene would start again and fire its events twice.
   */
  hold(): () => void {
    this.#isHeld = true;
    return () => {
      this.#isHeld = false;
      queueMicrotask(() => {
        if (!this.#isHeld) {
          this.end();
        }
      });
    };
  }

  end(): void {
    const mounted = this.#mounted;
    this.#mounted = undefined;
    this.#abort.abort();
    try {
      mounted?.free();
    } finally {
      this.#audio?.dispose();
      this.#audio = undefined;
      this.#loaded?.free();
    }
  }

  #mount(canvas: RootStore, group: Object3D, sequence: Sequence): MountedCutscene {
    const {
      children,
      language,
      volume = 1,
      start,
      stage,
      autoPlay = true,
      takesCamera = true,
      overlay = true,
    } = this.#settings();
    const hasChildren = children !== undefined;
    this.setVolume(volume);
    const mounted = new MountedCutscene(canvas, {
      sequence,
      group,
      stage: {
        ...stage,
        audio: this.#audio,
        root: hasChildren ? group : canvas.getState().scene,
        isRootAtOrigin: hasChildren,
      },
      start: language === undefined ? { ...start } : { ...start, language },
      takesCamera,
      hasOverlay: overlay,
    });
    if (!autoPlay) {
      mounted.player.pause();
    }
    mounted.director.on("event", (event) => this.#settings().onEvent?.(event));
    mounted.director.on("notice", (notice) => (this.#settings().onNotice ?? warnOfMiss)(notice));
    return mounted;
  }
}
