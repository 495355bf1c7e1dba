import { type RootStore, type ThreeElements, useFrame, useStore } from "@react-three/fiber";
import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Group, Object3D } from "three";

import type { CutsceneEvent, Notice } from "../core/cues.js";
import { warnOfMiss } from "../core/dispatcher.js";
import { type LoadOptions, load } from "../core/load.js";
import { Sequence } from "../core/sequence.js";
import type { StartOptions } from "../core/start.js";
import { type SoundOptions, WebAudio } from "../three/audio.js";
import type { ThreeStageOptions } from "../three/stage.js";
import { sharedAudioContext } from "./audio-context.js";
import type { CutsceneControl } from "./control.js";
import { Showing } from "./showing.js";

/** These are read when the cutscene starts. To start it anew, give it another `key`. */
export interface CutsceneSettings {
  readonly load?: Omit<LoadOptions, "signal">;
  readonly start?: Omit<StartOptions<Object3D>, "origin" | "after" | "fireAndForget">;
  readonly stage?: Pick<ThreeStageOptions, "fit" | "sweep" | "prefabs" | "properties" | "spans">;
  readonly soundUrl?: SoundOptions["soundUrl"];
  /** With false it waits, paused, at its first frame. */
  readonly autoPlay?: boolean;
  /** With false the canvas is not drawn through its cameras. */
  readonly takesCamera?: boolean;
  /** With false the subtitles and the fade are yours to draw. */
  readonly overlay?: boolean;
  /** A context of your own, or false for no sound. */
  readonly audio?: BaseAudioContext | boolean;
}

export type CutsceneProps = CutsceneSettings &
  Omit<ThreeElements["group"], "ref"> & {
    /** A file of any kind, or a sequence that you have loaded and will free. */
    readonly src: string | URL | Sequence;
    /** From `useCutscene`. */
    readonly control?: CutsceneControl;
    readonly language?: string;
    /** It is linear. */
    readonly volume?: number;
    readonly onEvent?: (event: CutsceneEvent<Object3D>) => void;
    /** Without it, missing roles and properties go to `console.warn`. */
    readonly onNotice?: (notice: Notice<Object3D>) => void;
    /** Without it, a file that does not load is thrown to the nearest error boundary. */
    readonly onError?: (error: unknown) => void;
  };

interface Loaded {
  readonly sequence: Sequence;
  readonly audio: WebAudio | undefined;
}

/** What it makes is freed when `signal` aborts. */
async function loadAll(source: string | Sequence, settings: CutsceneSettings, signal: AbortSignal): Promise<Loaded> {
  const { audio: context = true, soundUrl } = settings;
  const sequence = source instanceof Sequence ? source : await load(source, { ...settings.load, signal });
  const hasSound = context !== false && sequence.assets.sounds.length > 0;
  const audio = hasSound ? new WebAudio(context === true ? sharedAudioContext() : context) : undefined;
  const free = (): void => {
    audio?.dispose();
    if (sequence !== source) {
      sequence.free();
    }
  };
  if (signal.aborted) {
    free();
  }
  signal.addEventListener("abort", free);
  for (const error of (await audio?.load(sequence, { soundUrl, signal })) ?? []) {
    console.warn(`Spark: ${error.message}`);
  }
  signal.throwIfAborted();
  return { sequence, audio };
}

/**
 * Plays a cutscene on its children, or with none on the whole scene, with its camera, sound and subtitles. It is a
 * `<group>`, and where that stands is the cutscene's origin.
 */
export function Cutscene(props: CutsceneProps): ReactElement {
  const { src, control, language, volume = 1, onEvent, onNotice, onError, ...others } = props;
  const { load, start, stage, soundUrl, autoPlay, takesCamera, overlay, audio, ...groupProps } = others;
  const canvas = useStore();
  const group = useRef<Group>(null);
  const latest = useRef(props);
  useLayoutEffect(() => {
    latest.current = props;
  });

  const [shown, setShown] = useState<{ readonly showing: Showing; readonly audio: WebAudio | undefined }>();
  /** It is cleared the moment that the showing is freed, which state is not. */
  const current = useRef<Showing>(undefined);
  const [failure, setFailure] = useState<{ readonly error: unknown }>();
  const source = src instanceof URL ? src.href : src;

  useEffect(() => {
    const abort = new AbortController();
    const begin = async (): Promise<void> => {
      const loaded = await loadAll(source, latest.current, abort.signal);
      if (group.current && !abort.signal.aborted) {
        current.current = show(canvas, group.current, loaded, () => latest.current);
        setShown({ showing: current.current, audio: loaded.audio });
      }
    };
    begin().catch((error: unknown) => {
      const report = latest.current.onError ?? (() => setFailure({ error }));
      if (!abort.signal.aborted) {
        report(error);
      }
    });
    return () => {
      current.current?.free();
      current.current = undefined;
      abort.abort();
      setShown(undefined);
    };
  }, [source, canvas]);

  const link = control?.link;
  useEffect(
    () => (shown && shown.showing === current.current ? link?.connect(shown.showing) : undefined),
    [link, shown],
  );
  useEffect(() => shown?.audio?.setMasterVolume(volume), [shown, volume]);
  useEffect(() => {
    if (language !== undefined) {
      current.current?.player.setLanguage(language);
    }
  }, [language]);
  useFrame((_, step) => current.current?.update(step));

  if (failure) {
    throw failure.error;
  }
  return <group {...groupProps} ref={group} />;
}

function show(canvas: RootStore, group: Group, { sequence, audio }: Loaded, latest: () => CutsceneProps): Showing {
  const {
    children,
    language,
    volume = 1,
    start,
    stage,
    autoPlay = true,
    takesCamera = true,
    overlay = true,
  } = latest();
  const hasChildren = children !== undefined;
  audio?.setMasterVolume(volume);
  const showing = new Showing(canvas, {
    sequence,
    group,
    stage: { ...stage, audio, root: hasChildren ? group : canvas.getState().scene, isRootAtOrigin: hasChildren },
    start: language === undefined ? { ...start } : { ...start, language },
    takesCamera,
    hasOverlay: overlay,
  });
  if (!autoPlay) {
    showing.player.pause();
  }
  showing.director.on("event", (event) => latest().onEvent?.(event));
  showing.director.on("notice", (notice) => (latest().onNotice ?? warnOfMiss)(notice));
  return showing;
}
