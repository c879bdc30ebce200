// A flash lays a veil of white on a sample, and more light. Both are taken off, since they pale the whole color, and
// what lies under them may be unlike the rest.
import { Clamp, Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { SurfaceName } from "../../apply/surfaces.js";
import { meanOf } from "../../basics/sums.js";
import { mapRgb, type Rgb } from "../../recipe/color.js";
import { dotOf, listOf, quantileOf } from "../numbers.js";
import { pause } from "../pause.js";
import { LIGHT_OF_LEVEL, luminanceOf, luminancesOf, meanLightOf, toLevel } from "../pixels.js";
import { Channel, type Bell } from "./channel.js";
import type { Photo } from "./photo.js";
import { bellOf, findSpot } from "./spot.js";

interface Material {
  /** The turns from the photo's angle along which its own stripes may run. */
  readonly ways: readonly number[];
  /** Too little shows under a veil that is this share of the light. One part of a wood cannot stand in for another. */
  readonly thickestVeil: number;
  /** The share of a smooth one that is given up in any case: what a bell misses of a spot's top would be mottling. */
  readonly core: number;
}

const SHEET: Material = { ways: [0, Math.PI / 2], thickestVeil: 0.7, core: 0.08 };
const MATERIALS: Record<SurfaceName, Material> = {
  wood: { ways: [0], thickestVeil: 0.85, core: 0 },
  cloth: SHEET,
  paper: SHEET,
};
/** In long sides, the deviation past which a spot is a lamp's or a lens's, whose mean is the true light. */
const WIDEST = 0.27;
/** A wood's own blotches reach nearly this clarity. */
const CLEAR = 0.45;
/** The least that a flash's clarity, times the stops by which it brightens, may be. */
const FAINTEST = 0.1;
/** The share of a spot's greatest height at which that is read, since its very top is a few cells. */
const SHOULDER = 0.8;
/** Channels that differ by much less than this share of the luminance do not tell more light from a veil. */
const GRAYISH = 0.05;
/** The least that a flash leaves of the contrast, and the most that it is guessed to give a gray. */
const GAINS = { least: 0.6, guessed: 1.25 };
/** The share of a photo that is given up for each that is burnt out, and at most. */
const GIVEN_UP = { perBurnt: 1.3, most: 0.7 };
/** In a smooth material, only this share of the cells have less than this share of its light. */
const SMOOTH = { cells: 0.1, light: 0.8 };
/** The steps in which a spot is tabled, from beyond its rim to its middle. */
const STEPS = 2048;
/** The strongest channel, which burns out first, has about this share of the contrast of green. */
const FOLLOWING = 0.6;
const GREEN = 1;
const GREEN_LAST = [0, 2, GREEN];

const brighteningOf = (bare: Rgb, flashed: Rgb): number => luminanceOf(...flashed) / luminanceOf(...bare);

/** By how much a flash has raised the contrast. White adds to each channel alike, so the spread of the `sound` ones tells. */
function gainOf(bare: Rgb, flashed: Rgb, sound: readonly number[]): number {
  const [before, after] = [bare, flashed].map((color) => {
    const lights = sound.map((channel) => color[channel]);
    return lights.map((light) => light - meanOf(lights));
  });
  const doubt = (GRAYISH * luminanceOf(...bare)) ** 2;
  const guess = Math.min(Math.sqrt(brighteningOf(bare, flashed)), GAINS.guessed);
  return Math.max((dotOf(before, after) + doubt * guess) / (dotOf(before, before) + doubt), GAINS.least);
}

/**
 * `colors` are the mean at each step of the spot's height, and `lastSteps` are those up to which each channel shows.
 * Past its own, red or blue follows green. Past green's, which has most of the luminance, a pixel is made clear.
 */
function undo(
  photo: Photo,
  bell: Bell,
  colors: readonly Rgb[],
  gains: readonly number[],
  lastSteps: readonly number[],
): void {
  const { data, width, height } = photo.pixels;
  const [long, bare] = [Math.max(width, height), colors[0]];
  const lightOf = (at: number, channel: number, step: number): number =>
    channel !== GREEN && step > lastSteps[channel]
      ? bare[channel] * Lerp(1, lightOf(at, GREEN, step) / bare[GREEN], FOLLOWING)
      : bare[channel] + (LIGHT_OF_LEVEL[data[4 * at + channel]] - colors[step][channel]) / gains[step];
  for (let at = 0; at < width * height; at++) {
    const step = Math.round(STEPS * bell(((at % width) + 0.5) / long, (Math.floor(at / width) + 0.5) / long));
    if (step > lastSteps[GREEN]) data[4 * at + 3] = photo.isUsable[at] = 0;
    else if (step > 0)
      for (const channel of GREEN_LAST) data[4 * at + channel] = Math.round(toLevel(Clamp(lightOf(at, channel, step))));
  }
  photo.luminances.set(luminancesOf(photo.pixels));
}

/** Changes a photo's pixels to what they would be with no flash, if it had one. Those that it hides are made clear. */
export async function takeOutFlash(photo: Photo, surface: SurfaceName): Promise<void> {
  const { ways, thickestVeil, core } = MATERIALS[surface];
  const channels = listOf(3, (channel) => new Channel(photo, channel, ways));
  const mean = meanLightOf(photo.pixels);
  // It is the last to burn out.
  const weakest = channels[mean.indexOf(Math.min(...mean))];
  const sound = [0, 1, 2].filter((channel) => !channels[channel].isBurntIn(weakest));
  await pause();
  const { spot, clarity } = await findSpot(weakest, channels, sound, photo.angle);
  await pause();
  if (!(clarity > CLEAR && spot[2] < WIDEST)) return;
  const bell = bellOf(spot, photo.angle);
  const profiles = channels.map((channel) => channel.profileOf(bell));
  const colors = listOf(STEPS + 1, (step) => mapRgb(mean, (_, channel) => profiles[channel](step / STEPS)));
  const steps = weakest.wholePlaces.map(([x, y]) => Math.round(STEPS * bell(x, y)));
  const [bare, brightest] = [colors[0], colors[Math.round(SHOULDER * Math.max(...steps))]];
  if (!(clarity * Math.log2(brighteningOf(bare, brightest)) > FAINTEST)) return;

  const gains = colors.map((color) => gainOf(bare, color, sound));
  const veiled = steps.filter((step) => gains[step] < (1 - thickestVeil) * brighteningOf(bare, colors[step]));
  const isSmooth = quantileOf(channels[GREEN].levelsOf(channels[GREEN]), SMOOTH.cells) > SMOOTH.light * bare[GREEN];
  const unclear = Math.max(veiled.length / steps.length, isSmooth ? core : 0);
  const lastSteps = channels.map(({ burntShare }) => {
    const lost = Math.min(Math.max(unclear, GIVEN_UP.perBurnt * burntShare), GIVEN_UP.most);
    return lost > 0 ? quantileOf(steps, 1 - lost) : STEPS;
  });
  undo(photo, bell, colors, gains, lastSteps);
  await pause();
}
