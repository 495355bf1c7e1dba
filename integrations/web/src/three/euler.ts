import type { Object3D, Quaternion } from "three";

/** How an `Object3D` itself hears of changes. */
interface Watched {
  _onChange(callback: () => void): void;
}

/** Where an `Euler` keeps its state. Its own methods, and those of `Quaternion` and `Matrix4`, all go through these. */
const EULER_FIELDS = ["_x", "_y", "_z", "_order"] as const;

const deferred = new WeakSet<Object3D>();

/**
 * three.js works out `rotation` whenever `quaternion` is set, which costs more than all the rest of a frame's work for an
 * object, and is seldom read. This puts it off until `rotation` is next read or set. Both behave as ever.
 */
export function deferEulerAngles(object: Object3D): void {
  const { rotation, quaternion } = object;
  if (deferred.has(object) || !EULER_FIELDS.every((field) => Object.hasOwn(rotation, field))) {
    return;
  }
  deferred.add(object);
  let isStale = false;
  const catchUp = (): void => {
    if (isStale) {
      isStale = false;
      rotation.setFromQuaternion(quaternion, undefined, false);
    }
  };
  for (const field of EULER_FIELDS) {
    let value: unknown = Reflect.get(rotation, field);
    Object.defineProperty(rotation, field, {
      get() {
        catchUp();
        return value;
      },
      set(given: unknown) {
        catchUp();
        value = given;
      },
    });
  }
  (quaternion as Quaternion & Watched)._onChange(() => {
    isStale = true;
  });
}
