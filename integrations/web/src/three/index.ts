export { type SoundOptions, WebAudio, type WebAudioOptions } from "./audio.js";
export type { Fit } from "./camera.js";
export { type GltfOptions, type LoadedGltf, prepareGltf } from "./gltf.js";
export type { Prefab } from "./objects.js";
export { Overlay } from "./overlay.js";
export type { CustomProperty } from "./properties.js";

export { ThreeStage, type ThreeStageOptions } from "./stage.js";
export { worldTransform } from "./transforms.js";
