import type { FABRICS } from "../fabrics.js";

/** How a fabric hangs, and how its edges are finished. Lengths are in meters. */
export interface Drape {
  /** The cloth in one fold. */
  readonly foldWidth: number;
  /** The steepest angle of a fold, in radians. */
  readonly foldAngle: number;
  /** The radius of a turned edge. */
  readonly turnRadius: number;
  /** The depth of the bottom hem, or 0 for a raw edge with a fringe. */
  readonly hem: number;
}

const drape = (foldWidth: number, foldAngle: number, turnRadius: number, hem: number): Drape => ({
  foldWidth,
  foldAngle,
  turnRadius,
  hem,
});

export const DRAPES: Record<keyof typeof FABRICS, Drape> = {
  linen: drape(0.34, 0.98, 0.0022, 0),
  silk: drape(0.4, 1.02, 0.0011, 0.035),
  wool: drape(0.32, 0.86, 0.0046, 0.05),
  fineLinen: drape(0.27, 1, 0.001, 0),
  canvas: drape(0.5, 0.72, 0.002, 0.05),
  denim: drape(0.45, 0.78, 0.002, 0.03),
  herringbone: drape(0.38, 0.85, 0.0028, 0.05),
  oxford: drape(0.3, 0.92, 0.0009, 0.03),
  voile: drape(0.22, 1.02, 0.0005, 0.05),
  taffeta: drape(0.44, 0.95, 0.0006, 0.03),
  velvet: drape(0.33, 1.02, 0.003, 0.05),
  boucle: drape(0.48, 0.8, 0.0046, 0.05),
};
