// Turning keyframe JSON's descriptions into props.

import { SparkError } from "../core/error.js";

/** The entry of `known` for a description's `type`. */
export function ofType<Known extends object>(known: Known, type: string, thing: string): Known[keyof Known] {
  if (!Object.hasOwn(known, type)) {
    throw new SparkError(
      `unknown type of ${thing} ${JSON.stringify(type)}; the types are ${Object.keys(known).join(", ")}`,
    );
  }
  return known[type as keyof Known];
}

/** The named fields that a description has. */
export function pick(config: object, names: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(config).filter(([name, value]) => names.includes(name) && value !== undefined),
  );
}

/** A vector or an Euler prop as keyframe JSON has it. React Three Fiber also takes objects, and one number for all three. */
export function toTriple(prop: unknown): readonly unknown[] | undefined {
  if (typeof prop === "number") {
    return [prop, prop, prop];
  }
  return typeof prop === "object" && prop !== null ? Array.from(prop as Iterable<unknown>).slice(0, 3) : undefined;
}
