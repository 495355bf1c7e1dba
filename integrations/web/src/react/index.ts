export { AnimatedCamera, type AnimatedCameraProps, type CameraConfig } from "./AnimatedCamera.js";
export { AnimatedLight, type AnimatedLightProps, type LightConfig } from "./AnimatedLight.js";
export { AnimatedMesh, type AnimatedMeshProps, type MeshConfig } from "./AnimatedMesh.js";
export { type CutsceneControl, useCutscene, useCutsceneTime } from "./control.js";
export { Cutscene, type CutsceneProps } from "./Cutscene.js";
