import type { Cutout } from "../geometry/cutout.js";

/** A blended alpha is a hole below this, or below half of its mean over some texels, so that glass is not one. */
const CLEAR = 0.05;
const NEARBY_LEVELS = 4;
/**
 * Lengths of an sRGB color: black, as a JPEG leaves it; and the least that the whole picture must have, for that to be
 * a hole. A gap between strands is too narrow to be black, so it is what has less than a share of the light near it.
 */
const BLACK = 0.15;
const NOT_BLACK = 0.25;
const GAP = 0.9;
const ALL_LEVELS = 15;

/**
 * Glue that is true in a hole. `read` gives the texel under the pixel, so many mip levels coarser. `gamma` is what
 * takes its color to sRGB.
 */
export function isHole(
  channel: Cutout["channel"],
  read: (levels: string) => string,
  cutoff: string,
  gamma: string,
): string {
  if (channel === "black") {
    const lightOf = (levels: number): string => `pow(length(${read(`${levels}.0`)}.rgb) + 1e-6, ${gamma})`;
    return `min(max(${GAP} * ${lightOf(NEARBY_LEVELS - 1)}, ${BLACK}) - ${lightOf(0)}, ${lightOf(ALL_LEVELS)} - ${NOT_BLACK}) > 0.0`;
  }
  const alphaOf = (levels: number): string => `${read(`${levels}.0`)}.${channel === "gray" ? "g" : "a"}`;
  return `${alphaOf(0)} < mix(max(0.5 * ${alphaOf(NEARBY_LEVELS)}, ${CLEAR}), ${cutoff}, sign(${cutoff}))`;
}
