// A busy pattern, with strong colors from thread to thread, needs steadier yarns and more care in its filtering.
import { remembered } from "../basics/remembered.js";
import { meanOf } from "../basics/sums.js";
import { mapRgb, type Rgb } from "../recipe/color.js";
import type { Values } from "../recipe/parameters.js";
import type { CLOTH_PARAMETERS } from "./parameters.js";
import type { Threads } from "./threads.js";

/** The RMS steps that halve it, where black to white is 1: from a thread to the next, and from the warp to the weft. */
const [BUSY_ORDER, BUSY_CROSSING] = [0.2, 0.55];
/** A draft's floats differ from place to place, which makes the second show the more. */
const IN_A_DRAFT = 2;
/** From these, in turn, a pixel has more parts, more reads of the figure, and smaller parts. */
const [BUSY, BUSIER, BUSIEST] = [2, 5, 7];

/** The most that a calm pattern has: edges to a thread, and busyness. */
const CALM = { edges: 1 / 6, busyness: 1.25 };

/** The squared distance, in a gamma of 2. */
const stepBetween = (from: Rgb, to: Rgb): number => from.reduce((sum, value, at) => sum + (value - to[at]) ** 2, 0) / 3;

const spreadOf = remembered(({ colors, count }: Threads) => {
  const seen = colors.map((color) => mapRgb(color, Math.sqrt));
  const mean = mapRgb(seen[0], (_, channel) => meanOf(seen.map((color) => color[channel])));
  const steps = seen.map((color, at) => stepBetween(color, seen[(at + 1) % count]));
  const variance = meanOf(seen.map((color) => stepBetween(color, mean)));
  return { mean, step: meanOf(steps), edges: meanOf(steps.map(Math.sign)), variance };
});

/** A set's own color counts where it has no order. */
type Dyed = Pick<Values<typeof CLOTH_PARAMETERS>, "warpColor" | "weftColor" | "weave">;

/** About 1 for a gingham, and 10 for single threads of black and white. */
export function busynessOf(sets: readonly Threads[], { warpColor, weftColor, weave }: Dyed): number {
  const [dyes, isDraft] = [[warpColor, weftColor], typeof weave !== "string"];
  const [warp, weft] = sets.map((threads, at) =>
    threads.isOrdered ? spreadOf(threads) : { mean: mapRgb(dyes[at], Math.sqrt), step: 0, variance: 0 },
  );
  const crossing = stepBetween(warp.mean, weft.mean) + warp.variance + weft.variance;
  return (
    Math.max(warp.step, weft.step) / BUSY_ORDER ** 2 + crossing * ((isDraft ? IN_A_DRAFT : 1) / BUSY_CROSSING) ** 2
  );
}

/**
 * Whether its colors and its weave can be filtered apart, as those of a plain cloth, a broad stripe or a tartan can.
 * A set's own color must not decide that, since it may never compile a program.
 */
export function isCalm(sets: readonly Threads[], values: Dyed): boolean {
  if (sets.every(({ count }) => count === 1)) return true;
  const isBroad = (threads: Threads): boolean => threads.isOrdered && spreadOf(threads).edges <= CALM.edges;
  return sets.every(isBroad) && busynessOf(sets, values) <= CALM.busyness;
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
    partThreads: busyness > BUSIEST ? 0.26 : 0.85,
    nearThreads: busyness > BUSIEST ? -1 : 0.27,
    figureReads: busyness > BUSIER ? 4 : 2,
  };
}
