// Sequences of threads, and how they repeat.
import { HighestCommonFactor } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { valueIn } from "../basics/remembered.js";

/** Fewer threads than this, seen again at the far edge of a draft, may be there by chance. */
const TELLING_LENGTH = 8;

/** The shortest shift that maps a sequence onto itself. The last repeat may be cut short. */
export function shortestPeriod(items: ArrayLike<unknown>): number {
  // The prefix function of Knuth, Morris and Pratt.
  const borders = new Int32Array(items.length);
  for (let at = 1, border = 0; at < items.length; at++) {
    while (border > 0 && items[at] !== items[border]) border = borders[border - 1];
    if (items[at] === items[border]) border++;
    borders[at] = border;
  }
  return items.length - (borders.at(-1) ?? 0);
}

/** The shortest part of a sequence that gives all of it in whole repeats. */
function wholeRepeat<Item>(items: readonly Item[]): Item[] {
  const period = shortestPeriod(items);
  return items.slice(0, items.length % period === 0 ? period : items.length);
}

/** Whether the threads that follow one period are enough, and varied enough, to show that a second has begun. */
function startsAgain(items: readonly unknown[], period: number, least: number): boolean {
  const rest = items.slice(period);
  return rest.length >= period || (rest.length >= least && 2 * shortestPeriod(rest) > rest.length);
}

/**
 * The repeat of a threading or a treadling. A draft often ends part of the way into one, if only by the thread that
 * balances a point. But a single whole repeat may end as it began too, as 1 2 2 1 does, so a short overlap is cut off
 * only where it has the same colors, and the join would put threads side by side as the draft never does.
 */
export function interlacingPeriod(kinds: readonly number[], colors: readonly unknown[] = []): number {
  const period = shortestPeriod(kinds);
  if (startsAgain(kinds, period, TELLING_LENGTH)) return period;
  if (colors.slice(period).some((color, at) => color !== colors[at])) return kinds.length;
  const [last, first] = [kinds[kinds.length - 1], kinds[0]];
  const isLikeTheJoin = (kind: number, at: number): boolean =>
    last === first ? kind === kinds[at + 1] : kind === last && kinds[at + 1] === first;
  return kinds.some(isLikeTheJoin) ? kinds.length : period;
}

/** Whether each kind of thread always has the same yarn, as the tabby and the pattern picks of an overshot do. */
function followsKind(yarns: readonly unknown[], kinds: readonly number[]): boolean {
  const yarnOf = new Map(kinds.map((kind, at) => [kind, yarns[at]]));
  return kinds.length >= 2 * yarnOf.size && kinds.every((kind, at) => yarnOf.get(kind) === yarns[at]);
}

/** One repeat of the colors, or the sizes, of threads whose interlacing repeats every `woven`. */
export function yarnRepeat<Yarn>(yarns: readonly Yarn[], kinds: readonly number[], woven: number): Yarn[] {
  const period = shortestPeriod(yarns);
  const cutAt = (length: number): Yarn[] => wholeRepeat(yarns.slice(0, length));
  if (followsKind(yarns, kinds)) return cutAt(woven);
  if (startsAgain(yarns, period, Math.max(TELLING_LENGTH, period / 4))) return cutAt(period);
  const balancing = yarns.length % woven;
  const isBalanced = yarns.slice(yarns.length - balancing).every((yarn, at) => yarn === yarns[at]);
  return cutAt(isBalanced ? yarns.length - balancing : yarns.length);
}

/** The length after which two repeats start together again. */
export function commonPeriod(first: number, second: number): number {
  return (first * second) / HighestCommonFactor(first, second);
}

/** Each run of equal items, with its length. */
export function runsOf<Item>(items: readonly Item[]): [Item, number][] {
  const runs: [Item, number][] = [];
  for (const item of items) {
    const last = runs.at(-1);
    if (last && last[0] === item) last[1]++;
    else runs.push([item, 1]);
  }
  return runs;
}

/** The same number for equal keys, counting from 0 in the order that they first come. */
export function kindsOf(keys: readonly unknown[]): number[] {
  const kinds = new Map<unknown, number>();
  return keys.map((key) => valueIn(kinds, key, () => kinds.size));
}
