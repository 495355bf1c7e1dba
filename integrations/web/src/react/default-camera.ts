// Borrowing a canvas's default camera. Components come and go in any order, so each canvas has a stack of claims.

import type { RootStore } from "@react-three/fiber";

import type { ViewCamera } from "../three/camera.js";

interface Claims {
  /** The canvas's own. */
  own: ViewCamera;
  /** The last shows. */
  readonly stack: ViewCamera[];
}

const claimsByCanvas = new WeakMap<RootStore, Claims>();

function claimsOf(canvas: RootStore): Claims {
  const { camera } = canvas.getState();
  const claims = claimsByCanvas.get(canvas) ?? { own: camera, stack: [] };
  claimsByCanvas.set(canvas, claims);
  if (!claims.stack.includes(camera)) {
    claims.own = camera;
  }
  return claims;
}

/** Makes `camera` the default. Gives a function that ends that. */
export function claimCamera(canvas: RootStore, camera: ViewCamera): () => void {
  claimsOf(canvas).stack.push(camera);
  canvas.setState({ camera });
  return () => {
    const { own, stack } = claimsOf(canvas);
    stack.splice(stack.indexOf(camera), 1);
    canvas.setState({ camera: stack.at(-1) ?? own });
  };
}

/** The camera that would show without `camera` and those above it. */
export function cameraBeneath(canvas: RootStore, camera: ViewCamera | undefined): ViewCamera {
  const { own, stack } = claimsOf(canvas);
  const beneath = camera && stack.includes(camera) ? stack.slice(0, stack.indexOf(camera)) : stack;
  return beneath.at(-1) ?? own;
}

/** A canvas resizes only its default camera, which a borrowed one is not. */
export function fitToCanvas(camera: ViewCamera, { width, height }: { width: number; height: number }): void {
  if ((camera as { manual?: boolean }).manual || width === 0 || height === 0) {
    return;
  }
  if ("aspect" in camera) {
    camera.aspect = width / height;
  } else {
    Object.assign(camera, { left: -width / 2, right: width / 2, top: height / 2, bottom: -height / 2 });
  }
  camera.updateProjectionMatrix();
}
