import type { Rgb } from "../recipe/color.js";

/** What is put on the wood. */
export interface Finish {
  /** A wet surface sends light through more wood, which raises its color to this power. */
  readonly depth: number;
  /** The finish's own color, linear. */
  readonly tint: Rgb;
  readonly coat: number;
  readonly coatRoughness: number;
  /** How far it levels the pores, from 0 to 1. */
  readonly fill: number;
  /** Scales the wood's roughness. */
  readonly smoothing: number;
  /** Scales the fibers' glint, which a dry surface hides. */
  readonly luster: number;
  /** Its own value of the parameter. */
  readonly wear: number;
}

// prettier-ignore
export const FINISHES = {
  oil:     { depth: 1.25, tint: [1, 0.96, 0.88],    coat: 0.5,  coatRoughness: 0.42, fill: 0.15, smoothing: 0.85, luster: 0.9, wear: 0.1 },
  raw:     { depth: 1,    tint: [1, 1, 1],          coat: 0,    coatRoughness: 1,    fill: 0,    smoothing: 1.15, luster: 0.3, wear: 0 },
  wax:     { depth: 1.1,  tint: [1, 0.99, 0.96],    coat: 0.65, coatRoughness: 0.3,  fill: 0.4,  smoothing: 0.9,  luster: 0.6, wear: 0.1 },
  urushi:  { depth: 1.45, tint: [0.42, 0.21, 0.12], coat: 1,    coatRoughness: 0.17, fill: 0.8,  smoothing: 0.8, luster: 1.2, wear: 0.35 },
  varnish: { depth: 1.3,  tint: [1, 0.95, 0.86],    coat: 1,    coatRoughness: 0.08, fill: 0.92, smoothing: 0.85, luster: 1.2, wear: 0 },
} satisfies Record<string, Finish>;
