// In a check, the weave shows as the difference of the two dyes that cross, which changes its sign from square to
// square and so splits every peak. Multiplying by that difference again gives the weave of a cloth in two plain dyes.
// In a stripe it changes its strength, which is divided out, and its sign where the stripe is darker than the other set.
import { meanOf, sumOf } from "../../basics/sums.js";
import { bestOf, blurred, medianOf, quantileOf } from "../numbers.js";
import { Photo } from "../photo/photo.js";
import { luminanceOf, toLevel } from "../pixels.js";
import type { Spectrum } from "../spectrum.js";
import { profilesOf, smoothed } from "./stripes.js";

/** The luminance of the gray that it is laid on, and how far it is scaled against the photo's own. */
const GRAY = 0.25;
const SCALE = 0.1;
/** A stripe in the weft's own dye has hardly any weave, which is raised by no more than so many times. */
const MOST_RAISED = 3;
/** The share of the lines, with the faintest weave, that are taken to be in the other set's dye. */
const FAINTEST = 0.15;
/** In deviations of the stripes' tone: from that dye to one that is clearly darker or lighter. */
const CLEARLY_OTHER = 0.35;

/** 1 for the lines that are lighter than the other set, and -1 for those that are darker. `alike` is for the rest. */
function signsOf(tones: readonly number[], strengths: readonly number[], alike: number): number[] {
  const faint = quantileOf(strengths.slice(0, tones.length), FAINTEST);
  const ground = medianOf(tones.filter((_, line) => strengths[line] <= faint));
  return tones.map((tone) => (Math.abs(tone - ground) < CLEARLY_OTHER ? alike : Math.sign(tone - ground)));
}

/** For each line of one set, the RMS of something over the lines about it, against that over all. */
function strengthsOf(
  photo: Photo,
  set: number,
  valueAt: (at: number, lines: readonly number[]) => number,
  starts: readonly number[],
  thread: number,
): number[] {
  const [squares, counts] = [0, 1].map(() => new Float32Array(photo.pixels.width + photo.pixels.height));
  photo.forPixels(3, (at, x, y) => {
    const lines = [Math.round(x) - starts[0], Math.round(y) - starts[1]];
    const value = valueAt(at, lines);
    if (Number.isNaN(value)) return;
    squares[lines[set]] += value ** 2;
    counts[lines[set]]++;
  });
  const [near, nearCounts] = [squares, counts].map((each) => blurred(each, each.length, thread));
  const mean = sumOf([...squares]) / sumOf([...counts]);
  return Array.from(near, (sum, line) => Math.sqrt(sum / nearCounts[line] / mean));
}

/** The photo with its stripes taken out. `thread` is the pixels within which a change is the weave's. */
function withoutPattern(photo: Photo, isPatterned: readonly boolean[], thread: number, alike: number): Photo {
  const [across, down] = profilesOf(photo).map(({ colors, start }) => {
    const [sharp, soft] = [colors, smoothed(colors, thread)].map((each) => each.map((color) => luminanceOf(...color)));
    const mean = meanOf(sharp);
    const deviation = Math.sqrt(meanOf(soft.map((each) => (each - mean) ** 2)));
    return { start, mean, sharp, tones: soft.map((each) => (each - mean) / deviation) };
  });
  const weaveAt = (at: number, [column, row]: readonly number[]): number =>
    (photo.gains[at] * photo.luminances[at] - across.sharp[column] - down.sharp[row]) / across.mean + 1;
  const set = isPatterned.indexOf(true);
  const strengths = isPatterned.every(Boolean)
    ? undefined
    : strengthsOf(photo, set, weaveAt, [across.start, down.start], thread);
  const signs = strengths ? signsOf([across, down][set].tones, strengths, alike) : [];
  const { width, height } = photo.pixels;
  const data = new Uint8ClampedArray(4 * width * height);
  photo.forPixels(1, (at, x, y) => {
    const lines = [Math.round(x) - across.start, Math.round(y) - down.start];
    const gain = strengths
      ? signs[lines[set]] * Math.min(1 / strengths[lines[set]], MOST_RAISED)
      : across.tones[lines[0]] - down.tones[lines[1]];
    const light = GRAY + SCALE * gain * weaveAt(at, lines);
    if (Number.isNaN(light)) return;
    data[4 * at] = data[4 * at + 1] = data[4 * at + 2] = toLevel(light);
    data[4 * at + 3] = 255;
  });
  return new Photo({ data, width, height }, photo.metersPerPixel);
}

/** A stripe in the other set's own dye shows only shade, of either sign. The right one leaves the sharper peaks. */
export async function weaveSpectrumOf(
  photo: Photo,
  isPatterned: readonly boolean[],
  thread: number,
  side: number,
): Promise<Spectrum> {
  if (!isPatterned.includes(true)) return photo.spectrum(side);
  const spectra: Spectrum[] = [];
  for (const alike of isPatterned.includes(false) ? [1, -1] : [1])
    spectra.push(await withoutPattern(photo, isPatterned, thread, alike).spectrum(side));
  return bestOf(spectra, (spectrum) => {
    let squares = 0;
    spectrum.forWaves((power) => (squares += power ** 2));
    return squares;
  });
}
