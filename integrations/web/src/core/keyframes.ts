// Keyframe JSON, as objects.

import type { LoopMode } from "./values.js";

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
  readonly loop?: LoopMode;
  /** 0, the default, is for ever. */
  readonly loopCount?: number;
}

export interface KeyframeOptions {
  /** The rate at which frames are counted, if the file states none. The default is 30. */
  readonly fps?: number;
  /** Makes an easing govern the segment that ends at its keyframe. */
  readonly easingEndsAtKey?: boolean;
}
