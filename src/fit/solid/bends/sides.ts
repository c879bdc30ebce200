// A guitar or an oval box is too deep to be a slab. Its outline is a bent side, between a top and a back.
import type { Bulk } from "../bulk.js";
import { Sets, type Groups } from "../../groups.js";
import type { Faces } from "../../triangles.js";

/** Against its length, how deep such a body is; and how much longer than wide, since a round one is turned. */
const DEPTH = { least: 0.14, most: 0.5 };
const LEAST_OBLONG = 1.1;
/** The cosines within which a face is part of the side, and of the top or the back. */
const UPRIGHT = 0.4;
const LEVEL = 0.95;
/** The least shares of the area that each of those has, and the most of the side that is straight. */
const LEAST_SIDE = 0.2;
const LEAST_LEVEL = 0.3;
const MOST_STRAIGHT = 0.65;

export function hasBentSide({ normals, areas }: Faces, bulk: Bulk): boolean {
  const { blank } = bulk;
  const [depth, width, length] = blank.sortedSize;
  const isDeep = depth > DEPTH.least * length && depth < DEPTH.most * length;
  if (!isDeep || length < LEAST_OBLONG * width || bulk.squareArea > 0.9 * bulk.area) return false;
  const axis = blank.thinnest;
  let [side, level] = [0, 0];
  for (const face of bulk.faces) {
    const facing = Math.abs(blank.along(axis, normals, face));
    if (facing < UPRIGHT) side += areas[face];
    if (facing > LEVEL) level += areas[face];
  }
  const isDrum = side > LEAST_SIDE * bulk.area && level > LEAST_LEVEL * bulk.area && side + level > 0.85 * bulk.area;
  return isDrum && bulk.squareArea - level < MOST_STRAIGHT * side;
}

/**
 * The faces of the side, if it shares no vertex with the top. `pieces` are the faces that do share one, and `across`
 * is the side across each side.
 */
export function findSide(
  { corners, normals, areas }: Faces,
  across: Int32Array,
  pieces: Groups,
  bulk: Bulk,
): Uint32Array {
  const axis = bulk.blank.thinnest;
  const uprightness = new Map<number, number>();
  const pieceOf = (face: number): number => pieces.of[corners[3 * face]];
  for (const face of bulk.faces) {
    const lean = Math.abs(bulk.blank.along(axis, normals, face));
    uprightness.set(pieceOf(face), (uprightness.get(pieceOf(face)) ?? 0) + areas[face] * (UPRIGHT - lean));
  }
  const upright = bulk.faces.filter((face) => (uprightness.get(pieceOf(face)) as number) > 0);
  // Of those, the largest stretch: the wall of a sound hole is upright too.
  const numbers = new Map(Array.from(upright, (face, at) => [face, at]));
  const sets = new Sets(upright.length);
  upright.forEach((face, at) => {
    for (let side = 3 * face; side < 3 * face + 3; side++)
      sets.join(at, numbers.get(Math.floor(across[side] / 3)) ?? at);
  });
  const { of, count } = sets.groups();
  const totals = new Float64Array(count);
  upright.forEach((face, at) => (totals[of[at]] += areas[face]));
  const largest = totals.reduce((best, total, at) => (total > totals[best] ? at : best), 0);
  return upright.filter((_, at) => of[at] === largest);
}
