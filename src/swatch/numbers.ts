import { sumOf } from "../basics/sums.js";

/** The value that this share of them are below. */
export const quantileOf = (values: ArrayLike<number>, share: number): number =>
  Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))];

export const medianOf = (values: ArrayLike<number>): number => quantileOf(values, 0.5);

/** So many numbers, each from its index. */
export const listOf = <Value>(length: number, valueAt: (at: number) => Value): Value[] =>
  Array.from({ length }, (_, at) => valueAt(at));

export function bestOf<Item>(items: readonly Item[], meritOf: (item: Item) => number): Item {
  const merits = items.map(meritOf);
  return items[merits.reduce((best, merit, at) => (merit > merits[best] ? at : best), 0)];
}

/** Where a parabola through three neighboring values has its top or its bottom, from the middle one. */
export const vertexOf = (before: number, middle: number, after: number): number =>
  (before - after) / (2 * (before - 2 * middle + after)) || 0;

/** Enough digits to see no difference, which keeps a recipe short. */
export const rounded = (value: number, digits = 3): number => Number(value.toPrecision(digits));

/** A grid that is `width` wide under a Gaussian, whose deviation is in cells. Beyond its edges it is 0. */
export function blurred(grid: Float32Array, width: number, deviation: number): Float32Array {
  const reach = Math.ceil(2.5 * deviation);
  const bell = listOf(reach + 1, (step) => Math.exp(-0.5 * (step / deviation) ** 2));
  const total = 2 * sumOf(bell) - 1;
  const along = (values: Float32Array, stride: number, length: number): Float32Array =>
    values.map((_, at) => {
      const place = Math.floor(at / stride) % length;
      let sum = 0;
      for (let step = -Math.min(reach, place); step <= reach && place + step < length; step++)
        sum += bell[Math.abs(step)] * values[at + stride * step];
      return sum / total;
    });
  return along(along(grid, 1, width), width, grid.length / width);
}

/** A square whose every cell is the mean of `step` by `step` values. */
export function shrunk(side: number, step: number, valueAt: (x: number, y: number) => number): Float32Array {
  const square = new Float32Array(side * side);
  for (let y = 0; y < step * side; y++) {
    const row = side * Math.floor(y / step);
    for (let x = 0; x < step * side; x++) square[row + Math.floor(x / step)] += valueAt(x, y) / step ** 2;
  }
  return square;
}

export const dotOf = (first: readonly number[], second: readonly number[]): number =>
  first.reduce((sum, value, at) => sum + value * second[at], 0);

export const weightedMeanOf = (values: readonly number[], weights: readonly number[]): number =>
  dotOf(values, weights) / sumOf(weights) || 0;

export function deviationOf(values: readonly number[], weights = values.map(() => 1)): number {
  const mean = weightedMeanOf(values, weights);
  const squares = values.map((value) => (value - mean) ** 2);
  return Math.sqrt(weightedMeanOf(squares, weights));
}
