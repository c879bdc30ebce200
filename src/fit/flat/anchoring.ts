// Finds a point of a mesh on its panels.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Reader } from "../fit.js";
import { AT, IDS, layerAt, sharesOf, tagOf, TWELVE_BITS } from "./layers.js";
import type { Triangles } from "../triangles.js";

/** On no panel. */
export const NOWHERE: readonly number[] = [1e6, 1e6, 0, 0];

/** The triangle that is nearest to a point, and each corner's share of the nearest point in it. */
function nearestTo(
  point: Vector3,
  { positions, indices }: Triangles,
  reach: number,
): { corners: number[]; mix: number[] } | null {
  const [a, b, c, nearest] = [0, 1, 2, 3].map(() => new Vector3());
  const place = point.asArray();
  let [least, found] = [reach, -1];
  const isBeyond = (first: number, axis: number): boolean => {
    const x = positions[3 * indices[first] + axis] - place[axis];
    const y = positions[3 * indices[first + 1] + axis] - place[axis];
    const z = positions[3 * indices[first + 2] + axis] - place[axis];
    return Math.min(x, y, z) > least || Math.max(x, y, z) < -least;
  };
  const distanceTo = (first: number): number => {
    [a, b, c].forEach((corner, at) => Vector3.FromArrayToRef(positions, 3 * indices[first + at], corner));
    const hasArea = b.subtract(a).cross(c.subtract(a)).lengthSquared() > 0;
    return hasArea ? Vector3.ProjectOnTriangleToRef(point, a, b, c, nearest) : Infinity;
  };
  for (let first = 0; first + 2 < indices.length; first += 3) {
    if (isBeyond(first, 0) || isBeyond(first, 1) || isBeyond(first, 2)) continue;
    const distance = distanceTo(first);
    if (distance < least) [least, found] = [distance, first];
  }
  if (found < 0) return null;
  distanceTo(found);
  const toCorners = [a, b, c].map((corner) => corner.subtract(nearest));
  const areas = toCorners.map((_, at) => toCorners[(at + 1) % 3].cross(toCorners[(at + 2) % 3]).length());
  return {
    corners: [0, 1, 2].map((at) => indices[found + at]),
    mix: areas.map((area) => area / (areas[0] + areas[1] + areas[2])),
  };
}

/**
 * Four numbers for flat.vertex.glsl: the place on its panel, or in the UVs; the panel's shares and its layer; and one
 * more than its id and its tag. `reach` is how far from the surface the point may be, once the mesh is scaled.
 */
export function anchorOn(
  { positions: own, indices }: Triangles,
  read: Reader,
  scale: readonly number[],
  { point, reach, isInUvs }: { point: readonly number[]; reach: number; isInUvs: boolean },
): readonly number[] {
  const positions = Float64Array.from(own).map((value, at) => value * scale[at % 3]);
  const nearest = nearestTo(Vector3.FromArray(point).multiply(Vector3.FromArray(scale)), { positions, indices }, reach);
  if (!nearest) return NOWHERE;
  const { corners, mix } = nearest;
  const layer = layerAt(read, corners, mix);
  const mixed = (at: number): number => mix.reduce((sum, share, corner) => sum + share * read(corners[corner], at), 0);
  const first = isInUvs ? AT.uvs : 2 * layer;
  const id = (read(corners[0], AT.name) >> 1) % IDS;
  const [shares, tag] = [sharesOf, tagOf].map((of) => of(read, corners[0], layer));
  return [mixed(first), mixed(first + 1), shares + TWELVE_BITS * layer, id + IDS * tag + 1];
}
