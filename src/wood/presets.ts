import type { Rgb } from "../surface/color.js";

/** A kind of tree, unfinished. Lengths are in meters. */
export interface Species {
  /** The species' own values of the parameters with these names. */
  readonly values: {
    readonly color: string;
    readonly ringColor: string;
    readonly ringWidth: number;
    readonly latewood: number;
    readonly figure: number;
    readonly streaks: number;
    readonly pores: number;
    readonly poreSize?: number;
    readonly rays: number;
    readonly knots: number;
    readonly checks?: number;
    readonly charring?: number;
    readonly toolMarks?: number;
    readonly roughness: number;
  };
  /** The share of the latewood over which it darkens. */
  readonly transition: number;
  /** The share of a ring that the large pores crowd into; 1 in a diffuse-porous wood. */
  readonly poreBand: number;
  /** A ray's width and height, and the distance between two. */
  readonly raySize: readonly [number, number, number];
  /** How bright the fibers' glint is. */
  readonly luster: number;
  /** What is left of the lightness on the end grain. */
  readonly endGrain: number;
}

const FINE_RAYS = [0.00004, 0.0004, 0.00022] as const;

export const SPECIES = {
  keyaki: {
    values: {
      color: "#b08654",
      ringColor: "#bf9865",
      ringWidth: 0.0036,
      latewood: 0.6,
      figure: 1.4,
      streaks: 0.9,
      pores: 1,
      poreSize: 0.00026,
      rays: 0.55,
      knots: 0.06,
      roughness: 0.55,
    },
    transition: 0.6,
    poreBand: 0.2,
    raySize: [0.0001, 0.0007, 0.0005],
    luster: 0.9,
    endGrain: 0.66,
  },
  sugi: {
    values: {
      color: "#d6b088",
      ringColor: "#94613f",
      ringWidth: 0.004,
      latewood: 0.2,
      figure: 0.9,
      streaks: 0.9,
      pores: 0,
      rays: 0.2,
      knots: 0.22,
      toolMarks: 0.3,
      roughness: 0.58,
    },
    transition: 0.7,
    poreBand: 1,
    raySize: FINE_RAYS,
    luster: 0.6,
    endGrain: 0.7,
  },
  hinoki: {
    values: {
      color: "#e8cdac",
      ringColor: "#c89e76",
      ringWidth: 0.002,
      latewood: 0.15,
      figure: 0.7,
      streaks: 0.55,
      pores: 0,
      rays: 0.2,
      knots: 0.15,
      roughness: 0.48,
    },
    transition: 1,
    poreBand: 1,
    raySize: FINE_RAYS,
    luster: 0.7,
    endGrain: 0.85,
  },
  kuri: {
    values: {
      color: "#c0a482",
      ringColor: "#ad8f70",
      ringWidth: 0.0045,
      latewood: 0.5,
      figure: 1.2,
      streaks: 0.7,
      pores: 1,
      poreSize: 0.00032,
      rays: 0.15,
      knots: 0.1,
      checks: 0.05,
      roughness: 0.58,
    },
    transition: 0.9,
    poreBand: 0.27,
    raySize: FINE_RAYS,
    luster: 0.55,
    endGrain: 0.62,
  },
  charred: {
    values: {
      color: "#272320",
      ringColor: "#37322e",
      ringWidth: 0.0045,
      latewood: 0.3,
      figure: 0.9,
      streaks: 1,
      pores: 0,
      rays: 0,
      knots: 0.2,
      checks: 0.6,
      charring: 0.8,
      roughness: 0.6,
    },
    transition: 0.8,
    poreBand: 1,
    raySize: FINE_RAYS,
    luster: 0.1,
    endGrain: 0.85,
  },
} satisfies Record<string, Species>;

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
}

export const FINISHES = {
  oil: { depth: 1.3, tint: [1, 0.95, 0.84], coat: 0.5, coatRoughness: 0.42, fill: 0.15, smoothing: 0.85, luster: 0.9 },
  raw: { depth: 1, tint: [1, 1, 1], coat: 0, coatRoughness: 1, fill: 0, smoothing: 1.15, luster: 0.3 },
  wax: { depth: 1.12, tint: [1, 0.99, 0.95], coat: 0.65, coatRoughness: 0.3, fill: 0.4, smoothing: 0.9, luster: 0.6 },
  urushi: {
    depth: 1.45,
    tint: [0.55, 0.3, 0.17],
    coat: 1,
    coatRoughness: 0.14,
    fill: 0.85,
    smoothing: 0.75,
    luster: 1.2,
  },
} satisfies Record<string, Finish>;
