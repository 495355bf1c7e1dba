import { type Object3D, OrthographicCamera, PerspectiveCamera } from "three";

import { Director } from "../core/director.js";
import type { Player } from "../core/player.js";
import { Sequence } from "../core/sequence.js";
import type { Camera, Transform } from "../core/values.js";
import { Objects } from "../three/objects.js";
import { place } from "../three/transforms.js";

/** Keyframes and the `frame` prop count the same frames, so any rate will do. */
const FPS = 30;

/** Keyframes are in the space of their object's parent, so that is the world here. */
class LoneObject extends Objects {
  readonly #object: Object3D;

  constructor(object: Object3D) {
    super({ root: object });
    this.#object = object;
  }

  override findRole(): Object3D {
    return this.#object;
  }

  override readWorldTransform(object: Object3D): Transform {
    return this.readTransform(object);
  }

  override readParentTransform(): undefined {
    return undefined;
  }
}

function showView(camera: Object3D, view: Camera): void {
  place(camera, view);
  if (camera instanceof PerspectiveCamera) {
    camera.fov = view.fov ?? camera.fov;
  }
  if (camera instanceof PerspectiveCamera || camera instanceof OrthographicCamera) {
    camera.near = view.near ?? camera.near;
    camera.far = view.far ?? camera.far;
    camera.updateProjectionMatrix();
  }
}

/** Keyframe JSON, and what a component knows beside it. */
export interface Keyframes {
  readonly json: string;
  /** What errors and warnings call it. */
  readonly name: string;
  readonly easingEndsAtKey: boolean;
}

/** Holds one object at a frame of its keyframes. It is a paused player that is sought, so no frame depends on the last. */
export class Animator {
  readonly #object: Object3D;
  readonly #keyframes: Keyframes;
  readonly #objects: LoneObject;
  readonly #director: Director<Object3D>;
  readonly #player: Player<Object3D>;

  constructor(object: Object3D, keyframes: Keyframes) {
    const { json, name, easingEndsAtKey } = keyframes;
    const sequence = Sequence.fromKeyframes(json, { name, easingEndsAtKey, fps: FPS });
    this.#object = object;
    this.#keyframes = keyframes;
    this.#objects = new LoneObject(object);
    this.#director = new Director({ entities: this.#objects, camera: { setCamera: (view) => showView(object, view) } });
    // React may set a prop at any time, and that is then the value to give back.
    this.#player = this.#director.start(sequence, { rereadsBase: true, fireAndForget: false });
    this.#player.pause();
    sequence.free();
  }

  plays(object: Object3D | null, { json, easingEndsAtKey }: Keyframes): boolean {
    return (
      object === this.#object && json === this.#keyframes.json && easingEndsAtKey === this.#keyframes.easingEndsAtKey
    );
  }

  show(frame: number): void {
    this.#player.seek(frame / FPS);
    this.refresh();
  }

  /** Writes the same frame again. */
  refresh(): void {
    this.#objects.invalidate();
    this.#director.update(0);
  }

  /** Gives the object its own values back. */
  free(): void {
    this.refresh();
    this.#player.setWeight(0);
    this.refresh();
    this.#director.free();
    this.#objects.dispose();
  }
}
