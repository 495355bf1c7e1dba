import type { ThreeElements } from "@react-three/fiber";
import { type ReactElement, type Ref, createElement } from "react";
import type { Mesh } from "three";

import type { KeyframeAnimation, OneOf } from "../core/keyframes.js";
import { ofType, pick, toTriple } from "./config.js";
import { type AnimatedProps, useKeyframes } from "./use-keyframes.js";

/** The arguments of three.js's geometries, in order. */
const GEOMETRY_ARGUMENTS = {
  box: ["width", "height", "depth", "widthSegments", "heightSegments", "depthSegments"],
  sphere: ["radius", "widthSegments", "heightSegments"],
  plane: ["width", "height", "widthSegments", "heightSegments"],
  cylinder: ["radiusTop", "radiusBottom", "height", "radialSegments"],
  cone: ["radius", "height", "radialSegments"],
  torus: ["radius", "tube", "radialSegments", "tubularSegments"],
} as const;

const MATERIALS = {
  basic: "meshBasicMaterial",
  lambert: "meshLambertMaterial",
  phong: "meshPhongMaterial",
  standard: "meshStandardMaterial",
  physical: "meshPhysicalMaterial",
  normal: "meshNormalMaterial",
} as const;

type GeometryType = keyof typeof GEOMETRY_ARGUMENTS;
type GeometryConfig = { readonly type: OneOf<GeometryType> } & Readonly<
  Partial<Record<(typeof GEOMETRY_ARGUMENTS)[GeometryType][number], number>>
>;
type MaterialConfig = { readonly type: OneOf<keyof typeof MATERIALS> } & Readonly<Record<string, unknown>>;

/** An entry of keyframe JSON's `meshes`. */
export interface MeshConfig {
  readonly id?: string;
  readonly geometry?: GeometryConfig;
  /** Its other fields are the material's own, such as `color`. */
  readonly material?: MaterialConfig;
  readonly position?: readonly number[];
  readonly rotation?: readonly number[];
  readonly scale?: readonly number[] | number;
  readonly castShadow?: boolean;
  readonly receiveShadow?: boolean;
  readonly animations?: readonly KeyframeAnimation[];
}

export type AnimatedMeshProps = AnimatedProps &
  Omit<ThreeElements["mesh"], "animations" | "ref"> & {
    /** Describes the mesh, instead of props and children. */
    readonly mesh?: MeshConfig;
    readonly ref?: Ref<Mesh>;
  };

const OWN_FIELDS = ["position", "rotation", "scale", "castShadow", "receiveShadow"];

function geometryOf(config: GeometryConfig): ReactElement {
  const args = ofType(GEOMETRY_ARGUMENTS, config.type, "geometry").map((name) => config[name]);
  return createElement(`${config.type}Geometry`, { args });
}

function materialOf({ type, ...fields }: MaterialConfig): ReactElement {
  return createElement(ofType(MATERIALS, type, "material"), fields);
}

/** A `<mesh>` that shows a frame of its keyframe animations. */
export function AnimatedMesh({
  mesh = {},
  animations = mesh.animations,
  frame,
  easingEndsAtKey,
  ref,
  children,
  ...props
}: AnimatedMeshProps): ReactElement {
  const { id = "", geometry, material } = mesh;
  const all = { name: id, ...pick(mesh, OWN_FIELDS), ...props };
  // The axes of a rotation that have no keys cannot be told from its quaternion.
  const standing = { rotation: toTriple(all.rotation) };
  const own = useKeyframes(
    { section: "meshes", id: all.name || "mesh", standing },
    { animations, frame, easingEndsAtKey },
    ref,
  );
  return (
    <mesh {...all} ref={own}>
      {geometry && geometryOf(geometry)}
      {material && materialOf(material)}
      {children}
    </mesh>
  );
}
