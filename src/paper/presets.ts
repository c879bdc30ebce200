/** A kind of paper. Lengths are in meters. */
export interface Stock {
  /** The stock's own values of the parameters with these names. */
  readonly values: {
    readonly color: string;
    readonly grammage: number;
    readonly formation: number;
    readonly fibers: number;
    readonly fiberLength: number;
    readonly flecks: number;
    readonly tooth: number;
    readonly toothSize: number;
    readonly cockle: number;
    readonly laidLines: number;
    readonly chainLines: number;
    readonly roughness: number;
    readonly sheen: number;
  };
  /** In m²/kg. */
  readonly scattering: number;
  /** What a fiber does to the color, at its darkest and at its lightest. */
  readonly fiberTones: readonly [number, number];
  /** The distance between laid lines, and between chain lines. */
  readonly mold: readonly [number, number];
}

export const STOCKS = {
  washi: {
    values: {
      color: "#f0e8d2",
      grammage: 55,
      formation: 0.75,
      fibers: 0.9,
      fiberLength: 0.018,
      flecks: 0.3,
      tooth: 0.3,
      toothSize: 0.0007,
      cockle: 0.6,
      laidLines: 0.28,
      chainLines: 0.35,
      roughness: 0.85,
      sheen: 0.3,
    },
    scattering: 36,
    fiberTones: [0.86, 1.14],
    mold: [0.0012, 0.033],
  },
  cottonRag: {
    values: {
      color: "#f0eee6",
      grammage: 140,
      formation: 0.4,
      fibers: 0.3,
      fiberLength: 0.004,
      flecks: 0.02,
      tooth: 0.7,
      toothSize: 0.0009,
      cockle: 0.35,
      laidLines: 0.4,
      chainLines: 0.5,
      roughness: 0.9,
      sheen: 0.2,
    },
    scattering: 35,
    fiberTones: [0.92, 1.05],
    mold: [0.001, 0.026],
  },
  kraft: {
    values: {
      color: "#a88a68",
      grammage: 80,
      formation: 0.65,
      fibers: 0.85,
      fiberLength: 0.0042,
      flecks: 0.7,
      tooth: 0.4,
      toothSize: 0.0006,
      cockle: 0.6,
      laidLines: 0,
      chainLines: 0,
      roughness: 0.75,
      sheen: 0.1,
    },
    scattering: 22,
    fiberTones: [0.5, 1.25],
    mold: [0.001, 0.026],
  },
} satisfies Record<string, Stock>;
