// A photo's light is seldom even. What changes slowly across it is taken for the light, and divided out.
import { valueIn } from "../../basics/remembered.js";
import { mapRgb, type Rgb } from "../../recipe/color.js";
import { medianOf } from "../numbers.js";
import { LIGHT_OF_LEVEL, meanColorOf } from "../pixels.js";
import { Cells, DARKEST } from "./cells.js";
import type { Photo } from "./photo.js";

/** A patch that is so many times as bright as those in line with it is glare. */
const GLARE = 1.07;
/** Glare raises a color's weakest channel by at least this share of the stops by which it raises the strongest. */
const PALING = 0.7;
/** In pixels, between those that tell a color. */
const STRIDE = 97;

/** Boards, stripes and a slope of the light are the same all along a line. A flash's spot is not. */
function findGlare(cells: Cells, light: Float32Array, angle: number): boolean[] {
  const excess = Array.from(light, Math.log);
  for (const turn of [angle, angle + Math.PI / 2, angle]) {
    const lines = new Map<number, number[]>();
    cells.shares.forEach((share, cell) => {
      if (share > 0) valueIn(lines, cells.lineOf(cell, turn), () => []).push(cell);
    });
    for (const line of lines.values()) {
      const median = medianOf(line.map((cell) => excess[cell]));
      for (const cell of line) excess[cell] -= median;
    }
  }
  return excess.map((each) => each > Math.log(GLARE));
}

/** More light leaves a color as deep as it was, and glare pales it. A wood's bright figure has a deeper one. */
function isFigure(photo: Photo, cells: Cells, isBright: readonly boolean[], paling: number): boolean {
  const { width, data } = photo.pixels;
  const colors: Rgb[][] = [[], []];
  for (let at = 0; at < photo.isUsable.length; at += STRIDE) {
    const color = mapRgb([0, 0, 0], (_, channel) => DARKEST + LIGHT_OF_LEVEL[data[4 * at + channel]]);
    if (photo.isOpaque(at)) colors[Number(isBright[cells.indexAt(at % width, Math.floor(at / width))])].push(color);
  }
  const [rest, bright] = colors.map(meanColorOf);
  const gains = mapRgb(bright, (light, channel) => Math.log(light / rest[channel]));
  return gains[rest.indexOf(Math.min(...rest))] < paling * gains[rest.indexOf(Math.max(...rest))];
}

/**
 * Sets a photo's gains, and marks its glare. What changes within `deviation` pixels is the material's own,
 * but for a spot of glare, which is looked for down to `spot` pixels.
 */
export function evenOut(photo: Photo, deviation: number, { spot = deviation, paling = PALING } = {}): void {
  const cells = new Cells(photo);
  const spotted = cells.light(spot);
  const isBright = findGlare(cells, spotted, photo.angle);
  const isGlare = isFigure(photo, cells, isBright, paling) ? [] : isBright;
  // A spot that the light is too smooth to follow must not brighten what is around it.
  const light = spot < deviation ? cells.light(deviation, isGlare) : spotted;
  let [sum, count] = [0, 0];
  cells.shares.forEach((share, cell) => {
    if (isGlare[cell]) return;
    sum += share * light[cell];
    count += share;
  });
  const { width, height } = photo.pixels;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      photo.gains[at] = sum / count / cells.between(light, x, y);
      photo.isUsable[at] = Number(photo.isOpaque(at) && !isGlare[cells.indexAt(x, y)]);
    }
  }
}
