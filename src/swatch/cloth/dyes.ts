// The yarns' colors in a stripe or a check, where a photo shows them mixed by area.
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { sumOf } from "../../basics/sums.js";
import { mapRgb, type Rgb } from "../../recipe/color.js";
import { bestOf } from "../numbers.js";
import type { Photo } from "../photo/photo.js";
import { distanceOf, luminanceOf, meanColorOf } from "../pixels.js";
import type { Stripes } from "./stripes.js";
import type { Making } from "./weave.js";

/** Runs of a dye and a number of threads. A plain set has one. */
export type Order = readonly (readonly [dye: Rgb, threads: number])[];

/** Two runs are of one dye if they stray from the mean alike, within this share of their contrast. */
const ALIKE = 0.6;
/** And if they come out this near, in L*. */
const ONE_DYE = 2;
const PALEST = 0.95;
/** The warp's share of a satin, which is set close; and what is then left of the weft's. */
const SATIN_SHARE = 0.8;
const LEFT_WHEN_CLOSE = 0.2;

/** The nearest color that a yarn can have. */
export const possible = (color: Rgb): Rgb => mapRgb(color, (light) => Clamp(light, 0, PALEST));

/** Runs that were told apart by their shade may prove to be of one dye. */
function joined(order: Order): Order {
  const runs: [dye: Rgb, threads: number][] = [];
  for (const [dye, threads] of order) {
    const last = runs.at(-1);
    if (last && distanceOf(last[0], dye) < ONE_DYE) last[1] += threads;
    else runs.push([dye, threads]);
  }
  return runs;
}

function countsOf({ runs }: Stripes, pitch: number): number[] {
  let owed = 0;
  return runs.map(({ width }) => {
    const threads = Math.max(Math.round((owed += width / pitch)), 1);
    owed -= threads;
    return threads;
  });
}

/** The middle halves of the runs of one color, in the repeats about the one that was measured. */
function middlesOf({ runs, period }: Stripes, color: Rgb): number[][] {
  const own = runs.filter((run) => run.color === color).sort((a, b) => b.width - a.width);
  return [-1, 0, 1, 2].map((repeat) =>
    [0.25, 0.75].map((share) => own[0].from + share * own[0].width + repeat * period),
  );
}

/** Real threads wander, which brings other dyes into some crossings. So those that are farthest from the mean count. */
function colorAtCrossings(
  photo: Photo,
  acrosses: readonly number[][],
  downs: readonly number[][],
  mean: Rgb,
): Rgb | undefined {
  const colors = acrosses
    .flatMap((across) => downs.flatMap((down) => [photo.colorIn(across, down)]))
    .filter((color) => color !== undefined);
  const purest = colors
    .sort((a, b) => distanceOf(b, mean) - distanceOf(a, mean))
    .slice(0, Math.ceil(colors.length / 2));
  return purest.length > 0 ? meanColorOf(purest) : undefined;
}

/** Where a dye crosses itself it shows alone. One that is in one set only is worked out from what it adds. */
function dyesOfCheck(photo: Photo, both: readonly Stripes[], mean: Rgb): Map<Rgb, Rgb> {
  const [acrosses, downs] = both.map(({ runs }) => [...new Set(runs.map(({ color }) => color))]);
  const darkest = [acrosses, downs].map((colors) => bestOf(colors, (color) => -luminanceOf(...color)));
  const strays = [acrosses, downs].map((colors, set) => {
    const offsets = colors.map((color) => mapRgb(color, (light, channel) => light - darkest[set][channel]));
    const farthest = Math.max(...offsets.map((offset) => Math.hypot(...offset)));
    return { farthest, units: offsets.map((offset) => mapRgb(offset, (light) => light / farthest)) };
  });
  const crossing = (across: Rgb, down: Rgb): Rgb =>
    colorAtCrossings(photo, middlesOf(both[0], across), middlesOf(both[1], down), mean) ??
    mapRgb(across, (light, channel) => Math.max(light + down[channel] - mean[channel], 0));
  const dark = crossing(darkest[0], darkest[1]);
  const dyes = new Map<Rgb, Rgb>();
  [acrosses, downs].forEach((colors, set) =>
    colors.forEach((color, at) => {
      const unit = strays[set].units[at];
      const gaps = strays[1 - set].units.map((other) =>
        Math.hypot(...mapRgb(other, (each, channel) => each - unit[channel])),
      );
      const twin = gaps.indexOf(Math.min(...gaps));
      const spread = strays[0].farthest + strays[1].farthest;
      const alone = mapRgb(dark, (light, channel) => Math.max(light + spread * unit[channel], 0));
      const isShared = gaps[twin] < ALIKE * Math.hypot(...unit) + 1e-9;
      dyes.set(color, !isShared ? alone : set ? crossing(acrosses[twin], color) : crossing(color, downs[twin]));
    }),
  );
  return dyes;
}

/**
 * The orders of the threads that run down the photo and of those that run across it; and whether the stripes are so
 * bold that the warp must close over the weft. `pitches` are in pixels.
 */
export function ordersOf(
  photo: Photo,
  stripes: readonly (Stripes | undefined)[],
  pitches: readonly number[],
  { structure, isTurned }: Making,
  mean: Rgb,
): { orders: Order[]; isClose: boolean } {
  const [across, down] = stripes;
  const [warp, warpUp] = [Number(isTurned), structure?.warpUp ?? 0.5];
  const ordered = (set: number, dyeOf: (color: Rgb) => Rgb): Order =>
    joined(
      countsOf(stripes[set] as Stripes, pitches[set]).map((threads, at) => [
        dyeOf((stripes[set] as Stripes).runs[at].color),
        threads,
      ]),
    );
  if (across && down) {
    const dyes = dyesOfCheck(photo, [across, down], mean);
    return { orders: [0, 1].map((set) => ordered(set, (color) => dyes.get(color) as Rgb)), isClose: false };
  }
  const set = across ? 0 : 1;
  const colors = (stripes[set] as Stripes).runs.map(({ color }) => color);
  const unmixed = (color: Rgb, ground: Rgb, own: number): Rgb =>
    mapRgb(color, (light, channel) => (light - (1 - own) * ground[channel]) / own);
  const excessOf = (ground: Rgb, own: number): number =>
    sumOf(colors.map((color) => distanceOf(unmixed(color, ground, own), possible(unmixed(color, ground, own)))));
  const usual = set === warp ? warpUp : 1 - warpUp;
  // The other set is most likely dyed as one of the stripes: the one that leaves the rest possible.
  const ground = bestOf(colors, (each) => -excessOf(each, usual));
  const isClose = set === warp && (usual >= SATIN_SHARE || excessOf(ground, usual) > 1);
  const own = isClose ? 1 - LEFT_WHEN_CLOSE * (1 - usual) : usual;
  const orders: Order[] = [ordered(set, (color) => possible(unmixed(color, ground, own))), [[ground, 1]]];
  return { orders: set ? orders.reverse() : orders, isClose };
}
