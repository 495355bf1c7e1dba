// Reading and writing one field of a three.js object, light or material, by its path.

import {
  Color,
  Euler,
  Light,
  LinearSRGBColorSpace,
  Material,
  MathUtils,
  OrthographicCamera,
  PerspectiveCamera,
  Quaternion,
  SRGBColorSpace,
  SpotLight,
  Vector2,
  Vector3,
  Vector4,
} from "three";

import type { Value, ValueKind } from "../core/values.js";
import { lightScaleOf } from "./gltf.js";

export interface Field {
  read(): Value | undefined;
  write(value: Value): void;
}

type Fields = Record<string, unknown>;

/** glTF's names, which Spark's files use, where three.js has others. */
const THREE_NAMES: ReadonlyMap<string, string> = new Map([
  ["metallic", "metalness"],
  ["emissiveStrength", "emissiveIntensity"],
  ["alphaCutoff", "alphaTest"],
  ["range", "distance"],
  ["weights", "morphTargetInfluences"],
]);

const TYPES: Partial<Record<ValueKind, string>> = { number: "number", bool: "boolean", text: "string" };

function vectorKind(held: unknown): ValueKind | undefined {
  if (held instanceof Vector2) return "vec2";
  if (held instanceof Vector3 || held instanceof Euler) return "vec3";
  if (held instanceof Vector4 || held instanceof Quaternion) return "vec4";
  return undefined;
}

/** A path comes from a file, so it may reach only data: never a prototype, a method, or the scene's structure. */
function isData(holder: unknown, name: string): holder is Fields {
  if (typeof holder !== "object" || holder === null || ArrayBuffer.isView(holder) || !isOurs(holder)) {
    return false;
  }
  const isStructure = name === "parent" || name === "children" || (name === "length" && Array.isArray(holder));
  return name in holder && !(name in Object.prototype) && !isStructure;
}

/** Textures lead on to elements of the page, whose `src` or `innerHTML` is no place for a file's text. */
function isOurs(holder: object): boolean {
  return typeof EventTarget === "undefined" || !(holder instanceof EventTarget);
}

/** `undefined` if there is no such field, or it holds another kind of value. */
export function findField(root: object, path: readonly string[], kind: ValueKind): Field | undefined {
  const [given, ...rest] = path;
  if (root instanceof SpotLight && (given === "innerConeAngle" || given === "outerConeAngle")) {
    return kind === "number" ? coneField(root, given) : undefined;
  }
  if (root instanceof Light && given === "intensity") {
    return kind === "number" ? intensityField(root) : undefined;
  }
  if (root instanceof OrthographicCamera && given === "orthoHeight") {
    return kind === "number" ? withEffect(heightField(root), root, given) : undefined;
  }
  const name = given in root ? given : (THREE_NAMES.get(given) ?? given);
  if (!isData(root, name)) {
    return undefined;
  }
  if (rest.length > 0) {
    const inner = root[name];
    return typeof inner === "object" && inner !== null ? findField(inner, rest, kind) : undefined;
  }
  const field = fieldOfKind(root, name, kind);
  return field && withEffect(field, root, name);
}

function fieldOfKind(holder: Fields, name: string, kind: ValueKind): Field | undefined {
  const held = holder[name];
  if (held instanceof Color) {
    return kind === "color" || kind === "vec3" ? colorField(holder, name, kind) : undefined;
  }
  if (Array.isArray(held)) {
    return kind in TYPES || !held.every((item) => typeof item === "number") ? undefined : listField(held);
  }
  if (vectorKind(held) === (kind === "quaternion" ? "vec4" : kind)) {
    const vector = held as Vector3;
    const length = kind === "vec2" ? 2 : kind === "vec3" ? 3 : 4;
    return { read: () => vector.toArray().slice(0, length), write: (value) => vector.fromArray(value as number[]) };
  }
  return typeof held === TYPES[kind]
    ? { read: () => holder[name] as Value, write: (value) => Reflect.set(holder, name, value) }
    : undefined;
}

function listField(list: number[]): Field {
  return {
    read: () => [...list],
    write(value) {
      (value as readonly number[]).slice(0, list.length).forEach((item, index) => (list[index] = item));
    },
  };
}

/** A colour is sRGB, and three numbers are linear light. The alpha of a material's own colour is its opacity. */
function colorField(holder: Fields, name: string, kind: "color" | "vec3"): Field {
  const space = kind === "color" ? SRGBColorSpace : LinearSRGBColorSpace;
  const material = holder instanceof Material && name === "color" && kind === "color" ? holder : undefined;
  const opacity = material && withEffect(numberField(material), material, "opacity");
  // The runtime tells its own last write from the page's by reading it back, and converting there and back would not be exact.
  const written = { color: new Color(), value: undefined as readonly number[] | undefined };
  let opacityBefore: Value | undefined;
  return {
    read() {
      const color = holder[name] as Color;
      if (written.value && color.equals(written.color)) {
        return written.value;
      }
      const { r, g, b } = color.getRGB(new Color(), space);
      return kind === "color" ? [r, g, b, 1] : [r, g, b];
    },
    write(value) {
      const [red, green, blue, alpha = 1] = value as readonly number[];
      written.value = value as readonly number[];
      written.color.copy((holder[name] as Color).setRGB(red, green, blue, space));
      // An opaque colour, such as `#f00`, says nothing about the material's own opacity.
      if (alpha < 1) {
        opacityBefore ??= opacity?.read();
        opacity?.write(alpha);
      } else if (opacityBefore !== undefined) {
        opacity?.write(opacityBefore);
        opacityBefore = undefined;
      }
    },
  };
}

function numberField(material: Material): Field {
  return { read: () => material.opacity, write: (value) => (material.opacity = value as number) };
}

/** three.js has the outer angle, and the part of it that is soft. */
function coneField(light: SpotLight, name: "innerConeAngle" | "outerConeAngle"): Field {
  const inner = (): number => light.angle * (1 - light.penumbra);
  const set = (innerAngle: number, outerAngle: number): void => {
    light.angle = outerAngle;
    light.penumbra = outerAngle > 0 ? MathUtils.clamp(1 - innerAngle / outerAngle, 0, 1) : 0;
    innerAngles.set(light, { angle: innerAngle, shownAs: inner() });
  };
  // One that is wider than the outer angle of the moment cannot be read back from the light.
  const wantedInner = (): number => {
    const wanted = innerAngles.get(light);
    return wanted?.shownAs === inner() ? wanted.angle : inner();
  };
  return name === "innerConeAngle"
    ? { read: wantedInner, write: (value) => set(value as number, light.angle) }
    : { read: () => light.angle, write: (value) => set(wantedInner(), value as number) };
}

const innerAngles = new WeakMap<SpotLight, { readonly angle: number; readonly shownAs: number }>();

function intensityField(light: Light): Field {
  return {
    read: () => light.intensity / lightScaleOf(light),
    write: (value) => (light.intensity = (value as number) * lightScaleOf(light)),
  };
}

function heightField(camera: OrthographicCamera): Field {
  return {
    read: () => (camera.top - camera.bottom) / camera.zoom,
    write: (value) => (camera.zoom = (camera.top - camera.bottom) / (value as number)),
  };
}

/** The materials that are transparent only because their opacity was animated. */
const madeTransparent = new WeakSet<Material>();

function followOpacity(material: Material): void {
  if (material.opacity < 1 && !material.transparent) {
    madeTransparent.add(material);
    Object.assign(material, { transparent: true, needsUpdate: true });
  } else if (material.opacity >= 1 && madeTransparent.has(material)) {
    madeTransparent.delete(material);
    Object.assign(material, { transparent: false, needsUpdate: true });
  }
}

/** Adds what three.js needs done after such a field has changed. */
function withEffect(field: Field, holder: object, name: string): Field {
  let effect: (() => void) | undefined;
  if (holder instanceof Material && name === "opacity") {
    effect = () => followOpacity(holder as Material);
  } else if (holder instanceof PerspectiveCamera || holder instanceof OrthographicCamera) {
    effect = () => holder.updateProjectionMatrix();
  }
  if (!effect) {
    return field;
  }
  return {
    read: () => field.read(),
    write(value) {
      field.write(value);
      effect();
    },
  };
}
