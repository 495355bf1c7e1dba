// Which fields a role's property stands for.

import { Camera, Light, type Material, type Object3D } from "three";

import type { Value, ValueKind } from "../core/values.js";
import { type Field, findField } from "./fields.js";
import type { MaterialCopies } from "./materials.js";
import { MaterialRole, hasRole, holdersOf, materialsOf } from "./roles.js";

/** A property of your own, such as `letterbox`. */
export interface CustomProperty {
  write(object: Object3D, value: Value): void;
  /** Without it, the property neither blends from the page's value nor is given that back. */
  read?(object: Object3D): Value | undefined;
}

/** `undefined` if nothing of the object takes the property. */
export function findProperty(
  object: Object3D,
  path: string,
  kind: ValueKind,
  copies: MaterialCopies,
): Field | undefined {
  const steps = path.split(".");
  const [first, ...rest] = steps;
  if (first === "material" && rest.length > 0) {
    const property = new MaterialProperty(object, rest, kind, copies);
    return property.isEmpty ? undefined : property;
  }
  const type = first === "light" ? Light : first === "camera" ? Camera : undefined;
  const fieldOf = (holder: Object3D): Field | undefined => {
    if (!type || rest.length === 0) {
      return findField(holder, steps, kind);
    }
    return holder instanceof type ? findField(holder, rest, kind) : undefined;
  };
  const fields = holdersOf(object, (holder) => fieldOf(holder) !== undefined).flatMap(
    (holder) => fieldOf(holder) ?? [],
  );
  return fields.length === 0 ? undefined : together(fields);
}

function together(fields: readonly Field[]): Field {
  return {
    read: () => fields.at(0)?.read(),
    write(value) {
      for (const field of fields) {
        field.write(value);
      }
    },
  };
}

/** It follows its meshes when they are given other materials, as React may do at any time. */
class MaterialProperty implements Field {
  readonly #meshes: Object3D[] = [];
  readonly #path: readonly string[];
  readonly #kind: ValueKind;
  readonly #copies: MaterialCopies;
  readonly #role: string | undefined;
  /** What each mesh had when the fields were found. */
  #seen: unknown[] = [];
  #fields = together([]);

  constructor(object: Object3D, path: readonly string[], kind: ValueKind, copies: MaterialCopies) {
    this.#path = path;
    this.#kind = kind;
    this.#copies = copies;
    this.#role = object instanceof MaterialRole ? object.name : undefined;
    const hasOne = (mesh: Object3D): boolean => materialsOf(mesh).some((material) => this.#takes(material));
    if (object instanceof MaterialRole) {
      object.root.traverse((mesh) => {
        if (hasOne(mesh)) {
          this.#meshes.push(mesh);
        }
      });
    } else {
      this.#meshes = holdersOf(object, hasOne);
    }
  }

  get isEmpty(): boolean {
    return this.#meshes.length === 0;
  }

  read(): Value | undefined {
    return this.#current().read();
  }

  write(value: Value): void {
    this.#current().write(value);
  }

  #takes(material: Material): boolean {
    return (
      (this.#role === undefined || hasRole(material, this.#role)) &&
      findField(material, this.#path, this.#kind) !== undefined
    );
  }

  #current(): Field {
    if (this.#meshes.some((mesh, index) => heldBy(mesh) !== this.#seen[index])) {
      const users = new Map<Material, Object3D[]>();
      for (const mesh of this.#meshes) {
        for (const material of new Set(materialsOf(mesh).filter((own) => this.#takes(own)))) {
          const others = users.get(material) ?? [];
          others.push(mesh);
          users.set(material, others);
        }
      }
      const owned = Array.from(users, ([material, meshes]) => this.#copies.own(material, meshes));
      this.#fields = together(owned.flatMap((material) => findField(material, this.#path, this.#kind) ?? []));
      this.#seen = this.#meshes.map(heldBy);
    }
    return this.#fields;
  }
}

function heldBy(mesh: Object3D): unknown {
  return (mesh as { material?: unknown }).material;
}
