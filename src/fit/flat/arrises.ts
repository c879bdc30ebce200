// A mesh with no normals, or with smooth ones, may still have sharp edges whose faces share their vertices.
import { Sets } from "../groups.js";
import { recut, type Patchwork } from "./patchwork.js";
import { matchSides } from "../sides.js";
import { dotAt, nextCorner, numbersBelow, type Faces } from "../triangles.js";

/** The cosine of the sharpest such edge that is only coarse modeling, 75°. */
const SHARPEST_BEND = 0.26;
/** So few faces, which are so small a share of a neighbor, are a crumple in it. */
const CRUMPLE = { faces: 6, share: 0.01 };

/** Whether any two faces meet at one, given the side across each side. */
export function hasArrises({ normals }: Faces, across: Int32Array): boolean {
  for (let side = 0; side < across.length; side++)
    if (across[side] > side && dotAt(normals, (side / 3) | 0, normals, (across[side] / 3) | 0) <= SHARPEST_BEND)
      return true;
  return false;
}

/** Parts the islands wherever sharp edges go right round some faces. Gives null if there are none. */
export function partAtArrises(work: Patchwork): Patchwork | null {
  const { corners, normals, areas, count } = work.faces;
  const across = matchSides(corners, work.islands.twin);
  const sets = new Sets(count);
  const sharp: number[] = [];
  for (let side = 0; side < across.length; side++) {
    if (across[side] < side) continue;
    const face = (side / 3) | 0;
    const other = (across[side] / 3) | 0;
    if (dotAt(normals, face, normals, other) > SHARPEST_BEND) sets.join(face, other);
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
    const isAlike = work.islands.twin[corners[side]] === work.islands.twin[corners[other]];
    vertices.join(side, isAlike ? other : nextCorner(other));
    vertices.join(nextCorner(side), isAlike ? nextCorner(other) : other);
  }
  const parted = vertices.groups();
  return recut(work, numbersBelow(count), parted.of, parted.count);
}
