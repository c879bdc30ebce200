import { packShares, stretchOf } from "./layers.js";
import type { Stance } from "./stance.js";
import type { Patchwork } from "./patchwork.js";

/** How a mesh's own UVs lie, taken over all of it. */
export interface UvSize {
  /** The mean length of a unit of u and of v. The second is negative where that keeps most of a print unmirrored. */
  readonly lengths: readonly number[];
  /** See layers.ts. */
  readonly shares: number;
}

/** Null for UVs that map nothing. */
export function measureUvs(
  { faces, sources }: Patchwork,
  uvs: ArrayLike<number>,
  { pose, fronts }: Stance,
): UvSize | null {
  const { corners, positions, areas } = faces;
  // For u and for v, the squared shares that run along each axis, and then the logarithm of the length.
  const sums = new Float64Array(8);
  const steps = new Float64Array(3);
  let [area, mirroring] = [0, 0];
  for (let face = 0; face < faces.count; face++) {
    const a = corners[3 * face];
    const b = corners[3 * face + 1];
    const c = corners[3 * face + 2];
    const spread =
      (uvs[2 * b] - uvs[2 * a]) * (uvs[2 * c + 1] - uvs[2 * a + 1]) -
      (uvs[2 * c] - uvs[2 * a]) * (uvs[2 * b + 1] - uvs[2 * a + 1]);
    if (!(Math.abs(spread) > 0 && Math.abs(spread) < Infinity)) continue;
    for (let set = 0; set < 2; set++) {
      const toB = uvs[2 * b + 1 - set] - uvs[2 * a + 1 - set];
      const toC = uvs[2 * c + 1 - set] - uvs[2 * a + 1 - set];
      for (let axis = 0; axis < 3; axis++) {
        const origin = positions[3 * a + axis];
        steps[axis] = (toC * (positions[3 * b + axis] - origin) - toB * (positions[3 * c + axis] - origin)) ** 2;
      }
      const squared = steps[0] + steps[1] + steps[2];
      for (let axis = 0; axis < 3; axis++) sums[4 * set + axis] += (areas[face] * steps[axis]) / squared;
      // As logarithms, so that a few collapsed triangles cannot outweigh the rest.
      sums[4 * set + 3] += areas[face] * Math.log(squared / (spread * spread));
    }
    area += areas[face];
    mirroring += areas[face] * Math.sign(spread) * fronts[sources[face]];
  }
  if (!(area > 0)) return null;
  const shares = [0, 4].map((at) => packShares(pose.scale.map((scale, axis) => sums[at + axis] / scale ** 2)));
  const lengths = shares.map((own, set) => Math.exp(sums[4 * set + 3] / area / 2) / stretchOf(own, pose.scale));
  if (mirroring > 0 !== pose.isRightHanded) lengths[1] *= -1;
  return lengths.every((length) => Number.isFinite(Math.fround(length)))
    ? { lengths, shares: shares[0] + 64 * shares[1] }
    : null;
}
