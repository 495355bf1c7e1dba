// A program written against 0.1.1. It is never edited: if a change makes it fail to compile or run, the change is wrong.

import type { ReactElement } from "react";
import * as spark from "spark-web";
import * as react from "spark-web/react";
import * as binding from "spark-web/three";
import { Group, type Object3D, PerspectiveCamera, Scene } from "three";

const STORY = {
  name: "story",
  duration: 4,
  variables: { gold: 1 },
  markers: [
    { time: 1, name: "ask", hold: true, choices: [{ id: "pay", text: "Pay {gold}" }] },
    { time: 3, name: "late" },
  ],
  tracks: [
    {
      type: "transform",
      name: "Walk",
      target: "hero",
      position: [
        { time: 0, value: [0, 0, 0] },
        { time: 4, value: [8, 0, 0] },
      ],
    },
    { type: "event", cues: [{ time: 0.5, name: "step", target: "hero" }] },
    { type: "subtitle", language: "en", cues: [{ start: 0, end: 2, text: "Hello" }] },
  ],
};

/** Gives what it saw, in order. */
export async function play(): Promise<unknown[]> {
  await spark.init();
  const bytes = new TextEncoder().encode(JSON.stringify(STORY));
  const loading: spark.LoadOptions = {
    url: "https://example.test/story.json",
    read: () => bytes,
    signal: new AbortController().signal,
  };
  const sequence = spark.Sequence.fromBytes((await spark.load(bytes, loading)).toBytes());
  const { name, duration, end, fps, isCutscene, roles, markers, languages, variables, assets, warnings, soundFolders } =
    sequence;
  const seen: unknown[] = [
    name,
    duration,
    end,
    fps,
    isCutscene,
    roles,
    markers.length,
    languages,
    variables.get("gold"),
    assets.events,
    warnings,
    soundFolders,
  ];
  seen.push(
    sequence.sample(1, { worldSpace: true, language: "en", variables: { gold: 2 } }).roles.get("hero")?.position,
  );

  const hero = Object.assign(new Group(), { name: "hero" });
  const stage = new binding.ThreeStage({
    root: new Scene().add(hero),
    camera: new PerspectiveCamera(),
    fit: "cover",
    prefabs: {},
    properties: {},
  });
  const director = new spark.Director(stage);
  director.on("event", (event: spark.CutsceneEvent<Object3D>) =>
    seen.push([event.name, event.target?.name, event.playhead, event.late]),
  );
  director.on("notice", (notice) => notice.kind === "chosen" && seen.push(notice.choice));
  director.add(sequence);
  const player = director.start("story", {
    variables: { gold: 5 },
    language: "en",
    origin: binding.worldTransform(hero),
    blend: [0, 0],
  });
  director.update(2);
  seen.push(
    player.sequenceName,
    player.state,
    player.hold,
    player.choices[0].text,
    director.subtitles[0].text,
    director.isCutsceneActive,
  );
  seen.push(director.restore(director.snapshot()).edited);
  player.choose("pay");
  player.setSpeed(2);
  director.update(0.5);
  seen.push(player.time, hero.position.x);
  player.seekTo("late");
  player.skip();
  director.update(0);
  seen.push(player.isFinished, hero.position.x, stage.activeCamera === stage.gameplayCamera);
  director.free();
  stage.dispose();
  sequence.free();

  try {
    spark.Sequence.fromKeyframes("{", { name: "bad", fps: 24, easingEndsAtKey: true });
  } catch (error) {
    seen.push(error instanceof spark.SparkError && [error.file, error.line, error.diagnostics[0].severity]);
  }
  return seen;
}

export const SEEN = [
  ...["story", 4, 4, 30, true, ["hero"], 2, ["en"], 1, ["step"], [], []],
  ...[
    [2, 0, 0],
    ["step", "hero", 0.5, 1.5],
  ],
  ...["story", "holding", "ask", "Pay 5", "Hello", true, []],
  ...["pay", 2, 4, true, 8, true, ["bad", 1, "error"]],
];

// The rest is only compiled.

export function command(
  director: spark.Director<string>,
  player: spark.Player<string>,
  next: spark.Sequence,
): unknown[] {
  player.play();
  player.pause();
  player.resume();
  player.resumeAt("a");
  player.seek(1);
  player.skipTo("a");
  player.catchUp(1);
  player.advanceTo(1);
  player.setWeight(1);
  player.setPriority(1);
  player.setLoop("pingpong", 2);
  player.setLanguage("fr");
  player.setVoiceLanguage("fr");
  player.setVariable("a", true);
  player.setOrigin({ position: [0, 0, 0] });
  player.setPassesHolds(true);
  player.setTrackEnabled("a", false);
  player.bind("a", "entity");
  player.unbind("a");
  player.stop();
  player.remove();
  director.crossfade(player, next, 1, {
    bind: { a: "entity" },
    originAt: "a",
    priority: 1,
    speed: 1,
    weight: 1,
    loop: "repeat",
    loopCount: 1,
  });
  director.start(next, {
    voiceLanguage: "fr",
    rereadsBase: true,
    from: "a",
    catchUp: 1,
    after: player,
    fireAndForget: false,
  });
  director.reload(next);
  director.remove("a");
  director.setPaused(true);
  director.stopAll();
  director.forget("entity");
  director.leaveWorld();
  const { id, isRemoved, isActive, lap, timeLeft, speed, weight, language } = player;
  const { camera, fade, gameStep, players, cutscene, isPaused } = director;
  return [
    id,
    isRemoved,
    isActive,
    lap,
    timeLeft,
    speed,
    weight,
    language,
    player.variable("a"),
    player.entity("a"),
    camera,
    fade,
    gameStep,
    players,
    cutscene,
    isPaused,
  ];
}

export const ownStage: spark.Stage<string> = {
  entities: {
    findRole: (role, player) => role + String(player.id),
    setPosition: (_, numbers, offset) => numbers[offset],
    setRotation: (_, numbers, offset) => numbers[offset],
    setScale: (_, numbers, offset) => numbers[offset],
    jumped: (entity) => entity,
    takesProperty: (_, path, kind) => path === kind,
    setProperty: (_, path, value, kind) => [path, value, kind],
    readTransform: () => ({ position: [0, 0, 0] }),
    readWorldTransform: () => undefined,
    readParentTransform: () => undefined,
    readProperty: () => 1,
    takesOrigin: () => true,
    setClips: (clips) => clips.map(({ entity, clip, time, weight, jump }) => [entity, clip, time, weight, jump]),
    hasClip: () => true,
    spawn: ({ role, prefab, params, transform, parent }) => JSON.stringify([role, prefab, params, transform, parent]),
    despawn: (entity) => entity,
    keep: (entity) => entity,
  },
  camera: {
    setCamera: ({
      name,
      position,
      rotation,
      lookAt,
      roll,
      fov,
      orthoHeight,
      near,
      far,
      focus,
      fStop,
      aspect,
      jump,
    }) => [name, position, rotation, lookAt, roll, fov, orthoHeight, near, far, focus, fStop, aspect, jump],
    releaseCamera: (jump) => jump,
    gameplayCamera: () => ({ position: [0, 0, 0], rotation: [0, 0, 0, 1], fov: 50 }),
    sweep: (from, to, radius) => from[0] + to[0] + radius,
  },
  audio: {
    start: ({ id, sound, params, bus, gain, speed, offset, duration, isLooping, position }) => [
      id,
      sound,
      params,
      bus,
      gain,
      speed,
      offset,
      duration,
      isLooping,
      position,
    ],
    stop: (_, reason) => reason === "seam",
    pause: (voice) => voice,
    resume: (voice) => voice,
    change: (voice) => voice,
    length: (sound) => sound.length,
  },
  screen: {
    showSubtitle: ({ id, text, speaker, color, textId }) => [id, text, speaker, color, textId],
    hideSubtitle: (subtitle) => subtitle,
    setFade: (fade) => [fade?.opacity, fade?.color],
  },
  spans: {
    beginSpan: ({ id, name, params, role, target, time, length, weight, values, wasSkipped }) => [
      id,
      name,
      params,
      role,
      target,
      time,
      length,
      weight,
      values,
      wasSkipped,
    ],
    updateSpan: (span) => span,
    endSpan: (span) => span,
  },
  beginUpdate: () => undefined,
  endUpdate: (step) => step,
};

export async function dress(gltf: binding.LoadedGltf, sequence: spark.Sequence, view: HTMLElement): Promise<void> {
  const [root] = binding.prepareGltf(gltf, { lightScale: 1 }).scenes;
  const audio = new binding.WebAudio(new AudioContext(), { panner: { refDistance: 2 } });
  await audio.load(sequence, { soundUrl: (sound) => sound });
  audio.setBusVolume("music", 1);
  audio.setMasterVolume(1);
  audio.sounds.clear();
  const screen = new binding.Overlay(view);
  new binding.ThreeStage({ root, camera: new PerspectiveCamera(), isRootAtOrigin: true, audio, screen }).dispose();
  screen.dispose();
  audio.dispose();
}

export function Page({ frame }: { frame: number }): ReactElement {
  const control = react.useCutscene();
  const { state, error, isFinished, player, director, sequence, choices, subtitles, language } = control;
  const all = {
    state,
    error,
    isFinished,
    player,
    director,
    sequence,
    choices,
    subtitles,
    language,
    time: react.useCutsceneTime(control),
  };
  const animations: spark.KeyframeAnimation[] = [
    { property: "scale", loop: "repeat", loopCount: 1, keyframes: [{ frame: 0, value: 1, easing: "linear" }] },
  ];
  return (
    <react.Cutscene
      src="a.json"
      control={control}
      language="en"
      volume={1}
      autoPlay
      takesCamera
      overlay
      audio={false}
      load={{}}
      start={{}}
      stage={{}}
      soundUrl={String}
      onEvent={String}
      onNotice={String}
      onError={String}
      userData={all}
    >
      <react.AnimatedMesh
        frame={frame}
        animations={animations}
        easingEndsAtKey
        mesh={{ geometry: { type: "box", width: 1 }, material: { type: "basic" } }}
      />
      <react.AnimatedCamera
        frame={frame}
        camera={{ type: "orthographic", top: 1 }}
        lookAt={[0, 0, 0]}
        makeDefault={false}
      />
      <react.AnimatedLight frame={frame} light={{ type: "spot", intensity: 1 }} castShadow />
    </react.Cutscene>
  );
}
