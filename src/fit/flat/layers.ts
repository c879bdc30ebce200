// The vertex data of a flat material. We may not split a vertex, so each has its places on up to three panels, in
// three layers, and the pixel chooses between those. surface/shaders/flat.vertex.glsl reads them.
import type { Reader } from "../fit.js";

export const LAYERS = 3;
export const STRIDE = 16;

/**
 * Where each thing is among a vertex's numbers. The first six are its places, in the mesh's own units.
 * - `name` is 1 on a thin part, plus twice the 16 bits of an id, plus 2 bits a layer that tell its panels apart.
 * - `leads` has 12 bits each for how far the second and the third layer's weights are above the first's.
 * - `shares` is two numbers, with 12 bits for each layer and for the UVs; see packShares.
 * - `uvSize` is the mean length of a unit of u and of v, and `uvs` are the mesh's first two sets.
 */
export const AT = { name: 6, leads: 7, shares: 8, uvSize: 10, uvs: 12 };
export const TWELVE_BITS = 4096;
export const IDS = 65536;
/** The steps from a lead of 0 to one of 1. */
const LEAD_STEPS = 2047;
const SHARE_STEPS = 7;
const TIE_BREAK = 1e-5;

/** Six bits for the squared shares of a direction that run along the mesh's x and y. They tell how a scaling stretches it. */
export function packShares(squares: ArrayLike<number>): number {
  const sum = squares[0] + squares[1] + squares[2];
  const x = Math.round((SHARE_STEPS * squares[0]) / sum) || 0;
  return x + 8 * Math.min(Math.round((SHARE_STEPS * squares[1]) / sum) || 0, SHARE_STEPS - x);
}

export function stretchOf(shares: number, scale: readonly number[]): number {
  const x = shares & 7;
  const y = (shares >> 3) & 7;
  return Math.sqrt((x * scale[0] ** 2 + y * scale[1] ** 2 + (SHARE_STEPS - x - y) * scale[2] ** 2) / SHARE_STEPS);
}

/** From weights between -1 and 0. */
export function packLeads(first: number, second: number, third: number): number {
  return Math.round(LEAD_STEPS * (1 + second - first)) + TWELVE_BITS * Math.round(LEAD_STEPS * (1 + third - first));
}

const twelveBitsOf = (packed: number, index: number): number => Math.floor(packed / TWELVE_BITS ** index) % TWELVE_BITS;

export const sharesOf = (read: Reader, vertex: number, layer: number): number =>
  twelveBitsOf(read(vertex, AT.shares + (layer >> 1)), layer & 1);

/** A vertex's place in one layer, on a mesh that has this scale. */
export function placeOf(read: Reader, vertex: number, layer: number, scale: readonly number[]): number[] {
  const shares = sharesOf(read, vertex, layer);
  return [0, 1].map((set) => read(vertex, 2 * layer + set) * stretchOf(shares >> (6 * set), scale));
}

/** With its shares, this tells a vertex's panel in one layer from the others that it could be next to. */
export const tagOf = (read: Reader, vertex: number, layer: number): number =>
  (Math.floor(read(vertex, AT.name) / (2 * IDS)) >> (2 * layer)) & 3;

/** The layer that shows at a point in a triangle, of which `mix` is each corner's share. */
export function layerAt(read: Reader, corners: ArrayLike<number>, mix = [1 / 3, 1 / 3, 1 / 3]): number {
  if (mix.every((_, corner) => read(corners[corner], AT.leads) === 0)) return 0;
  const merits = [0, 1, 2].map((layer) => {
    const leadOf = (corner: number): number =>
      layer && twelveBitsOf(read(corners[corner], AT.leads), layer - 1) / LEAD_STEPS - 1;
    const panels = mix.map((_, at) => tagOf(read, corners[at], layer) + 4 * sharesOf(read, corners[at], layer));
    const isOnePanel = panels[0] === panels[1] && panels[0] === panels[2];
    const step = (corner: number, set: number): number =>
      read(corners[corner], 2 * layer + set) - read(corners[0], 2 * layer + set);
    // Across a tube's seam, one panel's places jump from its one end to the other.
    const span = Math.hypot(step(1, 0), step(1, 1), step(2, 0), step(2, 1));
    const merit = isOnePanel ? 2 - TIE_BREAK * Math.log(span + Number.EPSILON) : 0;
    return mix.reduce((sum, share, corner) => sum + share * leadOf(corner), merit);
  });
  return merits.indexOf(Math.max(...merits));
}
