// Which ways a wood's lines run: its grain, the fibers that stray from that, and a saw's marks across it.
import { meanOf } from "../../basics/sums.js";
import { listOf, medianOf, weightedMeanOf } from "../numbers.js";
import { grainOf } from "../photo/bearing.js";
import type { Spectrum } from "../spectrum.js";

/** In pixels, the finest wave that a blur or an editor leaves whole. */
export const FINEST = 4;
export const DEGREE = Math.PI / 180;
/** In meters, the waves whose way is that of the fibers. */
const FIBERS = { least: 0.0012, most: 0.006 };
/** In degrees off the grain, where lines are no longer the fibers'. */
const CROSSWISE = 60;
/** And where they no longer pull at its bearing. */
const PULL = 56.25;
/** A saw's marks have so many times the variance of the other ways across the grain. */
const SAWN = 8;
const OFF_GRAIN = /* @__PURE__ */ listOf(180, (at) => at - 90);

/** For each degree from 90 before an angle to 90 past it, the variance in the waves between two periods. */
function fanOf(spectrum: Spectrum, angle: number, shortest: number, longest: number): number[] {
  const fan = listOf(180, () => 0);
  spectrum.forWaves((power, across, down) => {
    const period = spectrum.side / Math.hypot(across, down);
    const degrees = Math.round((Math.atan2(down, across) - angle) / DEGREE);
    if (period >= shortest && period <= longest) fan[(degrees + 450) % 180] += power;
  });
  return fan;
}

/** How far clockwise of down the grain lies, and from 0 to 1 how clear it is. A saw's marks across it do not turn it. */
export function bearingOf(spectrum: Spectrum): { angle: number; strength: number } {
  const grain = grainOf(spectrum, FINEST, spectrum.side / 3);
  const fan = fanOf(spectrum, grain.angle, FINEST, spectrum.side / 3);
  let turn = 0;
  for (let round = 0; round < 4; round++) {
    const near = OFF_GRAIN.map(
      (degrees, at) => fan[at] * Math.sin((Math.max(1 - Math.abs(degrees - turn) / PULL, 0) * Math.PI) / 2),
    );
    turn = weightedMeanOf(OFF_GRAIN, near);
  }
  return { ...grain, angle: grain.angle + turn * DEGREE };
}

/** The part of a fan whose lines cross the grain, with each degree the mean of the five about it. */
const crosswiseOf = (fan: readonly number[]): number[] =>
  listOf(2 * (90 - CROSSWISE), (at) => meanOf(listOf(5, (near) => fan[(88 + CROSSWISE + at + near) % 180])));

/** In degrees, how far the fibers stray from the grain. The `floor` that pores and grit give every way is left out. */
function strayingOf(fan: readonly number[], floor: number): number {
  // In steps wide enough for each to have many waves.
  const steps = listOf(CROSSWISE / 5, (step) => 5 * step + 2.5);
  const excesses = steps.map((degrees) =>
    Math.max(meanOf(fan.filter((_, at) => Math.abs(Math.abs(OFF_GRAIN[at]) + 0.5 - degrees) < 2.5)) - floor, 0),
  );
  return weightedMeanOf(steps, excesses);
}

/** How far the fibers stray, and whether a saw's marks cross them, which they do all at one slant. */
export function linesOf(
  spectrum: Spectrum,
  angle: number,
  metersPerPixel: number,
): { straying: number; isSawn: boolean } {
  const shortest = Math.max(FIBERS.least / metersPerPixel, FINEST);
  const fan = fanOf(spectrum, angle, shortest, Math.max(FIBERS.most / metersPerPixel, 4 * FINEST));
  const crosswise = crosswiseOf(fan);
  const floor = medianOf(crosswise);
  return { straying: strayingOf(fan, floor), isSawn: Math.max(...crosswise) > SAWN * floor };
}
