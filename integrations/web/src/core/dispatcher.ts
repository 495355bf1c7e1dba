import type { CutsceneEvent, Notice, Subtitle } from "./cues.js";
import type { Message } from "./messages.js";
import type { Stage } from "./stage.js";
import type { Camera, Fade } from "./values.js";

/** What a director can be listened to for. */
export interface DirectorEvents<Entity = unknown> {
  /** An event cue was reached or skipped. */
  event: CutsceneEvent<Entity>;
  /** A player held, looped or ended, or missed a target. Until someone listens, misses go to `console.warn`. */
  notice: Notice<Entity>;
  /** There has been a command or an update, so a user interface may want to look again. */
  change: undefined;
}

type Listeners<Entity> = { [Kind in keyof DirectorEvents<Entity>]: Set<(news: DirectorEvents<Entity>[Kind]) => void> };

/** What becomes of a notice that nobody listens for. Those about a role say that something was passed over. */
export function warnOfMiss(notice: Notice): void {
  if ("role" in notice) {
    console.warn(`Spark: ${notice.message}`);
  }
}

/** Hands an update's messages to the sinks and the listeners, and remembers what is on the screen. */
export class Dispatcher<Entity> {
  camera: Camera | undefined;
  fade: Fade | undefined;
  subtitles: readonly Subtitle[] = [];
  readonly listeners: Listeners<Entity> = { event: new Set(), notice: new Set(), change: new Set() };

  /** A listener may itself update. It then delivers the rest of these first, so the order holds. */
  #queue: Message<Entity>[] = [];
  #next = 0;
  #errors: unknown[] = [];
  #isAnnouncing = false;
  readonly #stage: Stage<Entity>;
  readonly #forget: (entity: Entity) => void;

  constructor(stage: Stage<Entity>, forget: (entity: Entity) => void) {
    this.#stage = stage;
    this.#forget = forget;
  }

  /** Keeps what a sink or a listener threw, so that no cue is lost to it. */
  readonly keepError = (error: unknown): void => {
    this.#errors.push(error);
  };

  guard(call: () => void): void {
    try {
      call();
    } catch (error) {
      this.keepError(error);
    }
  }

  throwKeptErrors(): void {
    const errors = this.#errors;
    if (errors.length > 0) {
      this.#errors = [];
      throw errors.length === 1 ? errors[0] : new AggregateError(errors, "several sinks or listeners threw");
    }
  }

  /** A listener's own commands are not announced, or there would be no end to it. */
  announce(): void {
    if (!this.#isAnnouncing) {
      this.#isAnnouncing = true;
      try {
        [...this.listeners.change].forEach((listener) => listener(undefined));
      } finally {
        this.#isAnnouncing = false;
      }
    }
  }

  #emit<Kind extends keyof DirectorEvents<Entity>>(kind: Kind, news: DirectorEvents<Entity>[Kind]): void {
    for (const listener of [...this.listeners[kind]]) {
      this.guard(() => listener(news));
    }
  }

  deliver(messages: readonly Message<Entity>[]): void {
    this.#queue = this.#queue.slice(this.#next).concat(messages);
    this.#next = 0;
    while (this.#next < this.#queue.length) {
      const message = this.#queue[this.#next];
      this.#next += 1;
      this.guard(() => this.#send(message));
    }
    this.#queue = [];
    this.#next = 0;
  }

  #send(message: Message<Entity>): void {
    const { entities, camera, audio, screen, spans } = this.#stage;
    switch (message.kind) {
      case "event":
        return this.#emit("event", message.body);
      case "notice":
        return this.listeners.notice.size === 0 ? warnOfMiss(message.body) : this.#emit("notice", message.body);
      case "camera":
        this.camera = message.body;
        return camera?.setCamera(message.body);
      case "releaseCamera":
        this.camera = undefined;
        return camera?.releaseCamera?.(message.body);
      case "fade":
        this.fade = message.body;
        return screen?.setFade?.(message.body);
      case "showSubtitle":
        this.subtitles = [...this.subtitles, message.body];
        return screen?.showSubtitle?.(message.body);
      case "hideSubtitle":
        this.subtitles = this.subtitles.filter((shown) => shown.id !== message.body.id);
        return screen?.hideSubtitle?.(message.body);
      case "startVoice":
        return audio?.start(message.body);
      case "stopVoice":
        return audio?.stop(message.body, message.reason);
      case "pauseVoice":
        return audio?.pause?.(message.body);
      case "resumeVoice":
        return audio?.resume?.(message.body);
      case "changeVoice":
        return audio?.change?.(message.body);
      case "beginSpan":
      case "updateSpan":
      case "endSpan":
        return spans?.[message.kind]?.(message.body);
      case "keep":
        return message.body.target === undefined ? undefined : entities?.keep?.(message.body.target, message.body);
      case "despawn":
        if (message.body.target !== undefined) {
          this.#forget(message.body.target);
          entities?.despawn?.(message.body.target, message.body);
        }
    }
  }
}
