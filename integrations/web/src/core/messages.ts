// What the runtime posts during an update, to be delivered after the pose.

import type { CutsceneEvent, Notice, RoleSpawn, Span, StopReason, Subtitle, Voice } from "./cues.js";
import type { Camera, Fade } from "./values.js";

export type Message<Entity> =
  | { readonly kind: "event"; readonly body: CutsceneEvent<Entity> }
  | { readonly kind: "notice"; readonly body: Notice<Entity> }
  | { readonly kind: "camera"; readonly body: Camera }
  | { readonly kind: "releaseCamera"; readonly body: boolean }
  | { readonly kind: "fade"; readonly body?: Fade }
  | { readonly kind: "startVoice" | "pauseVoice" | "resumeVoice" | "changeVoice"; readonly body: Voice }
  | { readonly kind: "stopVoice"; readonly body: Voice; readonly reason: StopReason }
  | { readonly kind: "showSubtitle" | "hideSubtitle"; readonly body: Subtitle }
  | { readonly kind: "beginSpan" | "updateSpan" | "endSpan"; readonly body: Span<Entity> }
  | { readonly kind: "despawn" | "keep"; readonly body: RoleSpawn<Entity> & { readonly target?: Entity } };

/** The messages of an update and of a second one of no time, as if there had been one. */
export function merge<Entity>(
  first: readonly Message<Entity>[],
  second: readonly Message<Entity>[],
): Message<Entity>[] {
  const newer = second.find((message) => message.kind === "camera");
  const cues = second.filter((message) => message.kind !== "camera" && message.kind !== "fade");
  const kept = first.filter((message) => message.kind !== "updateSpan");
  const corrected = kept.map((message): Message<Entity> => {
    return newer && message.kind === "camera"
      ? { kind: "camera", body: { ...newer.body, jump: message.body.jump } }
      : message;
  });
  return [...corrected, ...cues];
}
