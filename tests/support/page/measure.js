// The filtering figures of docs/figures.md.
import * as B from "@babylonjs/core";
import * as N from "babylonjs-natural-materials";
import { Picture } from "./picture.js";

export { textureBytes } from "../../../playground/benchmark/memory.ts";
export { median } from "../../../playground/benchmark/timing.ts";

const [WIDTH, HEIGHT] = [480, 320];
const SAMPLES = 4;
const MOIRE_BLUR = 1.5;

const rms = (values) => Math.sqrt(values.reduce((sum, value) => sum + value ** 2, 0) / values.length);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function deviation(values) {
  const middle = mean(values);
  return rms(values.map((value) => value - middle));
}

/** Only the given pixels, which is a small share of them from afar. */
function averagedInLinearLight({ data, width }, pixels) {
  const linear = Float64Array.from({ length: 256 }, (_, level) => (level / 255) ** 2.2);
  const small = new Uint8ClampedArray(4 * WIDTH * HEIGHT);
  for (const pixel of pixels) {
    const corner = SAMPLES * (Math.floor(pixel / WIDTH) * width + (pixel % WIDTH));
    for (let channel = 0; channel < 3; channel++) {
      let sum = 0;
      for (let y = 0; y < SAMPLES; y++)
        for (let x = 0; x < SAMPLES; x++) sum += linear[data[4 * (corner + y * width + x) + channel]];
      small[4 * pixel + channel] = 255 * (sum / SAMPLES ** 2) ** (1 / 2.2);
    }
  }
  return new Picture(small, WIDTH, HEIGHT);
}

/** The pixels that lie wholly on the top of a box about the origin. */
function topFace({ scene }, mesh) {
  const { minimumWorld: min, maximumWorld: max } = mesh.getBoundingInfo().boundingBox;
  const viewport = new B.Viewport(0, 0, WIDTH, HEIGHT);
  const corners = [
    [min.x, min.z],
    [min.x, max.z],
    [max.x, max.z],
    [max.x, min.z],
  ].map(([x, z]) =>
    B.Vector3.Project(new B.Vector3(x, max.y, z), B.Matrix.IdentityReadOnly, scene.getTransformMatrix(), viewport),
  );
  const isInside = (x, y) =>
    corners.every((from, at) => {
      const to = corners[(at + 1) % 4];
      return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x) > Math.hypot(to.x - from.x, to.y - from.y);
    });
  return Array.from({ length: WIDTH * HEIGHT }, (_, at) => at).filter((at) =>
    isInside((at % WIDTH) + 0.5, Math.floor(at / WIDTH) + 0.5),
  );
}

/** A Gaussian blur of values that exist only on some pixels. */
function blurred(values, pixels) {
  const byPixel = new Float64Array(WIDTH * HEIGHT).fill(NaN);
  pixels.forEach((pixel, at) => (byPixel[pixel] = values[at]));
  const taps = Float64Array.from({ length: 9 }, (_, at) => Math.exp(-((at - 4) ** 2) / (2 * MOIRE_BLUR ** 2)));
  return pixels.map((pixel) => {
    let [sum, weights] = [0, 0];
    for (let y = -4; y <= 4; y++) {
      for (let x = -4; x <= 4; x++) {
        const value = byPixel[pixel + y * WIDTH + x] ?? NaN;
        if (Number.isNaN(value)) continue;
        const weight = taps[x + 4] * taps[y + 4];
        sum += weight * value;
        weights += weight;
      }
    }
    return sum / weights;
  });
}

/** One sample a pixel against sixteen, over the top of the board, in the stage's present view. */
export async function filtering(stage, board) {
  stage.resize(SAMPLES * WIDTH, SAMPLES * HEIGHT);
  await stage.ready();
  const large = await stage.frame();
  stage.resize(WIDTH, HEIGHT);
  const plain = await stage.shot();
  const pixels = topFace(stage, board);
  const [ours, truth] = [plain, averagedInLinearLight(large, pixels)].map(({ luma }) =>
    pixels.map((pixel) => luma[pixel]),
  );
  const differences = ours.map((value, at) => value - truth[at]);
  const variation = deviation(truth);
  return {
    variation,
    bias: mean(differences),
    error: rms(differences) / variation,
    contrast: deviation(ours) / variation,
    moire: rms(blurred(differences, pixels)),
  };
}

/** The filtering of a recipe on the board, far, at arm's length and at a grazing angle. */
export async function filteringOf(stage, recipe) {
  const board = stage.board();
  N.applySurface(board, recipe);
  const views = {};
  for (const view of ["far", "arm", "graze"]) {
    stage.view(view);
    views[view] = await filtering(stage, board);
  }
  return views;
}
