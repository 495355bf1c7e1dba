// 1,000 objects, each with irregular linear keys on its position, rotation and scale, played by Spark and by three.js's
// AnimationMixer. Both write the same kind of Object3D, and that is timed too.

import { Director, Sequence, init } from "spark-web";
import { ThreeStage } from "spark-web/three";
import * as three from "three";

const OBJECTS = 1000;
const KEYS = 32;
const FPS = 30;
const LAST_FRAME = 300;
const STEP = 1 / 60;
const ROUNDS = 41;
const FRAMES_PER_TURN = 60;
const TOLERANCE = 2e-4;

function makeKeys() {
  three.MathUtils.seededRandom(1);
  const unit = () => three.MathUtils.seededRandom();
  const channel = (value) => {
    const inner = Array.from(
      { length: KEYS - 2 },
      (_, index) => ((index + 0.6 + 0.8 * unit()) * LAST_FRAME) / (KEYS - 1),
    );
    return [0, ...inner, LAST_FRAME].map((frame) => ({ frame, value: value() }));
  };
  const turn = () => new three.Quaternion(unit() - 0.5, unit() - 0.5, unit() - 0.5, unit() - 0.5).normalize().toArray();
  const vector = () => [unit(), unit(), unit()];
  return Array.from({ length: OBJECTS }, () => ({
    position: channel(vector),
    quaternion: channel(turn),
    scale: channel(vector),
  }));
}

function makeScene() {
  const scene = new three.Scene();
  for (let index = 0; index < OBJECTS; index++) {
    scene.add(Object.assign(new three.Object3D(), { name: `object${index}` }));
  }
  return scene;
}

function spark(keys) {
  const scene = makeScene();
  const meshes = keys.map((own, index) => ({
    id: `object${index}`,
    animations: Object.entries(own).map(([property, keyframes]) => ({ property, keyframes })),
  }));
  const director = new Director(new ThreeStage({ root: scene, camera: new three.PerspectiveCamera() }));
  director.start(Sequence.fromKeyframes({ meshes }, { fps: FPS }), { loop: "repeat" });
  return { scene, update: () => director.update(STEP) };
}

/** One mixer and one clip, which is three.js's quickest way. */
function mixer(keys) {
  const scene = makeScene();
  const tracks = keys.flatMap((own, index) =>
    Object.entries(own).map(([property, keyframes]) => {
      const Track = property === "quaternion" ? three.QuaternionKeyframeTrack : three.VectorKeyframeTrack;
      const times = keyframes.map((key) => key.frame / FPS);
      return new Track(
        `object${index}.${property}`,
        times,
        keyframes.flatMap((key) => key.value),
      );
    }),
  );
  const own = new three.AnimationMixer(scene);
  own.clipAction(new three.AnimationClip("all", LAST_FRAME / FPS, tracks)).play();
  return { scene, update: () => own.update(STEP) };
}

function checkAgreement(ours, theirs) {
  ours.scene.children.forEach((object, index) => {
    const other = theirs.scene.children[index];
    const turn = 1 - Math.abs(object.quaternion.dot(other.quaternion));
    const error = Math.max(object.position.distanceTo(other.position), object.scale.distanceTo(other.scale), turn);
    if (!(error <= TOLERANCE)) {
      throw new Error(`the two disagree by ${error} about ${object.name}`);
    }
  });
}

/** In nanoseconds for one object in one frame. */
function timeTurn({ update }) {
  const start = performance.now();
  for (let frame = 0; frame < FRAMES_PER_TURN; frame++) {
    update();
  }
  return ((performance.now() - start) * 1e6) / FRAMES_PER_TURN / OBJECTS;
}

function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

export async function race() {
  await init();
  const keys = makeKeys();
  const ours = spark(keys);
  const theirs = mixer(keys);
  for (let frame = 0; frame < 500; frame++) {
    ours.update();
    theirs.update();
    checkAgreement(ours, theirs);
  }
  const rounds = Array.from({ length: ROUNDS }, () => ({ spark: timeTurn(ours), mixer: timeTurn(theirs) }));
  return {
    spark: median(rounds.map((round) => round.spark)),
    mixer: median(rounds.map((round) => round.mixer)),
    ratio: median(rounds.map((round) => round.mixer / round.spark)),
  };
}
