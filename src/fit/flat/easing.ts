// A seat's stripes reach a curved front edge at a slant, and so farther apart. Its maker eases the front to meet them.
import { Clamp, Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";

/** The least and the most cloth that a length of a front may have. Where that is not enough, it catches up later. */
const LEAST_CLOTH = 0.7;
const MOST_CLOTH = 1.2;
/** The least in a bend between two long runs that meet, where catching up would spoil one; and such a run's share. */
const LEAST_IN_BEND = 0.4;
const LONG_RUN = 0.15;
/** The stretches that a seam is divided into. */
const STRETCHES = 48;
/** An edge with points on fewer of them is straight, whatever its corners do. */
const FEWEST_KNOTS = 6;
/** The least share of a seam on which the stripes must be able to meet. */
const LEAST_MET = 0.4;

/** From a place across a panel to where it is after easing. */
export type Easing = (place: number) => number;

/** The mean of the front's places and of the seat's, on each stretch of the seam that has any. */
function knotsOf(fronts: readonly number[], seats: readonly number[]): { from: number; to: number }[] {
  const [low, high] = [Math.min, Math.max].map((pick) => fronts.reduce((a, b) => pick(a, b)));
  const sums = Array.from({ length: STRETCHES + 1 }, () => ({ from: 0, to: 0, count: 0 }));
  fronts.forEach((front, at) => {
    const sum = sums[Math.round((STRETCHES * (front - low)) / (high - low)) || 0];
    sum.from += front;
    sum.to += seats[at];
    sum.count++;
  });
  return sums.filter(({ count }) => count > 0).map(({ from, to, count }) => ({ from: from / count, to: to / count }));
}

/** Takes a front's places along a seam as near to the seat's as cloth bears; or null if they would hardly meet. */
export function easingOf(fronts: readonly number[], seats: readonly number[]): Easing | null {
  const knots = knotsOf(fronts, seats);
  if (knots.length < FEWEST_KNOTS) return null;
  const last = knots.length - 1;
  const span = knots[last].from - knots[0].from;
  let [met, run, longest, anchor, firstLong, lastLong] = [0, 0, 0, 0, Infinity, 0];
  for (let at = 1; at <= last; at++) {
    const length = knots[at].from - knots[at - 1].from;
    const cloth = (knots[at].to - knots[at - 1].to) / length;
    run = cloth > LEAST_CLOTH && cloth < MOST_CLOTH ? run + length : 0;
    if (run > 0) met += length;
    if (run > LONG_RUN * span) [firstLong, lastLong] = [Math.min(firstLong, at), at];
    if (run > longest) [longest, anchor] = [run, at];
  }
  if (!(met > LEAST_MET * span)) return null;
  for (const step of [-1, 1]) {
    for (let at = anchor + step; at >= 0 && at <= last; at += step) {
      const [knot, before] = [knots[at], knots[at - step]];
      const length = knot.from - before.from;
      const least = at >= firstLong && at <= lastLong ? LEAST_IN_BEND : LEAST_CLOTH;
      knot.to = before.to + length * Clamp((knot.to - before.to) / length, least, MOST_CLOTH);
    }
  }
  return (place) => {
    const within = Clamp(place, knots[0].from, knots[last].from);
    let at = 1;
    while (knots[at].from < within) at++;
    const [before, after] = [knots[at - 1], knots[at]];
    return Lerp(before.to, after.to, (within - before.from) / (after.from - before.from)) + place - within;
  };
}
