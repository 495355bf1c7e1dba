import type { RawStart } from "../../generated/runtime.js";
import type { EntityTable } from "./entities.js";
import { packTransform } from "./packing.js";
import type { Player } from "./player.js";
import { type Sequence, rawOf } from "./sequence.js";
import type { LoopMode, Transform, VariableValue } from "./values.js";
import { runtime } from "./wasm.js";

export interface StartOptions<Entity = unknown> {
  /** Who plays which role. The stage is asked for the others. */
  readonly bind?: Readonly<Record<string, Entity>>;
  /** Places the sequence in the world. */
  readonly origin?: Transform;
  /** Takes the origin from where this role stands and faces. */
  readonly originAt?: string;
  /** Players lie over one another by this, and then by when they started. */
  readonly priority?: number;
  readonly speed?: number;
  readonly weight?: number;
  readonly loop?: LoopMode;
  /** Of plays, with `loop`. 0, the default, is for ever. */
  readonly loopCount?: number;
  readonly language?: string;
  readonly voiceLanguage?: string;
  readonly variables?: Readonly<Record<string, VariableValue>>;
  /** Replaces the sequence's own times for blending in and out. */
  readonly blend?: readonly [blendIn: number, blendOut: number];
  /** Reads what lies beneath in every update, for values that the page goes on changing. */
  readonly rereadsBase?: boolean;
  /** A time or a marker to start from, in silence about what lies before it. */
  readonly from?: number | string;
  /** A time to skip to at once, so that the events which matter fire. */
  readonly catchUp?: number;
  /** Starts on the tick on which that player finishes. */
  readonly after?: Player<Entity>;
  /** Removes the player at its end. That is the default for a sequence that is not started by name. */
  readonly fireAndForget?: boolean;
}

/** @internal Each method of a raw start uses that up, and gives a new one. */
export function rawStart<Entity>(
  sequence: string | Sequence,
  options: StartOptions<Entity>,
  entities: EntityTable<Entity>,
): RawStart {
  let start =
    typeof sequence === "string" ? runtime().RawStart.named(sequence) : runtime().RawStart.of(rawOf(sequence));
  const set = <Option>(option: Option | undefined, apply: (option: Option) => RawStart): void => {
    if (option !== undefined) {
      start = apply(option);
    }
  };
  for (const [role, entity] of Object.entries(options.bind ?? {})) {
    set(entity, () => start.bind(role, entities.numberOf(entity)));
  }
  for (const [name, value] of Object.entries(options.variables ?? {})) {
    start = start.variable(name, value);
  }
  set(options.origin, (origin) => start.origin(packTransform(origin)));
  set(options.originAt, (role) => start.originAt(role));
  set(options.priority, (priority) => start.priority(priority));
  set(options.speed, (speed) => start.speed(speed));
  set(options.weight, (weight) => start.weight(weight));
  set(options.loop, (mode) => start.looping(mode, options.loopCount ?? 0));
  set(options.language, (language) => start.language(language));
  set(options.voiceLanguage, (language) => start.voiceLanguage(language));
  set(options.blend, ([blendIn, blendOut]) => start.blend(blendIn, blendOut));
  set(options.rereadsBase, (rereads) => (rereads ? start.rereadsBase() : start));
  set(options.from, (from) => (typeof from === "string" ? start.fromMarker(from) : start.fromTime(from)));
  set(options.catchUp, (time) => start.catchUp(time));
  set(options.after, (player) => start.after(player.id));
  set(options.fireAndForget, (isForgotten) => start.fireAndForget(isForgotten));
  return start;
}
