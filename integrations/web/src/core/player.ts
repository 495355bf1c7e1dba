import type { RawDirector } from "../../generated/runtime.js";
import type { EntityTable } from "./entities.js";
import type { Handle } from "./handle.js";
import { packTransform } from "./packing.js";
import type { LoopMode, Transform, VariableValue } from "./values.js";

export type PlayerState = "stopped" | "playing" | "paused" | "holding";

/** A choice that is open at a hold. */
export interface Choice {
  readonly id: string;
  /** In the player's language, with its variables filled in. */
  readonly text: string;
  /** Whether a resume, a skip or the end of the wait takes it. */
  readonly isDefault: boolean;
}

interface Status {
  readonly sequence: string;
  readonly state: PlayerState;
  readonly isActive: boolean;
  readonly isFinished: boolean;
  readonly hold?: string;
  readonly speed: number;
  readonly weight: number;
  readonly lap: number;
  readonly language?: string;
}

const REMOVED: Status = {
  sequence: "",
  state: "stopped",
  isActive: false,
  isFinished: false,
  speed: 1,
  weight: 0,
  lap: 0,
};

/**
 * One playing of a sequence.
 *
 * A command shows in the queries at once, and reaches the stage in the next update. One that does not apply does nothing,
 * as do all once the player is removed or its director is freed. One that names a marker, role, choice or variable which
 * is not there throws a `SparkError`.
 */
export class Player<Entity = unknown> {
  /** It is the same after a snapshot is restored. */
  readonly id: number;
  readonly #handle: Handle;
  readonly #entities: EntityTable<Entity>;

  /** @internal */
  constructor(id: number, handle: Handle, entities: EntityTable<Entity>) {
    this.id = id;
    this.#handle = handle;
    this.#entities = entities;
  }

  get #raw(): RawDirector | undefined {
    return this.#handle.isFreed ? undefined : this.#handle.raw;
  }

  get #status(): Status {
    return (this.#raw?.status(this.id) as Status | undefined) ?? REMOVED;
  }

  #command(call: (raw: RawDirector) => void): void {
    if (!this.#handle.isFreed) {
      this.#handle.command(call);
    }
  }

  get isRemoved(): boolean {
    return this.#raw?.time(this.id) === undefined;
  }

  get sequenceName(): string {
    return this.#status.sequence;
  }

  get state(): PlayerState {
    return this.#status.state;
  }

  /** Whether it is playing, paused, holding or blending out. */
  get isActive(): boolean {
    return this.#status.isActive;
  }

  /** Whether it stopped by reaching its end. */
  get isFinished(): boolean {
    return this.#status.isFinished;
  }

  get time(): number {
    return this.#raw?.time(this.id) ?? 0;
  }

  /** How many times it has looped. */
  get lap(): number {
    return this.#status.lap;
  }

  /** The marker that it waits at. */
  get hold(): string | undefined {
    return this.#status.hold;
  }

  get choices(): readonly Choice[] {
    return (this.#raw?.choices(this.id) as readonly Choice[] | undefined) ?? [];
  }

  /** Until its hold goes on by itself. */
  get timeLeft(): number | undefined {
    return this.#raw?.timeLeft(this.id);
  }

  get speed(): number {
    return this.#status.speed;
  }

  get weight(): number {
    return this.#status.weight;
  }

  /** The one that plays, which is the nearest to the one that was set. */
  get language(): string | undefined {
    return this.#status.language;
  }

  variable(name: string): VariableValue | undefined {
    return this.#raw?.variable(this.id, name) as VariableValue | undefined;
  }

  /** Who plays a role. One that is found by name is known from the first update on. */
  entity(role: string): Entity | undefined {
    return this.#entities.get(this.#raw?.entity(this.id, role));
  }

  /** Goes on from where it is, or after a finish or a stop from the beginning. It never releases a hold. */
  play(): void {
    this.#command((raw) => raw.play(this.id));
  }

  pause(): void {
    this.#command((raw) => raw.pause(this.id));
  }

  /** Goes on after a pause, or releases a hold. */
  resume(): void {
    this.#command((raw) => raw.resume(this.id));
  }

  /** Leaves a hold for a marker. */
  resumeAt(marker: string): void {
    this.#command((raw) => raw.resumeAt(this.id, marker));
  }

  /** Leaves a hold by one of its {@link choices}. */
  choose(id: string): void {
    this.#command((raw) => raw.choose(this.id, id));
  }

  /** Ends the play, and rewinds. */
  stop(): void {
    this.#command((raw) => raw.stop(this.id));
  }

  /** Stops it and drops it, which clears its fade too. */
  remove(): void {
    this.#command((raw) => raw.removePlayer(this.id));
  }

  /** Moves to a time, in silence about what lies between. It leaves a stopped player paused. */
  seek(time: number): void {
    this.#command((raw) => raw.seek(this.id, time));
  }

  seekTo(marker: string): void {
    this.#command((raw) => raw.seekTo(this.id, marker));
  }

  /** Moves to the end, or to the first hold that cannot be skipped, and fires the events that matter. */
  skip(): void {
    this.#command((raw) => raw.skip(this.id));
  }

  skipTo(marker: string): void {
    this.#command((raw) => raw.skipTo(this.id, marker));
  }

  /** Skips to a time. */
  catchUp(time: number): void {
    this.#command((raw) => raw.catchUp(this.id, time));
  }

  /** Plays forwards up to a time, also when paused: for a page whose master clock is a video or a sound. */
  advanceTo(time: number): void {
    this.#command((raw) => raw.advanceTo(this.id, time));
  }

  /** A negative one plays backwards. */
  setSpeed(speed: number): void {
    this.#command((raw) => raw.setSpeed(this.id, speed));
  }

  /** Its share in the mix, from 0 to 1. */
  setWeight(weight: number): void {
    this.#command((raw) => raw.setWeight(this.id, weight));
  }

  setPriority(priority: number): void {
    this.#command((raw) => raw.setPriority(this.id, priority));
  }

  /** `count` is of plays, where 0 is for ever. */
  setLoop(mode: LoopMode, count = 0): void {
    this.#command((raw) => raw.setLoop(this.id, mode, count));
  }

  setLanguage(language: string): void {
    this.#command((raw) => raw.setLanguage(this.id, language));
  }

  /** The language of its audio tracks, if that is another. */
  setVoiceLanguage(language: string): void {
    this.#command((raw) => raw.setVoiceLanguage(this.id, language));
  }

  setVariable(name: string, value: VariableValue): void {
    this.#command((raw) => raw.setVariable(this.id, name, value));
  }

  /** Places its sequence in the world. */
  setOrigin(origin: Transform): void {
    this.#command((raw) => raw.setOrigin(this.id, packTransform(origin)));
  }

  /** Makes it report holds, take their default choices and play on. */
  setPassesHolds(passes: boolean): void {
    this.#command((raw) => raw.setPassesHolds(this.id, passes));
  }

  setTrackEnabled(track: string, enabled: boolean): void {
    this.#command((raw) => raw.setTrackEnabled(this.id, track, enabled));
  }

  bind(role: string, entity: Entity): void {
    this.#command((raw) => raw.bind(this.id, role, this.#entities.numberOf(entity)));
  }

  /** The stage is asked again who plays it. */
  unbind(role: string): void {
    this.#command((raw) => raw.bind(this.id, role, undefined));
  }
}
