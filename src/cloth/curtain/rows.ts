// One row of a hanging panel: the angle that the cloth makes with the rod between each pair of columns.
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";

/** Each value as the mean of those within `reach` of it, twice over. */
function smoothed(values: Float32Array, reach: number): Float32Array {
  const once = (list: Float32Array): Float32Array => {
    const sums = new Float64Array(list.length + 1);
    list.forEach((value, at) => (sums[at + 1] = sums[at] + value));
    return list.map((_, at) => {
      const [from, to] = [Math.max(at - reach, 0), Math.min(at + reach + 1, list.length)];
      return (sums[to] - sums[from]) / (to - from);
    });
  };
  return once(once(values));
}

/** Folds with much the same strength over each `reach` of columns, since cloth cannot slide far along itself. */
export function evened(folds: Float32Array, reach: number): Float32Array {
  const means = smoothed(folds, 2 * reach);
  const level = folds.map((fold, at) => fold - means[at]);
  const powers = smoothed(
    level.map((fold) => fold * fold),
    reach,
  );
  return level.map((fold, at) => fold / Math.sqrt(2 * powers[at] + 1e-6));
}

/**
 * Turns the cloth as some folds say, so far that they take up a share of its width and end as far out as they begin.
 * `guess` has their gain and their bias, and is left with those that were found.
 */
export function fitRow(
  angles: Float32Array,
  folds: Float32Array,
  roundness: number,
  share: number,
  guess: number[],
): void {
  for (let round = 0; round < 30 && share > 0; round++) {
    let [gather, out, gatherRate, outRate] = [0, 0, 0, 0];
    for (let at = 0; at < folds.length; at++) {
      const turn = Math.tanh(guess[0] * (folds[at] - guess[1]));
      angles[at] = roundness * turn;
      const sine = Math.sin(angles[at]);
      const cosine = Math.cos(angles[at]);
      const rate = roundness * (1 - turn * turn);
      gather += 1 - cosine;
      out += sine;
      gatherRate += sine * rate * (folds[at] - guess[1]);
      outRate += cosine * rate * guess[0];
    }
    const miss = share * folds.length - gather;
    if (Math.abs(miss) + Math.abs(out) < 2e-5 * folds.length) return;
    guess[0] = Clamp(guess[0] + miss / gatherRate, guess[0] / 2, 2 * guess[0]);
    guess[1] += Clamp(out / outRate, -0.1, 0.1);
  }
}

/** The x and the z of each of a row's vertices, in cells from the row's own middle. */
export function pathOf(angles: Float32Array): { xs: Float32Array; zs: Float32Array } {
  const [xs, zs] = [0, 1].map(() => new Float32Array(angles.length + 1));
  angles.forEach((angle, at) => {
    xs[at + 1] = xs[at] + Math.cos(angle);
    zs[at + 1] = zs[at] + Math.sin(angle);
  });
  const [middleX, meanZ] = [xs[angles.length] / 2, zs.reduce((sum, z) => sum + z) / zs.length];
  return { xs: xs.map((x) => x - middleX), zs: zs.map((z) => z - meanZ) };
}

/** The most that a cell's diagonal is stretched or shortened between two rows, of which the lower is `drop` cells down and `shift` aside. */
export function strainBetween(above: Float32Array, below: Float32Array, drop: number, shift: number): number {
  const [upper, lower] = [above, below].map(pathOf);
  let most = 0;
  for (let at = 0; at < above.length; at++) {
    const length = Math.hypot(upper.xs[at] - lower.xs[at + 1] - shift, upper.zs[at] - lower.zs[at + 1], drop);
    most = Math.max(most, Math.abs(length / Math.hypot(1, drop) - 1));
  }
  return most;
}
