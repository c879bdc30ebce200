// A picture that was turned or enlarged in an editor is softer wherever its pixels fell between the old ones. So its
// fine contrast swells and fades with the old grid, which shows as two waves at right angles.
import { bestOf, listOf, medianOf, vertexOf } from "../numbers.js";
import { Spectrum } from "../spectrum.js";
import type { Photo } from "./photo.js";

/** In square pixels: the mean blur of blending between two pixels, and what a cubic enlargement leaves on the old ones. */
export const BLENDING = { turned: 1 / 6, enlarged: 1 / 9 };
/** How many times a grid's waves must stand above those about them. */
const PROMINENT = { turned: 40, enlarged: 12 };
/** In cycles, how far away those are. */
const ABOUT = 4;
/** In radians. A slighter turn's waves are lost among the material's own. */
const SLIGHTEST_TURN = 0.03;
/** In cycles a pixel: the old grids that an enlarged picture is searched for. */
const OLD_GRIDS = { least: 0.04, most: 0.47 };
/** Against a grid's waves: the finest that it can hold, and the coarsest that count as detail. */
const HELD = { finest: 0.5, coarsest: 1 / 32 };
/** The shares of an enlarged picture's detail that may be too fine for its old grid, and in that grid's own waves. */
const MOST = { tooFine: 0.12, onGrid: 0.0003 };
/** Keeps the noise of a black from counting as contrast. */
const DARKEST = 0.01;
/** In pixels: the side of a JPEG's blocks, which are a grid too. */
const BLOCK = 8;

/** How far each pixel of a square in the middle differs from those `reach` away, against its light. */
function roughnessOf({ luminances, pixels: { width, height } }: Photo, side: number, reach: number): Spectrum {
  const corner = width * ((height - side) >> 1) + ((width - side) >> 1);
  const bendAt = (at: number, step: number): number =>
    Math.abs(2 * luminances[at] - luminances[at - step] - luminances[at + step]) || 0;
  return Spectrum.of(
    new Float32Array(side * side).map((_, place) => {
      const at = corner + width * Math.floor(place / side) + (place % side);
      return (bendAt(at, reach) + bendAt(at, reach * width)) / (luminances[at] + DARKEST);
    }),
  );
}

/** How far the fainter of a grid's two waves stands out, by the cycles of the first. */
function prominenceIn(spectrum: Spectrum, across: number, down = 0): number {
  const prominenceAt = (x: number, y: number): number =>
    spectrum.between(x, y) /
    medianOf(listOf(12, (step) => spectrum.at(x + ABOUT * Math.cos(step), y + ABOUT * Math.sin(step))));
  return Math.min(prominenceAt(across, down), prominenceAt(-down, across));
}

export function wasTurned(photo: Photo, side: number): boolean {
  const roughness = roughnessOf(photo, side, 1);
  const prominenceAt = (turn: number): number => prominenceIn(roughness, side * Math.cos(turn), side * Math.sin(turn));
  const steps = 3 * side;
  return listOf(steps, (step) => SLIGHTEST_TURN + (step * (Math.PI / 2 - 2 * SLIGHTEST_TURN)) / steps).some((turn) => {
    // An even weave has waves almost anywhere, but each with its mirror image. At 45° a grid is its own.
    const isDiagonal = Math.abs(turn - Math.PI / 4) * side < 1;
    return prominenceAt(turn) > PROMINENT.turned * Math.max(isDiagonal ? 1 : prominenceAt(-turn), 1);
  });
}

/** Threads make a grid too. But they show as waves themselves, and have detail that is finer than they are. */
function fitsGrid(spectrum: Spectrum, cycles: number): boolean {
  let [detail, tooFine, onGrid] = [0, 0, 0];
  spectrum.forWaves((power, across, down) => {
    const [x, y] = [Math.abs(across), Math.abs(down)];
    const [slower, faster] = [Math.min(x, y), Math.max(x, y)];
    if (faster > HELD.coarsest * cycles) detail += power;
    if (faster > HELD.finest * cycles) tooFine += power;
    if (Math.hypot(faster - cycles, slower) < ABOUT) onGrid += power;
  });
  return tooFine < MOST.tooFine * detail && onGrid < MOST.onGrid * detail;
}

/** How many times a picture has been enlarged, from a view of it whose pixels are `step` of its own wide. */
export async function enlargementOf(view: Photo, step: number): Promise<number> {
  const side = view.sideUpTo(Infinity);
  const roughness = roughnessOf(view, side, 2);
  const block = (side * step) / BLOCK;
  const grids = listOf(Math.floor(OLD_GRIDS.most * side), (cycles) => cycles).filter(
    (cycles) => cycles > OLD_GRIDS.least * side && Math.abs(cycles - block * Math.round(cycles / block)) > 1,
  );
  const prominenceOf = (cycles: number): number => prominenceIn(roughness, cycles);
  const top = bestOf(grids, prominenceOf);
  const levelAt = (cycles: number): number => Math.log(roughness.at(cycles, 0) * roughness.at(0, cycles));
  const exact = top + vertexOf(levelAt(top - 1), levelAt(top), levelAt(top + 1));
  // The plainest wave may be an overtone of the grid's.
  const cycles = [exact / 3, exact / 2, exact].find((each) => prominenceOf(each) > PROMINENT.enlarged);
  return cycles && fitsGrid(await view.spectrum(side), cycles) ? (step * side) / cycles : 1;
}
