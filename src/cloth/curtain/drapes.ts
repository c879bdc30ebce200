import type { FABRICS } from "../fabrics.js";

/** How a fabric hangs, and how its edges are finished. Lengths are in meters. A hem of 0 is a raw edge with a fringe. */
type Drape = Readonly<Record<"foldWidth" | "foldAngle" | "turnRadius" | "hem", number>>;

/** From the cloth in one fold, its steepest angle in radians, the radius of a turned edge, and the bottom hem. */
function drape(foldWidth: number, foldAngle: number, turnRadius: number, hem: number): Drape {
  return { foldWidth, foldAngle, turnRadius, hem };
}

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
  corduroy: drape(0.38, 0.88, 0.0025, 0.04),
  jersey: drape(0.22, 1.02, 0.0012, 0.025),
  ribKnit: drape(0.3, 0.95, 0.004, 0.04),
};
