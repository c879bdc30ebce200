// Finds the runs of a stripe or a check, from the photo's mean color along each thread.
import { meanOf } from "../../basics/sums.js";
import { mapRgb, type Rgb } from "../../recipe/color.js";
import { listOf, medianOf, vertexOf } from "../numbers.js";
import type { Photo } from "../photo/photo.js";
import { distanceOf, lightnessOf, meanColorOf } from "../pixels.js";

/** One color for each pixel across the threads, from `start`. */
export interface Profile {
  readonly colors: readonly Rgb[];
  readonly start: number;
}

/** One repeat, in pixels of the straightened photo. */
export interface Stripes {
  readonly period: number;
  /** The RMS distance of its colors from their mean. */
  readonly contrast: number;
  readonly runs: readonly { readonly from: number; readonly width: number; readonly color: Rgb }[];
}

/** A line counts if it has this share of the pixels of the longest. */
const LONG_ENOUGH = 0.3;
/** A profile repeats if one repeat misses the next by less than this share of its variance. */
const REPEATS = 0.4;
/** The contrast that a profile with less than a repeat must have, to be a pattern. */
const BOLD = 8;
/** Against the boldest edge, the faintest that parts two runs; and against the contrast, what is one dye. */
const FAINTEST_EDGE = 0.2;
const SAME_DYE = 0.4;
const MOST_FOLDED = 3;
/** Light and shade leave a hue as it is, so a change of hue counts this many times as much. */
const HUE_WEIGHT = 3;

function dyeStepOf(first: Rgb, second: Rgb): number {
  const steps = mapRgb(first, (light, channel) => lightnessOf(light) - lightnessOf(second[channel]));
  const shade = meanOf(steps);
  return Math.hypot(shade, (HUE_WEIGHT * Math.hypot(...steps.map((step) => step - shade))) / Math.sqrt(3));
}

/** Across the photo, and down it. */
export function profilesOf(photo: Photo): Profile[] {
  const reach = Math.ceil(Math.hypot(photo.pixels.width, photo.pixels.height) / 2) + 1;
  const sums = [0, 1].map(() => new Float64Array(4 * 2 * reach));
  const add = (line: Float64Array, place: number, at: number): void => {
    const first = 4 * (reach + Math.round(place));
    for (let channel = 0; channel < 3; channel++) line[first + channel] += photo.lightAt(at, channel);
    line[first + 3]++;
  };
  photo.forPixels(3, (at, across, down) => {
    add(sums[0], across, at);
    add(sums[1], down, at);
  });
  return sums.map((line) => {
    const counts = listOf(2 * reach, (at) => line[4 * at + 3]);
    const isLong = counts.map((count) => count > LONG_ENOUGH * Math.max(...counts));
    const first = isLong.indexOf(true);
    const colors = listOf(isLong.lastIndexOf(true) + 1 - first, (at) =>
      mapRgb([0, 0, 0], (_, channel) => line[4 * (first + at) + channel] / counts[first + at] || 0),
    );
    return { colors, start: first - reach };
  });
}

/** Each color as the mean of so many about it, which need not be a whole number. */
export function smoothed(colors: readonly Rgb[], width: number): Rgb[] {
  const reach = Math.ceil(width / 2);
  return colors.map((_, at) =>
    mapRgb([0, 0, 0], (_, channel) => {
      let [sum, total] = [0, 0];
      for (let other = Math.max(at - reach, 0); other <= Math.min(at + reach, colors.length - 1); other++) {
        const weight = Math.min(Math.max((width + 1) / 2 - Math.abs(other - at), 0), 1);
        sum += weight * colors[other][channel];
        total += weight;
      }
      return sum / total;
    }),
  );
}

function periodOf(colors: readonly Rgb[], contrast: number): number | undefined {
  const tones = colors.map((color) => mapRgb(color, Math.cbrt));
  const missAt = (shift: number): number => {
    let sum = 0;
    for (let at = shift; at < tones.length; at++)
      for (let channel = 0; channel < 3; channel++) sum += (tones[at][channel] - tones[at - shift][channel]) ** 2;
    return sum / (tones.length - shift);
  };
  const misses = listOf(Math.floor(0.75 * tones.length), missAt);
  const usual = meanOf(misses);
  const away = misses.findIndex((miss) => miss > usual);
  const least = Math.min(...misses.slice(away));
  if (!(least < REPEATS * usual)) return contrast > BOLD ? tones.length : undefined;
  let shift = misses.findIndex((miss, at) => at > away && miss < 1.5 * least + 0.06 * usual);
  while (misses[shift + 1] < misses[shift]) shift++;
  return shift + vertexOf(misses[shift - 1], misses[shift], misses[shift + 1]);
}

/** The places in a closed loop of colors where they change fastest, at least `apart` from each other. */
function edgesOf(loop: readonly Rgb[], apart: number): number[] {
  const around = <Value>(list: readonly Value[], at: number): Value => list[(at + 8 * list.length) % list.length];
  const reach = Math.max(Math.round(apart / 2), 1);
  // In light, since an edge is halfway between its two sides there.
  const steps = loop.map((_, at) =>
    Math.hypot(...mapRgb(around(loop, at + reach), (light, channel) => light - around(loop, at - reach)[channel])),
  );
  const seen = loop.map((_, at) => dyeStepOf(around(loop, at + reach), around(loop, at - reach)));
  const isEdge = (at: number): boolean =>
    seen[at] > FAINTEST_EDGE * Math.max(...seen) &&
    listOf(2 * reach, (step) => step + 1).every(
      (step) => steps[at] > around(steps, at - step) && steps[at] >= around(steps, at + step),
    );
  return listOf(loop.length, (at) => at)
    .filter(isEdge)
    .map((at) => at + vertexOf(around(steps, at - 1), steps[at], around(steps, at + 1)));
}

/** `thread` is the pixels within which a change is the weave's. */
export function findStripes({ colors: raw, start }: Profile, thread: number): Stripes | undefined {
  const colors = smoothed(raw, thread);
  const mean = meanColorOf(colors);
  const contrast = Math.sqrt(meanOf(colors.map((color) => distanceOf(color, mean) ** 2)));
  const period = periodOf(colors, contrast);
  if (!period) return undefined;
  const repeats = Math.min(Math.floor(colors.length / period), MOST_FOLDED);
  const first = Math.floor((colors.length - repeats * period) / 2);
  const loop = listOf(Math.round(period), (at) =>
    meanColorOf(
      listOf(repeats, (repeat) => colors[Math.min(first + Math.round(at + repeat * period), colors.length - 1)]),
    ),
  );
  const edges = edgesOf(loop, thread);
  const spread = Math.sqrt(meanOf(colors.map((color) => dyeStepOf(color, mean) ** 2)));
  const runs: Stripes["runs"][number][] = [];
  edges.forEach((edge, at) => {
    const width = (edges[at + 1] ?? edges[0] + period) - edge;
    const inside = listOf(9, (step) => loop[Math.round(edge + width * (0.3 + 0.05 * step)) % loop.length]);
    const color = mapRgb([0, 0, 0], (_, channel) => medianOf(inside.map((each) => each[channel])));
    const dye = runs.find((run) => dyeStepOf(run.color, color) < SAME_DYE * spread)?.color ?? color;
    const last = runs.at(-1);
    if (last?.color === dye) runs[runs.length - 1] = { ...last, width: last.width + width };
    else runs.push({ from: start + first + edge, width, color: dye });
  });
  const last = runs[runs.length - 1];
  if (runs.length > 1 && last.color === runs[0].color) {
    runs[0] = { ...last, width: last.width + runs[0].width };
    runs.pop();
  }
  return runs.length > 1 ? { period, contrast, runs } : undefined;
}
