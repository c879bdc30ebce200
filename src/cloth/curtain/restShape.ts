import { Clamp, Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { Drape } from "./drapes.js";
import { foldsOf } from "./folds.js";
import { evened, fitRow, pathOf, strainBetween } from "./rows.js";

/** The grid's spacing: columns to a fold, and a cell's height over its width. */
const COLUMNS_PER_FOLD = 28;
const CELL_SHAPE = 2.6;
const MOST_FOLDS = 80;
/** How much wider a curtain hangs at the bottom than at the rod, for each meter of its height. */
const SPREAD = 0.025;
/** Drawn back: the share of its width that the folds take up, and how far they turn, which is just short of touching. */
const STACKED = { gather: 0.74, roundness: 1.58 };
/** What is then left of its folds' variety and of their merging. */
const LEFT_WHEN_STACKED = { variety: 0.55, merging: 0.1 };
/** Folds change no faster than lets the worst cell of a row be strained by this share. */
const MOST_STRAIN = 0.025;
/** In columns. */
const EVEN_REACH = 20;
/** The steps of opening that are worked out. Those between are mixed from them. */
const STEPS = 6;

/** One panel's cloth, in meters. */
export interface Cut {
  readonly width: number;
  readonly height: number;
  /** How far along the whole curtain's cloth it starts. */
  readonly start: number;
  /** The side that it opens to: −1 for −x. */
  readonly side: number;
  /** Whether it hangs all on that side of the middle, as one of a pair. */
  readonly isHalf: boolean;
  /** Whether x runs to the left as its face is seen, so that its folds must be the other way round to look the same. */
  readonly isMirrored: boolean;
}

interface Shape {
  readonly angles: Float32Array;
  readonly middles: Float32Array;
}

/**
 * A panel in still air, as the angle that the cloth makes with the rod between each pair of columns.
 * Folding by angle, and not by height, is what keeps the cloth from stretching.
 */
export class RestShape implements Shape {
  readonly width: number;
  readonly height: number;
  readonly folds: number;
  readonly foldWidth: number;
  /** The grid's cells. Rows count down from the top. */
  readonly columns: number;
  readonly rows: number;
  readonly angles: Float32Array;
  /** For each row, the x and the z of its middle column, in meters. */
  readonly middles: Float32Array;
  private readonly steps: Shape[] = [];

  constructor(
    readonly cut: Cut,
    readonly drape: Drape,
    private readonly seed: number,
  ) {
    ({ width: this.width, height: this.height } = cut);
    this.folds = Clamp(Math.round(cut.width / drape.foldWidth), 1, MOST_FOLDS);
    this.foldWidth = cut.width / this.folds;
    this.columns = COLUMNS_PER_FOLD * this.folds;
    this.rows = Clamp(Math.round((cut.height * this.columns) / cut.width / CELL_SHAPE), 4, 160);
    this.angles = new Float32Array(this.columns * (this.rows + 1));
    this.middles = new Float32Array(2 * (this.rows + 1));
    this.openTo(0);
  }

  /** The width that it hangs at when it is closed. */
  get span(): number {
    return this.width * (1 - this.drape.gather);
  }

  /** The vertex at a column and a row. */
  vertexAt(column: number, row: number): number {
    return row * (this.columns + 1) + column;
  }

  /** From 0 for closed to 1 for drawn back. */
  openTo(open: number): void {
    const [from, to] = [Math.floor, Math.ceil].map((round) => {
      const step = round(open * STEPS);
      return (this.steps[step] ??= this.shapeAt(step / STEPS));
    });
    const share = (open * STEPS) % 1;
    for (const list of ["angles", "middles"] as const) {
      const [own, first, second] = [this[list], from[list], to[list]];
      for (let at = 0; at < own.length; at++) own[at] = first[at] + share * (second[at] - first[at]);
    }
  }

  private shapeAt(open: number): Shape {
    const { columns, rows, width, height, drape, span } = this;
    const { side, isHalf, isMirrored } = this.cut;
    const [variety, merging] = (["variety", "merging"] as const).map(
      (name) => drape[name] * Lerp(1, LEFT_WHEN_STACKED[name], open),
    );
    const foldAt = foldsOf(
      { ...drape, variety, merging, drift: drape.drift * (1 - open), crumpling: drape.crumpling * (1 - open) },
      this.seed,
    );
    const gather = Lerp(drape.gather, STACKED.gather, open);
    const roundness = Lerp(
      Math.max(drape.roundness, 1.25 * Math.acos(1 - drape.gather)),
      STACKED.roundness,
      Math.sqrt(open),
    );
    const shape = { angles: new Float32Array(this.angles.length), middles: new Float32Array(this.middles.length) };
    const [folds, guess] = [new Float32Array(columns), [1, 0]];
    // A panel of few folds has no room for them to change.
    const fullStep = (height / rows / this.foldWidth) * Math.min(this.folds / 3, 1);
    const flare = Math.min(SPREAD / (isHalf ? 2 : 1), (0.4 * drape.gather * width) / height);
    const drop = (height * columns) / (rows * width);
    let [down, step, topZ] = [0, fullStep, 0];
    for (let row = 0; row <= rows; row++) {
      const depth = (height * row) / rows;
      const spread = flare * depth;
      const [above, angles] = [row - 1, row].map((each) => shape.angles.subarray(each * columns, (each + 1) * columns));
      for (let tries = 0; ; tries++) {
        const next = row && down + step;
        for (let column = 0; column < columns; column++)
          folds[column] = foldAt((column + 0.5) / COLUMNS_PER_FOLD, next);
        if (isMirrored) folds.set(folds.map((fold) => -fold).reverse());
        fitRow(angles, evened(folds, EVEN_REACH), roundness, gather - spread / width, guess);
        const excess = row && strainBetween(above, angles, drop, isHalf ? (side * flare * drop) / 2 : 0) / MOST_STRAIN;
        step = Math.min((0.9 * step) / Math.max(excess, 0.6), fullStep);
        if (excess > 1 && tries < 5) continue;
        down = next;
        break;
      }
      const [x, z] = Object.values(pathOf(angles)).map((path) => (path[columns / 2] * width) / columns);
      if (row === 0) topZ = z;
      // A pair spreads outward, or its two would pass through each other.
      const aside = (width * (gather - drape.gather) + (isHalf ? span + spread : 0)) / 2;
      shape.middles.set([x + side * aside, z - topZ], 2 * row);
    }
    return shape;
  }
}
