import { refuse } from "../basics/errors.js";

const QUALITIES = ["full", "low"] as const;

/** How much is drawn. `"low"` is for weak phones: the same color and pattern from a distance, but no close detail. */
export type Quality = (typeof QUALITIES)[number];

export function checkQuality(quality: unknown, subject: string): asserts quality is Quality {
  if (!QUALITIES.includes(quality as Quality)) refuse(`${subject}: quality`, quality, `one of ${QUALITIES.join(", ")}`);
}
