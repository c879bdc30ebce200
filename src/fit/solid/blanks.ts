import type { Groups } from "../groups.js";
import { principalAxes } from "../principalAxes.js";
import type { Faces } from "../triangles.js";

/** A part leans only when a leaning box fits it this much better, so cubes and balls keep the mesh's axes. */
const LEANING_GAIN = 0.95;

/** A box at some rotation, which grows to hold points. */
export class Blank {
  readonly min = [Infinity, Infinity, Infinity];
  readonly max = [-Infinity, -Infinity, -Infinity];

  /** `axes` are its three directions in the mesh, one after another. */
  constructor(readonly axes = [1, 0, 0, 0, 1, 0, 0, 0, 1]) {}

  along(axis: number, positions: ArrayLike<number>, vertex: number): number {
    const { axes } = this;
    const at = 3 * vertex;
    return (
      axes[3 * axis] * positions[at] + axes[3 * axis + 1] * positions[at + 1] + axes[3 * axis + 2] * positions[at + 2]
    );
  }

  fromCenter(axis: number, positions: ArrayLike<number>, vertex: number): number {
    return this.along(axis, positions, vertex) - (this.min[axis] + this.max[axis]) / 2;
  }

  include(positions: ArrayLike<number>, vertex: number): void {
    const { axes, min, max } = this;
    const x = positions[3 * vertex];
    const y = positions[3 * vertex + 1];
    const z = positions[3 * vertex + 2];
    for (let axis = 0; axis < 3; axis++) {
      const place = axes[3 * axis] * x + axes[3 * axis + 1] * y + axes[3 * axis + 2] * z;
      if (place < min[axis]) min[axis] = place;
      if (place > max[axis]) max[axis] = place;
    }
  }

  get size(): number[] {
    return this.max.map((end, axis) => end - this.min[axis]);
  }

  /** The shortest side first. */
  get sortedSize(): number[] {
    return this.size.sort((a, b) => a - b);
  }

  /** The axis that the grain follows. */
  get longest(): number {
    const { size } = this;
    return size.indexOf(Math.max(...size));
  }

  get thinnest(): number {
    const { size } = this;
    return size.indexOf(Math.min(...size));
  }

  /** The cosine of the angle between its grain and another's. */
  alignment(other: Blank): number {
    return Math.abs(other.along(other.longest, this.axes, this.longest));
  }

  get area(): number {
    const [x, y, z] = this.size;
    return x * y + y * z + z * x;
  }
}

/** Pieces of wood, with the blank of each. */
export type Members = Groups & { readonly blanks: readonly Blank[] };

/** For each group its area, three first moments and nine second ones. */
const MOMENTS = 13;

function momentsOf({ count, corners, positions, areas }: Faces, groups: Groups): Float64Array {
  const moments = new Float64Array(MOMENTS * groups.count);
  for (let face = 0; face < count; face++) {
    const at = MOMENTS * groups.of[corners[3 * face]];
    const a = 3 * corners[3 * face];
    const b = 3 * corners[3 * face + 1];
    const c = 3 * corners[3 * face + 2];
    moments[at] += areas[face];
    for (let row = 0; row < 3; row++) {
      const sum = positions[a + row] + positions[b + row] + positions[c + row];
      moments[at + 1 + row] += (areas[face] / 3) * sum;
      // The exact second moment of a triangle, so that the result does not depend on the tessellation.
      for (let column = 0; column <= row; column++) {
        const products =
          (positions[a + row] + sum) * positions[a + column] +
          (positions[b + row] + sum) * positions[b + column] +
          (positions[c + row] + sum) * positions[c + column];
        moments[at + 4 + 3 * row + column] += (areas[face] / 12) * products;
      }
    }
  }
  return moments;
}

/** The three directions of each group's own, with how far its faces spread along each. */
export function spreadsOf(faces: Faces, groups: Groups): { axes: number[]; spreads: number[] }[] {
  const moments = momentsOf(faces, groups);
  return Array.from({ length: groups.count }, (_, group) => {
    const at = MOMENTS * group;
    const covariance: number[] = [];
    for (let row = 0; row < 3; row++) {
      for (let column = 0; column < 3; column++) {
        const second = moments[at + 4 + 3 * Math.max(row, column) + Math.min(row, column)];
        covariance.push(second - (moments[at + 1 + row] * moments[at + 1 + column]) / moments[at]);
      }
    }
    return { axes: principalAxes(covariance), spreads: [covariance[0], covariance[4], covariance[8]] };
  });
}

/** The blank that each group would be cut from. */
export function findBlanks(faces: Faces, groups: Groups): Blank[] {
  const leaning = spreadsOf(faces, groups).map(({ axes }) => new Blank(axes));
  const upright = leaning.map(() => new Blank());
  for (let vertex = 0; vertex < groups.of.length; vertex++) {
    upright[groups.of[vertex]].include(faces.positions, vertex);
    leaning[groups.of[vertex]].include(faces.positions, vertex);
  }
  return upright.map((blank, group) => (leaning[group].area < LEANING_GAIN * blank.area ? leaning[group] : blank));
}
