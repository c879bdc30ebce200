import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";

/** The grid's spacing: columns to a fold, and a cell's height over its width. */
const COLUMNS_PER_FOLD = 26;
const CELL_SHAPE = 2.4;
const MOST_FOLDS = 80;
/** How much wider a curtain hangs at the bottom than at the rod, for each meter of its height. */
const SPREAD = 0.03;
/** Folds leave their even spacing over this many fold widths of height. */
const LOOSENING = 5.5;

/**
 * A panel in still air, as the angle that the cloth makes with the rod between each pair of columns.
 * Folding by angle, and not by height, is what keeps the cloth from stretching.
 */
export class RestShape {
  readonly folds: number;
  readonly foldWidth: number;
  /** The grid's cells. Rows count down from the top. */
  readonly columns: number;
  readonly rows: number;
  readonly angles: Float32Array;

  constructor(
    readonly width: number,
    readonly height: number,
    foldWidth: number,
    foldAngle: number,
    seed: number,
  ) {
    this.folds = Clamp(Math.round(width / foldWidth), 1, MOST_FOLDS);
    this.foldWidth = width / this.folds;
    this.columns = COLUMNS_PER_FOLD * this.folds;
    this.rows = Clamp(Math.round((height * this.columns) / width / CELL_SHAPE), 4, 160);
    this.angles = new Float32Array(this.columns * (this.rows + 1));
    let gathered = 0;
    for (let row = 0; row <= this.rows; row++) {
      const depth = (height * row) / this.rows;
      const angles = this.angles.subarray(row * this.columns, (row + 1) * this.columns);
      angles.forEach((_, column) => {
        angles[column] =
          foldAngle *
          foldSignal(
            seed,
            (2 * Math.PI * (column + 0.5)) / COLUMNS_PER_FOLD,
            (depth / this.foldWidth) * Math.min(this.folds / 3, 1),
          );
      });
      if (row === 0) gathered = 1 - meanCosine(angles);
      scaleToGather(angles, gathered - Math.min((SPREAD * depth) / width, (0.4 * gathered * depth) / height));
    }
  }

  /** The vertex at a column and a row. */
  vertexAt(column: number, row: number): number {
    return row * (this.columns + 1) + column;
  }
}

/** Even folds at the tabs, pinched just below them, that drift, merge and split farther down. */
function foldSignal(seed: number, phase: number, depth: number): number {
  const loose = Math.tanh(depth / LOOSENING);
  const even = -Math.sin(phase) - 0.16 * Math.sin(2 * phase + 0.8) + 0.05 * Math.sin(2 * phase);
  const pinch = -0.2 * Math.sin(3 * phase) * Math.exp(-1.2 * depth);
  const merging = 0.4 * Math.sin(0.61 * phase + seed + 0.04 * depth) + 0.12 * Math.sin(0.29 * phase + 2);
  const splitting =
    0.36 * Math.sin(1.37 * phase + 3 * seed - 0.1 * depth) + 0.17 * Math.sin(2.23 * phase + 7 * seed + 0.2 * depth);
  return (1 - 0.3 * loose) * even + pinch + loose * (merging + splitting);
}

function meanCosine(angles: Float32Array): number {
  return angles.reduce((sum, angle) => sum + Math.cos(angle), 0) / angles.length;
}

/** Deepens or flattens a row's folds until they take up a share of its width, so that the sides hang straight. */
function scaleToGather(angles: Float32Array, share: number): void {
  if (share <= 0) return;
  for (let round = 0; round < 4; round++) {
    const scale = Math.sqrt(share / (1 - meanCosine(angles)));
    angles.forEach((angle, column) => (angles[column] = angle * scale));
  }
}
