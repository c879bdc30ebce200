// In a check, the weave shows as the difference of the two dyes that cross, which changes from square to square and so
// splits every peak. Multiplying by that difference again gives the weave of a cloth in two plain dyes.
// In a stripe it changes its strength, which is divided out, and its sign where the stripe is darker than the other set.
import { meanOf, sumOf } from "../../basics/sums.js";
import { mapRgb, type Rgb } from "../../recipe/color.js";
import { bestOf, blurred, medianOf, quantileOf } from "../numbers.js";
import { pause } from "../pause.js";
import { Photo } from "../photo/photo.js";
import { luminanceOf, meanColorOf, toLevel } from "../pixels.js";
import type { Spectrum } from "../spectrum.js";
import type { Crossings } from "./crossings.js";
import { profilesOf, smoothed, type Profile } from "./stripes.js";

/** The luminance of the gray that it is laid on, and how far it is scaled against the photo's own. */
const GRAY = 0.25;
const SCALE = 0.1;
/** A stripe in the weft's own dye has hardly any weave, which is raised by no more than so many times. */
const MOST_RAISED = 3;
/** The share of the lines that count as the faintest. */
const FAINTEST = 0.15;
/** In deviations of the stripes' tone: from that dye to one that is clearly darker or lighter. */
const CLEARLY_OTHER = 0.35;

/** Something about a pixel, which is on one line of each profile. */
type Reading = (at: number, column: number, row: number) => number;

/** Calls back with a reading at each pixel in `step` that is on both profiles, and its two lines. */
function forReadings(
  photo: Photo,
  [across, down]: readonly Profile[],
  step: number,
  read: Reading,
  visit: (value: number, at: number, column: number, row: number) => void,
): void {
  photo.forPixels(step, (at, x, y) => {
    const [column, row] = [Math.round(x) - across.start, Math.round(y) - down.start];
    if (across.colors[column] && down.colors[row]) visit(read(at, column, row), at, column, row);
  });
}

function grayPhotoOf(photo: Photo, profiles: readonly Profile[], read: Reading): Photo {
  const { width, height } = photo.pixels;
  const data = new Uint8ClampedArray(4 * width * height);
  forReadings(photo, profiles, 1, read, (value, at) => {
    data[4 * at] = data[4 * at + 1] = data[4 * at + 2] = toLevel(Math.max(GRAY + SCALE * value, 0));
    data[4 * at + 3] = 255;
  });
  return new Photo({ data, width, height }, photo.metersPerPixel);
}

/**
 * How far a pixel strays toward its column's dye from its row's. It reads all three channels, since a red and a green
 * may be as light as each other.
 */
function betweenDyes(photo: Photo, [across, down]: readonly Profile[], [columns, rows]: readonly Rgb[][]): Reading {
  const mean = meanColorOf(across.colors);
  const scale = Math.hypot(...mean);
  return (at, column, row) => {
    let sum = 0;
    for (let channel = 0; channel < 3; channel++) {
      const usual = across.colors[column][channel] + down.colors[row][channel] - mean[channel];
      sum += (photo.lightAt(at, channel) - usual) * (columns[column][channel] - rows[row][channel]);
    }
    return sum / scale;
  };
}

function weaveOfCheck(photo: Photo, profiles: readonly Profile[], thread: number): Reading {
  const dyes = profiles.map(({ colors }) => {
    const own = meanColorOf(colors);
    const strays = smoothed(colors, thread).map((color) => mapRgb(color, (light, channel) => light - own[channel]));
    const deviation = Math.sqrt(meanOf(strays.map((stray) => Math.hypot(...stray) ** 2)));
    return strays.map((stray): Rgb => mapRgb(stray, (light) => light / deviation));
  });
  return betweenDyes(photo, profiles, dyes);
}

/** For each line of one set, the RMS of a reading over the lines about it, against that over all. */
function strengthsOf(photo: Photo, profiles: readonly Profile[], set: number, read: Reading, thread: number): number[] {
  const [squares, counts] = [0, 1].map(() => new Float32Array(profiles[set].colors.length));
  forReadings(photo, profiles, 3, read, (value, _, column, row) => {
    squares[set ? row : column] += value ** 2;
    counts[set ? row : column]++;
  });
  const [near, nearCounts] = [squares, counts].map((each) => blurred(each, each.length, thread));
  const mean = sumOf([...squares]) / sumOf([...counts]);
  return Array.from(near, (sum, line) => Math.sqrt(sum / nearCounts[line] / mean) || 0);
}

/** What some lines have, of those with the faintest weave, which are taken to be in the other set's dye. */
function faintestOf<Value>(lines: readonly Value[], strengths: readonly number[]): Value[] {
  const faint = quantileOf(strengths, FAINTEST);
  return lines.filter((_, line) => strengths[line] <= faint);
}

/** A stripe in the other set's own dye shows only shade, of either sign. So there is a reading for each. */
function weavesOfStripe(photo: Photo, profiles: readonly Profile[], set: number, thread: number): Reading[] {
  const [across, down] = profiles.map(({ colors }) => colors.map((color) => luminanceOf(...color)));
  const mean = meanOf(across);
  const weaveAt: Reading = (at, column, row) =>
    (photo.gains[at] * photo.luminances[at] - across[column] - down[row]) / mean + 1;
  const strengths = strengthsOf(photo, profiles, set, weaveAt, thread);
  const tones = smoothed(profiles[set].colors, thread).map((color) => luminanceOf(...color));
  const deviation = Math.sqrt(meanOf(tones.map((tone) => (tone - mean) ** 2)));
  const ground = medianOf(faintestOf(tones, strengths));
  return [1, -1].map((alike) => {
    const gains = tones.map((tone, line) => {
      const sign = Math.abs(tone - ground) < CLEARLY_OTHER * deviation ? alike : Math.sign(tone - ground);
      return sign * Math.min(1 / strengths[line], MOST_RAISED);
    });
    return (at, column, row) => gains[set ? row : column] * weaveAt(at, column, row);
  });
}

function crossingsOfStripe(photo: Photo, profiles: readonly Profile[], set: number, thread: number): Reading {
  const { colors } = profiles[set];
  const strayAt: Reading = (at, column, row) =>
    Math.hypot(...mapRgb(colors[set ? row : column], (light, channel) => photo.lightAt(at, channel) - light));
  const ground = meanColorOf(faintestOf(colors, strengthsOf(photo, profiles, set, strayAt, thread)));
  const dyes = profiles.map((profile, at) =>
    at === set ? smoothed(colors, thread) : profile.colors.map(() => ground),
  );
  return betweenDyes(photo, profiles, dyes);
}

function crossingsOf(photo: Photo, profiles: readonly Profile[], read: Reading, side: number): Crossings {
  const [across, down] = profiles;
  const values = new Float32Array(side * side);
  forReadings(photo, profiles, 1, read, (value, _, column, row) => {
    const [x, y] = [column + across.start + side / 2, row + down.start + side / 2];
    if (x >= 0 && x < side && y >= 0 && y < side) values[side * y + x] += value;
  });
  return { values, side };
}

/** The photo with its pattern taken out, if it has one. `thread` is the pixels within which a change is the weave's. */
export async function weaveIn(
  photo: Photo,
  isPatterned: readonly boolean[],
  thread: number,
  side: number,
): Promise<{ spectrum: Spectrum; crossings?: Crossings }> {
  if (!isPatterned.includes(true)) return { spectrum: await photo.spectrum(side) };
  const profiles = profilesOf(photo);
  const set = isPatterned.indexOf(true);
  const isStripe = isPatterned.includes(false);
  const crossing = isStripe ? crossingsOfStripe(photo, profiles, set, thread) : weaveOfCheck(photo, profiles, thread);
  await pause();
  const spectra: Spectrum[] = [];
  for (const read of isStripe ? weavesOfStripe(photo, profiles, set, thread) : [crossing])
    spectra.push(await grayPhotoOf(photo, profiles, read).spectrum(side));
  return {
    // The right reading leaves the sharper peaks.
    spectrum: bestOf(spectra, ({ powers }) => powers.reduce((squares, power) => squares + power ** 2, 0)),
    crossings: crossingsOf(photo, profiles, crossing, side),
  };
}

/** Of a plain cloth, by the dyes of the threads that run down it and across it. */
export function crossingsBetween(photo: Photo, dyes: readonly Rgb[], side: number): Crossings {
  const profiles = profilesOf(photo);
  const lines = profiles.map(({ colors }, set) => colors.map(() => dyes[set]));
  return crossingsOf(photo, profiles, betweenDyes(photo, profiles, lines), side);
}
