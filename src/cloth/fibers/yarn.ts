// A twisted yarn along any path, drawn fiber by fiber.
import { blend, prominence, standardized, type Channel } from "../../surface/fibers/channels.js";
import { normalFrom, TURN, type Mat, type Random } from "../../surface/fibers/mat.js";

const FIBER_RADIUS = 1.7;
/** The radians that the fibers turn round the yarn in a length of its radius. */
const TWIST = 0.45;

export type Place = readonly [x: number, y: number, height: number];

export interface Yarn {
  /** Where it is, for each share of its length. All lengths are in texels. */
  readonly path: (share: number) => Place;
  readonly length: number;
  readonly radius: number;
  /** What a texel of it is marked with, by how far down the mat that is. */
  readonly markAt?: (y: number) => number;
}

export function layYarn(mat: Mat, random: Random, { path, length, radius, markAt }: Yarn): void {
  const fibers = Array.from({ length: Math.ceil(3.4 * radius) }, () => ({
    ...{ start: TURN * random(), phase: TURN * random(), tone: normalFrom(random) },
    looseness: 0.08 + 0.6 * random() ** 6,
  }));
  let [before, run] = [path(-1 / length), 0];
  for (let step = 0; step < length; step++) {
    const [x, y, height] = path(step / length);
    const pace = Math.hypot(x - before[0], y - before[1]) || 1;
    const [acrossX, acrossY] = [(before[1] - y) / pace, (x - before[0]) / pace];
    before = [x, y, height];
    run += pace / radius;
    for (const { start, phase, tone, looseness } of fibers) {
      const angle = start + TWIST * run;
      const up = Math.sin(angle);
      if (up < -0.3) continue;
      // Two plies make it lumpy, and each fiber drifts in and out.
      const reach = radius * (0.88 + 0.08 * Math.cos(2 * start) + looseness * Math.sin(phase + 0.7 * run));
      const [side, rise] = [reach * Math.cos(angle), reach * up];
      const row = y + side * acrossY;
      mat.lay(x + side * acrossX, row, height + rise, FIBER_RADIUS, tone, markAt?.(row));
    }
    // The core, which shows between the fibers.
    if (step % 4 === 0) mat.lay(x, y, height, 0.72 * radius, 0, markAt?.(y));
  }
}

/** How open to the light each texel is, with a mean of 0 and a deviation of 1. */
export const opennessOf = ({ heights, tones }: Mat, radius: number): Channel =>
  standardized(
    blend([1, heights], [0.7, prominence(heights, radius)], [1.6, prominence(heights, 1)], [0.1 * radius, tones]),
  );
