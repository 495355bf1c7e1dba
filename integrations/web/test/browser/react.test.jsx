import { Canvas } from "@react-three/fiber";
import { Component, StrictMode, Suspense, act, createRef, use, useEffect } from "react";
import { createRoot } from "react-dom/client";
import { init } from "spark-web";
import { AnimatedCamera, AnimatedLight, AnimatedMesh, Cutscene, useCutscene } from "spark-web/react";
import * as three from "three";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";

import { build, encode, keys, native, nativeLines, scene } from "../support/helpers.js";
import { EXAMPLES, animation } from "../support/keyframe-examples.js";

globalThis.IS_REACT_ACT_ENVIRONMENT = true;
beforeAll(() => init());

class Boundary extends Component {
  state = {};
  static getDerivedStateFromError = (error) => ({ error });
  render() {
    return this.state.error?.message ?? this.props.children;
  }
}

/** A canvas in strict mode, whose frames the test draws. */
async function mount(children) {
  const container = document.body.appendChild(document.createElement("div"));
  container.style.cssText = "width: 160px; height: 90px";
  const root = createRoot(container, { onCaughtError() {} });
  let getState;
  let clock = 0;
  const onCreated = (state) => (getState = state.get);
  const page = {
    container,
    get state() {
      return getState();
    },
    show: (children) =>
      act(async () => {
        root.render(
          <StrictMode>
            <Boundary>
              <Canvas frameloop="never" onCreated={onCreated}>
                <StrictMode>{children}</StrictMode>
              </Canvas>
            </Boundary>
          </StrictMode>,
        );
      }),
    advance: (step) => act(async () => getState().advance((clock += step))),
    async until(holds) {
      while (!holds()) {
        await act(() => new Promise((resolve) => setTimeout(resolve, 10)));
      }
    },
  };
  onTestFinished(async () => {
    await act(async () => root.unmount());
    container.remove();
  });
  await page.show(null);
  await page.until(() => getState);
  await page.show(children);
  return page;
}

/** Out of order, and with one twice. */
const FRAMES = [90, 7, 199, 0, 45, 130, 7];
const nativePose = (name, frame) => nativeLines(native.examples[name])[frame];

test("AnimatedMesh shows the values of sparkcine sample, however a frame is reached", async () => {
  const refs = { box: createRef(), product: createRef(), target: createRef() };
  const meshes = (frame) => (
    <>
      <AnimatedMesh ref={refs.box} mesh={EXAMPLES.box.meshes[0]} frame={frame} />
      <AnimatedMesh ref={refs.product} mesh={EXAMPLES.product.meshes[0]} frame={frame} />
      <AnimatedMesh ref={refs.target} animations={EXAMPLES.bezier.animations} frame={frame} />
    </>
  );
  const page = await mount(meshes(0));
  for (const frame of FRAMES) {
    await page.show(meshes(frame));
    const { position, rotation, scale, properties } = nativePose("product", frame).entities.product;
    const product = refs.product.current;
    expect([[...product.position], [...product.quaternion], [...product.scale]]).toEqual([position, rotation, scale]);
    expect(product.material.color).toEqual(
      new three.Color().setRGB(...properties["material.color"].slice(0, 3), three.SRGBColorSpace),
    );
    expect([...refs.box.current.position]).toEqual(nativePose("box", frame).entities.box.position);
    expect([...refs.target.current.position]).toEqual(nativePose("bezier", frame).entities.target.position);
  }
  expect(refs.product.current.geometry.type).toBe("SphereGeometry");
});

test("AnimatedCamera does so too, and is the canvas's camera while it is there", async () => {
  const page = await mount(null);
  const own = page.state.camera;
  for (const frame of FRAMES) {
    await page.show(<AnimatedCamera camera={EXAMPLES.camera.camera} frame={frame} />);
    const { camera } = page.state;
    const { position, rotation, fov } = nativePose("camera", frame).camera;
    expect([[...camera.position], [...camera.quaternion], camera.fov, camera.aspect]).toEqual([
      position,
      rotation,
      fov,
      16 / 9,
    ]);
  }
  await page.show(null);
  expect(page.state.camera).toBe(own);
});

test("a camera with angles is placed in its parent's space", async () => {
  const turn = [animation("rotation.y", [0, 0], [10, Math.PI])];
  const page = await mount(
    <group position={[100, 0, 0]}>
      <AnimatedCamera position={[1, 2, 3]} animations={turn} frame={5} />
    </group>,
  );
  expect([[...page.state.camera.position], page.state.camera.quaternion.y]).toEqual([
    [1, 2, 3],
    expect.closeTo(Math.SQRT1_2, 5),
  ]);
});

test("AnimatedLight animates a light, also when its type changes", async () => {
  const ref = createRef();
  const animations = [animation("intensity", [0, 0], [10, 8]), animation("color", [0, "blue"])];
  const page = await mount(null);
  for (const type of ["spot", "ambient"]) {
    await page.show(<AnimatedLight ref={ref} light={{ type }} animations={animations} frame={2.5} />);
    expect([ref.current.type.toLowerCase(), ref.current.intensity, ref.current.color.getHex()]).toEqual([
      `${type}light`,
      2,
      0xff,
    ]);
  }
});

test("props govern what has no keys, and what loses its animation goes back to them", async () => {
  const ref = createRef();
  const animations = [
    animation("position.y", [0, 0], [10, 4]),
    animation("rotation.z", [0, 0.5]),
    animation("material.color", [0, "red"]),
  ];
  const box = (props) => (
    <AnimatedMesh ref={ref} frame={5} rotation={[0.25, 0, 0]} {...props}>
      <meshBasicMaterial color="#123456" />
    </AnimatedMesh>
  );
  const state = () => [
    [...ref.current.position],
    ref.current.rotation.x,
    ref.current.rotation.z,
    ref.current.material.color.getHexString(),
  ];
  const page = await mount(box({ position: [1, 9, 0], animations }));
  await page.show(box({ position: [3, 8, 0], animations }));
  expect(state()).toEqual([[3, 2, 0], expect.closeTo(0.25, 5), expect.closeTo(0.5, 5), "ff0000"]);
  await page.show(box({ position: [3, 8, 0] }));
  expect(state()).toEqual([[3, 8, 0], expect.closeTo(0.25, 5), expect.closeTo(0, 5), "123456"]);
});

test("many instances that share a material each show their own frame", async () => {
  const material = new three.MeshBasicMaterial({ opacity: 1 });
  const animations = [animation("material.opacity", [0, 0], [256, 1]), animation("position.x", [0, 0], [256, 256])];
  const frames = Array.from({ length: 256 }, (_, frame) => frame);
  const page = await mount(
    frames.map((frame) => <AnimatedMesh key={frame} material={material} animations={animations} frame={frame} />),
  );
  await page.advance(0.1);
  const shown = page.state.scene.children.map((mesh) => [mesh.position.x, 256 * mesh.material.opacity]);
  expect(shown).toEqual(frames.map((frame) => [expect.closeTo(frame, 3), expect.closeTo(frame, 3)]));
  expect(material.opacity).toBe(1);
});

test("bad keyframes and a bad file reach the error boundary", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const quiet = (event) => event.preventDefault();
  window.addEventListener("error", quiet);
  onTestFinished(() => {
    window.removeEventListener("error", quiet);
    vi.restoreAllMocks();
  });
  const first = await mount(
    <AnimatedMesh frame={0} animations={[animation("position.y", [0, 0, "easeOutBonce"], [1, 1])]} />,
  );
  await first.until(() => first.container.textContent);
  expect(first.container.textContent).toContain('did you mean "easeOutBounce"?');
  const second = await mount(<Cutscene src={scene("absent.json")} />);
  await second.until(() => second.container.textContent);
  expect(second.container.textContent).toContain("absent.json");
});

const STORY = {
  duration: 4,
  markers: [{ time: 2, name: "ask", hold: true, choices: [{ id: "yes", text: { en: "Yes", fr: "Oui" } }] }],
  tracks: [
    { type: "camera", position: [0, 0, 5], lookAt: "box" },
    { type: "transform", target: "box", position: keys([0, [0, 0, 0]], [4, [0, 4, 0]]) },
    { type: "subtitle", language: "en", cues: [{ start: 0.5, end: 3, text: "Hello" }] },
    { type: "subtitle", language: "fr", cues: [{ start: 0.5, end: 3, text: "Salut" }] },
    { type: "event", cues: [{ time: 0, name: "begun" }] },
  ],
};

function Story({ onControl, ...props }) {
  const control = useCutscene();
  useEffect(() => void onControl(control));
  return (
    <Cutscene control={control} {...props}>
      <group name="box" />
    </Cutscene>
  );
}

test("a Cutscene plays once, under its hook's control, and leaves nothing behind", async () => {
  const page = await mount(null);
  const own = page.state.camera;
  const heard = [];
  let control;
  const props = {
    src: await build(STORY),
    onControl: (given) => (control = given),
    onEvent: (event) => heard.push(event.name),
  };
  await page.show(<Story {...props} />);
  await page.until(() => control.player);
  await page.advance(100);
  await page.advance(1);
  expect([control.state, page.state.scene.getObjectByName("box").position.y, page.container.textContent]).toEqual([
    "playing",
    1,
    "Hello",
  ]);
  expect([...page.state.camera.position]).toEqual([0, 0, 5]);

  await page.show(<Story {...props} language="fr" />);
  await page.advance(2);
  expect([control.state, control.choices[0].text, page.container.textContent]).toEqual(["holding", "Oui", "Salut"]);
  await act(async () => control.player.choose("yes"));
  expect([control.state, control.choices]).toEqual(["playing", []]);

  await page.show(null);
  expect([heard, control.player.isRemoved, page.container.querySelector(".spark-subtitles")]).toEqual([
    ["begun"],
    true,
    null,
  ]);
  expect(page.state.camera).toBe(own);
});

test("several Cutscenes each play their own children, where they stand", async () => {
  const src = await build(STORY);
  const controls = [];
  const story = (index) => (
    <Story
      key={index}
      src={src}
      position-x={10 * index}
      start={{ speed: 1 + index }}
      onControl={(given) => (controls[index] = given)}
    />
  );
  const page = await mount([story(0), story(1)]);
  await page.until(() => controls[0].player && controls[1].player);
  await page.advance(0);
  await page.advance(0.75);
  const boxes = page.state.scene.getObjectsByProperty("name", "box");
  expect(boxes.map((box) => [...box.getWorldPosition(new three.Vector3())])).toEqual([
    [0, 0.75, 0],
    [10, 1.5, 0],
  ]);
  expect(page.state.camera.position.x).toBe(10);
  await page.show([story(0)]);
  expect([...page.state.camera.position]).toEqual([0, 0, 5]);
});

function Late({ arrival, children }) {
  use(arrival);
  return children;
}

test("a Cutscene starts though a sibling suspends while it loads, and a late child joins in", async () => {
  const [file, sibling, child] = [0, 1, 2].map(() => Promise.withResolvers());
  const notices = [];
  const story = (isHidden) => (
    <Suspense>
      {isHidden && <Late arrival={sibling.promise} />}
      <Cutscene
        src="/story.json"
        load={{ read: () => file.promise }}
        start={{ from: 1 }}
        autoPlay={false}
        onNotice={(notice) => notices.push(notice.kind)}
      >
        <Suspense>
          <Late arrival={child.promise}>
            <group name="box" />
          </Late>
        </Suspense>
      </Cutscene>
    </Suspense>
  );
  const page = await mount(story(false));
  await page.show(story(true));
  file.resolve(encode(STORY));
  await page.until(() => page.container.querySelector(".spark-subtitles"));
  await act(async () => sibling.resolve());
  await page.advance(0);
  expect(notices).toEqual(["unbound"]);

  await act(async () => child.resolve());
  await act(() => new Promise((resolve) => setTimeout(resolve, 500)));
  await page.advance(0);
  expect(page.state.scene.getObjectByName("box").position.y).toBe(1);
});

test("a child that is replaced is played in its turn", async () => {
  const src = await build(STORY);
  const story = (key) => (
    <Cutscene src={src} start={{ from: 1 }} autoPlay={false}>
      <group key={key} name="box" />
    </Cutscene>
  );
  const page = await mount(story("first"));
  await page.advance(0);
  await page.show(story("second"));
  await act(() => new Promise((resolve) => setTimeout(resolve, 500)));
  await page.advance(0);
  expect(page.state.scene.getObjectByName("box").position.y).toBe(1);
});

test("a load that fails says so once, and a new src starts afresh", async () => {
  let control;
  const errors = [];
  const props = { onControl: (given) => (control = given), onError: (error) => errors.push(error) };
  const page = await mount(<Story {...props} src={scene("absent.json")} />);
  await page.until(() => control.state === "failed");
  expect(errors).toEqual([control.error]);
  await page.show(<Story {...props} src={await build(STORY)} />);
  await page.until(() => control.player);
  expect([control.state, control.error]).toEqual(["playing", undefined]);
});
