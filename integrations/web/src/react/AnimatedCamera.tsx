import { type ThreeElements, useStore, useThree } from "@react-three/fiber";
import { type ReactElement, type Ref, useLayoutEffect } from "react";
import type { OrthographicCamera, PerspectiveCamera } from "three";

import type { KeyframeAnimation, OneOf } from "../core/keyframes.js";
import { ofType, pick, toTriple } from "./config.js";
import { claimCamera } from "./default-camera.js";
import { type AnimatedProps, useKeyframes } from "./use-keyframes.js";

const CAMERAS = { perspective: "perspectiveCamera", orthographic: "orthographicCamera" } as const;

/** Keyframe JSON's `camera`. With no `rotation` and no `lookAt`, it looks at the origin. */
export interface CameraConfig {
  readonly id?: string;
  /** The default is `perspective`. */
  readonly type?: OneOf<keyof typeof CAMERAS>;
  readonly position?: readonly number[];
  readonly rotation?: readonly number[];
  readonly lookAt?: readonly number[];
  readonly fov?: number;
  readonly near?: number;
  readonly far?: number;
  readonly zoom?: number;
  /** Of an orthographic camera, whose width follows the canvas. The defaults are 1 and -1. */
  readonly top?: number;
  readonly bottom?: number;
  readonly animations?: readonly KeyframeAnimation[];
}

export type AnimatedCameraProps = AnimatedProps &
  Omit<ThreeElements["perspectiveCamera"], "animations" | "ref" | "args" | "lookAt"> & {
    /** Describes the camera. Props of the same names come before it. */
    readonly camera?: CameraConfig;
    readonly lookAt?: readonly number[];
    /** Whether the canvas is drawn through it. The default is true. */
    readonly makeDefault?: boolean;
    readonly ref?: Ref<PerspectiveCamera | OrthographicCamera>;
  };

/** A camera that shows a frame of its keyframe animations. */
export function AnimatedCamera({
  camera = {},
  animations = camera.animations,
  frame,
  easingEndsAtKey,
  makeDefault = true,
  ref,
  ...props
}: AnimatedCameraProps): ReactElement {
  const { id = "", type = "perspective", top = 1, bottom = -1 } = camera;
  const described = pick(camera, ["position", "rotation", "lookAt", "fov", "near", "far", "zoom"]);
  // The lens has three.js's defaults, and not those of a sequence.
  const {
    position,
    rotation,
    lookAt,
    fov = 50,
    near = 0.1,
    far = 2000,
    ...rest
  } = { name: id, ...described, ...props };
  const standing = { position: toTriple(position), rotation: toTriple(rotation), lookAt, fov, near, far };
  const own = useKeyframes(
    { section: "camera", id: rest.name || "camera", standing },
    { animations, frame, easingEndsAtKey },
    ref,
  );

  const canvas = useStore();
  useLayoutEffect(
    () => (makeDefault && own.current ? claimCamera(canvas, own.current) : undefined),
    [canvas, makeDefault, own, type],
  );

  const aspect = useThree(({ size }) => size.width / size.height || 1);
  const right = ((top - bottom) / 2) * aspect;
  const shape = type === "orthographic" ? { top, bottom, right, left: -right } : { aspect };
  const Element = ofType(CAMERAS, type, "camera") as "perspectiveCamera";
  // With `manual` the canvas leaves its shape alone.
  return <Element {...{ manual: true, ...shape, ...rest }} ref={own} />;
}
