// Divides a paper's color among gloss, sheen, and what is reflected and passed.
import { mapRgb, type Rgb } from "../recipe/color.js";
import type { Values } from "../recipe/parameters.js";
import { FACE, PLAIN_DIFFUSE } from "../surface/evenLight.js";
import { sheetOptics } from "./kubelkaMunk.js";
import type { PAPER_PARAMETERS } from "./parameters.js";

/** Fibers scatter blue more than red, so the light that gets through is warm. */
const WARMTH: Rgb = [1, 0.96, 0.88];

type Light = Record<"color" | "reflected" | "reflectedChange" | "passed" | "passedChange", Rgb> &
  Record<"gloss" | "showThrough", number>;

/** `scattering` is in m²/kg. */
export function lightOfSheet(values: Values<typeof PAPER_PARAMETERS>, scattering: number): Light {
  const thickness = (scattering * values.grammage) / 1000;
  const gloss = FACE.plain / FACE.mirrored(values.roughness);
  const color = mapRgb(
    values.color,
    (value) => (value * (PLAIN_DIFFUSE - 0.5 * values.sheen * FACE.sheen)) / (1 - gloss),
  );
  // Under light from both sides, the two add up to the color.
  const passed = (weight: number): Rgb =>
    mapRgb(color, (pile, at) => {
      const optics = sheetOptics(pile, weight * thickness);
      return (WARMTH[at] * pile * optics.passed) / (optics.passed + optics.reflected);
    });
  const reflected = (weight: number): Rgb => mapRgb(passed(weight), (lost, at) => color[at] - lost);
  // The shader gets a straight line through the mean weight, because a curve would not survive its filtering.
  const change = (share: typeof passed): Rgb =>
    mapRgb(share(Math.SQRT2), (heavy, at) => heavy - share(Math.SQRT1_2)[at]);
  return {
    ...{ color, gloss, reflected: reflected(1), reflectedChange: change(reflected) },
    ...{ passed: passed(1), passedChange: change(passed) },
    // Ink soaks partway in, and what is left of the sheet veils it.
    showThrough: Math.min(Math.max(...passed(1)) * (0.7 + values.bleed), 0.7),
  };
}
