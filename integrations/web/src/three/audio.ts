import { type Object3D, Vector3 } from "three";

import type { StopReason, Voice } from "../core/cues.js";
import { SparkError, attempt, fileError, messageOf } from "../core/error.js";
import { readBytes, toUrl } from "../core/files.js";
import type { Sequence } from "../core/sequence.js";
import type { AudioSink } from "../core/stage.js";
import { runtime } from "../core/wasm.js";
import { PlayingVoice } from "./voice.js";

/** A finish or a seam lets a sound with no more than this left play to its end. */
const RING_OUT = 3;
const VOLUME_GLIDE = 0.01;

export interface WebAudioOptions {
  /** Where the mix goes. The default is the context's own destination. */
  readonly destination?: AudioNode;
  /** How cues with a `position` are heard. */
  readonly panner?: PannerOptions;
}

export interface SoundOptions {
  /** Says where a sound is. Without it, each of the sequence's folders is tried with `.wav`, `.ogg`, `.flac` and `.mp3`. */
  readonly soundUrl?: ((sound: string) => string | URL | undefined) | undefined;
  readonly signal?: AbortSignal;
}

/** Plays a director's voices through Web Audio. One serves one `ThreeStage`. */
export class WebAudio implements AudioSink {
  /** The decoded sounds, by the names that cues use. */
  readonly sounds = new Map<string, AudioBuffer>();
  readonly #context: BaseAudioContext;
  readonly #master: GainNode;
  readonly #panner: PannerOptions;
  readonly #buses = new Map<string, GainNode>();
  readonly #voices = new Map<number, PlayingVoice>();
  readonly #missed = new Set<string>();

  constructor(context: BaseAudioContext, { destination = context.destination, panner = {} }: WebAudioOptions = {}) {
    this.#context = context;
    this.#panner = panner;
    this.#master = new GainNode(context);
    this.#master.connect(destination);
  }

  /** Fetches and decodes the sounds of a sequence that are not here yet. Gives an error for each that fails, whose cues are then silent. */
  async load(sequence: Sequence, options: SoundOptions = {}): Promise<SparkError[]> {
    const errors: SparkError[] = [];
    const loadOne = async (sound: string): Promise<void> => {
      try {
        this.sounds.set(sound, await this.#decode(sound, sequence.soundFolders, options));
      } catch (error) {
        this.#missed.add(sound);
        errors.push(
          error instanceof SparkError && error.file !== undefined ? error : fileError(sound, messageOf(error), error),
        );
      }
    };
    await Promise.all(sequence.assets.sounds.filter((sound) => !this.sounds.has(sound)).map(loadOne));
    options.signal?.throwIfAborted();
    return errors;
  }

  /** It is linear. */
  setMasterVolume(volume: number): void {
    this.#master.gain.setTargetAtTime(volume, this.#context.currentTime, VOLUME_GLIDE);
  }

  setBusVolume(bus: string, volume: number): void {
    this.#bus(bus).gain.setTargetAtTime(volume, this.#context.currentTime, VOLUME_GLIDE);
  }

  /** Cuts all its sound, for good. The context is yours to close. */
  dispose(): void {
    this.#voices.forEach((voice) => voice.silence());
    this.#voices.clear();
    this.#master.disconnect();
  }

  length(sound: string): number | undefined {
    return this.sounds.get(sound)?.duration;
  }

  start(voice: Voice): void {
    const buffer = this.sounds.get(voice.sound);
    if (buffer) {
      const bus = voice.bus === undefined ? this.#master : this.#bus(voice.bus);
      this.#voices.set(voice.id, new PlayingVoice(voice, buffer, bus, this.#panner));
    } else if (!this.#missed.has(voice.sound)) {
      this.#missed.add(voice.sound);
      console.warn(`Spark: the sound ${JSON.stringify(voice.sound)} has not been loaded`);
    }
  }

  stop(voice: Voice, reason: StopReason): void {
    const playing = this.#voices.get(voice.id);
    this.#voices.delete(voice.id);
    const mayRingOut = ["ended", "finished", "seam"].includes(reason) && voice.duration === undefined;
    if (mayRingOut && playing && playing.timeLeft <= RING_OUT) {
      // It may have started in this very update.
      playing.settle(0, this.#isAllowed);
    } else {
      playing?.silence();
    }
  }

  pause(voice: Voice): void {
    this.#voices.get(voice.id)?.setPaused(true);
  }

  resume(voice: Voice): void {
    this.#voices.get(voice.id)?.setPaused(false);
  }

  change(voice: Voice): void {
    this.#voices.get(voice.id)?.change(voice);
  }

  /** @internal Makes the sound follow all that an update has said, as heard from `ears`. */
  settle(step: number, ears: Object3D): void {
    if (this.#voices.size > 0) {
      moveListener(this.#context.listener, ears);
      this.#voices.forEach((voice) => voice.settle(step, this.#isAllowed));
    }
  }

  /** A browser keeps a context suspended until the user has touched the page. */
  get #isAllowed(): boolean {
    return this.#context.state === "running" || this.#context instanceof OfflineAudioContext;
  }

  #bus(name: string): GainNode {
    let bus = this.#buses.get(name);
    if (!bus) {
      bus = new GainNode(this.#context);
      bus.connect(this.#master);
      this.#buses.set(name, bus);
    }
    return bus;
  }

  async #decode(sound: string, folders: readonly URL[], { soundUrl, signal }: SoundOptions): Promise<AudioBuffer> {
    const stated = soundUrl?.(sound);
    const urls = stated === undefined ? candidates(sound, folders) : [toUrl(stated)];
    const causes = new Set<string>();
    for (const url of urls) {
      const bytes = await readBytes(url, signal).catch((error: unknown) => {
        causes.add(messageOf(error));
      });
      if (bytes) {
        return this.#context.decodeAudioData(bytes.buffer).catch((error: unknown) => {
          throw fileError(url.pathname, `cannot decode this sound: ${messageOf(error)}`, error);
        });
      }
    }
    const places = new Set(urls.map((url) => (stated === undefined ? new URL(".", url) : url).pathname));
    const search = places.size > 0 ? `in ${[...places].join(" or ")}: ${[...causes].join("; ")}` : "anywhere";
    throw new Error(`cannot find this sound ${search}. A \`soundUrl\` can say where it is`);
  }
}

function candidates(sound: string, folders: readonly URL[]): URL[] {
  const files = attempt(() => runtime().soundFiles(sound)).map((file) =>
    file.split("/").map(encodeURIComponent).join("/"),
  );
  return folders.flatMap((folder) => files.map((file) => new URL(file, folder)));
}

function moveListener(listener: AudioListener, ears: Object3D): void {
  const position = ears.getWorldPosition(new Vector3());
  const forward = new Vector3(0, 0, -1).transformDirection(ears.matrixWorld);
  const up = new Vector3(0, 1, 0).transformDirection(ears.matrixWorld);
  /* eslint-disable @typescript-eslint/no-deprecated -- Firefox has only these. */
  listener.setPosition(position.x, position.y, position.z);
  listener.setOrientation(forward.x, forward.y, forward.z, up.x, up.y, up.z);
  /* eslint-enable @typescript-eslint/no-deprecated */
}
