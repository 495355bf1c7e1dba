// Giving meshes their own copies of shared materials, so that animating one leaves the others alone.

import type { Material, Object3D } from "three";

import { materialsOf, topOf } from "./roles.js";

/** Once one user has a copy, a material may look unshared to the last, who would then change it for all that come later. */
const knownToBeShared = new WeakSet<Material>();

interface Copy {
  readonly original: Material;
  readonly holders: readonly Object3D[];
}

function replace(holder: Object3D, old: Material, replacement: Material): void {
  const own = holder as unknown as { material: Material | Material[] };
  if (Array.isArray(own.material)) {
    own.material = own.material.map((material) => (material === old ? replacement : material));
  } else if (own.material === old) {
    own.material = replacement;
  }
}

export class MaterialCopies {
  readonly #copies = new Map<Material, Copy>();
  /** How many objects of a scene have each material. */
  readonly #counts = new Map<Object3D, Map<Material, number>>();

  /** The scene may have changed. */
  invalidate(): void {
    if (this.#counts.size > 0) {
      this.#counts.clear();
    }
  }

  /** Sees to it that nothing else in their scene has this material of `holders`. Gives the one that they then have. */
  own(material: Material, holders: readonly Object3D[]): Material {
    const counts = this.#countsIn(topOf(holders[0]));
    if (!knownToBeShared.has(material) && (counts.get(material) ?? 0) <= holders.length) {
      return material;
    }
    if (!this.#copies.has(material)) {
      knownToBeShared.add(material);
    }
    const copy = material.clone();
    // `clone` leaves these behind, and without them a customised shader would turn plain.
    copy.onBeforeCompile = material.onBeforeCompile.bind(copy);
    copy.customProgramCacheKey = material.customProgramCacheKey.bind(material);
    this.#copies.set(copy, { original: this.#copies.get(material)?.original ?? material, holders });
    counts.set(copy, holders.length);
    for (const holder of holders) {
      replace(holder, material, copy);
    }
    return copy;
  }

  /** Gives the meshes their own materials back. */
  dispose(): void {
    for (const [copy, { original, holders }] of this.#copies) {
      for (const holder of holders) {
        replace(holder, copy, original);
      }
      copy.dispose();
    }
    this.#copies.clear();
  }

  #countsIn(scene: Object3D): Map<Material, number> {
    const known = this.#counts.get(scene);
    if (known) {
      return known;
    }
    const counts = new Map<Material, number>();
    scene.traverse((object) => {
      for (const material of new Set(materialsOf(object))) {
        counts.set(material, (counts.get(material) ?? 0) + 1);
      }
    });
    this.#counts.set(scene, counts);
    return counts;
  }
}
