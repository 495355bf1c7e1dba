export type {
  ActiveClip,
  CutsceneEvent,
  Notice,
  RoleSpawn,
  Source,
  Span,
  StopReason,
  Subtitle,
  Voice,
} from "./cues.js";
export { Director, type Restored } from "./director.js";
export type { DirectorEvents } from "./dispatcher.js";
export { type Diagnostic, SparkError } from "./error.js";
export type { Keyframe, KeyframeAnimation, KeyframeOptions } from "./keyframes.js";
export { type LoadOptions, load } from "./load.js";
export type { Choice, Player, PlayerState } from "./player.js";
export { type Assets, type Marker, type SampleOptions, Sequence } from "./sequence.js";
export type { AudioSink, CameraSink, EntitySink, ScreenSink, SpanSink, Stage } from "./stage.js";
export type { StartOptions } from "./start.js";
export type * from "./values.js";
export { type InitOptions, type WasmSource, init } from "./wasm.js";
