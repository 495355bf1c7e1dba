import { useFrame, useThree } from "@react-three/fiber";
import { type Ref, type RefObject, useImperativeHandle, useLayoutEffect, useMemo, useRef } from "react";
import type { Object3D } from "three";

import type { KeyframeAnimation } from "../core/keyframes.js";
import { Animator } from "./animator.js";
import { useRuntime } from "./ready.js";

/** What the three animated components have in common. */
export interface AnimatedProps {
  /** The default is those of the component's description. They need not be memoised. */
  readonly animations?: readonly KeyframeAnimation[] | undefined;
  /** It may have a fraction. The same frame always gives the same values. */
  readonly frame: number;
  /** Makes an easing govern the segment that ends at its keyframe, and not the one that starts there. */
  readonly easingEndsAtKey?: boolean | undefined;
}

interface Subject {
  /** The section of keyframe JSON that it belongs in. */
  readonly section: "meshes" | "lights" | "camera";
  readonly id: string;
  /** Its fields there, beside its animations. */
  readonly standing: Readonly<Record<string, unknown>>;
}

/** Gives the ref to put on the element that is to be animated. `forwarded` receives that too. */
export function useKeyframes<Target extends Object3D>(
  { section, id, standing }: Subject,
  { animations, frame, easingEndsAtKey = false }: AnimatedProps,
  forwarded: Ref<Target> | undefined,
): RefObject<Target | null> {
  useRuntime();
  const invalidate = useThree((canvas) => canvas.invalidate);
  const object = useRef<Target>(null);
  const animator = useRef<Animator>(undefined);
  const standingJson = JSON.stringify(standing);
  const json = useMemo(() => {
    const own = { id, ...(JSON.parse(standingJson) as object), animations: animations ?? [] };
    return JSON.stringify({ [section]: section === "camera" ? own : [own] }, undefined, 1);
  }, [section, id, standingJson, animations]);

  // In every commit, since React may just have set a prop that is animated. A frame is thus in place before it can be drawn.
  useLayoutEffect(() => {
    const keyframes = { json, name: id, easingEndsAtKey };
    if (!animator.current?.plays(object.current, keyframes)) {
      animator.current?.free();
      animator.current = undefined;
    }
    if (object.current) {
      animator.current ??= new Animator(object.current, keyframes);
      animator.current.show(frame);
      invalidate();
    }
  });
  useLayoutEffect(
    () => () => {
      animator.current?.free();
      animator.current = undefined;
    },
    [],
  );
  // A child may swap the material with no render here.
  useFrame(() => animator.current?.refresh());
  useImperativeHandle<Target | null, Target | null>(forwarded, () => object.current);
  return object;
}
