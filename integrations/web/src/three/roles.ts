// Which object plays which role.

import { type Material, Object3D } from "three";

export const MATERIAL_PREFIX = "material:";

/** The role that an object or a material was given, or that a node of a glTF file has by its own name. */
function statedRole({ userData }: Object3D | Material): string | undefined {
  const role: unknown = userData.role ?? userData.name;
  return typeof role === "string" ? role : undefined;
}

/** Whether it is only a part of another object, such as one of the meshes or the light of a glTF node. */
export function isPart(object: Object3D): boolean {
  return statedRole(object) === undefined;
}

export function materialsOf(object: Object3D): Material[] {
  const { material } = object as { material?: Material | Material[] };
  return material === undefined ? [] : [material].flat();
}

export function hasRole(material: Material, role: string): boolean {
  return (statedRole(material) ?? MATERIAL_PREFIX + material.name) === role;
}

/** Plays a role such as `material:Steel`: every material of that name beneath a root. It is in no scene. */
export class MaterialRole extends Object3D {
  readonly root: Object3D;

  constructor(role: string, root: Object3D) {
    super();
    this.name = role;
    this.root = root;
  }
}

/** Finds roles beneath a root. */
export class RoleIndex {
  readonly #root: Object3D;
  #byRole: Map<string, Object3D> | undefined;
  /** Players mix only if they are given the same object. */
  readonly #materialRoles = new Map<string, MaterialRole>();

  constructor(root: Object3D) {
    this.#root = root;
  }

  /** The scene may have changed. */
  invalidate(): void {
    this.#byRole = undefined;
  }

  find(role: string): Object3D | undefined {
    this.#byRole ??= this.#index();
    return this.#byRole.get(role) ?? (role.startsWith(MATERIAL_PREFIX) ? this.#materialRole(role) : undefined);
  }

  /** A stated role comes before a glTF name, and that before three.js's name, which has lost its spaces and dots. */
  #index(): Map<string, Object3D> {
    const byRole = new Map<string, Object3D>();
    const namings = [statedRole, (own: Object3D): unknown => own.userData.name, (own: Object3D) => own.name];
    for (const naming of namings) {
      this.#root.traverse((object) => {
        const name = naming(object);
        if (typeof name === "string" && !byRole.has(name)) {
          byRole.set(name, object);
        }
      });
    }
    return byRole;
  }

  #materialRole(role: string): MaterialRole | undefined {
    this.#root.traverse((object) => {
      if (!this.#materialRoles.has(role) && materialsOf(object).some((material) => hasRole(material, role))) {
        this.#materialRoles.set(role, new MaterialRole(role, this.#root));
      }
    });
    return this.#materialRoles.get(role);
  }
}

/** The object itself if it passes; else those of its children that are parts of it and do; else its descendants that do. */
export function holdersOf(object: Object3D, passes: (candidate: Object3D) => boolean): Object3D[] {
  if (passes(object)) {
    return [object];
  }
  const holders = object.children.filter((child) => isPart(child) && passes(child));
  if (holders.length === 0) {
    object.traverse((descendant) => {
      if (passes(descendant)) {
        holders.push(descendant);
      }
    });
  }
  return holders;
}

export function lineage(object: Object3D): Object3D[] {
  const all = [object];
  object.traverseAncestors((ancestor) => all.push(ancestor));
  return all;
}

export function topOf(object: Object3D): Object3D {
  return object.parent ? topOf(object.parent) : object;
}
