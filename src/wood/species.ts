import type { Rgb } from "../recipe/color.js";

/** What sets a kind of tree apart and has no parameter. Lengths are in meters. */
export interface Anatomy {
  /** The share of the latewood over which it darkens: near 0 is abrupt. */
  readonly transition: number;
  /** The share of a ring that the large pores crowd into; 1 in a diffuse-porous wood. */
  readonly poreBand: number;
  /** A ray's width and height, and the distance between two. */
  readonly raySize: readonly [number, number, number];
  /** A ray's flank, against the earlywood. */
  readonly rayTint: Rgb;
  /** What is left of the lightness on the end grain. */
  readonly endGrain: number;
}

/** A kind of tree, unfinished: its anatomy, and its own values of the parameters with these names. */
export interface Species extends Anatomy {
  readonly cut?: "flat" | "rift" | "quarter";
  readonly girth?: number;
  readonly boardVariation?: number;
  readonly color: string;
  readonly ringColor: string;
  readonly sapColor: string;
  readonly ringWidth: number;
  readonly latewood: number;
  readonly sapwood?: number;
  readonly figure: number;
  readonly waviness?: number;
  readonly curl?: number;
  readonly ribbon?: number;
  readonly luster: number;
  readonly streaks: number;
  readonly mottling?: number;
  readonly blush?: number;
  readonly fibers?: number;
  readonly grit?: number;
  readonly gritSize?: number;
  readonly veins?: number;
  readonly pores: number;
  readonly poreSize?: number;
  readonly rays: number;
  readonly knots: number;
  readonly knotSize?: number;
  readonly checks?: number;
  readonly charring?: number;
  readonly toolMarks?: number;
  readonly roughness: number;
}

const FINE_RAYS = { rays: 0.25, raySize: [0.00004, 0.0004, 0.00022], rayTint: [0.95, 0.9, 0.85] } as const;
const CONIFER = { ...FINE_RAYS, pores: 0, poreBand: 1, transition: 0.7, endGrain: 0.75, roughness: 0.55 };
const RING_POROUS = { ...FINE_RAYS, pores: 1, transition: 0.8, endGrain: 0.64, roughness: 0.56 };
const DIFFUSE_POROUS = { ...FINE_RAYS, poreBand: 1, transition: 1, endGrain: 0.7, roughness: 0.5 };

// prettier-ignore
const MAPLE = {
  ...DIFFUSE_POROUS, color: "#e6d2b4", ringColor: "#c6a37c", sapColor: "#ecdcc2", ringWidth: 0.0028, latewood: 0.07,
  figure: 1.5, luster: 0.7, streaks: 0.4, pores: 0.22, poreSize: 0.00006, knots: 0.02,
  rays: 0.5, raySize: [0.00008, 0.0007, 0.0004], rayTint: [0.84, 0.74, 0.62],
} as const;

// prettier-ignore
export const SPECIES = {
  keyaki: {
    ...RING_POROUS, color: "#a87a4a", ringColor: "#bd9160", sapColor: "#dcc6a2", ringWidth: 0.0038, latewood: 0.62,
    figure: 1.9, luster: 1, streaks: 0.9, poreSize: 0.00026, poreBand: 0.17, knots: 0.04,
    rays: 0.45, raySize: [0.0001, 0.0007, 0.0005],
  },
  sugi: {
    ...CONIFER, color: "#c99c7c", ringColor: "#986a48", sapColor: "#e4c9a8", ringWidth: 0.004, latewood: 0.2,
    sapwood: 0.3, figure: 0.9, luster: 0.6, streaks: 1.1, knots: 0.14, knotSize: 0.013, toolMarks: 0.3,
  },
  hinoki: {
    ...CONIFER, cut: "rift", color: "#e4c6a8", ringColor: "#d4ae8e", sapColor: "#ecdcc0", ringWidth: 0.003,
    latewood: 0.13, transition: 1, figure: 0.8, luster: 0.7, streaks: 1.3, knots: 0.04, endGrain: 0.88,
    roughness: 0.48, fibers: 0.5, grit: 1.5, mottling: 1.8, gritSize: 0.00035, waviness: 0.15, toolMarks: 0.06,
  },
  kuri: {
    ...RING_POROUS, color: "#b89973", ringColor: "#ba9e7e", sapColor: "#dfd0b4", ringWidth: 0.0033, latewood: 0.5,
    figure: 1.4, luster: 0.5, streaks: 0.5, poreSize: 0.00029, poreBand: 0.36, rays: 0.12, knots: 0.1, waviness: 0.7,
    mottling: 0.8, grit: 2.2, gritSize: 0.0004, girth: 0.6, fibers: 1.6, checks: 0.05,
  },
  charred: {
    ...CONIFER, color: "#272320", ringColor: "#37322e", sapColor: "#2b2724", ringWidth: 0.0045, latewood: 0.3,
    figure: 0.9, luster: 0.1, streaks: 1, rays: 0, knots: 0.2, checks: 0.2, charring: 0.8,
  },
  whiteOak: {
    ...RING_POROUS, color: "#af8f6b", ringColor: "#b99d7c", sapColor: "#dac9aa", ringWidth: 0.0028, latewood: 0.55,
    figure: 1, luster: 0.55, streaks: 1.25, pores: 0.8, poreSize: 0.00028, poreBand: 0.4, knots: 0.02, rays: 1,
    raySize: [0.00055, 0.015, 0.0014], rayTint: [1.03, 1, 0.95], fibers: 1.9, grit: 1.6,
    gritSize: 0.0008, waviness: 0.1,
  },
  redOak: {
    ...RING_POROUS, color: "#c49c78", ringColor: "#cba686", sapColor: "#e0cbb0", ringWidth: 0.0042, latewood: 0.6,
    figure: 0.9, luster: 0.5, streaks: 1, poreSize: 0.0003, poreBand: 0.38, knots: 0.03, rays: 0.9,
    raySize: [0.0003, 0.009, 0.0015], rayTint: [1.02, 0.97, 0.9],
  },
  walnut: {
    ...RING_POROUS, color: "#80654f", ringColor: "#654c3e", sapColor: "#c4ad8c", ringWidth: 0.0045, latewood: 0.3,
    transition: 1, sapwood: 0.12, figure: 1.7, luster: 0.9, streaks: 1.9, veins: 0.45, pores: 0.85, poreSize: 0.00018,
    poreBand: 0.65, knots: 0.06, roughness: 0.5, fibers: 2.4, mottling: 1.5, boardVariation: 0.6,
  },
  maple: MAPLE,
  curlyMaple: { ...MAPLE, color: "#e0c59c", figure: 0.9, curl: 1, luster: 0.95 },
  cherry: {
    ...DIFFUSE_POROUS, color: "#bd8862", ringColor: "#a56f4d", sapColor: "#e3cba6", ringWidth: 0.004, latewood: 0.16,
    sapwood: 0.08, figure: 1.4, luster: 1, streaks: 1.1, veins: 0.15, pores: 0.3, poreSize: 0.00007, knots: 0.05,
    knotSize: 0.005, rays: 0.4, raySize: [0.00006, 0.0005, 0.0003], rayTint: [1.2, 1.2, 1.15], fibers: 2,
  },
  ash: {
    ...RING_POROUS, color: "#cdb292", ringColor: "#dfcbae", sapColor: "#e8dabe", ringWidth: 0.0055, latewood: 0.66,
    transition: 0.35, figure: 0.8, luster: 0.6, streaks: 0.5, poreSize: 0.00024, poreBand: 0.26, rays: 0.1, knots: 0.01,
  },
  teak: {
    ...RING_POROUS, cut: "rift", color: "#ab8350", ringColor: "#966f42", sapColor: "#dccb9f", ringWidth: 0.0055,
    latewood: 0.5, figure: 0.8, luster: 0.6, streaks: 1.3, veins: 0.85, pores: 0.85, poreSize: 0.00022, poreBand: 0.4,
    knots: 0.01, fibers: 2.2, boardVariation: 0.65,
  },
  mahogany: {
    ...DIFFUSE_POROUS, cut: "quarter", color: "#9a6142", ringColor: "#8c563a", sapColor: "#d9bf9f", ringWidth: 0.006,
    latewood: 0.1, figure: 0.7, ribbon: 1, luster: 1.2, streaks: 1, pores: 0.7, poreSize: 0.00018, knots: 0,
    fibers: 1.9, grit: 2,
  },
  pine: {
    ...CONIFER, color: "#e3c399", ringColor: "#cda06e", sapColor: "#ead6aa", ringWidth: 0.0032, latewood: 0.2,
    transition: 0.6, sapwood: 0.3, figure: 0.45, luster: 0.6, streaks: 0.9, knots: 0.25, knotSize: 0.021,
    fibers: 0.75, grit: 1, toolMarks: 0.7, gritSize: 0.0018, mottling: 1.8, girth: 0.9,
  },
  beech: {
    ...DIFFUSE_POROUS, color: "#d8b694", ringColor: "#c39d7a", sapColor: "#dfc4a4", ringWidth: 0.0032, latewood: 0.22,
    figure: 0.6, luster: 0.45, streaks: 0.4, pores: 0.2, poreSize: 0.00006, knots: 0.01,
    rays: 1, raySize: [0.00026, 0.0026, 0.0012], rayTint: [0.8, 0.68, 0.56],
  },
  birch: {
    ...DIFFUSE_POROUS, color: "#e8d3b0", ringColor: "#d3b48a", sapColor: "#eedfc2", ringWidth: 0.003, latewood: 0.08,
    figure: 1.2, waviness: 0.15, luster: 0.9, streaks: 0.45, veins: 0.1, pores: 0.3, poreSize: 0.0001, knots: 0.05,
    knotSize: 0.006,
  },
  rosewood: {
    ...DIFFUSE_POROUS, color: "#84492c", ringColor: "#5e3322", sapColor: "#d9c39a", ringWidth: 0.002, latewood: 0.2,
    figure: 1.8, luster: 0.9, streaks: 1.3, blush: 1.8, veins: 1.9, pores: 0.45, poreSize: 0.0002, knots: 0.03,
    fibers: 2.4, grit: 1.6, girth: 0.45, boardVariation: 0.9,
  },
} satisfies Record<string, Species>;
