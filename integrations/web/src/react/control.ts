// The hooks through which a page commands a `<Cutscene>`, from inside its canvas or outside.

import { useState, useSyncExternalStore } from "react";
import type { Object3D } from "three";

import type { Subtitle } from "../core/cues.js";
import type { Director } from "../core/director.js";
import type { Choice, Player, PlayerState } from "../core/player.js";
import type { Sequence } from "../core/sequence.js";

/** A cutscene that has loaded. */
export interface Running {
  readonly sequence: Sequence;
  readonly director: Director<Object3D>;
  readonly player: Player<Object3D>;
}

/** What its loading came to. */
export type Outcome = { readonly running: Running } | { readonly error: unknown };

/** How a cutscene stands. It is a new object whenever one of these changes, which the time does not count as. */
export interface CutsceneControl {
  /** It is `loading` too while no `<Cutscene>` has it. */
  readonly state: "loading" | "failed" | PlayerState;
  /** Why it failed. */
  readonly error?: unknown;
  readonly isFinished: boolean;
  /** These three are there once it has loaded. The player has the commands. */
  readonly player?: Player<Object3D>;
  readonly director?: Director<Object3D>;
  readonly sequence?: Sequence;
  readonly choices: readonly Choice[];
  readonly subtitles: readonly Subtitle[];
  readonly language?: string | undefined;
  /** @internal */
  readonly link: Link;
}

const NOT_RUNNING = { isFinished: false, choices: [], subtitles: [] } as const;

/** What a hook and its `<Cutscene>` share. */
export class Link {
  #control: CutsceneControl = { ...NOT_RUNNING, state: "loading", link: this };
  #time = 0;
  #outcome: Outcome | undefined;
  readonly #listeners = new Set<() => void>();

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly control = (): CutsceneControl => this.#control;
  readonly time = (): number => this.#time;

  /** Gives a function that ends it. */
  connect(outcome: Outcome): () => void {
    this.#outcome = outcome;
    const stopListening = this.#running?.director.on("change", () => this.#look());
    this.#look();
    return () => {
      stopListening?.();
      if (this.#outcome === outcome) {
        this.#outcome = undefined;
        this.#look();
      }
    };
  }

  get #running(): Running | undefined {
    return this.#outcome && "running" in this.#outcome ? this.#outcome.running : undefined;
  }

  #notRunning(): CutsceneControl {
    const failure = this.#outcome && "error" in this.#outcome ? this.#outcome : undefined;
    return { ...NOT_RUNNING, ...failure, state: failure ? "failed" : "loading", link: this };
  }

  #look(): void {
    const old = this.#control;
    const now = this.#running ? this.#describe(this.#running) : this.#notRunning();
    const fields = ["state", "isFinished", "player", "choices", "subtitles", "language"] as const;
    this.#control = fields.every((field) => now[field] === old[field]) ? old : now;
    this.#time = this.#running?.player.time ?? 0;
    this.#listeners.forEach((listener) => listener());
  }

  #describe(running: Running): CutsceneControl {
    const { state, isFinished, language, choices } = running.player;
    const shown = this.#control.choices;
    const areSame = JSON.stringify(choices) === JSON.stringify(shown);
    return {
      sequence: running.sequence,
      director: running.director,
      player: running.player,
      state,
      isFinished,
      language,
      choices: areSame ? shown : choices,
      subtitles: running.director.subtitles,
      link: this,
    };
  }
}

/** Give the result to one `<Cutscene>` as its `control`. */
export function useCutscene(): CutsceneControl {
  const [link] = useState(() => new Link());
  return useSyncExternalStore(link.subscribe, link.control, link.control);
}

/** The playhead, in seconds. It renders its component in every frame, so keep that small. */
export function useCutsceneTime(control: CutsceneControl): number {
  const { link } = control;
  return useSyncExternalStore(link.subscribe, link.time, link.time);
}
