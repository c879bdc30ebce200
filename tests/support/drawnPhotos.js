// Photos that are drawn from a formula, for the matcher's unit tests.
import fc from "fast-check";
import { seededRandom } from "../../dist/basics/seed.js";
import { Photo } from "../../dist/swatch/photo/photo.js";
import { toLevel } from "../../dist/swatch/pixels.js";

const SIDE = 256;
/** In millimeters, as are the places in a material. */
const PIXEL = 0.35;
const OAK = [0.45, 0.28, 0.14];
const NOISE = Float32Array.from({ length: SIDE ** 2 }, seededRandom(4));
export const check = (numRuns, ...args) =>
  fc.assert(fc.asyncProperty(...args), { seed: 3, numRuns, endOnFailure: true });

/** `lightAt` gives each channel's light by the place across and down a material that is turned clockwise. */
export function photoOf(lightAt, { angle = 0, width = SIDE, height = SIDE } = {}) {
  const [cosine, sine] = [PIXEL * Math.cos(angle), PIXEL * Math.sin(angle)];
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let at = 0; at < width * height; at++) {
    const [x, y] = [(at % width) - width / 2, Math.floor(at / width) - height / 2];
    const color = lightAt(cosine * x + sine * y, cosine * y - sine * x, NOISE[at % NOISE.length]);
    data.set(color.map(toLevel), 4 * at);
  }
  return new Photo({ data, width, height }, PIXEL / 1000);
}

export const wave = (turns) => Math.sin(2 * Math.PI * turns);
export const ringed = (yearAt) => (x, y, noise) =>
  OAK.map((light) => light * (0.95 + 0.2 * wave(yearAt(x, y)) + 0.1 * noise));
export const STRAIGHT = ringed((x) => x / 4);
