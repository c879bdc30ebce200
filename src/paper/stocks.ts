/** A kind of paper: its own values of the parameters with these names, and three that have none. Lengths are in meters. */
export interface Stock {
  /** In m²/kg. */
  readonly scattering: number;
  /** What a fiber does to the color, at its darkest and at its lightest. */
  readonly fiberTones: readonly [number, number];
  /** The distance between laid lines, and between chain lines. */
  readonly mold?: readonly [number, number];

  readonly color: string;
  readonly grammage: number;
  readonly formation: number;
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
    scattering: 40, fiberTones: [0.86, 1.26], mold: [0.0012, 0.033], color: "#f0e8d2", grammage: 60, formation: 0.6, fibers: 0.8,
    fiberLength: 0.02, flecks: 0.3, tooth: 0.25, toothSize: 0.0007, cockle: 0.6, laidLines: 0.22, chainLines: 0.3,
    roughness: 0.85, sheen: 0.3, bleed: 0.9,
  },
  cottonRag: {
    scattering: 35, fiberTones: [0.88, 1.06], color: "#f0eee6", grammage: 140, formation: 0.45, fibers: 0.4, fiberLength: 0.004,
    flecks: 0.02, tooth: 0.38, toothSize: 0.0006, cockle: 0.5, roughness: 0.92, sheen: 0.25, bleed: 0.4,
  },
  kraft: {
    scattering: 22, fiberTones: [0.45, 1.3], color: "#ab8c69", grammage: 80, formation: 0.65, fibers: 0.6, fiberLength: 0.0042,
    flecks: 0.7, tooth: 0.18, toothSize: 0.0004, cockle: 0.6, roughness: 0.75, sheen: 0.1, bleed: 0.35,
  },
  laid: {
    scattering: 40, fiberTones: [0.9, 1.05], mold: [0.001, 0.026], color: "#efe7d3", grammage: 100, formation: 0.35, fibers: 0.2,
    fiberLength: 0.003, flecks: 0.05, tooth: 0.3, toothSize: 0.0006, cockle: 0.35, laidLines: 1, chainLines: 1,
    roughness: 0.85, sheen: 0.15, bleed: 0.25,
  },
  watercolor: {
    scattering: 33, fiberTones: [0.93, 1.03], color: "#f2f0e9", grammage: 300, formation: 0.25, fibers: 0.1, fiberLength: 0.003,
    flecks: 0, tooth: 0.8, toothSize: 0.0011, cockle: 0.2, roughness: 0.95, sheen: 0.15, bleed: 0.2,
  },
  cardstock: {
    scattering: 35, fiberTones: [0.92, 1.03], color: "#e9e9e6", grammage: 400, formation: 0.2, fibers: 0.05, fiberLength: 0.002,
    flecks: 0, tooth: 0.1, toothSize: 0.0003, cockle: 0.04, roughness: 0.65, sheen: 0.05, bleed: 0.08,
  },
} satisfies Record<string, Stock>;
