import { nextCorner } from "./triangles.js";

/** A side that no other triangle has. */
export const FREE = -1;
/** A side that three triangles or more have, as where two bodies touch. */
const CROWDED = -2;

/** For each side of each triangle, the side of the triangle across it; or FREE, or CROWDED. */
export function matchSides(corners: Uint32Array, twin: Uint32Array): Int32Array {
  // Sides are chained by their lower vertex, and matched within a chain by their higher one.
  const first = new Int32Array(twin.length).fill(-1);
  const next = new Int32Array(corners.length);
  const higher = new Uint32Array(corners.length);
  for (let side = 0; side < corners.length; side++) {
    const from = twin[corners[side]];
    const to = twin[corners[nextCorner(side)]];
    const lower = Math.min(from, to);
    higher[side] = Math.max(from, to);
    next[side] = first[lower];
    first[lower] = side;
  }
  const across = new Int32Array(corners.length).fill(FREE);
  const waiting = new Int32Array(twin.length).fill(-1);
  for (let vertex = 0; vertex < twin.length; vertex++) {
    for (let side = first[vertex]; side >= 0; side = next[side]) {
      const other = waiting[higher[side]];
      if (other < 0) waiting[higher[side]] = side;
      else if (across[other] === FREE) {
        across[side] = other;
        across[other] = side;
      } else {
        if (across[other] >= 0) across[across[other]] = CROWDED;
        across[side] = across[other] = CROWDED;
      }
    }
    for (let side = first[vertex]; side >= 0; side = next[side]) waiting[higher[side]] = -1;
  }
  return across;
}
