import { Lerp, SmoothStep } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Vector2 } from "@babylonjs/core/Maths/math.vector.js";
import { seededRandom } from "../../basics/seed.js";

/**
 * Each kind of edge: its code in the shader, its thickness against the sheet's, and its wandering, as the length of a
 * straight run and how far it strays, in meters, at each scale. A tear runs, turns and runs again; a deckle undulates.
 */
export const EDGES = {
  cut: { code: 0, thickness: 1, isSmooth: true, runs: [] },
  torn: {
    code: 1,
    thickness: 0.45,
    isSmooth: false,
    runs: [
      [0.05, 0.004],
      [0.011, 0.0015],
      [0.0024, 0.0005],
      [0.0007, 0.00018],
    ],
  },
  deckled: {
    code: -1,
    thickness: 0.25,
    isSmooth: true,
    runs: [
      [0.06, 0.0014],
      [0.009, 0.001],
      [0.0028, 0.0005],
      [0.0009, 0.00012],
    ],
  },
};

export type EdgeKind = keyof typeof EDGES;

/** The farthest that an edge strays, on a sheet with room for it. */
const DEEPEST_BITE = 0.0062;
const FINEST_STEP = 0.00035;
const MOST_POINTS = 2900;

/** One side, counterclockwise as seen from the face. Its last point is the next side's first. */
export interface Side {
  readonly kind: EdgeKind;
  readonly inward: Vector2;
  readonly points: Vector2[];
}

/** How far in from the straight line an edge lies, at even steps along it. */
function bites(kind: EdgeKind, length: number, steps: number, random: () => number): number[] {
  const { runs, isSmooth } = EDGES[kind];
  const depths = new Array<number>(steps + 1).fill(0);
  for (const [run, stray] of runs.filter(([run]) => run > (1.5 * length) / steps)) {
    let [start, end, from, to] = [0, 0, 0, random()];
    depths.forEach((_, step) => {
      const along = (length * step) / steps;
      while (along >= end) [start, end, from, to] = [end, end + run * (0.5 + random()), to, random()];
      const share = (along - start) / (end - start);
      depths[step] += stray * (isSmooth ? SmoothStep : Lerp)(from, to, share);
    });
  }
  return depths;
}

/** A sheet's outline, in meters from its center. It stays inside the rectangle, and outside `margin` of it. */
export class Outline {
  /** Bottom, right, top and left. */
  readonly sides: Side[];
  readonly margin: number;

  constructor(width: number, height: number, kinds: readonly EdgeKind[], seed: number) {
    const room = Math.min(Math.min(width, height) / (20 * DEEPEST_BITE), 1);
    this.margin = 1.8 * room * DEEPEST_BITE;
    const step = Math.max(FINEST_STEP, (2 * (width + height)) / MOST_POINTS);
    const inwards = [new Vector2(0, 1), new Vector2(-1, 0), new Vector2(0, -1), new Vector2(1, 0)];
    const depths = kinds.map((kind, side) => {
      const length = side % 2 ? height : width;
      // A straight edge still needs points, to follow the curl.
      const steps = Math.ceil(length / (kind === "cut" ? 4 * step : step));
      return bites(kind, length, Math.max(steps, 4), seededRandom(4 * seed + side)).map((depth) => room * depth);
    });
    this.sides = kinds.map((kind, side) => {
      const [length, breadth] = side % 2 ? [height, width] : [width, height];
      const inward = inwards[side];
      const forward = inwards[(side + 3) % 4];
      // Each side starts where the one before has bitten to, and ends where the next begins.
      const start = (depths[(side + 3) % 4].at(-1) ?? 0) - length / 2;
      const end = length / 2 - depths[(side + 1) % 4][0];
      const points = depths[side].map((depth, at, all) =>
        forward.scale(start + ((end - start) * at) / (all.length - 1)).addInPlace(inward.scale(depth - breadth / 2)),
      );
      return { kind, inward, points };
    });
  }
}
