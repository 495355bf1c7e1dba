import { OrthographicCamera, PerspectiveCamera } from "three";

import type { CameraSink } from "../core/stage.js";
import type { Camera, GameplayCamera, Vector } from "../core/values.js";
import { runtime } from "../core/wasm.js";
import { place, worldTransform } from "./transforms.js";

export type ViewCamera = PerspectiveCamera | OrthographicCamera;

/** How a shot meets a canvas of another shape: all of it is seen, with more of the world round it; or it is cropped. */
export type Fit = "contain" | "cover";

function aspectOf(camera: ViewCamera): number {
  return camera instanceof PerspectiveCamera
    ? camera.aspect
    : (camera.right - camera.left) / (camera.top - camera.bottom);
}

/** Shows cutscenes through cameras of its own, so that the page's is never written and its controls go on as ever. */
export class Cameras implements CameraSink {
  /** The page's own. */
  gameplay: ViewCamera;
  readonly #fit: Fit;
  readonly #sweep: CameraSink["sweep"];
  #live: ViewCamera | undefined;
  readonly #perspective = new PerspectiveCamera();
  readonly #orthographic = new OrthographicCamera();

  constructor(gameplay: ViewCamera, fit: Fit, sweep: CameraSink["sweep"]) {
    this.gameplay = gameplay;
    this.#fit = fit;
    this.#sweep = sweep;
  }

  /** The cutscene's, while there is one. */
  get live(): ViewCamera | undefined {
    return this.#live;
  }

  gameplayCamera(): GameplayCamera {
    const own = this.gameplay;
    const { position, rotation } = worldTransform(own);
    const lens =
      own instanceof PerspectiveCamera
        ? { fov: own.getEffectiveFOV() }
        : { orthoHeight: (own.top - own.bottom) / own.zoom };
    return { position, rotation, near: own.near, far: own.far, aspect: aspectOf(own), ...lens };
  }

  setCamera(view: Camera): void {
    const aspect = aspectOf(this.gameplay);
    const isOrthographic = view.orthoHeight !== undefined;
    const size = runtime().fitView(
      view.orthoHeight ?? view.fov ?? 0,
      isOrthographic,
      view.aspect,
      aspect,
      this.#fit === "cover",
    );
    const camera = isOrthographic ? this.#orthographic : this.#perspective;
    if (camera instanceof PerspectiveCamera) {
      camera.fov = size;
      camera.aspect = aspect;
      camera.focus = view.focus ?? camera.focus;
    } else {
      camera.top = size / 2;
      camera.bottom = -camera.top;
      camera.right = camera.top * aspect;
      camera.left = -camera.right;
    }
    camera.near = view.near ?? this.gameplay.near;
    camera.far = view.far ?? this.gameplay.far;
    camera.layers.mask = this.gameplay.layers.mask;
    place(camera, view);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.#live = camera;
  }

  sweep(from: Vector, to: Vector, radius: number): number | undefined {
    return this.#sweep?.(from, to, radius);
  }

  releaseCamera(): void {
    this.#live = undefined;
  }
}
