// A mesh with no normals, or with smooth ones, may still have sharp edges whose faces share their vertices.
import { Sets } from "../groups.js";
import { recut, weldedCorners, type Patchwork } from "./patchwork.js";
import { matchSides } from "../sides.js";
import { dotAt, nextCorner, numbersBelow, type Faces } from "../triangles.js";

/** The cosine of an edge that is always sharp, 75°; and of one that is if it runs on alone as a rim does, 50°. */
export const SHARP = 0.26;
const RIM = 0.64;
/** So few faces, which are so small a share of a neighbor, are a crumple in it. */
const CRUMPLE = { faces: 6, share: 0.01 };

/** For each vertex, the sum of the normals of its own faces. */
export function normalsOf({ corners, normals, positions }: Faces): Float32Array {
  const sums = new Float32Array(positions.length);
  for (let at = 0; at < corners.length; at++)
    for (let axis = 0; axis < 3; axis++) sums[3 * corners[at] + axis] += normals[at - (at % 3) + axis];
  return sums;
}

/** Whether any two faces meet at what may be one, given the side across each side. */
export function hasArrises({ normals }: Faces, across: Int32Array): boolean {
  for (let side = 0; side < across.length; side++)
    if (across[side] > side && dotAt(normals, (side / 3) | 0, normals, (across[side] / 3) | 0) <= RIM) return true;
  return false;
}

/** Parts the islands wherever sharp edges go right round some faces. Gives null if there are none. */
export function partAtArrises(work: Patchwork): Patchwork | null {
  const { normals, areas, count } = work.faces;
  const across = matchSides(work.faces.corners, work.islands.twin);
  const corners = weldedCorners(work);
  const cosineAt = (side: number): number => dotAt(normals, (side / 3) | 0, normals, (across[side] / 3) | 0);
  const bends = new Uint32Array(work.islands.twin.length);
  for (let side = 0; side < across.length; side++)
    if (across[side] >= 0 && cosineAt(side) <= RIM) bends[corners[side]]++;
  const sets = new Sets(count);
  const sharp: number[] = [];
  for (let side = 0; side < across.length; side++) {
    if (across[side] < side) continue;
    const face = (side / 3) | 0;
    const other = (across[side] / 3) | 0;
    const isAlone = bends[corners[side]] === 2 && bends[corners[nextCorner(side)]] === 2;
    if (cosineAt(side) > (isAlone ? RIM : SHARP)) sets.join(face, other);
    else sharp.push(face, other);
  }
  if (sharp.length === 0) return null;

  const facets = sets.groups();
  const [facetAreas, sizes] = [0, 1].map(() => new Float64Array(facets.count));
  for (let face = 0; face < count; face++) {
    facetAreas[facets.of[face]] += areas[face];
    sizes[facets.of[face]]++;
  }
  sharp.forEach((face, at) => {
    const [own, other] = [facets.of[face], facets.of[sharp[at ^ 1]]];
    if (sizes[own] > CRUMPLE.faces || facetAreas[own] > CRUMPLE.share * facetAreas[other]) return;
    sets.join(face, sharp[at ^ 1]);
    sizes[own] = Infinity;
  });

  const { of } = sets.groups();
  const vertices = new Sets(corners.length);
  for (let side = 0; side < across.length; side++) {
    const other = across[side];
    if (other < side || of[(side / 3) | 0] !== of[(other / 3) | 0]) continue;
    const isAlike = corners[side] === corners[other];
    vertices.join(side, isAlike ? other : nextCorner(other));
    vertices.join(nextCorner(side), isAlike ? nextCorner(other) : other);
  }
  const parted = vertices.groups();
  return recut(work, numbersBelow(count), parted.of, parted.count);
}
