// The four usual shapes of keyframe JSON: one axis, many properties, a camera, and a Bézier easing.

/** Each key is a frame, a value and perhaps an easing. */
export function animation(property, ...keys) {
  return { property, keyframes: keys.map(([frame, value, easing]) => ({ frame, value, easing })) };
}

const bounce = animation("position.y", [0, 0, "easeOutBounce"], [60, 5, "easeInQuad"], [120, 0, "easeOutBounce"]);

const product = [
  animation("position", [0, [0, 0, 0]], [60, [2, 3, 1], "easeInOutCubic"], [120, [0, 0, 0], "easeInOutCubic"]),
  animation("rotation.y", [0, 0], [120, 6.28318, "linear"]),
  animation("scale", [0, [1, 1, 1]], [30, [1.2, 1.2, 1.2], "easeOutElastic"], [60, [1, 1, 1], "easeInOutQuad"]),
  animation("material.color", [0, "#ff0000"], [60, "#00ff00"], [120, "#0000ff"]),
];

const flight = [
  animation("position", [0, [5, 2, 5]], [90, [-5, 2, 5], "easeInOutCubic"], [180, [0, 5, 0], "easeInOutCubic"]),
  animation("fov", [0, 75], [90, 50, "easeInOutQuad"]),
];

const bezier = animation("position.y", [0, 0], [60, 5]);
bezier.keyframes[0].bezier = { cp1: [0.42, 0], cp2: [0.58, 1] };

export const EXAMPLES = {
  box: { meshes: [{ id: "box", geometry: { type: "box" }, animations: [{ ...bounce, loop: "repeat" }] }] },
  product: {
    meshes: [
      {
        id: "product",
        geometry: { type: "sphere" },
        material: { type: "standard", color: "#ff0000" },
        animations: product,
      },
    ],
  },
  camera: { camera: { type: "perspective", fov: 75, position: [0, 0, 5], animations: flight } },
  bezier: { animations: [bezier] },
};

export const EXAMPLE_FRAMES = Array.from({ length: 200 }, (_, frame) => frame);
