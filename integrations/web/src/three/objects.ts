import { type Object3D, Scene } from "three";

import type { ActiveClip, RoleSpawn } from "../core/cues.js";
import type { EntitySink } from "../core/stage.js";
import type { Transform, Value, ValueKind } from "../core/values.js";
import { Clips } from "./clips.js";
import { deferEulerAngles } from "./euler.js";
import type { Field } from "./fields.js";
import { MaterialCopies } from "./materials.js";
import { type CustomProperty, findProperty } from "./properties.js";
import { RoleIndex, lineage, topOf } from "./roles.js";
import { localTransform, place, worldTransform } from "./transforms.js";

/** Makes the object of a spawned role. */
export type Prefab = (spawn: RoleSpawn<Object3D>) => Object3D;

export interface ObjectOptions {
  /** Roles are looked for beneath it. */
  readonly root: Object3D;
  /**
   * Says that players are started with `origin: worldTransform(root)`. What is beneath the root then stands there already,
   * and the origin places only cameras, sounds and the roles from outside.
   */
  readonly isRootAtOrigin?: boolean;
  readonly prefabs?: Readonly<Record<string, Prefab>>;
  /** By path. They come before the ready-made ones. */
  readonly properties?: Readonly<Record<string, CustomProperty>>;
}

/** Names come from files, and `constructor` is none of the page's. */
function lookUp<Item>(table: Readonly<Record<string, Item>> | undefined, name: string): Item | undefined {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}

/** The entity sink of a three.js scene. */
export class Objects implements EntitySink<Object3D> {
  readonly #options: ObjectOptions;
  readonly #roles: RoleIndex;
  readonly #copies = new MaterialCopies();
  readonly #clips = new Clips();
  readonly #fields = new WeakMap<Object3D, Map<string, { readonly kind: ValueKind; readonly field: Field }>>();

  constructor(options: ObjectOptions) {
    this.#options = options;
    this.#roles = new RoleIndex(options.root);
  }

  /** The scene may have changed since the last update. */
  invalidate(): void {
    this.#roles.invalidate();
    this.#copies.invalidate();
  }

  dispose(): void {
    this.#copies.dispose();
  }

  setPosition(object: Object3D, numbers: Float64Array, offset: number): void {
    object.position.fromArray(numbers, offset);
  }

  setRotation(object: Object3D, numbers: Float64Array, offset: number): void {
    object.quaternion.fromArray(numbers, offset);
  }

  setScale(object: Object3D, numbers: Float64Array, offset: number): void {
    object.scale.fromArray(numbers, offset);
  }

  findRole(role: string): Object3D | undefined {
    return this.#roles.find(role);
  }

  takesProperty(object: Object3D, path: string, kind: ValueKind): boolean {
    return this.#field(object, path, kind) !== undefined;
  }

  setProperty(object: Object3D, path: string, value: Value, kind: ValueKind): void {
    this.#field(object, path, kind)?.write(value);
  }

  readProperty(object: Object3D, path: string, kind: ValueKind): Value | undefined {
    return this.#field(object, path, kind)?.read();
  }

  readTransform(object: Object3D): Transform {
    // An object is read before it is first written.
    deferEulerAngles(object);
    return localTransform(object);
  }

  readWorldTransform(object: Object3D): Transform {
    return worldTransform(object);
  }

  readParentTransform({ parent }: Object3D): Transform | undefined {
    return !parent || (parent instanceof Scene && !parent.parent) ? undefined : worldTransform(parent);
  }

  takesOrigin(object: Object3D): boolean {
    return !this.#options.isRootAtOrigin || !lineage(object).includes(this.#options.root);
  }

  hasClip(object: Object3D, clip: string): boolean {
    return this.#clips.has(object, clip);
  }

  setClips(clips: readonly ActiveClip<Object3D>[]): void {
    this.#clips.pose(clips);
  }

  spawn(spawn: RoleSpawn<Object3D>): Object3D | undefined {
    const { root, isRootAtOrigin, prefabs } = this.#options;
    const object = lookUp(prefabs, spawn.prefab)?.(spawn);
    if (object) {
      place(object, spawn.transform);
      (spawn.parent ?? (isRootAtOrigin ? topOf(root) : root)).add(object);
      this.invalidate();
    }
    return object;
  }

  despawn(object: Object3D): void {
    object.removeFromParent();
  }

  #field(object: Object3D, path: string, kind: ValueKind): Field | undefined {
    const known = this.#fields.get(object)?.get(path);
    if (known?.kind === kind) {
      return known.field;
    }
    const custom = lookUp(this.#options.properties, path);
    const field: Field | undefined = custom
      ? { read: () => custom.read?.(object), write: (value) => custom.write(object, value) }
      : findProperty(object, path, kind, this.#copies);
    if (field) {
      const own = this.#fields.get(object) ?? new Map<string, { kind: ValueKind; field: Field }>();
      this.#fields.set(object, own.set(path, { kind, field }));
    }
    return field;
  }
}
