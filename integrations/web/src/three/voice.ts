// One voice in Web Audio.

import type { Voice } from "../core/cues.js";

/** How long it takes to come in or go out in mid-sound, so that there is no click. */
const EDGE = 0.005;
/** The time constant with which it follows a gain that changes once a frame. */
const GLIDE = 0.008;
/** A sound this short is heard whole, however late. A longer one skips what it missed, so as to be in step. */
const SHORT_SOUND = 0.5;
/** A frame's lateness is not worth the loss of a sound's attack. */
const TOLERATED_LATENESS = 0.05;
const SLOWEST = 0.01;

/** A source can be started only once, so each stretch of sound has its own, with its own gain to fade out by. */
interface Sounding {
  readonly source: AudioBufferSourceNode;
  readonly gain: GainNode;
}

/** While it sounds, it keeps its place by the context's clock. Until the browser allows sound, it does so by the director's steps. */
export class PlayingVoice {
  #voice: Voice;
  #place: number;
  #isPaused = false;
  /** In the context's time: how far `#place` has been brought while it sounds. */
  #heardUntil = 0;
  #isNew = true;
  #sounding: Sounding | undefined;
  readonly #buffer: AudioBuffer;
  readonly #context: BaseAudioContext;
  readonly #output: AudioNode;
  readonly #panner: PannerNode | undefined;

  constructor(voice: Voice, buffer: AudioBuffer, bus: AudioNode, panner: PannerOptions) {
    const skipsLateness = voice.late > TOLERATED_LATENESS && buffer.duration > SHORT_SOUND;
    this.#voice = voice;
    this.#place = voice.offset + (skipsLateness ? voice.late * voice.speed : 0);
    this.#buffer = buffer;
    this.#context = bus.context;
    this.#panner = voice.position && new PannerNode(bus.context, panner);
    this.#panner?.connect(bus);
    this.#output = this.#panner ?? bus;
    this.#movePanner();
  }

  /** How much of its sound is still to be heard. */
  get timeLeft(): number {
    this.#followClock();
    return this.#voice.isLooping ? Infinity : (this.#buffer.duration - this.#place) / this.#voice.speed;
  }

  setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
  }

  change(voice: Voice): void {
    this.#followClock();
    this.#voice = voice;
    this.#movePanner();
    if (this.#sounding) {
      this.#sounding.source.playbackRate.value = voice.speed;
      this.#sounding.gain.gain.setTargetAtTime(voice.gain, this.#context.currentTime, GLIDE);
    }
  }

  /** At the end of an update: starts or stops the sound, by whether it should be heard now. */
  settle(step: number, isAllowed: boolean): void {
    // One that resumes on a running context goes on from where it was last heard.
    if (!isAllowed && !this.#isPaused && !this.#isNew) {
      this.#place += step * this.#voice.speed;
    }
    this.#isNew = false;
    if (!isAllowed || this.#isPaused || this.#voice.speed < SLOWEST) {
      this.silence();
    } else if (!this.#sounding && this.timeLeft > 0) {
      this.#sound();
    }
  }

  silence(): void {
    this.#followClock();
    if (this.#sounding) {
      const { source, gain } = this.#sounding;
      const now = this.#context.currentTime;
      gain.gain.setTargetAtTime(0, now, EDGE / 3);
      source.stop(now + 3 * EDGE);
      this.#sounding = undefined;
    }
  }

  #sound(): void {
    const { speed, isLooping, gain: level } = this.#voice;
    const now = this.#context.currentTime;
    const offset = this.#place % this.#buffer.duration;
    const source = new AudioBufferSourceNode(this.#context, {
      buffer: this.#buffer,
      loop: isLooping,
      playbackRate: speed,
    });
    const gain = new GainNode(this.#context, { gain: offset > 0 ? 0 : level });
    gain.gain.setTargetAtTime(level, now, EDGE / 3);
    source.connect(gain).connect(this.#output);
    source.addEventListener("ended", () => gain.disconnect());
    source.start(now, offset);
    this.#sounding = { source, gain };
    this.#heardUntil = now;
  }

  #followClock(): void {
    if (this.#sounding) {
      this.#place += (this.#context.currentTime - this.#heardUntil) * this.#voice.speed;
      this.#heardUntil = this.#context.currentTime;
    }
  }

  #movePanner(): void {
    if (this.#panner && this.#voice.position) {
      const [x, y, z] = this.#voice.position;
      this.#panner.positionX.value = x;
      this.#panner.positionY.value = y;
      this.#panner.positionZ.value = z;
    }
  }
}
