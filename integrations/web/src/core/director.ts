import type { RawDirector } from "../../generated/runtime.js";
import type { ActiveClip, Subtitle } from "./cues.js";
import { type DirectorEvents, Dispatcher } from "./dispatcher.js";
import { EntityTable } from "./entities.js";
import { Handle } from "./handle.js";
import { Host } from "./host.js";
import { type Message, merge } from "./messages.js";
import { Player } from "./player.js";
import { PoseReader } from "./pose.js";
import { type Sequence, rawOf } from "./sequence.js";
import type { Stage } from "./stage.js";
import { type StartOptions, rawStart } from "./start.js";
import type { Camera, Fade } from "./values.js";
import { runtime, runtimeMemory } from "./wasm.js";

export interface Restored {
  /** The sequences that differ from those that the snapshot was taken with. */
  readonly edited: readonly string[];
}

/**
 * Plays sequences on a stage, and mixes them. Call {@link update} once a frame, and {@link free} at the end.
 *
 * ```js
 * const sequence = await load("intro.json");
 * const director = new Director(stage);
 * director.on("event", (event) => console.log(event.name));
 * director.start(sequence);
 * ```
 */
export class Director<Entity = unknown> {
  readonly #stage: Stage<Entity>;
  readonly #entities = new EntityTable<Entity>();
  readonly #dispatcher: Dispatcher<Entity>;
  readonly #host: Host<Entity>;
  readonly #pose: PoseReader<Entity>;
  readonly #handle: Handle;
  /** So that a player is one object for as long as anyone holds it, and no longer. */
  readonly #players = new Map<number, WeakRef<Player<Entity>>>();
  readonly #collected = new FinalizationRegistry<number>((id) => {
    if (!this.#players.get(id)?.deref()) {
      this.#players.delete(id);
    }
  });
  #hadClips = false;
  #gameStep = 0;

  constructor(stage: Stage<Entity> = {}) {
    this.#stage = stage;
    this.#dispatcher = new Dispatcher(stage, (entity) => this.forget(entity));
    this.#host = new Host(stage, this.#entities, (id) => this.#player(id), this.#dispatcher.keepError);
    this.#pose = new PoseReader(this.#entities.byNumber, this.#host.texts);
    this.#handle = new Handle(new (runtime().RawDirector)(stage.entities !== undefined), () =>
      this.#dispatcher.announce(),
    );
  }

  /** The cutscene's camera as of the last update, if there is one. */
  get camera(): Camera | undefined {
    return this.#dispatcher.camera;
  }

  get fade(): Fade | undefined {
    return this.#dispatcher.fade;
  }

  /** It is a new list whenever it changes, and only then. */
  get subtitles(): readonly Subtitle[] {
    return this.#dispatcher.subtitles;
  }

  /** The last step as time-scale tracks have slowed it. Step the rest of the page by this. */
  get gameStep(): number {
    return this.#gameStep;
  }

  /** Oldest first. */
  get players(): readonly Player<Entity>[] {
    return Array.from(this.#handle.raw.players(), (id) => this.#player(id));
  }

  /** The top player that locks input. */
  get cutscene(): Player<Entity> | undefined {
    const id = this.#handle.raw.cutscene();
    return id === undefined ? undefined : this.#player(id);
  }

  get isCutsceneActive(): boolean {
    return this.#handle.raw.isCutsceneActive();
  }

  get isPaused(): boolean {
    return this.#handle.raw.isPaused();
  }

  /** Pauses everything, for a menu or a hidden tab. Voices pause in the next update. */
  setPaused(paused: boolean): void {
    this.#handle.command((raw) => raw.setPaused(paused));
  }

  /** Listeners are called after the pose is written, and may command the director. Gives a function that stops the listening. */
  on<Kind extends keyof DirectorEvents<Entity>>(
    kind: Kind,
    listener: (news: DirectorEvents<Entity>[Kind]) => void,
  ): () => void {
    const listeners = this.#dispatcher.listeners[kind];
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  /** Adds a sequence under its name. One that had the name is replaced, and its players are removed. */
  add(sequence: Sequence): void {
    this.#handle.command((raw) => raw.add(rawOf(sequence)));
  }

  /** The same, but those players play on in the new one. */
  reload(sequence: Sequence): void {
    this.#handle.command((raw) => raw.reload(rawOf(sequence)));
  }

  /** Takes a sequence out, with its players. Says whether it was there. */
  remove(name: string): boolean {
    return this.#handle.command((raw) => raw.remove(name));
  }

  /**
   * Plays a sequence that has been added, by name; its player stays after its end, to be played or scrubbed again. Or plays
   * a sequence that need not have been; that player is removed at its end.
   */
  start(sequence: string | Sequence, options: StartOptions<Entity> = {}): Player<Entity> {
    return this.#player(this.#handle.command((raw) => raw.start(rawStart(sequence, options, this.#entities))));
  }

  /** Starts `to` over `from`, blends it in for `duration`, and then stops `from`. */
  crossfade(
    from: Player<Entity>,
    to: string | Sequence,
    duration: number,
    options: StartOptions<Entity> = {},
  ): Player<Entity> {
    return this.#player(
      this.#handle.command((raw) => raw.crossfade(from.id, rawStart(to, options, this.#entities), duration)),
    );
  }

  stopAll(): void {
    this.#handle.command((raw) => raw.stopAll());
  }

  /**
   * Lets `step` seconds pass, writes the pose, and then delivers the cues in order. If a sink or a listener throws, the
   * update is completed, and then throws that.
   */
  update(step: number): void {
    if (typeof step !== "number") {
      throw new TypeError("update takes the seconds that have passed, as a number");
    }
    const passed = this.isPaused || !(step > 0 && step < Infinity) ? 0 : step;
    this.#dispatcher.guard(() => this.#stage.beginUpdate?.());
    let messages: Message<Entity>[] = [];
    this.#handle.lock((raw) => {
      const clips = this.#advance(raw, step);
      this.#gameStep = raw.gameStep();
      messages = this.#host.takeMessages();
      const hasClips = clips.length > 0 || this.#hadClips;
      // Tracks lie over clips, so the clips come first, also when they end.
      this.#setClips(clips);
      this.#writePose();
      if (hasClips) {
        // Layers and props need to read the bones as the clips have them, under actors that are in their places.
        this.#setClips(clips);
        this.#advance(raw, 0);
        this.#writePose();
        messages = merge(messages, this.#host.takeMessages());
      }
    });
    this.#deliver(messages, passed);
  }

  /** All the players, as bytes for a save file. The native runtime reads the same. */
  snapshot(): Uint8Array {
    return this.#handle.raw.snapshot();
  }

  /**
   * Replaces all players with the saved ones. No event fires twice. Add their sequences first, and afterwards bind again
   * the roles that the stage cannot find by name.
   */
  restore(snapshot: Uint8Array | ArrayBuffer): Restored {
    return { edited: this.#handle.command((raw) => raw.restore(new Uint8Array(snapshot))) };
  }

  /** Lets go of an entity that no longer exists. Until then, a director holds every entity that it has met. */
  forget(entity: Entity): void {
    const number = this.#entities.remove(entity);
    if (number !== undefined && !this.#handle.isFreed) {
      this.#handle.raw.forget(number);
    }
  }

  /** Removes every player, ends what they began, and lets go of all entities without touching any. The sequences stay. */
  leaveWorld(): void {
    this.#handle.lock((raw) => raw.leaveWorld(this.#host));
    this.#host.forgetEntities();
    this.#setClips([]);
    this.#deliver(this.#host.takeMessages(), 0);
  }

  /** Stops every player, ends and despawns what they began, and frees the director. A second call does nothing. */
  free(): void {
    if (this.#handle.isFreed) {
      return;
    }
    const raw = this.#handle.raw;
    const { listeners } = this.#dispatcher;
    listeners.change.clear();
    try {
      raw.stopAll();
      this.update(0);
    } finally {
      // A listener may have freed it meanwhile.
      this.#freeIfHeld();
    }
  }

  #freeIfHeld(): void {
    try {
      if (!this.#handle.isFreed) {
        this.leaveWorld();
      }
    } finally {
      this.#handle.free();
    }
  }

  #player(id: number): Player<Entity> {
    let player = this.#players.get(id)?.deref();
    if (!player) {
      player = new Player(id, this.#handle, this.#entities);
      this.#players.set(id, new WeakRef(player));
      this.#collected.register(player, id);
    }
    return player;
  }

  #advance(raw: RawDirector, step: number): readonly ActiveClip<Entity>[] {
    const length = raw.update(this.#host, step);
    const address = raw.poseAddress();
    return this.#pose.read(new Float64Array(runtimeMemory().buffer, address, length));
  }

  #writePose(): void {
    if (this.#stage.entities) {
      this.#pose.write(this.#stage.entities, this.#dispatcher.keepError);
    }
  }

  #setClips(clips: readonly ActiveClip<Entity>[]): void {
    if (clips.length > 0 || this.#hadClips) {
      this.#hadClips = clips.length > 0;
      this.#dispatcher.guard(() => this.#stage.entities?.setClips?.(clips));
    }
  }

  #deliver(messages: readonly Message<Entity>[], step: number): void {
    this.#dispatcher.deliver(messages);
    this.#dispatcher.guard(() => this.#stage.endUpdate?.(step));
    this.#dispatcher.guard(() => this.#dispatcher.announce());
    this.#dispatcher.throwKeptErrors();
  }
}
