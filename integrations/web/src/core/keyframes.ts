// Keyframe JSON, as objects.

import type { LoopMode } from "./values.js";

/** One of some names. Any text passes the type checker, as imported JSON has no narrower type, and is checked when it is used. */
export type OneOf<Name extends string> = Name | (string & {});

export interface Keyframe {
  readonly frame: number;
  /** A number, a CSS colour, or 2, 3 or 4 numbers. Euler angles are radians. */
  readonly value: number | string | boolean | readonly number[];
  /** Of the segment that starts here, such as `easeOutBounce` or `steps(4)`. */
  readonly easing?: string;
  readonly bezier?: { readonly cp1: readonly number[]; readonly cp2: readonly number[] };
}

export interface KeyframeAnimation {
  /** Such as `position`, `rotation.y` or `material.color`. */
  readonly property: string;
  readonly keyframes: readonly Keyframe[];
  /** Of the keyframes that have none. */
  readonly easing?: string;
  readonly loop?: OneOf<LoopMode>;
  /** 0, the default, is for ever. */
  readonly loopCount?: number;
}

export interface KeyframeOptions {
  /** The rate at which frames are counted, if the file states none. The default is 30. */
  readonly fps?: number;
  /** Makes an easing govern the segment that ends at its keyframe. */
  readonly easingEndsAtKey?: boolean;
}
