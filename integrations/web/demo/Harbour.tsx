import { Canvas } from "@react-three/fiber";
import { type ReactElement, Suspense, use, useState } from "react";
import { init } from "spark-web";
import { Cutscene, type CutsceneControl, useCutscene, useCutsceneTime } from "spark-web/react";
import { prepareGltf } from "spark-web/three";
import type { Object3D } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { addShadows } from "./harbour-look.js";

/** The scene fades in from black, so it waits a little way in. */
const POSTER_TIME = 0.5;

async function loadModel(): Promise<Object3D> {
  const [gltf] = await Promise.all([new GLTFLoader().loadAsync("harbour/harbour.glb"), init()]);
  const { scene } = prepareGltf(gltf, { lightScale: 1 / 683 });
  addShadows(scene);
  return scene;
}

const model = loadModel();

function Model(): ReactElement {
  return <primitive object={use(model)} />;
}

export function Harbour(): ReactElement {
  const control = useCutscene();
  const [language, setLanguage] = useState("en");
  return (
    <div className="player" id="harbour">
      <div className="screen">
        <Canvas flat shadows="percentage" frameloop="demand">
          <ambientLight color="#ccb3ff" intensity={0.5} />
          <Suspense>
            <Cutscene
              src="harbour.json"
              control={control}
              language={language}
              autoPlay={false}
              start={{ from: POSTER_TIME }}

              soundUrl={(sound) => `harbour/${sound.replace(/(\.ogg)?$/, ".ogg")}`}
              onError={console.error}
            >
              <Model />
            </Cutscene>
          </Suspense>
        </Canvas>
        {!control.player && (
          <pre className="status">{control.error instanceof Error ? control.error.message : "Loading…"}</pre>
        )}
        <div className="choices">
          {control.choices.map(({ id, text }) => (
            <button key={id} onClick={() => control.player?.choose(id)}>
              {text}
            </button>
          ))}
        </div>
      </div>
      <div className="controls">
        <PlayButton control={control} />
        <ScrubBar control={control} />
        <button disabled={!control.player || control.isFinished} onClick={() => control.player?.skip()}>
          Skip
        </button>
        <select aria-label="Language" value={language} onChange={(event) => setLanguage(event.target.value)}>
          {control.sequence?.languages.map((code) => (
            <option key={code} value={code}>
              {new Intl.DisplayNames(code, { type: "language" }).of(code)}
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}

function PlayButton({ control: { player, state, isFinished } }: { control: CutsceneControl }): ReactElement {
  const isRunning = state === "playing" || state === "holding";
  return (
    <button className="play" disabled={!player} onClick={() => (isRunning ? player?.pause() : player?.play())}>
      {isRunning ? "Pause" : isFinished ? "Replay" : "Play"}
    </button>
  );
}

function ScrubBar({ control }: { control: CutsceneControl }): ReactElement {
  const time = useCutsceneTime(control);
  const end = control.sequence?.end ?? 0;
  return (
    <>
      <input
        type="range"
        aria-label="Time"
        max={end}
        step="any"
        value={time}
        onChange={(event) => control.player?.seek(event.target.valueAsNumber)}
      />
      <output>{time.toFixed(1)} s</output>
    </>
  );
}
