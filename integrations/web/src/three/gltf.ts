import { type AnimationClip, Light, Material, Object3D } from "three";

import { runtime } from "../core/wasm.js";
import { MATERIAL_PREFIX } from "./roles.js";

/** What `GLTFLoader` gives, as far as it is needed. */
export interface LoadedGltf {
  readonly scenes: readonly Object3D[];
  readonly animations: AnimationClip[];
  readonly parser: { readonly json: unknown; readonly associations: ReadonlyMap<unknown, unknown> };
}

export interface GltfOptions {
  /** Multiplies the intensity of its lights, and what tracks give them. `1 / 683` makes an export as bright as in Blender. */
  readonly lightScale?: number;
}

interface GltfJson {
  readonly nodes?: readonly { readonly name?: string }[];
  readonly materials?: readonly { readonly name?: string }[];
}

interface Association {
  readonly nodes?: number;
  readonly materials?: number;
}

/**
 * Readies a file from `GLTFLoader` for a cutscene: its nodes and materials get their roles, `Arm#2` too, and its scenes get
 * its animations for clip tracks to play. Clones keep both, and a second call changes nothing. It needs `init` or `load` to have finished.
 */
export function prepareGltf<Gltf extends LoadedGltf>(gltf: Gltf, { lightScale }: GltfOptions = {}): Gltf {
  const { nodes = [], materials = [] } = gltf.parser.json as GltfJson;
  const [nodeRoles, materialNames] = [nodes, materials].map((all) =>
    runtime().gltfNames(all.map((own) => own.name ?? "")),
  );
  for (const [item, association] of gltf.parser.associations as ReadonlyMap<unknown, Association | undefined>) {
    if (item instanceof Object3D && association?.nodes !== undefined) {
      item.userData.role = nodeRoles[association.nodes];
    } else if (item instanceof Material && association?.materials !== undefined) {
      item.userData.role = MATERIAL_PREFIX + materialNames[association.materials];
    }
  }
  for (const scene of gltf.scenes) {
    scene.animations = gltf.animations;
    scene.traverse((object) => {
      if (object instanceof Light && lightScale !== undefined && lightScale > 0) {
        scaleLight(object, lightScale);
      }
    });
  }
  return gltf;
}

/** What a track's intensity is multiplied by for a light. It is kept in `userData`, so that clones have it. */
export function lightScaleOf(light: Light): number {
  const scale: unknown = light.userData.lightScale;
  return typeof scale === "number" && scale > 0 ? scale : 1;
}

function scaleLight(light: Light, scale: number): void {
  light.intensity *= scale / lightScaleOf(light);
  light.userData.lightScale = scale;
}
