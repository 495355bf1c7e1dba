import { type ThreeElements, useFrame, useStore } from "@react-three/fiber";
import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from "react";
import { Group } from "three";

import type { Sequence } from "../core/sequence.js";
import type { CutsceneControl, Outcome } from "./control.js";
import { useRuntime } from "./ready.js";
import { type CutsceneSettings, Session } from "./session.js";

export type CutsceneProps = CutsceneSettings &
  Omit<ThreeElements["group"], "ref"> & {
    /** A file of any kind, or a sequence that you have loaded and will free. */
    readonly src: string | URL | Sequence;
    /** From `useCutscene`. */
    readonly control?: CutsceneControl;
    /** Without it, a file that does not load is thrown to the nearest error boundary. */
    readonly onError?: (error: unknown) => void;
  };

/**
 * Plays a cutscene on its children, or with none on the whole scene, with its camera, sound and subtitles. It is a
 * `<group>`, and where that stands is the cutscene's origin.
 */
export function Cutscene(props: CutsceneProps): ReactElement {
  const { src, control, language, volume = 1, onEvent, onNotice, onError, ...others } = props;
  const { load, start, stage, soundUrl, autoPlay, takesCamera, overlay, audio, ...groupProps } = others;
  useRuntime();
  const canvas = useStore();
  // It is not taken from a ref, which is empty while a Suspense boundary hides it.
  const [group] = useState(() => new Group());
  const latest = useRef(props);
  useLayoutEffect(() => {
    latest.current = props;
  });

  const source = src instanceof URL ? src.href : src;
  const session = useRef<Session>(undefined);
  const [result, setResult] = useState<{ readonly session: Session; readonly outcome: Outcome }>();
  useEffect(() => {
    if (session.current?.source !== source || session.current.hasEnded) {
      session.current?.end();
      const own = new Session(source, () => latest.current);
      session.current = own;
      own.begin(canvas, group).then(
        (running) => setResult({ session: own, outcome: { running } }),
        (error: unknown) => {
          if (!own.hasEnded) {
            latest.current.onError?.(error);
            setResult({ session: own, outcome: { error } });
          }
        },
      );
    }
    return session.current.hold();
  }, [source, canvas, group]);

  const outcome = result?.session.source === source && !result.session.hasEnded ? result.outcome : undefined;
  const link = control?.link;
  useEffect(() => (outcome && !result?.session.hasEnded ? link?.connect(outcome) : undefined), [link, outcome, result]);
  useEffect(() => session.current?.setVolume(volume), [volume]);
  useEffect(() => {
    if (language !== undefined) {
      session.current?.mounted?.player.setLanguage(language);
    }
  }, [language]);
  useFrame((_, step) => session.current?.mounted?.update(step));

  if (outcome && "error" in outcome && !onError) {
    throw outcome.error;
  }
  return <primitive {...groupProps} object={group} />;
}
