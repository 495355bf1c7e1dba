// Clip tracks, through three.js's `AnimationMixer`.

import { type AnimationAction, AnimationClip, AnimationMixer, type Object3D, PropertyBinding } from "three";

import type { ActiveClip } from "../core/cues.js";
import { lineage } from "./roles.js";

/** Among the `animations` of an object, of what it hangs from, and of what hangs from it. */
function findClip(object: Object3D, name: string): AnimationClip | undefined {
  const holders = lineage(object);
  object.traverse((descendant) => holders.push(descendant));
  return holders.flatMap((holder) => holder.animations).find((clip) => clip.name === name);
}

/** One object's mixer. Its actions keep no time of their own: each update says where they are. */
class ClipMixer {
  readonly #object: Object3D;
  readonly #mixer: AnimationMixer;
  /** A name has several actions if that clip overlaps itself. */
  readonly #actions = new Map<string, AnimationAction[]>();

  constructor(object: Object3D) {
    this.#object = object;
    this.#mixer = new AnimationMixer(object);
  }

  has(name: string): boolean {
    return this.#actions.has(name) || findClip(this.#object, name) !== undefined;
  }

  pose(clips: readonly ActiveClip<Object3D>[]): void {
    // A mixer writes only what it has itself changed, and a track may have written since. Starting afresh makes it write all.
    this.#mixer.stopAllAction();
    const playing = new Set<AnimationAction>();
    for (const { clip, time, weight } of clips) {
      const action = this.#actions.get(clip)?.find((own) => !playing.has(own)) ?? this.#addAction(clip);
      if (action) {
        const { duration } = action.getClip();
        // Its very end is its last frame, and not the first of the next lap.
        action.time = time > duration && duration > 0 ? time % duration : time;
        action.weight = weight;
        action.paused = true;
        playing.add(action.play());
      }
    }

    this.#mixer.update(0);
  }

  #addAction(name: string): AnimationAction | undefined {
    const clip = findClip(this.#object, name);
    if (!clip) {
      return undefined;
    }
    // A file's animation may also move other actors.
    const tracks = clip.tracks.filter((track) =>
      PropertyBinding.findNode(this.#object, PropertyBinding.parseTrackName(track.name).nodeName),
    );
    const action = this.#mixer.clipAction(new AnimationClip(name, clip.duration, tracks, clip.blendMode));
    this.#actions.set(name, [...(this.#actions.get(name) ?? []), action]);
    return action;
  }
}

export class Clips {
  readonly #mixers = new WeakMap<Object3D, ClipMixer>();
  #posed: Object3D[] = [];

  has(object: Object3D, clip: string): boolean {
    return this.#mixer(object).has(clip);
  }

  pose(clips: readonly ActiveClip<Object3D>[]): void {
    const byObject = new Map<Object3D, ActiveClip<Object3D>[]>();
    for (const clip of clips) {
      byObject.set(clip.entity, [...(byObject.get(clip.entity) ?? []), clip]);
    }
    for (const object of new Set([...this.#posed, ...byObject.keys()])) {
      this.#mixer(object).pose(byObject.get(object) ?? []);
    }
    this.#posed = [...byObject.keys()];
  }

  #mixer(object: Object3D): ClipMixer {
    const mixer = this.#mixers.get(object) ?? new ClipMixer(object);
    this.#mixers.set(object, mixer);
    return mixer;
  }
}
