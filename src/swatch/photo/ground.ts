// A sample that was cut out, or turned in an editor, lies on a ground of one flat color. That is no part of it.
import { mapRgb } from "../../recipe/color.js";
import { distanceOf, LIGHT_OF_LEVEL, meanLightOf, type Pixels } from "../pixels.js";
import type { Photo } from "./photo.js";

/** The levels by which compression may move a flat color. */
const FLAT = 3;
/** In L*, the least by which a ground differs from its sample. */
const DISTINCT = 3;
/** The shares of a picture that a ground may have. */
const SHARES = { least: 0.005, most: 0.9 };
/** In pixels: how far in from its edge a sample is blended with its ground, or rings. */
const RIM = 3;

/** 1 for each pixel that has the color of the `corners`, and is joined to them by more such. */
function floodedFrom(corners: readonly number[], { data, width, height }: Pixels): Uint8Array | undefined {
  const isAlike = (at: number): boolean =>
    [0, 1, 2, 3].every((channel) => Math.abs(data[4 * at + channel] - data[4 * corners[0] + channel]) <= FLAT);
  if (!corners.every(isAlike)) return undefined;
  const isGround = new Uint8Array(width * height);
  const waiting = [...corners];
  for (let at = waiting.pop(); at !== undefined; at = waiting.pop()) {
    if (isGround[at] !== 0 || !isAlike(at)) continue;
    isGround[at] = 1;
    waiting.push(at - width, at + width);
    if (at % width > 0) waiting.push(at - 1);
    if (at % width < width - 1) waiting.push(at + 1);
  }
  return isGround;
}

/** The same pixels, but clear where they show such a ground. */
export function withoutGround(pixels: Pixels): Pixels {
  const { width, height } = pixels;
  const isGround = floodedFrom([0, width - 1, width * (height - 1), width * height - 1], pixels);
  if (!isGround) return pixels;
  const share = isGround.reduce((sum, each) => sum + each, 0) / isGround.length;
  if (share < SHARES.least || share > SHARES.most) return pixels;
  const data = pixels.data.slice();
  const reaches = [0, -RIM, RIM, -RIM * width, RIM * width];
  for (let at = 0; at < isGround.length; at++) if (reaches.some((far) => isGround[at + far])) data[4 * at + 3] = 0;
  const cleared = { data, width, height };
  const sample = meanLightOf(cleared);
  const ground = mapRgb(sample, (_, channel) => LIGHT_OF_LEVEL[data[channel]]);
  return distanceOf(ground, sample) > DISTINCT ? cleared : pixels;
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
