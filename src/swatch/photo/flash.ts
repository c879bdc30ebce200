// A flash lays a round veil of white on a sample, and more light. Both are taken off, since what lies under them may
// be unlike the rest of a wood.
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { sumOf } from "../../basics/sums.js";
import { mapRgb, type Rgb } from "../../recipe/color.js";
import { bestOf, dotOf, listOf } from "../numbers.js";
import { pause } from "../pause.js";
import { LIGHT_OF_LEVEL, luminanceOf, luminancesOf, meanLightOf, toLevel } from "../pixels.js";
import { Cells } from "./cells.js";
import type { Photo } from "./photo.js";

/** A spot's middle and its deviation, in the photo's long sides. */
type Spot = readonly [x: number, y: number, deviation: number];
/** A value for each cell of the sample. */
type Field = readonly number[];

const DEVIATIONS = { least: 0.03, first: 0.08, most: 0.2 };
/** In long sides, between the places where a spot is first looked for; and how often that step is then halved. */
const FIRST_STEP = 0.08;
const HALVINGS = 6;
/** A flash explains this share of what slow light does not; or less, if this share of its middle is a white veil. */
const EXPLAINED = { any: 0.6, veiled: 0.3 };
const VEILED = 0.25;
/** It makes the weakest channel at least so many times as bright. */
const FAINTEST = 1.2;
/** Boards and rings differ far more across the grain than along it, so this share of a line's mean is put down to them. */
const STREAKED = 0.75;
/** Channels that differ by much less than this share of the luminance do not tell more light from a veil. */
const GRAYISH = 0.1;
/** Too little is left of a wood under a veil that is this share of the light, or that is this near to white. */
const HIDING = { veil: 0.6, light: 0.97 };
const LEAST_GAIN = 0.4;
/** The steps in which a spot is tabled, from beyond its rim to its middle. */
const STEPS = 512;

const shareOf = (part: Field, field: Field): number => dotOf(part, field) / (dotOf(part, part) + 1e-12);

/** What is left of a field when the best mix of some others is taken from it. None of them has a share of another. */
const restOf = (field: Field, parts: readonly Field[]): Field =>
  parts.reduce((rest, part) => {
    const share = shareOf(part, rest);
    return rest.map((value, at) => value - share * part[at]);
  }, field);

const heightAt = ([left, top, deviation]: Spot, x: number, y: number): number =>
  Math.exp(-((x - left) ** 2 + (y - top) ** 2) / (2 * deviation ** 2));

class Sample {
  /** The root of each channel's light, in which a spot is much the same shape on a dark wood and a pale one. */
  readonly levels: readonly Field[];
  private readonly places: readonly (readonly number[])[];
  /** The slopes and the bends that a lamp and a lens give the whole picture. */
  private readonly slowLight: Field[] = [];
  /** For each cell, the line along the grain that it is in. */
  private readonly lines: readonly number[];

  constructor(photo: Photo) {
    const { data, width, height } = photo.pixels;
    const channels = listOf(3, (channel) => new Cells(photo, (at) => LIGHT_OF_LEVEL[data[4 * at + channel]]));
    const { size, columns, rows, shares } = channels[0];
    const whole = [...shares.keys()].filter((cell) => shares[cell] > 0.9);
    this.levels = channels.map(({ means }) => whole.map((cell) => Math.sqrt(means[cell])));
    this.places = whole.map((cell) =>
      [cell % columns, Math.floor(cell / columns)].map((index) => ((index + 0.5) * size) / Math.max(width, height)),
    );
    this.lines = whole.map((cell) => rows + channels[0].lineOf(cell, photo.angle));
    const terms = this.places.map(([x, y]) => [1, x, y, x * x, x * y, y * y]);
    for (let term = 0; term < 6; term++) this.slowLight.push(this.unlit(terms.map((each) => each[term])));
  }

  /** A field without the slow light, and with little of what is the same all along the grain. */
  unlit(field: Field): Field {
    const [sums, counts]: number[][] = [[], []];
    this.lines.forEach((line, at) => {
      sums[line] = (sums[line] ?? 0) + field[at];
      counts[line] = (counts[line] ?? 0) + 1;
    });
    return restOf(
      this.lines.map((line, at) => field[at] - (STREAKED * sums[line]) / counts[line]),
      this.slowLight,
    );
  }

  heightsOf(spot: Spot): Field {
    return this.places.map(([x, y]) => heightAt(spot, x, y));
  }
}

/** The spot that best explains a channel, and the share that it does. */
function findSpot(sample: Sample, levels: Field): { spot: Spot; explained: number } {
  const rest = sample.unlit(levels);
  const explainedBy = (spot: Spot): number => {
    const heights = sample.unlit(sample.heightsOf(spot));
    return (Math.max(shareOf(heights, rest), 0) * dotOf(heights, rest)) / dotOf(rest, rest);
  };
  const places = listOf(Math.ceil(1 / FIRST_STEP), (at) => at * FIRST_STEP);
  let spot = bestOf(
    places.flatMap((x) => places.map((y): Spot => [x, y, DEVIATIONS.first])),
    explainedBy,
  );
  for (let round = 0; round < 2 * HALVINGS; round++) {
    const step = FIRST_STEP / 2 ** (1 + round / 2);
    for (let moved = 0; moved < 3; moved++) {
      const near = [0, -step, step].map((move): Spot => {
        const [x, y, deviation] = spot.map((value, at) => (at === moved ? value + move : value));
        return [x, y, Clamp(deviation, DEVIATIONS.least, DEVIATIONS.most)];
      });
      spot = bestOf(near, explainedBy);
    }
  }
  return { spot, explained: explainedBy(spot) };
}

/** A channel's mean light at each height of a spot, from 0 to 1. */
function profileOf(sample: Sample, spot: Spot, levels: Field): (height: number) => number {
  const heights = sample.heightsOf(spot);
  const [rest, broad, narrow] = [levels, heights, heights.map((height) => height ** 2)].map((field) =>
    sample.unlit(field),
  );
  const peak = shareOf(restOf(narrow, [broad]), rest);
  const rise = shareOf(broad, rest) - peak * shareOf(broad, narrow);
  const addedAt = (height: number): number => rise * height + peak * height ** 2;
  const bare = levels.map((level, at) => level - addedAt(heights[at]));
  const base = dotOf(heights, bare) / sumOf(heights);
  return (height) => (base + addedAt(height)) ** 2;
}

/** By how much a flash has raised the contrast. White adds to each channel alike, so their spread tells. */
function gainOf(bare: Rgb, flashed: Rgb): number {
  const [before, after] = [bare, flashed].map((color) => color.map((light) => light - luminanceOf(...color)));
  const doubt = (GRAYISH * luminanceOf(...bare)) ** 2;
  return Math.max((dotOf(before, after) + doubt) / (dotOf(before, before) + doubt), LEAST_GAIN);
}

/** The share of its light that is added white. */
const veilOf = (bare: Rgb, flashed: Rgb): number =>
  1 - (gainOf(bare, flashed) * luminanceOf(...bare)) / luminanceOf(...flashed);

/** Changes a photo's pixels to what they would be with no flash, if it had one. Those that it hides are made clear. */
export async function takeOutFlash(photo: Photo): Promise<void> {
  const { data, width, height } = photo.pixels;
  const sample = new Sample(photo);
  const mean = meanLightOf(photo.pixels);
  const weakest = mean.indexOf(Math.min(...mean));
  await pause();
  const { spot, explained } = findSpot(sample, sample.levels[weakest]);
  await pause();
  const profiles = sample.levels.map((levels) => profileOf(sample, spot, levels));
  const colorAt = (step: number): Rgb => mapRgb(mean, (_, channel) => profiles[channel](step / STEPS));
  const bare = colorAt(0);
  const middle = colorAt(STEPS);
  const least = veilOf(bare, middle) > VEILED ? EXPLAINED.veiled : EXPLAINED.any;
  if (!(explained > least && middle[weakest] > FAINTEST * bare[weakest])) return;
  const table = listOf(STEPS + 1, (step) => {
    const color = colorAt(step);
    const isHidden = veilOf(bare, color) > HIDING.veil || luminanceOf(...color) > HIDING.light;
    return { color, gain: gainOf(bare, color), isHidden };
  });
  const long = Math.max(width, height);
  for (let at = 0; at < width * height; at++) {
    const step = Math.round(STEPS * heightAt(spot, ((at % width) + 0.5) / long, (Math.floor(at / width) + 0.5) / long));
    const { color, gain, isHidden } = table[step];
    if (isHidden) data[4 * at + 3] = photo.isUsable[at] = 0;
    for (let channel = 0; step > 0 && channel < 3; channel++) {
      const light = bare[channel] + (LIGHT_OF_LEVEL[data[4 * at + channel]] - color[channel]) / gain;
      data[4 * at + channel] = Math.round(toLevel(Clamp(light)));
    }
  }
  photo.luminances.set(luminancesOf(photo.pixels));
}
