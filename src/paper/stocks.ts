import type { Furnish } from "./napField.js";

/** A kind of paper: its own values of the parameters with these names, and five that have none. Lengths are in meters. */
export interface Stock {
  /** In m²/kg. */
  readonly scattering: number;
  /** What the two kinds of long fiber do to the color. */
  readonly fiberTones: readonly [number, number];
  readonly furnish: Furnish;
  /** How far its fibers differ in hue, for each of their mottling. A bleached pulp has little. */
  readonly hues?: number;
  /** The distance between laid lines, and between chain lines. */
  readonly mold?: readonly [number, number];

  readonly color: string;
  readonly grammage: number;
  readonly formation: number;
  readonly nap: number;
  readonly napSize: number;
  readonly grain?: number;
  readonly mottling: number;
  readonly fibers: number;
  readonly fiberLength: number;
  readonly flecks: number;
  readonly tooth: number;
  readonly toothSize: number;
  readonly cockle: number;
  readonly laidLines?: number;
  readonly chainLines?: number;
  readonly roughness: number;
  readonly sheen: number;
  readonly bleed: number;
}

export const USUAL_MOLD = [0.001, 0.026] as const;

// prettier-ignore
export const STOCKS = {
  washi: {
    furnish: { length: 120, curl: 0.015, spread: 1.2, bundles: 0.05, fines: 0.04, flocs: 0.15 }, nap: 0.3, napSize: 0.0007, mottling: 0.3,
    scattering: 40, fiberTones: [1.24, 0.8], mold: [0.0012, 0.033], color: "#f0e8d2", grammage: 60, formation: 0.6, fibers: 0.68,
    fiberLength: 0.02, flecks: 0.3, tooth: 0.15, toothSize: 0.0007, cockle: 0.6, laidLines: 0.22, chainLines: 0.3,
    roughness: 0.85, sheen: 0.3, bleed: 0.9,
  },
  cottonRag: {
    furnish: { length: 26, curl: 0.08, spread: 3, bundles: 0.03, fines: 0.6, flocs: 0.55 }, nap: 0.4, napSize: 0.0007, mottling: 0.12,
    scattering: 35, fiberTones: [1.08, 0.8], color: "#f0eee6", grammage: 140, formation: 0.45, fibers: 0.25, fiberLength: 0.004,
    flecks: 0.02, tooth: 0.25, toothSize: 0.0006, cockle: 0.5, roughness: 0.92, sheen: 0.25, bleed: 0.4,
  },
  kraft: {
    furnish: { length: 50, curl: 0.05, spread: 0.4, bundles: 0.03, fines: 0.4, flocs: 0.7 }, nap: 0.25, napSize: 0.0006, grain: 0.1, mottling: 0.4,
    scattering: 22, fiberTones: [0.35, 1.4], color: "#ab8c69", grammage: 80, formation: 0.65, fibers: 0.49, fiberLength: 0.0035,
    flecks: 0.7, tooth: 0.1, toothSize: 0.0004, cockle: 0.6, roughness: 0.75, sheen: 0.1, bleed: 0.35,
  },
  laid: {
    furnish: { length: 22, curl: 0.06, spread: 3, bundles: 0.05, fines: 1, flocs: 0.15 }, hues: 0.2, nap: 0.2, napSize: 0.0006, mottling: 0.12,
    scattering: 40, fiberTones: [1.05, 0.85], mold: [0.001, 0.026], color: "#efe7d3", grammage: 100, formation: 0.35, fibers: 0.25,
    fiberLength: 0.003, flecks: 0.05, tooth: 0.15, toothSize: 0.0006, cockle: 0.35, laidLines: 1, chainLines: 1,
    roughness: 0.85, sheen: 0.15, bleed: 0.25,
  },
  watercolor: {
    furnish: { length: 28, curl: 0.08, spread: 3, bundles: 0.1, fines: 0.7, flocs: 0.9 }, hues: 0.4, nap: 0.45, napSize: 0.0008, mottling: 0.06,
    scattering: 33, fiberTones: [1.03, 0.9], color: "#f2f0e9", grammage: 300, formation: 0.25, fibers: 0.1, fiberLength: 0.003,
    flecks: 0, tooth: 0.75, toothSize: 0.0011, cockle: 0.2, roughness: 0.95, sheen: 0.15, bleed: 0.2,
  },
  cardstock: {
    furnish: { length: 26, curl: 0.04, spread: 1, bundles: 0.01, fines: 0.8, flocs: 0.3 }, nap: 0.15, napSize: 0.0005, grain: 0.1, mottling: 0.1,
    scattering: 35, fiberTones: [1.03, 0.9], color: "#e9e9e6", grammage: 400, formation: 0.2, fibers: 0.05, fiberLength: 0.002,
    flecks: 0, tooth: 0.07, toothSize: 0.0003, cockle: 0.04, roughness: 0.65, sheen: 0.05, bleed: 0.08,
  },
} satisfies Record<string, Stock>;
