// A photo in cells that are too coarse for its texture, and fine enough for its light.
import { Clamp, Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { blurred } from "../numbers.js";
import type { Photo } from "./photo.js";

/** The cells along a photo's long side. */
const CELLS = 48;
/** Keeps the logarithm of black finite. */
export const DARKEST = 0.001;

export class Cells {
  readonly size: number;
  readonly columns: number;
  readonly rows: number;
  /** Each one's mean light, and the share of it that is not clear. */
  readonly means: Float32Array;
  readonly shares: Float32Array;

  constructor(photo: Photo, lightAt = (at: number): number => photo.luminances[at]) {
    const { width, height } = photo.pixels;
    const size = (this.size = Math.ceil(Math.max(width, height) / CELLS));
    [this.columns, this.rows] = [Math.ceil(width / size), Math.ceil(height / size)];
    const [sums, counts] = [0, 1].map(() => new Float32Array(this.columns * this.rows));
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at++) {
        if (!photo.isOpaque(at)) continue;
        sums[this.indexAt(x, y)] += lightAt(at);
        counts[this.indexAt(x, y)]++;
      }
    }
    this.means = sums.map((sum, cell) => DARKEST + (sum / counts[cell] || 0));
    this.shares = counts.map((count) => count / size ** 2);
  }

  indexAt(x: number, y: number): number {
    return this.columns * Math.floor(y / this.size) + Math.floor(x / this.size);
  }

  /** Which of the lines that run `angle` clockwise of down a cell is in. */
  lineOf(cell: number, angle: number): number {
    return Math.round(Math.cos(angle) * (cell % this.columns) + Math.sin(angle) * Math.floor(cell / this.columns));
  }

  /** The light on each. A second pass gives back what the first takes from a spot, and from a slope at the edge. */
  light(deviation: number, isIgnored: readonly boolean[] = []): Float32Array {
    const { columns, means } = this;
    const shares = this.shares.map((share, cell) => (isIgnored[cell] ? 0 : share));
    const blur = (grid: Float32Array): Float32Array => blurred(grid, columns, deviation / this.size);
    const cover = blur(shares);
    const smooth = (grid: Float32Array): Float32Array =>
      blur(grid.map((value, cell) => value * shares[cell])).map((sum, cell) => sum / cover[cell] || 1);
    const first = smooth(means);
    return smooth(means.map((mean, cell) => mean / first[cell])).map((ratio, cell) => ratio * first[cell]);
  }

  between(grid: Float32Array, x: number, y: number): number {
    const { size, columns, rows } = this;
    const across = Clamp(x / size - 0.5, 0, columns - 1.001);
    const down = Clamp(y / size - 0.5, 0, rows - 1.001);
    const at = columns * Math.floor(down) + Math.floor(across);
    const above = Lerp(grid[at], grid[at + 1], across % 1);
    return Lerp(above, Lerp(grid[at + columns], grid[at + columns + 1], across % 1), down % 1);
  }
}
