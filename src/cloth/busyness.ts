// A busy pattern, with strong colors from thread to thread, needs steadier yarns and more care in its filtering.
import { remembered } from "../basics/remembered.js";
import { meanOf } from "../basics/sums.js";
import { mapRgb, type Rgb } from "../recipe/color.js";
import type { Threads } from "./threads.js";

/** The RMS steps that halve it, where black to white is 1: from a thread to the next, and from the warp to the weft. */
const [BUSY_ORDER, BUSY_CROSSING] = [0.2, 0.55];
/** A draft's floats differ from place to place, which makes the second show the more. */
const IN_A_DRAFT = 2;
/** From the first, a pixel is cut into more parts, and from the second into smaller ones. */
const [BUSY, VERY_BUSY] = [2, 7];

/** The squared distance, in a gamma of 2. */
const stepBetween = (from: Rgb, to: Rgb): number => from.reduce((sum, value, at) => sum + (value - to[at]) ** 2, 0) / 3;

const spreadOf = remembered(({ colors, count }: Threads) => {
  const seen = colors.map((color) => mapRgb(color, Math.sqrt));
  const mean = mapRgb(seen[0], (_, channel) => meanOf(seen.map((color) => color[channel])));
  const step = meanOf(seen.map((color, at) => stepBetween(color, seen[(at + 1) % count])));
  return { mean, step, variance: meanOf(seen.map((color) => stepBetween(color, mean))) };
});

/** About 1 for a gingham, and 10 for single threads of black and white. `dyes` are for the sets that have no order. */
export function busynessOf(sets: readonly Threads[], dyes: readonly Rgb[], isDraft: boolean): number {
  const [warp, weft] = sets.map((threads, at) =>
    threads.isOrdered ? spreadOf(threads) : { mean: mapRgb(dyes[at], Math.sqrt), step: 0, variance: 0 },
  );
  const crossing = stepBetween(warp.mean, weft.mean) + warp.variance + weft.variance;
  return (
    Math.max(warp.step, weft.step) / BUSY_ORDER ** 2 + crossing * ((isDraft ? IN_A_DRAFT : 1) / BUSY_CROSSING) ** 2
  );
}

interface Care {
  readonly freedom: number;
  readonly mostParts: readonly number[];
  readonly partThreads: number;
  readonly nearThreads: number;
  readonly figureReads: number;
}

/** `figureTexel` is the threads to a texel of the figure. Parts must reach as far as that is too coarse. */
export function careFor(busyness: number, figureTexel: number): Care {
  return {
    freedom: 1 / (1 + busyness ** 2),
    mostParts: busyness > BUSY || figureTexel > 1 ? [6, 2] : [2, 1],
    partThreads: busyness > VERY_BUSY ? 0.26 : 0.85,
    nearThreads: busyness > VERY_BUSY ? -1 : 0.27,
    figureReads: busyness > BUSY ? 4 : 2,
  };
}
