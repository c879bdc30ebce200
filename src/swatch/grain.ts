// What a wood's spectrum tells of its figure. Each measure changes little when the photo does, and has no species in it.
import { Clamp, Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { meanOf, sumOf } from "../basics/sums.js";
import type { WoodOptions } from "../wood/woodPlugin.js";
import { listOf, medianOf, rounded } from "./numbers.js";
import { grainOf } from "./photo/bearing.js";
import type { Photo } from "./photo/photo.js";
import { Spectrum } from "./spectrum.js";

/** In pixels, the finest wave that a blur or an editor leaves whole. */
const FINEST = 4;
/** In meters: the spacings that rings may show, the likeliest, and as a logarithm how widely they vary about that. */
const SPACINGS = { least: 0.0015, most: 0.02, usual: 0.004, spread: 0.6 };
/** A spacing counts by these powers of its contrast, and of how that stands out. A clear peak then has all the say, and a faint one little. */
const SHARPNESS = { power: 3, prominence: 3 };
/** In meters, the waves whose way is that of the fibers. */
const FIBERS = { least: 0.0012, most: 0.006 };
/** In degrees off the grain: where waves are no longer the fibers', and how far they stray at a waviness of 0 and 1. */
const STRAYING = { most: 60, straight: 4.5, wavy: 13.5 };
/** Wear and dirt stray too, so a wood whose rings are unclear gets little. */
const WAVINESS = { least: 0.05, unclear: 0.4, most: 1.5 };
const FIGURE = { least: 0.7, slope: 2.4, most: 2 };
/** In meters, about the side of the patches between which a flat cut's rings differ. */
const PATCH = 0.028;
/** Rings are arched if their slant, in degrees, times their spacing, as a logarithm, varies by more than this. */
const ARCHED = 0.95;
/** Years differ by this much in any cut. */
const YEARLY = 0.1;
/** A flat cut shows its rings so many times as far apart as they grew. */
const FLAT_SPREAD = 1.2;
/** A sample that shows an arch is of a small log. */
const ARCHED_GIRTH = 0.35;
/** A saw's marks have so many times the variance of other ways across the grain, and a search starts them from this. */
const SAWN = 8;
const TOOL_MARKS = 0.5;
const DEGREE = Math.PI / 180;

const weightedMeanOf = (values: readonly number[], weights: readonly number[]): number =>
  sumOf(values.map((value, at) => value * weights[at])) / sumOf(weights) || 0;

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

const OFF_GRAIN = /* @__PURE__ */ listOf(180, (at) => at - 90);

/** How far clockwise of down the grain lies, and from 0 to 1 how clear it is. A saw's marks across it do not turn it. */
export function bearingOf(spectrum: Spectrum): { angle: number; strength: number } {
  const grain = grainOf(spectrum, FINEST, spectrum.side / 3);
  const fan = fanOf(spectrum, grain.angle, FINEST, spectrum.side / 3);
  let turn = 0;
  for (let round = 0; round < 4; round++) {
    const near = OFF_GRAIN.map(
      (degrees, at) => fan[at] * Math.cos(Math.min(1.6 * Math.abs(degrees - turn), 90) * DEGREE),
    );
    turn = weightedMeanOf(OFF_GRAIN, near);
  }
  return { ...grain, angle: grain.angle + turn * DEGREE };
}

/** The period, in pixels, of the waves across the grain that have the most contrast; and from 0 to 1, how they stand out. */
function ringsOf(spectrum: Spectrum, angle: number, metersPerPixel: number): { period: number; clarity: number } {
  const { side } = spectrum;
  const powers = listOf(side, () => 0);
  spectrum.turned(angle).forWaves((power, across, down) => {
    if (Math.abs(down) < 0.6 * Math.abs(across)) powers[Math.round(Math.hypot(across, down))] += power;
  });
  const [shortest, longest] = [SPACINGS.least, SPACINGS.most].map((meters) =>
    Clamp(meters / metersPerPixel, FINEST, side / 3),
  );
  const periods = listOf(40, (step) => shortest * (longest / shortest) ** (step / 39));
  const bellOf = (ratio: number, deviation: number): number => Math.exp(-0.5 * (Math.log(ratio) / deviation) ** 2);
  const powerAbout = (period: number): number =>
    sumOf(powers.map((power, cycles) => power * bellOf((cycles * period) / side, 0.18)));
  const prominenceOf = (period: number): number =>
    powerAbout(period) / Math.sqrt(powerAbout(period / 1.6) * powerAbout(1.6 * period)) || 0;
  const weights = periods.map(
    (period) =>
      powerAbout(period) ** SHARPNESS.power *
        prominenceOf(period) ** SHARPNESS.prominence *
        bellOf((period * metersPerPixel) / SPACINGS.usual, SPACINGS.spread) +
      Number.MIN_VALUE,
  );
  const period = Math.exp(weightedMeanOf(periods.map(Math.log), weights));
  return { period, clarity: Clamp(prominenceOf(period) - 1) };
}

/** The part of a fan whose lines cross the grain, with each degree the mean of the five about it. */
const crosswiseOf = (fan: readonly number[]): number[] =>
  listOf(2 * (90 - STRAYING.most), (at) => meanOf(listOf(5, (near) => fan[(88 + STRAYING.most + at + near) % 180])));

/** A saw's marks cross the grain all at one slant. */
const isSawn = (fan: readonly number[]): boolean => Math.max(...crosswiseOf(fan)) > SAWN * medianOf(crosswiseOf(fan));

/** In degrees, how far the fibers stray from the grain. Pores and grit have waves of every way, and are left out. */
function strayingOf(fan: readonly number[]): number {
  const floor = medianOf(crosswiseOf(fan));
  // In steps wide enough for each to have many waves.
  const steps = listOf(STRAYING.most / 5, (step) => 5 * step + 2.5);
  const excesses = steps.map((degrees) =>
    Math.max(meanOf(fan.filter((_, at) => Math.abs(Math.abs(OFF_GRAIN[at]) + 0.5 - degrees) < 2.5)) - floor, 0),
  );
  return weightedMeanOf(steps, excesses);
}

function deviationOf(values: readonly number[], weights = values.map(() => 1)): number {
  const mean = weightedMeanOf(values, weights);
  return Math.sqrt(
    weightedMeanOf(
      values.map((value) => (value - mean) ** 2),
      weights,
    ),
  );
}

/** A flat cut's rings run together and part again. Those of a straight one are alike in every patch. */
function isArched(photo: Photo, ringPeriod: number): boolean {
  const side = photo.sideUpTo(Clamp(2 ** Math.round(Math.log2(PATCH / photo.metersPerPixel)), 64, 128));
  const [cosine, sine] = [Math.cos(photo.angle), Math.sin(photo.angle)];
  const patches = Array.from(photo.squares(side), (square) => {
    let [logs, all, slants, ofRings] = [0, 0, 0, 0];
    Spectrum.of(square).forWaves((power, x, y) => {
      const [across, down, period] = [cosine * x + sine * y, cosine * y - sine * x, side / Math.hypot(x, y)];
      if (Math.abs(down) >= 1.2 * Math.abs(across) || period < Math.max(ringPeriod / 3, FINEST)) return;
      logs += power * Math.log(period);
      all += power;
      if (period < ringPeriod / 1.5) return;
      slants += (power * Math.atan(down / across)) / DEGREE;
      ofRings += power;
    });
    return { spacing: logs / all || 0, slant: slants / ofRings || 0, power: ofRings };
  });
  const [spacings, slants, powers] = (["spacing", "slant", "power"] as const).map((key) =>
    patches.map((patch) => patch[key]),
  );
  return deviationOf(slants, powers) * (deviationOf(spacings) + YEARLY) > ARCHED;
}

/** The options that give a photo's figure, if it is of a face and if it is of an end. `spectrum` is its own, in focus. */
export function figureOf(photo: Photo, spectrum: Spectrum): Record<"ofFace" | "ofEnd", WoodOptions> {
  const { angle, metersPerPixel } = photo;
  const { period, clarity } = ringsOf(spectrum, angle, metersPerPixel);
  const shortest = Math.max(FIBERS.least / metersPerPixel, FINEST);
  const fan = fanOf(spectrum, angle, shortest, Math.max(FIBERS.most / metersPerPixel, 4 * FINEST));
  const share = Math.max((strayingOf(fan) - STRAYING.straight) / (STRAYING.wavy - STRAYING.straight), 0);
  const wandering = {
    waviness: rounded(Math.min(WAVINESS.least + share ** 2, Lerp(WAVINESS.unclear, WAVINESS.most, clarity)), 2),
    figure: rounded(Math.min(FIGURE.least + FIGURE.slope * share, FIGURE.most), 2),
    toolMarks: isSawn(fan) ? TOOL_MARKS : 0,
  };
  const ringWidth = rounded(period * metersPerPixel, 2);
  const flat = { cut: "flat", ringWidth: rounded(ringWidth / FLAT_SPREAD, 2), girth: ARCHED_GIRTH } as const;
  return {
    ofFace: { ...(isArched(photo, period) ? flat : { cut: "rift", ringWidth }), ...wandering },
    ofEnd: { cut: "flat", ringWidth, ...wandering },
  };
}
