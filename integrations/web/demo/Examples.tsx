import { Canvas } from "@react-three/fiber";
import { type ReactElement, useEffect, useState } from "react";

import { FRAMES, SCENES } from "./scenes.js";

const FPS = 30;

export function Examples(): ReactElement {
  const [shown, setShown] = useState(SCENES[0]);
  const [frame, setFrame] = useState(0);
  const [isPlaying, setPlaying] = useState(false);

  useEffect(() => {
    if (!isPlaying) {
      return;
    }
    let last: number | undefined;
    let request = requestAnimationFrame(function advance(now) {
      const frames = ((now - (last ?? now)) / 1000) * FPS;
      last = now;
      setFrame((frame) => (frame + frames) % FRAMES);
      request = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(request);
  }, [isPlaying]);

  return (
    <div className="player" id="examples">
      <div className="tabs">
        {SCENES.map((scene) => (
          <button key={scene.title} aria-pressed={scene === shown} onClick={() => setShown(scene)}>
            {scene.title}
          </button>
        ))}
      </div>
      <div className="screen">
        <Canvas shadows="percentage" frameloop="demand">
          <color attach="background" args={["#1b2030"]} />
          <shown.Scene frame={frame} />
        </Canvas>
      </div>
      <div className="controls">
        <button className="play" onClick={() => setPlaying(!isPlaying)}>
          {isPlaying ? "Pause" : "Play"}
        </button>
        <input
          type="range"
          aria-label="Frame"
          max={FRAMES}
          value={frame}
          onChange={(event) => setFrame(event.target.valueAsNumber)}
        />
        <output>frame {Math.floor(frame)}</output>
      </div>
    </div>
  );
}
