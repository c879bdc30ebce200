import { findIslands, findParts } from "./groups.js";
import { findFaces, type Triangles } from "./triangles.js";

/** An atlas may run this far over its border. */
const MARGIN = 0.02;
/** An island this wide leaves no room for the gutter that an atlas needs. */
const EDGE_TO_EDGE = 0.998;
/** The share of a mesh's area that must lie on repeating islands. */
const TILED_SHARE = 0.2;

/**
 * Whether UVs use a texture as a tile, not as an atlas that was made for this mesh: their islands run over its
 * border, or fill it from edge to edge.
 */
export function usesAsTile(triangles: Triangles & { uvs: ArrayLike<number> }): boolean {
  const { uvs } = triangles;
  const { of, count } = findIslands({ ...triangles, normals: null }, findParts(triangles));
  const [low, high] = [Infinity, -Infinity].map((start) => new Float64Array(2 * count).fill(start));
  for (let at = 0; at < 2 * of.length; at++) {
    const bound = 2 * of[at >> 1] + (at & 1);
    low[bound] = Math.min(low[bound], uvs[at]);
    high[bound] = Math.max(high[bound], uvs[at]);
  }
  const repeats = (at: number): boolean =>
    Math.floor(high[at] - MARGIN) > Math.floor(low[at] + MARGIN) || high[at] - low[at] > EDGE_TO_EDGE;
  const faces = findFaces(triangles);
  let balance = 0;
  for (let face = 0; face < faces.count; face++) {
    const at = 2 * of[faces.corners[3 * face]];
    balance += faces.areas[face] * (Number(repeats(at) || repeats(at + 1)) - TILED_SHARE);
  }
  return balance > 0;
}
