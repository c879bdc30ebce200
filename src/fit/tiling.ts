import { findIslands, findParts } from "./groups.js";
import { FREE, matchSides } from "./sides.js";
import { distanceBetween, findFaces, nextCorner, type Triangles } from "./triangles.js";

/** An atlas may run this far over its border. */
const MARGIN = 0.02;
/** An island this wide leaves no room for the gutter that an atlas needs. */
const EDGE_TO_EDGE = 0.998;
/** The share of a mesh's area that must lie on repeating islands. */
const TILED_SHARE = 0.2;
/** A picture that shows more often than this is a pattern, and no longer an outline. */
const MANY_REPEATS = 2.5;
/** Free edge squared over area, of a strip that is ten times as long as wide. */
const CARD_OPENNESS = 48;

type Mapped = Triangles & { uvs: ArrayLike<number> };

/** Whether enough of a mesh is on islands that pass a test. It is given their lowest and highest u, and then v. */
function hasIslands(triangles: Mapped, passes: (u: number[], v: number[]) => boolean): boolean {
  const { uvs } = triangles;
  const { of, count } = findIslands({ ...triangles, normals: null }, findParts(triangles));
  const [low, high] = [Infinity, -Infinity].map((start) => new Float64Array(2 * count).fill(start));
  for (let at = 0; at < 2 * of.length; at++) {
    const bound = 2 * of[at >> 1] + (at & 1);
    low[bound] = Math.min(low[bound], uvs[at]);
    high[bound] = Math.max(high[bound], uvs[at]);
  }
  const verdicts = new Uint8Array(count).map((_, at) =>
    Number(passes([low[2 * at], high[2 * at]], [low[2 * at + 1], high[2 * at + 1]])),
  );
  const faces = findFaces(triangles);
  let balance = 0;
  for (let face = 0; face < faces.count; face++)
    balance += faces.areas[face] * (verdicts[of[faces.corners[3 * face]]] - TILED_SHARE);
  return balance > 0;
}

const fillsTile = ([low, high]: number[]): boolean =>
  Math.floor(high - MARGIN) > Math.floor(low + MARGIN) || high - low > EDGE_TO_EDGE;

/**
 * Whether UVs use a texture as a tile, not as an atlas that was made for this mesh: their islands run over its
 * border, or fill it from edge to edge.
 */
export const usesAsTile = (triangles: Mapped): boolean => hasIslands(triangles, (u, v) => fillsTile(u) || fillsTile(v));

export const repeatsBothWays = (triangles: Mapped): boolean =>
  hasIslands(triangles, (u, v) => Math.min(u[1] - u[0], v[1] - v[0]) > MANY_REPEATS);

/** Whether a mesh is narrow strips or small scraps of single sheet. */
export function isCards(triangles: Triangles): boolean {
  const { corners, positions, areas } = findFaces(triangles);
  const edge = matchSides(corners, findParts(triangles).twin).reduce(
    (sum, other, side) =>
      sum + (other === FREE ? distanceBetween(positions, corners[side], corners[nextCorner(side)]) : 0),
    0,
  );
  return edge * edge > CARD_OPENNESS * areas.reduce((sum, area) => sum + area, 0);
}
