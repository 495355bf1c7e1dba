// Five scenes, each a function of its frame.

import type { ReactElement } from "react";
import type { Keyframe, KeyframeAnimation } from "spark-web";
import { AnimatedCamera, AnimatedLight, AnimatedMesh } from "spark-web/react";

export const FRAMES = 180;

interface SceneProps {
  readonly frame: number;
}

/** Keyframes that are evenly spread over `length` frames. */
function animate(
  property: string,
  values: readonly Keyframe["value"][],
  easing = "linear",
  length = FRAMES,
): KeyframeAnimation {
  const keyframes = values.map((value, index) => ({ frame: (index * length) / (values.length - 1), value }));
  return { property, keyframes, easing, loop: "repeat" };
}

function Studio({ brightness = 1 }: { brightness?: number }): ReactElement {
  return (
    <>
      <hemisphereLight color="#dfe8ff" groundColor="#40382e" intensity={1.2 * brightness} />
      <directionalLight position={[4, 7, 5]} intensity={2 * brightness} castShadow />
      <mesh rotation-x={-Math.PI / 2} receiveShadow>
        <circleGeometry args={[14, 64]} />
        <meshStandardMaterial color="#3a4254" />
      </mesh>
    </>
  );
}

function Flythrough({ frame }: SceneProps): ReactElement {
  const path = [
    [0, 1.2, 11],
    [0, 1.2, 2],
    [-7, 5, -5],
    [7, 7, -2],
    [0, 1.2, 11],
  ];
  return (
    <>
      <Studio />
      <AnimatedCamera
        frame={frame}
        lookAt={[0, 1.5, -4]}
        animations={[animate("position", path, "easeInOutSine"), animate("fov", [55, 75, 45, 50, 55], "easeInOutSine")]}
      />
      {[-2, 2].flatMap((x) =>
        [6, 3, 0].map((z) => (
          <mesh key={`${String(x)} ${String(z)}`} position={[x, 1.5, z]} castShadow>
            <cylinderGeometry args={[0.3, 0.35, 3]} />
            <meshStandardMaterial color="#e8dcc4" />
          </mesh>
        )),
      )}
      <mesh position={[0, 2, -4]} castShadow>
        <coneGeometry args={[2.2, 4, 4]} />
        <meshStandardMaterial color="#f2a541" flatShading />
      </mesh>
    </>
  );
}

function Product({ frame }: SceneProps): ReactElement {
  const turn = animate("rotation.y", [0, 2 * Math.PI]);
  const float = animate("position.y", [1.3, 1.6, 1.3], "easeInOutSine");
  return (
    <>
      <Studio />
      <AnimatedCamera frame={frame} position={[0, 2.2, 5]} lookAt={[0, 1.3, 0]} fov={40} />
      <AnimatedMesh frame={frame} animations={[turn, float]} castShadow>
        <torusKnotGeometry args={[0.6, 0.2, 128, 16]} />
        <meshStandardMaterial color="#f2a541" metalness={0.3} roughness={0.3} />
      </AnimatedMesh>
    </>
  );
}

const DANCERS = 9;
const HOP: readonly KeyframeAnimation[] = [
  {
    property: "position.y",
    loop: "repeat",
    keyframes: [
      { frame: 0, value: 0.35, easing: "easeOutQuad" },
      { frame: 20, value: 2.4, easing: "easeOutBounce" },
      { frame: 70, value: 0.35 },
      { frame: 90, value: 0.35 },
    ],
  },
  animate("rotation.x", [0, Math.PI, Math.PI], "easeInOutCubic", 90),
];

function Choreography({ frame }: SceneProps): ReactElement {
  return (
    <>
      <Studio />
      <AnimatedCamera frame={frame} position={[0, 3, 8.5]} lookAt={[0, 1.2, 0]} fov={42} />
      {Array.from({ length: DANCERS }, (_, index) => (
        <AnimatedMesh
          key={index}
          frame={frame + 7 * index}
          animations={HOP}
          position={[index - (DANCERS - 1) / 2, 0, 0]}
          castShadow
        >
          <boxGeometry args={[0.7, 0.7, 0.7]} />
          <meshStandardMaterial color={`hsl(${String(index * 36)}, 70%, 60%)`} />
        </AnimatedMesh>
      ))}
    </>
  );
}

function MaterialColor({ frame }: SceneProps): ReactElement {
  const animations = [
    animate("material.color", ["tomato", "gold", "#22b8a6", "slateblue", "tomato"]),
    animate("material.roughness", [0.15, 0.9, 0.15]),
  ];
  return (
    <>
      <Studio />
      <AnimatedCamera frame={frame} position={[0, 2, 5]} lookAt={[0, 1, 0]} fov={40} />
      <AnimatedMesh
        frame={frame}
        mesh={{
          geometry: { type: "sphere", widthSegments: 64, heightSegments: 32 },
          material: { type: "standard" },
          position: [0, 1, 0],
          castShadow: true,
          animations,
        }}
      />
    </>
  );
}

function LightPulse({ frame }: SceneProps): ReactElement {
  const animations = [
    animate("intensity", [4, 60, 4], "easeInOutSine", 60),
    animate("color", ["#ffb347", "#ff5e7a", "#6ec6ff", "#ffb347"]),
  ];
  return (
    <>
      <Studio brightness={0.08} />
      <AnimatedCamera frame={frame} position={[0, 4, 7]} lookAt={[0, 0.6, 0]} fov={42} />
      <AnimatedLight frame={frame} light={{ type: "point", position: [0, 2.2, 0], castShadow: true, animations }} />
      {[0, 1, 2, 3, 4].map((index) => (
        <mesh
          key={index}
          position={[2 * Math.sin(index * 1.257 + 0.6), 0.6, 2 * Math.cos(index * 1.257 + 0.6)]}
          castShadow
        >
          <boxGeometry args={[0.5, 1.2, 0.5]} />
          <meshStandardMaterial color="#e8dcc4" />
        </mesh>
      ))}
    </>
  );
}

export const SCENES = [
  { title: "Camera flythrough", Scene: Flythrough },
  { title: "Product showcase", Scene: Product },
  { title: "Choreography", Scene: Choreography },
  { title: "Material colour", Scene: MaterialColor },
  { title: "Light pulse", Scene: LightPulse },
];
