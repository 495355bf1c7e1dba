import { Director, init } from "spark-web";
import { ThreeStage, worldTransform } from "spark-web/three";
import * as three from "three";
import { beforeAll, expect, test } from "vitest";

import { build, keys, property } from "../support/helpers.js";

const named = (name, object = new three.Group()) => Object.assign(object, { name });
const mesh = (name, material = new three.MeshStandardMaterial()) => named(name, new three.Mesh(undefined, material));
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 5));

beforeAll(() => init());

async function playing(sequence, objects, options = {}, start = {}) {
  const scene = new three.Scene().add(new three.Group(), ...objects);
  const camera = new three.PerspectiveCamera(50, 16 / 9);
  const stage = new ThreeStage({ root: scene, camera, ...options });
  const director = new Director(stage);
  const misses = [];
  director.on(
    "notice",
    (notice) => notice.role && misses.push(notice.property ?? notice.clip ?? notice.prefab ?? notice.role),
  );
  const player = director.start(await build({ duration: 2, ...sequence }), start);
  director.update(0);
  return { scene, camera, stage, director, player, misses };
}

test("keys on one axis leave the others to the page", async () => {
  const box = named("box");
  const { director } = await playing(
    { tracks: [{ type: "transform", target: "box", position: { y: keys([0, 0], [2, 4]) } }] },
    [box],
  );
  box.position.x = 7;
  director.update(1);
  expect(box.position.toArray()).toEqual([7, 2, 0]);
});

test("an object's Euler angles behave as those of one that was never played", async () => {
  const [played, plain] = [named("box"), new three.Object3D()];
  const turn = new three.Quaternion().setFromEuler(new three.Euler(0.3, 0.5, -0.2));
  const { director } = await playing({ tracks: [{ type: "transform", target: "box", quaternion: turn.toArray() }] }, [
    played,
  ]);
  const uses = [
    (own) => own.rotation.y,
    (own) => (own.rotation.y += 4),
    (own) => (own.rotation.z = 1),
    (own) => own.rotation.set(4, 5, 6),
    (own) => (own.rotation.order = "YXZ"),
    (own) => own.rotation.reorder("ZYX"),
    (own) => own.rotateX(1),
    (own) => own.clone().rotation.toArray(),
    (own) => new three.Euler().copy(own.rotation).toArray(),
  ];
  for (const use of uses) {
    director.update(0.1);
    plain.quaternion.copy(played.quaternion);
    const [ours, theirs] = [played, plain].map((own) =>
      JSON.stringify([[use(own)].flat().filter(Number.isFinite), [...own.rotation], own.quaternion]),
    );
    expect(ours).toBe(theirs);
  }
});

test("the usual properties reach lights, materials, morphs and cameras", async () => {
  const [spot, face, lens] = [new three.SpotLight(), mesh("face"), named("lens", new three.PerspectiveCamera())];
  face.morphTargetInfluences = [0, 0];
  const tracks = [
    ...Object.entries({ intensity: 3, range: 4, innerConeAngle: 1.125, outerConeAngle: 1.5, color: "#ff0000" }).map(
      ([name, value]) => property("lamp", `light.${name}`, value),
    ),
    ...Object.entries({ metallic: 0.5, emissiveStrength: 2, opacity: 0.25, color: "#808080" }).map(([name, value]) =>
      property("face", `material.${name}`, value),
    ),
    property("face", "weights", [0.5, 1], { valueType: "weights" }),
    property("face", "visible", false),
    property("lens", "camera.fov", 90),
  ].map((track) => ({ ...track, onEnd: "restore" }));
  const { director, misses } = await playing({ tracks }, [named("lamp").add(spot), face, lens]);
  const { material } = face;
  expect(misses).toEqual([]);
  expect(spot).toMatchObject({ intensity: 3, distance: 4, angle: 1.5, penumbra: 0.25, color: new three.Color("red") });
  expect(material).toMatchObject({ metalness: 0.5, emissiveIntensity: 2, opacity: 0.25, transparent: true });
  expect([material.color.getHexString(), face.morphTargetInfluences, face.visible]).toEqual([
    "808080",
    [0.5, 1],
    false,
  ]);
  expect(lens.projectionMatrix.elements[5]).toBeCloseTo(1);

  director.update(3);
  expect([material.color.getHexString(), material.opacity, material.transparent, face.visible]).toEqual([
    "ffffff",
    1,
    false,
    true,
  ]);
});

test("a shared material is copied for the role that changes it, and a material's own role changes all its meshes", async () => {
  const steel = new three.MeshStandardMaterial({ name: "Steel" });
  const meshes = ["a", "b", "c"].map((name) => mesh(name, steel));
  const tracks = [property("a", "material.roughness", 0.25), property("material:Steel", "material.metallic", 0.5)];
  const { director, stage } = await playing({ tracks }, meshes);
  director.update(0.1);
  expect(meshes.map(({ material }) => [material.roughness, material.metalness])).toEqual([
    [0.25, 0.5],
    [1, 0.5],
    [1, 0.5],
  ]);
  director.free();
  stage.dispose();
  expect(meshes.every(({ material }) => material === steel)).toBe(true);
});

test("a file's paths reach only an object's own data", async () => {
  const box = mesh("box");
  box.userData.glow = 0;
  const refused = [
    "__proto__.renderOrder",
    "constructor.DEFAULT_UP.x",
    "parent.position.x",
    "children.length",
    "animations.length",
    "material.nothing",
    "name",
    "userData.constructor.length",
  ];
  const custom = [];
  const properties = { letterbox: { write: (object, value) => custom.push(object.name, value) } };
  const tracks = [...refused, "userData.glow", "letterbox"].map((path) => property("box", path, 5));
  const { misses } = await playing({ tracks }, [box], { properties });
  expect([misses.toSorted(), box.userData.glow, custom]).toEqual([refused.toSorted(), 5, ["box", 5]]);
});

test("the camera blends from the page's, which is never written, and is given back", async () => {
  const shot = { type: "camera", position: [0, 0, 10], quaternion: [0, 0, 0, 1], fov: 50, near: 2 };
  const { camera, stage, director } = await playing({ blendIn: 1, tracks: [shot] }, []);
  director.update(0.5);
  expect([stage.activeCamera.position.toArray(), camera.position.z]).toEqual([near([0, 0, 5]), 0]);
  director.update(1);
  expect(stage.activeCamera).toMatchObject({ near: 2, far: camera.far, fov: expect.closeTo(50, 3) });
  director.update(1);
  expect(stage.activeCamera).toBe(camera);
});

test.for([
  ["contain", 8],
  ["cover", 4],
])("a wide orthographic shot on a square canvas, to %s, is %i high", async ([fit, height]) => {
  const camera = new three.PerspectiveCamera(50, 1);
  const { stage } = await playing(
    { aspect: 2, tracks: [{ type: "camera", position: [0, 0, 1], orthoHeight: 4 }] },
    [],
    { camera, fit },
  );
  expect(stage.activeCamera).toMatchObject({ isOrthographicCamera: true, top: height / 2, right: height / 2 });
});

test("clips are sampled and weighed, and a prop hangs from the bone of the same frame", async () => {
  const [hand, sword] = [named("hand"), named("sword")];
  const hero = named("hero").add(hand);
  const slide = (name, x) =>
    new three.AnimationClip(name, 1, [new three.VectorKeyframeTrack("hand.position", [0, 1], [0, 0, 0, x, 0, 0])]);
  hero.animations = [slide("reach", 4)];
  const tracks = [
    {
      type: "clip",
      target: "hero",
      clips: [
        { clip: "reach", start: 0, end: 1.75, blendIn: 1 },
        { clip: "absent", start: 1.8, end: 1.9 },
      ],
    },
    { type: "attach", target: "sword", spans: [{ start: 0, to: "hand" }] },
  ];
  const { director, misses } = await playing({ tracks }, [hero, sword]);
  const after = (step) => (director.update(step), [hand.position.x, sword.position.x]);
  expect([after(0.5), after(0.75), after(0.6)]).toEqual([
    [1, 1],
    [1, 1],
    [0, 0],
  ]);
  expect(misses).toEqual(["absent"]);
});

test("a prefab is spawned in its place, and removed", async () => {
  const roles = {
    guard: { position: [1, 2, 3], spawn: { prefab: "guard", end: 1 } },
    other: { spawn: { prefab: "constructor" } },
  };
  const { scene, director, misses } = await playing({ roles }, [], { prefabs: { guard: ({ role }) => named(role) } });
  expect([scene.getObjectByName("guard").position.toArray(), misses]).toEqual([[1, 2, 3], ["constructor"]]);
  director.update(1.5);
  expect(scene.getObjectByName("guard")).toBeUndefined();
});

test("under a root that stands at the origin, actors are not moved twice, and the camera goes with them", async () => {
  const box = named("box");
  const root = new three.Group().add(box).translateX(10);
  const tracks = [
    { type: "transform", target: "box", position: [1, 0, 0] },
    { type: "camera", position: [1, 0, 5], lookAt: "box" },
  ];
  const { director } = await playing(
    { tracks },
    [root],
    { root, isRootAtOrigin: true },
    { origin: worldTransform(root) },
  );
  expect([worldTransform(box).position, director.camera.position, director.camera.lookAt]).toEqual([
    [11, 0, 0],
    [11, 0, 5],
    [11, 0, 0],
  ]);
});

/** An actor whose clip `hold` keeps its hand at 5. */
function holder() {
  const hand = named("hand");
  const hero = named("hero").add(hand);
  hero.animations = [
    new three.AnimationClip("hold", 1, [new three.VectorKeyframeTrack("hand.position", [0], [5, 0, 0])]),
  ];
  return { hand, hero, clip: { type: "clip", target: "hero", clips: [{ clip: "hold", start: 0, end: 2 }] } };
}

test.for([
  ["keep", 9],
  ["restore", 0],
])("a track over a clip that ends with %s leaves its bone at %i", async ([onEnd, x]) => {
  const { hand, hero, clip } = holder();
  const reach = { type: "transform", target: "hand", onEnd, position: keys([0, [1, 0, 0]], [2, [9, 0, 0]]) };
  const { director } = await playing({ tracks: [clip, reach] }, [hero]);
  director.update(0.5);
  expect(hand.position.x).toBe(3);
  director.update(2);
  expect(hand.position.x).toBe(x);
});

test("a layer adds to a clip without feeding on itself, and the clip shows again when that is turned off", async () => {
  const { hand, hero, clip } = holder();
  const lift = { type: "transform", name: "Lift", target: "hand", blend: "add", position: [2, 0, 0] };
  const { director, player } = await playing({ tracks: [clip, lift] }, [hero], {}, { rereadsBase: true });
  [0.1, 0.1].forEach((step) => director.update(step));
  expect(hand.position.x).toBe(7);
  player.setTrackEnabled("Lift", false);
  director.update(0.1);
  expect(hand.position.x).toBe(5);
});
