import type { Rgb } from "../recipe/color.js";

/** What is put on the wood. */
export interface Finish {
  /** A wet surface sends light through more wood, which raises its color to this power. */
  readonly depth: number;
  /** The finish's own color, linear. */
  readonly tint: Rgb;
  /** The least of the surface that it coats, and of the pores that it levels. A higher gloss does more of both. */
  readonly coat: number;
  readonly fill: number;
  /** Scales the wood's roughness. */
  readonly smoothing: number;
  /** Scales the fibers' glint, which a dry surface hides. */
  readonly luster: number;
  /** Its own values of the parameters. */
  readonly gloss: number;
  readonly wear: number;
  /** The share of the earlywood that it whitens, besides the pores. */
  readonly lime?: number;
  /** The color that it hides the wood in, unless one is asked for. */
  readonly paint?: string;
}

// prettier-ignore
export const FINISHES = {
  oil:     { depth: 1.25, tint: [1, 0.96, 0.88],    coat: 0.5,  fill: 0.15, smoothing: 0.85, luster: 0.9, gloss: 0.36, wear: 0.1 },
  raw:     { depth: 1,    tint: [1, 1, 1],          coat: 0,    fill: 0,    smoothing: 1.15, luster: 0.3, gloss: 0,    wear: 0 },
  wax:     { depth: 1.1,  tint: [1, 0.99, 0.96],    coat: 0.65, fill: 0.4,  smoothing: 0.9,  luster: 0.6, gloss: 0.54, wear: 0.1 },
  urushi:  { depth: 1.45, tint: [0.42, 0.21, 0.12], coat: 1,    fill: 0.8,  smoothing: 0.8,  luster: 1.2, gloss: 0.76, wear: 0.35 },
  varnish: { depth: 1.3,  tint: [1, 0.95, 0.86],    coat: 1,    fill: 0.92, smoothing: 0.85, luster: 1.2, gloss: 0.92, wear: 0 },
  lacquer: { depth: 1.18, tint: [1, 0.99, 0.97],    coat: 0.8,  fill: 0.3,  smoothing: 0.85, luster: 0.8, gloss: 0.45, wear: 0 },
  limed:   { depth: 1,    tint: [0.94, 0.96, 1],    coat: 0.3,  fill: 0.5,  smoothing: 1.1,  luster: 0.3, gloss: 0.2,  wear: 0, lime: 0.13 },
  paint:   { depth: 1,    tint: [1, 1, 1],          coat: 0.9,  fill: 0.2,  smoothing: 1.2,  luster: 0,   gloss: 0.4,  wear: 0, paint: "#e9e4d8" },
} satisfies Record<string, Finish>;
