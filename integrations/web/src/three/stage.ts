import type { Object3D } from "three";

import type { CameraSink, EntitySink, ScreenSink, SpanSink, Stage } from "../core/stage.js";
import type { WebAudio } from "./audio.js";
import { Cameras, type Fit, type ViewCamera } from "./camera.js";
import { type ObjectOptions, Objects } from "./objects.js";

export interface ThreeStageOptions extends ObjectOptions {
  /** The page's own. Blends start from it, and shots take its aspect. It is never written. */
  readonly camera: ViewCamera;
  /** The default is `contain`. */
  readonly fit?: Fit;
  /** For cameras that avoid walls. */
  readonly sweep?: CameraSink["sweep"];
  readonly audio?: WebAudio | undefined;
  /** Such as an `Overlay`. */
  readonly screen?: ScreenSink | undefined;
  readonly spans?: SpanSink<Object3D> | undefined;
}

/**
 * A three.js scene, as a director's stage.
 *
 * ```js
 * const stage = new ThreeStage({ root: scene, camera });
 * const director = new Director(stage);
 * director.start(sequence);
 * // In each frame:
 * director.update(step);
 * renderer.render(scene, stage.activeCamera);
 * ```
 */
export class ThreeStage implements Stage<Object3D> {
  readonly entities: EntitySink<Object3D>;
  readonly camera: CameraSink;
  readonly audio: WebAudio | undefined;
  readonly screen: ScreenSink | undefined;
  readonly spans: SpanSink<Object3D> | undefined;
  readonly #objects: Objects;
  readonly #cameras: Cameras;

  constructor(options: ThreeStageOptions) {
    this.#objects = new Objects(options);
    this.#cameras = new Cameras(options.camera, options.fit ?? "contain", options.sweep);
    this.entities = this.#objects;
    this.camera = this.#cameras;
    this.audio = options.audio;
    this.screen = options.screen;
    this.spans = options.spans;
  }

  /** The one to draw with: the cutscene's while there is one, and otherwise the page's. */
  get activeCamera(): ViewCamera {
    return this.#cameras.live ?? this.#cameras.gameplay;
  }

  /** The page's own camera. */
  get gameplayCamera(): ViewCamera {
    return this.#cameras.gameplay;
  }

  set gameplayCamera(camera: ViewCamera) {
    this.#cameras.gameplay = camera;
  }

  beginUpdate(): void {
    this.#objects.invalidate();
  }

  endUpdate(step: number): void {
    this.audio?.settle(step, this.activeCamera);
  }

  /** Gives meshes back the materials that were copied for them. Free the director first. */
  dispose(): void {
    this.#objects.dispose();
  }
}
