// A warp or a weft as it is woven: what a draft says of its yarns, under what the recipe says.
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { meanOf } from "../basics/sums.js";
import { remembered, valueIn } from "../basics/remembered.js";
import { DRAFT_LIMITS } from "../drafts/draft.js";
import { commonPeriod, runsOf } from "../drafts/repeats.js";
import type { YarnRepeats } from "../drafts/structure.js";
import { mapRgb, toRgb, type Rgb } from "../recipe/color.js";
import { NO_ORDER, type CountedOrder } from "./colorOrder.js";

/** A thread's spacing is kept within this factor of the mean, and its width above this share of the fullest. */
const SPACING_RANGE = 16;
const THINNEST = 0.3;
export const WHITE: Rgb = [1, 1, 1];

/** One repeat of a set of threads. */
export interface Threads {
  /** Sets with one key are the same. */
  readonly key: string;
  readonly count: number;
  /** Whether they follow a color order. If not they are white here, and the shader dyes them. */
  readonly isOrdered: boolean;
  readonly isEven: boolean;
  readonly colors: readonly Rgb[];
  /** The room that each takes, with a mean of 1. */
  readonly spacings: readonly number[];
  /** The share of its room that each fills, against the fullest. */
  readonly fills: readonly number[];
}

/** Lengths with the unknown ones taken as the mean of the rest, or undefined if none is known. */
function filledIn(lengths: readonly (number | null)[]): number[] | undefined {
  const known = lengths.filter((length) => length !== null);
  const mean = meanOf(known);
  return known.length > 0 ? lengths.map((length) => length ?? mean) : undefined;
}

/** The mean meters between a draft's threads, if it says. */
export const pitchOf = remembered(({ spacings }: YarnRepeats) => {
  const lengths = filledIn(spacings);
  return lengths && meanOf(lengths);
});

const ordersOf = remembered<YarnRepeats, Map<string, CountedOrder>>(() => new Map());

/** A draft's colors, with the fabric's own where it gives none: the commonest, and their order if they differ. */
export function dyesOf(yarns: YarnRepeats, own: string): { color: string; order: CountedOrder } {
  const order = valueIn(ordersOf(yarns), own, () =>
    Object.freeze(runsOf(yarns.colors.map((color) => color ?? own)).map((run) => Object.freeze(run))),
  );
  return { color: commonestOf(order), order: order.length > 1 ? order : NO_ORDER };
}

const commonestOf = remembered((order: CountedOrder) => {
  const counts = new Map<unknown, number>();
  for (const [color, threads] of order) counts.set(color, (counts.get(color) ?? 0) + threads);
  return [...counts].sort((a, b) => b[1] - a[1])[0][0] as string;
});

function arrange(yarns: YarnRepeats, order: CountedOrder, isEven: boolean): Threads {
  const dyes = order.flatMap(([color, threads]) => new Array<Rgb>(threads).fill(toRgb(color)));
  const colors = dyes.length > 0 ? dyes : [WHITE];
  const widths = filledIn(yarns.thicknesses);
  const lengths = isEven ? undefined : filledIn(yarns.spacings);
  const sizes = commonPeriod(widths?.length ?? 1, lengths?.length ?? 1);
  // Repeats that seldom meet are cut short where the colors start again.
  const common = commonPeriod(colors.length, sizes);
  const longest = Math.max(widths?.length ?? 1, lengths?.length ?? 1);
  const count = common <= 2 * DRAFT_LIMITS.threads ? common : colors.length * Math.ceil(longest / colors.length);
  const each = <Value>(list: readonly Value[]): Value[] =>
    Array.from({ length: count }, (_, at) => list[at % list.length]);

  const rooms = each(lengths ?? [widths?.reduce((a, b) => Math.max(a, b)) ?? 1]);
  const fills = each(widths ?? [Infinity]).map((width, at) => Math.min(width / rooms[at], 1));
  const fullest = fills.reduce((a, b) => Math.max(a, b));
  const usual = meanOf(rooms);
  const spacings = rooms.map((room) => Clamp(room / usual || 1, 1 / SPACING_RANGE, SPACING_RANGE));
  const mean = meanOf(spacings);
  return {
    key: JSON.stringify([order, count > 1 && [widths, lengths]]),
    count,
    isOrdered: dyes.length > 0,
    isEven: spacings.every((spacing) => spacing === spacings[0]),
    colors: each(colors),
    spacings: spacings.map((spacing) => spacing / mean),
    fills: fills.map((fill) => Math.max(fill / fullest || 1, THINNEST)),
  };
}

const arrangements = remembered<YarnRepeats, (order: CountedOrder) => { even?: Threads; drafted?: Threads }>(() =>
  remembered(() => ({})),
);

/** A set of threads. It is worked out once for each draft and order. */
export function threadsOf(yarns: YarnRepeats, order: CountedOrder, spacing: "even" | "drafted"): Threads {
  return (arrangements(yarns)(order)[spacing] ??= arrange(yarns, order, spacing === "even"));
}

/**
 * Some of a cloth's light has been through both sets, and is `gain` times the product of their colors. This is the
 * rest of a dye's, which makes that up to the dye where it crosses itself. Unlike a curve, a product filters exactly.
 */
export const undiffused = (dye: Rgb, gain: number): Rgb =>
  mapRgb(dye, (value) => (2 * value) / (1 + Math.sqrt(1 + 4 * gain * value)));

/** The gain at a `diffusion` of 1. */
export const MOST_DIFFUSED = 6;

const lastDiffused = remembered<Threads, { gain?: number; threads?: Threads }>(() => ({}));

export function withDiffusion(threads: Threads, gain: number): Threads {
  if (gain === 0 || !threads.isOrdered) return threads;
  const last = lastDiffused(threads);
  if (last.gain === gain && last.threads) return last.threads;
  const colors = threads.colors.map((dye) => undiffused(dye, gain));
  return Object.assign(last, { gain, threads: { ...threads, colors, key: `${threads.key} ${gain}` } }).threads;
}
