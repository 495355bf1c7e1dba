import type { RoleSpawn } from "./cues.js";
import type { EntityTable } from "./entities.js";
import type { Message } from "./messages.js";
import { packCamera, packTransform } from "./packing.js";
import type { Player } from "./player.js";
import { VALUE_KINDS } from "./pose.js";
import type { EntitySink, Stage } from "./stage.js";
import type { Transform, Value, Vector } from "./values.js";

/** A cue as the runtime makes it, with numbers for its player and entities. */
interface Numbered {
  player?: unknown;
  target?: unknown;
  parent?: unknown;
}

/**
 * Answers the runtime's questions during an update. `wasm/runtime/src/host.rs` asks them.
 *
 * Nothing may be thrown into WebAssembly, which would leave the update half done. So what a sink throws is kept for
 * afterwards, and the runtime is told that the sink did not know.
 */
export class Host<Entity> {
  readonly texts: string[] = [];
  #posted: Message<Entity>[] = [];
  /** How many spawned roles each entity plays. A prefab may give its one object again in the update in which its last life ends. */
  readonly #lives = new Map<number, number>();
  readonly #stage: Stage<Entity>;
  readonly #entities: EntityTable<Entity>;
  readonly #player: (id: number) => Player<Entity>;
  readonly #onError: (error: unknown) => void;

  constructor(
    stage: Stage<Entity>,
    entities: EntityTable<Entity>,
    player: (id: number) => Player<Entity>,
    onError: (error: unknown) => void,
  ) {
    this.#stage = stage;
    this.#entities = entities;
    this.#player = player;
    this.#onError = onError;
  }

  forgetEntities(): void {
    this.#entities.clear();
    this.#lives.clear();
  }

  takeMessages(): Message<Entity>[] {
    const posted = this.#posted;
    this.#posted = [];
    return posted;
  }

  #ask<Answer>(question: () => Answer | undefined): Answer | undefined {
    try {
      return question();
    } catch (error) {
      this.#onError(error);
      return undefined;
    }
  }

  #askOf<Answer>(
    number: number,
    question: (sink: EntitySink<Entity>, entity: Entity) => Answer | undefined,
  ): Answer | undefined {
    const entity = this.#entities.get(number);
    const sink = this.#stage.entities;
    return entity === undefined || !sink ? undefined : this.#ask(() => question(sink, entity));
  }

  #askTransform(
    number: number,
    question: (sink: EntitySink<Entity>, entity: Entity) => Transform | undefined,
  ): Float32Array | undefined {
    return this.#askOf(number, (sink, entity) => {
      const transform = question(sink, entity);
      return transform && packTransform(transform);
    });
  }

  #numberOf(entity: Entity | undefined): number | undefined {
    return entity === undefined || entity === null ? undefined : this.#entities.numberOf(entity);
  }

  /** Gives the new count. */
  #countLives(number: number, change: number): number {
    const lives = (this.#lives.get(number) ?? 0) + change;
    if (lives > 0) {
      this.#lives.set(number, lives);
    } else {
      this.#lives.delete(number);
    }
    return lives;
  }

  #replaceNumbers(cue: Numbered): void {
    if (typeof cue.player === "number") {
      cue.player = this.#player(cue.player);
    }
    for (const field of ["target", "parent"] as const) {
      if (typeof cue[field] === "number") {
        cue[field] = this.#entities.get(cue[field]);
      }
    }
  }

  addText(text: string): void {
    this.texts.push(text);
  }

  post(message: Message<Entity>): void {
    if (message.kind === "despawn" || message.kind === "keep") {
      const livesLeft = this.#countLives(message.body.target as number, -1);
      if (livesLeft > 0) {
        return;
      }
    }
    if (typeof message.body === "object") {
      this.#replaceNumbers(message.body as Numbered);
    }
    this.#posted.push(message);
  }

  findRole(player: number, role: string): number | undefined {
    return this.#numberOf(this.#ask(() => this.#stage.entities?.findRole?.(role, this.#player(player))));
  }

  spawn(spawn: RoleSpawn<Entity>): number | undefined {
    this.#replaceNumbers(spawn);
    const number = this.#numberOf(this.#ask(() => this.#stage.entities?.spawn?.(spawn)));
    if (number !== undefined) {
      this.#countLives(number, 1);
      const entity = this.#entities.get(number);
      this.#posted = this.#posted.filter((message) => message.kind !== "despawn" || message.body.target !== entity);
    }
    return number;
  }

  takesOrigin(number: number): boolean {
    return this.#askOf(number, (sink, entity) => sink.takesOrigin?.(entity)) !== false;
  }

  takesProperty(number: number, path: string, kind: number): boolean {
    const takes = this.#askOf(
      number,
      (sink, entity) => sink.takesProperty?.(entity, path, VALUE_KINDS[kind]) ?? "setProperty" in sink,
    );
    return takes === true;
  }

  takesClips(): boolean {
    return this.#stage.entities?.setClips !== undefined;
  }

  hasClip(number: number, clip: number): boolean {
    return this.#askOf(number, (sink, entity) => sink.hasClip?.(entity, this.texts[clip])) !== false;
  }

  readTransform(number: number): Float32Array | undefined {
    return this.#askTransform(number, (sink, entity) => sink.readTransform?.(entity));
  }

  readWorldTransform(number: number): Float32Array | undefined {
    return this.#askTransform(number, (sink, entity) => sink.readWorldTransform?.(entity));
  }

  readParentTransform(number: number): Float32Array | undefined {
    return this.#askTransform(number, (sink, entity) => sink.readParentTransform?.(entity));
  }

  readProperty(number: number, path: number, kind: number): Value | undefined {
    return this.#askOf(number, (sink, entity) => sink.readProperty?.(entity, this.texts[path], VALUE_KINDS[kind]));
  }

  gameplayCamera(): Float32Array | undefined {
    return this.#ask(() => {
      const camera = this.#stage.camera?.gameplayCamera?.();
      return camera && packCamera(camera);
    });
  }

  sweep(from: Vector, to: Vector, radius: number): number | undefined {
    return numberOrNothing(this.#ask(() => this.#stage.camera?.sweep?.(from, to, radius)));
  }

  soundLength(sound: string): number | undefined {
    return numberOrNothing(this.#ask(() => this.#stage.audio?.length?.(sound)));
  }
}

/** The glue would throw at anything else. */
function numberOrNothing(answer: unknown): number | undefined {
  return typeof answer === "number" ? answer : undefined;
}
