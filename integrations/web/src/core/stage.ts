// What a director writes to. An entity is any value of yours but `undefined`.

import type { ActiveClip, RoleSpawn, Span, StopReason, Subtitle, Voice } from "./cues.js";
import type { Player } from "./player.js";
import type { Camera, Fade, GameplayCamera, Transform, Value, ValueKind, Vector } from "./values.js";

/**
 * Receives what moves and changes, and answers questions about entities. Its methods run in the midst of an update, so all
 * but `despawn` and `keep` must leave the director alone.
 */
export interface EntitySink<Entity> {
  /** These three read from `numbers`, starting at `offset`, as three.js's `fromArray` does. Keep no hold of `numbers`. */
  setPosition?(entity: Entity, numbers: Float64Array, offset: number): void;
  setRotation?(entity: Entity, numbers: Float64Array, offset: number): void;
  setScale?(entity: Entity, numbers: Float64Array, offset: number): void;
  /** The entity did not move smoothly to where it has just been put. */
  jumped?(entity: Entity): void;

  /** Who plays a role that was not bound by hand. */
  findRole?(role: string, player: Player<Entity>): Entity | undefined;

  /** It is asked before the first write, and a no is reported. By default all are taken, if there is a `setProperty`. */
  takesProperty?(entity: Entity, path: string, kind: ValueKind): boolean;
  setProperty?(entity: Entity, path: string, value: Value, kind: ValueKind): void;

  /** The reads give blends from the page's own values, `onEnd: restore`, keys on single axes, and looking at what the page moves. */
  readTransform?(entity: Entity): Transform | undefined;
  readProperty?(entity: Entity, path: string, kind: ValueKind): Value | undefined;
  readWorldTransform?(entity: Entity): Transform | undefined;
  /** The world transform of its parent, if it has one. */
  readParentTransform?(entity: Entity): Transform | undefined;
  /** Say no for an entity that hangs from something which stands at its player's origin already. */
  takesOrigin?(entity: Entity): boolean;

  /** Poses the entities by every clip that plays now. It may be called twice in an update, and once with none after the last has ended. */
  setClips?(clips: readonly ActiveClip<Entity>[]): void;
  hasClip?(entity: Entity, clip: string): boolean;

  /** Makes the entity of a spawned role, and puts it in its place. `undefined` refuses the prefab. */
  spawn?(spawn: RoleSpawn<Entity>): Entity | undefined;
  despawn?(entity: Entity, spawn: RoleSpawn<Entity>): void;
  /** Instead of that, for a role with `keep`: its player has finished, and the entity is the page's. */
  keep?(entity: Entity, spawn: RoleSpawn<Entity>): void;
}

export interface CameraSink {
  /** It is called in each update in which a player has a camera. */
  setCamera(camera: Camera): void;
  /** None has any more. The page's own takes over, by a cut if `jump` is true. */
  releaseCamera?(jump: boolean): void;
  /** Without it, blends from and to the page's camera are cuts. */
  gameplayCamera?(): GameplayCamera | undefined;
  /** For a camera that avoids walls: how far along the way a sphere first touches something, from 0 to 1. */
  sweep?(from: Vector, to: Vector, radius: number): number | undefined;
}

/** Every voice that starts is stopped exactly once. */
export interface AudioSink {
  start(voice: Voice): void;
  stop(voice: Voice, reason: StopReason): void;
  pause?(voice: Voice): void;
  resume?(voice: Voice): void;
  /** The voice has a new gain, speed or position. */
  change?(voice: Voice): void;
  /** How long a sound is. Without that, a voice with no `duration` restarts after every seek to a later time. */
  length?(sound: string): number | undefined;
}

/** Every subtitle that is shown is hidden exactly once. */
export interface ScreenSink {
  showSubtitle?(subtitle: Subtitle): void;
  hideSubtitle?(subtitle: Subtitle): void;
  /** It is called in each update in which there is a fade, and once with `undefined` when that is cleared. */
  setFade?(fade: Fade | undefined): void;
}

/** Every span that begins is ended exactly once. */
export interface SpanSink<Entity> {
  beginSpan?(span: Span<Entity>): void;
  updateSpan?(span: Span<Entity>): void;
  endSpan?(span: Span<Entity>): void;
}

/** Any of the sinks. What has none is dropped. */
export interface Stage<Entity> {
  readonly entities?: EntitySink<Entity> | undefined;
  readonly camera?: CameraSink | undefined;
  readonly audio?: AudioSink | undefined;
  readonly screen?: ScreenSink | undefined;
  readonly spans?: SpanSink<Entity> | undefined;
  /** They are called round each update. `step` is 0 while the director is paused. */
  beginUpdate?(): void;
  endUpdate?(step: number): void;
}
