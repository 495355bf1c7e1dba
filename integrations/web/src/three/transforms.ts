import { type Object3D, Quaternion, Vector3 } from "three";

import type { Transform } from "../core/values.js";

function toTransform(position: Vector3, { x, y, z, w }: Quaternion, scale: Vector3): Required<Transform> {
  return { position: position.toArray(), rotation: [x, y, z, w], scale: scale.toArray() };
}

export function localTransform({ position, quaternion, scale }: Object3D): Required<Transform> {
  return toTransform(position, quaternion, scale);
}

const scratch = { position: new Vector3(), rotation: new Quaternion(), scale: new Vector3() };

/** Where an object is in the world now. It suits a player's `origin`. */
export function worldTransform(object: Object3D): Required<Transform> {
  object.updateWorldMatrix(true, false);
  object.matrixWorld.decompose(scratch.position, scratch.rotation, scratch.scale);
  return toTransform(scratch.position, scratch.rotation, scratch.scale);
}

export function place(object: Object3D, { position, rotation, scale }: Transform): void {
  if (position) {
    object.position.set(...position);
  }
  if (rotation) {
    object.quaternion.set(...rotation);
  }
  if (scale) {
    object.scale.set(...scale);
  }
}
