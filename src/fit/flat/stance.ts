import { sampleOf, type Patchwork } from "./patchwork.js";
import type { Axis, Pose } from "../pose.js";
import { frontOf, type Faces, type Triangles } from "../triangles.js";

/** How a mesh stands. */
export interface Stance {
  readonly pose: Pose;
  readonly back: Axis;
  /** For each face, 1 if its normal points to the mesh's front, or else -1. */
  readonly fronts: Int8Array;
}

/** The top of a chair, as a share of its height, is its backrest if it lies this far off center, and to one side only. */
const BACKREST = { height: 0.3, offset: 0.12, sideways: 0.4 };

/** The level axis that points to the back: toward a backrest, or else away from a viewer in the usual place. */
function findBack({ count, corners, positions, areas }: Faces, { up, isRightHanded }: Pose): Axis {
  const vertical = Math.abs(up) - 1;
  const [low, high] = [Infinity, -Infinity].map((start) => new Float64Array(3).fill(start));
  for (let corner = 0; corner < corners.length; corner++) {
    for (let axis = 0; axis < 3; axis++) {
      const place = positions[3 * corners[corner] + axis];
      if (place < low[axis]) low[axis] = place;
      if (place > high[axis]) high[axis] = place;
    }
  }
  const offsetOf = (face: number, axis: number): number => {
    let sum = 0;
    for (let corner = 3 * face; corner < 3 * face + 3; corner++) sum += positions[3 * corners[corner] + axis];
    return (sum / 3 - low[axis]) / (high[axis] - low[axis]) - 0.5;
  };
  const usual = vertical === 2 ? 1 : 2;
  const other = 3 - vertical - usual;
  const top = { area: 0, usual: 0, other: 0 };
  for (let face = 0; face < count; face++) {
    if (!(Math.sign(up) * offsetOf(face, vertical) > 0.5 - BACKREST.height)) continue;
    top.area += areas[face];
    top.usual += areas[face] * offsetOf(face, usual);
    top.other += areas[face] * offsetOf(face, other);
  }
  const isBackrest = (along: number, sideways: number): boolean =>
    Math.abs(along) > BACKREST.offset * top.area && Math.abs(sideways) < BACKREST.sideways * Math.abs(along);
  if (isBackrest(top.other, top.usual)) return Math.sign(top.other) * (other + 1);
  if (isBackrest(top.usual, top.other)) return Math.sign(top.usual) * (usual + 1);
  return vertical === 2 ? 2 : isRightHanded ? -3 : 3;
}

export function stanceOf(skins: Patchwork, { normals }: Triangles, pose: Pose): Stance {
  const { faces } = skins;
  const fronts = new Int8Array(faces.count);
  for (let face = 0; face < faces.count; face++)
    fronts[face] = frontOf(faces, face, normals) || (pose.isRightHanded ? 1 : -1);
  return { pose, back: findBack(sampleOf(skins).faces, pose), fronts };
}
