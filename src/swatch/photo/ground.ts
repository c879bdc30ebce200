// A sample that was cut out, or turned in an editor, lies on a ground of one flat color. That is no part of it.
import { mapRgb, type Rgb } from "../../recipe/color.js";
import { distanceOf, LIGHT_OF_LEVEL, meanColorOf, type Pixels } from "../pixels.js";
import type { Photo } from "./photo.js";

/** The levels by which compression may move a flat color. */
const FLAT = 3;
/** In L*, the least step from a ground to its sample. */
const DISTINCT = 3;
/** The shares of a picture that a ground may have. */
const SHARES = { least: 0.005, most: 0.9 };
/** In pixels: how far in from its edge a sample is blended with its ground, or rings. */
const RIM = 3;

/** 1 for each pixel that has the color of the `corners`, and is joined to them by more such; if they are enough. */
function floodedFrom(corners: readonly number[], { data, width, height }: Pixels): Uint8Array | undefined {
  const color = data.subarray(4 * corners[0], 4 * corners[0] + 4);
  const isAlike = (at: number): boolean => {
    for (let channel = 0; channel < 4; channel++)
      if (Math.abs(data[4 * at + channel] - color[channel]) > FLAT) return false;
    return true;
  };
  if (!corners.every(isAlike)) return undefined;
  const [isGround, found] = [new Uint8Array(width * height), new Int32Array(width * height)];
  let count = 0;
  const reach = (at: number): void => {
    if (isGround[at] !== 0 || !isAlike(at)) return;
    isGround[at] = 1;
    found[count++] = at;
  };
  corners.forEach(reach);
  for (let next = 0; next < count; next++) {
    const at = found[next];
    reach(at - width);
    reach(at + width);
    if (at % width > 0) reach(at - 1);
    if (at % width < width - 1) reach(at + 1);
  }
  const share = count / found.length;
  return share > SHARES.least && share < SHARES.most ? isGround : undefined;
}

/** The same pixels, but clear where they show such a ground. */
export function withoutGround(pixels: Pixels): Pixels {
  const { width, height } = pixels;
  const isGround = floodedFrom([0, width - 1, width * (height - 1), width * height - 1], pixels);
  if (!isGround) return pixels;
  const isNear = (at: number, far: number): boolean =>
    !!(isGround[at - far] || isGround[at + far] || isGround[at - far * width] || isGround[at + far * width]);
  const data = pixels.data.slice();
  const colorAt = (at: number): Rgb => mapRgb([0, 0, 0], (_, channel) => LIGHT_OF_LEVEL[data[4 * at + channel]]);
  const edge: Rgb[] = [];
  for (let at = 0; at < isGround.length; at++) {
    if (isGround[at] || isNear(at, RIM)) data[4 * at + 3] = 0;
    else if (isNear(at, RIM + 1)) edge.push(colorAt(at));
  }
  // A smooth material is as flat, but fades into a spot of light with no step.
  return distanceOf(colorAt(0), meanColorOf(edge)) > DISTINCT ? { data, width, height } : pixels;
}

/** In pixels: a sample's long side and its width across its grain, as a rectangle that is spread alike has them. */
export function extentOf(photo: Photo): { long: number; across: number } {
  const { width } = photo.pixels;
  let [count, sumX, sumY, sumXX, sumXY, sumYY] = [0, 0, 0, 0, 0, 0];
  for (let at = 0; at < photo.isUsable.length; at++) {
    if (!photo.isOpaque(at)) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    count++;
    sumX += x;
    sumY += y;
    sumXX += x * x;
    sumXY += x * y;
    sumYY += y * y;
  }
  const [xx, xy, yy] = [
    sumXX - (sumX * sumX) / count,
    sumXY - (sumX * sumY) / count,
    sumYY - (sumY * sumY) / count,
  ].map((sum) => sum / count);
  const lengthAt = (angle: number): number =>
    Math.round(Math.sqrt(12 * (Math.cos(angle) ** 2 * xx + Math.sin(2 * angle) * xy + Math.sin(angle) ** 2 * yy)));
  return { long: lengthAt(Math.atan2(2 * xy, xx - yy) / 2), across: lengthAt(photo.angle) };
}
