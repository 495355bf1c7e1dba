import type { ThreeElements } from "@react-three/fiber";
import type { ReactElement, Ref } from "react";
import type { Light } from "three";

import type { KeyframeAnimation, OneOf } from "../core/keyframes.js";
import { ofType, pick, toTriple } from "./config.js";
import { type AnimatedProps, useKeyframes } from "./use-keyframes.js";

const LIGHTS = {
  ambient: "ambientLight",
  directional: "directionalLight",
  hemisphere: "hemisphereLight",
  point: "pointLight",
  spot: "spotLight",
} as const;

const OWN_FIELDS = [
  "position",
  "color",
  "groundColor",
  "intensity",
  "distance",
  "decay",
  "angle",
  "penumbra",
  "castShadow",
];

/** An entry of keyframe JSON's `lights`. */
export interface LightConfig {
  readonly id?: string;
  /** The default is `point`. */
  readonly type?: OneOf<keyof typeof LIGHTS>;
  readonly position?: readonly number[];
  readonly color?: string | number;
  readonly groundColor?: string | number;
  readonly intensity?: number;
  readonly distance?: number;
  readonly decay?: number;
  readonly angle?: number;
  readonly penumbra?: number;
  readonly castShadow?: boolean;
  readonly animations?: readonly KeyframeAnimation[];
}

export type AnimatedLightProps = AnimatedProps &
  Omit<ThreeElements["spotLight"], "animations" | "ref" | "args"> & {
    /** Describes the light. Props of the same names come before it. */
    readonly light?: LightConfig;
    readonly ref?: Ref<Light>;
  };

/** A light that shows a frame of its keyframe animations. */
export function AnimatedLight({
  light = {},
  animations = light.animations,
  frame,
  easingEndsAtKey,
  ref,
  ...props
}: AnimatedLightProps): ReactElement {
  const { id = "", type = "point" } = light;
  const all = { name: id, ...pick(light, OWN_FIELDS), ...props };
  const standing = { rotation: toTriple(all.rotation) };
  const own = useKeyframes(
    { section: "lights", id: all.name || "light", standing },
    { animations, frame, easingEndsAtKey },
    ref,
  );
  // A spot light has every prop that the others have.
  const Element = ofType(LIGHTS, type, "light") as "spotLight";
  return <Element {...all} ref={own} />;
}
