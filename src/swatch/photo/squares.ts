// Where in a photo the squares lie that are measured. Glare and the ground about a sample leave only some of it.
import { bestOf, listOf } from "../numbers.js";

/** For each pixel of a photo, 1 if it can be used. */
export interface Mask {
  readonly isUsable: Uint8Array;
  readonly pixels: { readonly width: number; readonly height: number };
}

export interface Square {
  readonly left: number;
  readonly top: number;
  /** The share of it that can be used. */
  readonly share: number;
}

/** The most squares along each side of a photo. */
const MOST_SQUARES = 5;
/** A square counts if this share of it can be used, against the best one. */
const USABLE = 0.9;
/** In sides: between the squares of a whole photo; and in any other, between those that are tried and chosen. */
const APART = { grid: 1 / 2, tried: 1 / 8, chosen: 1 / 5 };
/** In pixels, between those that tell a share. */
const STRIDE = 4;

/** Squares from edge to edge, about `apart` sides from each other, unless that takes over `most` in a row. */
function gridOf({ isUsable, pixels }: Mask, side: number, apart: number, most = Infinity): Square[] {
  const [lefts, tops] = [pixels.width, pixels.height].map((length) => {
    const count = Math.min(Math.ceil((length - side) / (apart * side)) + 1, most);
    return listOf(count, (at) => Math.round((at * (length - side)) / Math.max(count - 1, 1)));
  });
  const shareAt = (corner: number): number => {
    let count = 0;
    for (let y = 0; y < side; y += STRIDE)
      for (let x = 0; x < side; x += STRIDE) count += isUsable[corner + pixels.width * y + x];
    return count / (side / STRIDE) ** 2;
  };
  return tops.flatMap((top) => lefts.map((left) => ({ left, top, share: shareAt(pixels.width * top + left) })));
}

/** They cover what can be used evenly, whatever its shape. */
export function squaresIn(mask: Mask, side: number): Square[] {
  const grid = gridOf(mask, side, APART.grid, MOST_SQUARES);
  if (grid.every(({ share }) => share >= USABLE)) return grid;
  const tried = gridOf(mask, side, APART.tried);
  const best = bestOf(tried, ({ share }) => share);
  const usable = tried.filter(({ share }) => share >= USABLE * best.share);
  const chosen = [best];
  const roomAt = ({ left, top }: Square): number =>
    Math.min(...chosen.map((other) => Math.hypot(other.left - left, other.top - top)));
  while (chosen.length < MOST_SQUARES ** 2) {
    const farthest = bestOf(usable, roomAt);
    if (roomAt(farthest) < APART.chosen * side) break;
    chosen.push(farthest);
  }
  return chosen;
}
