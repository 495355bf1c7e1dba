// Transforms and cameras as the runtime takes them: runs of numbers, with NaN for what is absent.

import type { GameplayCamera, Transform } from "./values.js";

export function packTransform({ position, rotation, scale }: Transform): Float32Array {
  const packed = new Float32Array(10).fill(NaN);
  packed.set(position ?? [], 0);
  packed.set(rotation ?? [], 3);
  packed.set(scale ?? [], 7);
  return packed;
}

export function packCamera(camera: GameplayCamera): Float32Array {
  const { position, rotation, lookAt = [NaN, NaN, NaN], fov, orthoHeight, near, far, aspect } = camera;
  const lens = [fov, orthoHeight, near, far, aspect].map((number) => number ?? NaN);
  return Float32Array.of(...position, ...rotation, ...lookAt, ...lens);
}
