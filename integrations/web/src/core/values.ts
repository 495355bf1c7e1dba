// Plain data. Times are seconds, angles are degrees, and space is three.js's: right-handed, with Y up.

export type Vector = readonly [x: number, y: number, z: number];
export type Quaternion = readonly [x: number, y: number, z: number, w: number];

/** Gamma-encoded sRGB and alpha, each from 0 to 1. */
export type Color = readonly [red: number, green: number, blue: number, alpha: number];

export type ValueKind = "number" | "bool" | "text" | "color" | "vec2" | "vec3" | "vec4" | "quaternion" | "weights";

/** A property's value. Its {@link ValueKind} says what a list of numbers is. */
export type Value = number | boolean | string | readonly number[];

export type VariableValue = number | boolean | string;
export type LoopMode = "none" | "repeat" | "pingpong";

/** A channel that is absent is not driven, or not known. */
export interface Transform {
  readonly position?: Vector;
  readonly rotation?: Quaternion;
  readonly scale?: Vector;
}

/** The page's own camera, which blends start from and return to. */
export interface GameplayCamera {
  readonly position: Vector;
  readonly rotation: Quaternion;
  readonly lookAt?: Vector;
  /** The vertical field of view, if it is a perspective camera. */
  readonly fov?: number;
  /** The height of the view, if it is an orthographic one. */
  readonly orthoHeight?: number;
  readonly near?: number;
  readonly far?: number;
  /** The width over the height of the picture that it was composed for. The default is 16:9. */
  readonly aspect?: number;
}

/** A cutscene's camera. It is in world space, and looks down its own -Z. */
export interface Camera extends GameplayCamera {
  /** The name of the live camera track. */
  readonly name?: string;
  readonly lookAt: Vector;
  /** The keyed roll, which `rotation` already holds. */
  readonly roll: number;
  /** The distance that is sharp. */
  readonly focus?: number;
  readonly fStop?: number;
  /** Whether it cut in this update, so that motion blur and TAA should reset. */
  readonly jump: boolean;
}

export interface Fade {
  readonly opacity: number;
  readonly color: Color;
}

export interface SubtitleLine {
  /** Plain text, which may have several lines. It is never markup. */
  readonly text: string;
  readonly speaker?: string;
  readonly color?: Color;
  /** The cue's `id`, as a key for your own translations. */
  readonly textId?: string;
}

export interface SampledClip {
  readonly clip: string;
  /** It is not wrapped: only the page knows how long the clip is. */
  readonly time: number;
  readonly weight: number;
}

export interface SampledSpan {
  readonly name: string;
  readonly params: string;
  readonly role?: string;
  /** From 0 to `length`. */
  readonly time: number;
  readonly length: number;
  readonly weight: number;
  readonly values: ReadonlyMap<string, Value>;
}

export interface RolePose extends Transform {
  readonly properties: ReadonlyMap<string, Value>;
  readonly clips: readonly SampledClip[];
  /** Present while a spawned role exists. */
  readonly prefab?: string;
}

/** All that a sequence drives at one time. */
export interface Pose {
  readonly time: number;
  readonly camera?: Camera;
  readonly roles: ReadonlyMap<string, RolePose>;
  readonly subtitles: readonly SubtitleLine[];
  readonly fade?: Fade;
  readonly spans: readonly SampledSpan[];
  readonly timeScale?: number;
}
