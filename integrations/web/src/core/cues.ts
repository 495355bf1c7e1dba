// What happens at a time.

import type { Player } from "./player.js";
import type { SampledClip, SampledSpan, SubtitleLine, Transform, Vector } from "./values.js";

/** Where and when a cue came from. */
export interface Source<Entity = unknown> {
  readonly player: Player<Entity>;
  /** The player's time when it happened. */
  readonly playhead: number;
  /** How long before the end of this update that was. */
  readonly late: number;
}

export interface CutsceneEvent<Entity = unknown> extends Source<Entity> {
  readonly name: string;
  readonly params: string;
  readonly role?: string;
  /** Who plays that role. */
  readonly target?: Entity;
  /** Whether a skip would have left it out. */
  readonly isCosmetic: boolean;
  readonly wasSkipped: boolean;
}

/** News about a player. Later versions may add kinds. */
export type Notice<Entity = unknown> = Source<Entity> & { readonly message: string } & (
    | { readonly kind: "loop" | "finished" | "stopped" }
    | { readonly kind: "hold"; readonly marker: string }
    | {
        readonly kind: "chosen";
        readonly marker: string;
        readonly choice: string;
        readonly by: "game" | "timeout" | "skip";
      }
    | { readonly kind: "silentLaps"; readonly count: number }
    | { readonly kind: "unbound" | "gone" | "noClips"; readonly role: string }
    | { readonly kind: "missing"; readonly role: string; readonly property?: string }
    | { readonly kind: "unknownClip"; readonly role: string; readonly clip: string }
    | { readonly kind: "unknownPrefab"; readonly role: string; readonly prefab: string }
  );

export interface Subtitle extends SubtitleLine, Source {
  /** The same when it is shown and when it is hidden. */
  readonly id: number;
}

/** One playing of a sound. */
export interface Voice extends Source {
  /** The same from its start to its stop. */
  readonly id: number;
  readonly sound: string;
  readonly params: string;
  readonly bus?: string;
  /** Its volume times its fades times its duck. It is linear. */
  readonly gain: number;
  readonly speed: number;
  /** How far into the sound it started. */
  readonly offset: number;
  /** If its cue states one. */
  readonly duration?: number;
  readonly isLooping: boolean;
  /** Where it is in the world, if it is spatial. */
  readonly position?: Vector;
}

export type StopReason =
  "ended" | "seam" | "finished" | "stopped" | "seek" | "skip" | "branch" | "reversed" | "disabled";

export interface Span<Entity = unknown> extends SampledSpan, Source<Entity> {
  /** The same from its beginning to its end. */
  readonly id: number;
  readonly target?: Entity;
  readonly wasSkipped: boolean;
}

export interface RoleSpawn<Entity = unknown> extends Source<Entity> {
  readonly role: string;
  readonly prefab: string;
  readonly params: string;
  /** Where to put it. */
  readonly transform: Transform;
  /** Who plays the role's parent. */
  readonly parent?: Entity;
}

export interface ActiveClip<Entity = unknown> extends SampledClip {
  readonly entity: Entity;
  /** Whether its time did not run here from the last update's. */
  readonly jump: boolean;
}
