// Gives the harbour its shadows. None of this is about cutscenes.

import { DirectionalLight, Mesh, type Object3D } from "three";

const SHADOW_REACH = 30;

export function addShadows(scene: Object3D): void {
  scene.traverse((object) => {
    if (object instanceof Mesh) {
      object.castShadow = object.userData.castShadow === undefined && object.parent?.userData.castShadow === undefined;
      object.receiveShadow = true;
      // A skin may leave the bounds that it was modelled in.
      object.frustumCulled = false;
    }
    if (object instanceof DirectionalLight && object.name === "Sun") {
      object.castShadow = true;
      object.shadow.mapSize.set(2048, 2048);
      object.shadow.normalBias = 0.06;
      Object.assign(object.shadow.camera, {
        left: -SHADOW_REACH,
        right: SHADOW_REACH,
        top: SHADOW_REACH,
        bottom: -SHADOW_REACH,
        near: -100,
        far: 100,
      });
    }
  });
}
