// Divides a cloth's color among its lobes, so that over a ball they add up to that color.
import { remembered } from "../basics/remembered.js";
import type { StoredOrder } from "./colorOrder.js";
import { mapRgb, toRgb, type Rgb } from "../recipe/color.js";
import type { Values } from "../recipe/parameters.js";
import { BALL, PLAIN_DIFFUSE } from "../surface/evenLight.js";
import type { CLOTH_PARAMETERS } from "./parameters.js";
import { FUZZ_DEPTH } from "./shaders/cloth.fragment.generated.js";

/** The mean over a ball of the share that a thin fuzz hides, for each of its depth. */
const FUZZ_OVER_BALL = 0.8;
/** The share of the undyed light that a pile scatters, where a flat cloth has a highlight. */
const AT_PILE_TIPS = 0.85;

type Light = Record<"diffuseGain" | "lusterGain" | "sheenGain", Rgb> &
  Record<"plainSpecular" | "plainDiffuse" | "grazing" | "thinReflects" | "translucency", number>;

/**
 * A gain must be the same for all the yarns of an order, or their mean would shift with distance. It is that of the
 * palest, which has the least light to spare.
 */
const palestOf = remembered((order: StoredOrder): Rgb | undefined => {
  const colors = order.map(([color]) => toRgb(color));
  return colors[0] && colors.reduce((palest, color) => mapRgb(palest, (value, at) => Math.max(value, color[at])));
});

export function lightOfCloth(values: Values<typeof CLOTH_PARAMETERS>): Light {
  const { roughness, luster, sheen, sheenRoughness, fuzz, pile, translucency } = values;
  const [warp, weft] = [palestOf(values.warpOrder) ?? values.warpColor, palestOf(values.weftOrder) ?? values.weftColor];
  const dye = mapRgb(warp, (value, at) => (value + weft[at]) / 2);
  // Loose fibers are paler than their yarn. A pale cloth has little light to spare for them.
  const sheenGain = mapRgb(dye, (value) => sheen * (0.5 + 0.25 / Math.sqrt(value + 0.02)) * (1 - 0.7 * value));
  const lusterGain = mapRgb(dye, (value) => 0.72 * luster * (1 - 0.6 * value));
  const inSheen = BALL.sheen(sheenRoughness) + FUZZ_OVER_BALL * FUZZ_DEPTH * fuzz;
  const diffuseGain = mapRgb(dye, (value, at) => {
    const inLuster = lusterGain[at] * BALL.mirrored(roughness, lusterGain[at] * value);
    return Math.max(PLAIN_DIFFUSE - inLuster - sheenGain[at] * inSheen, 0);
  });

  const grazing = (0.12 + 0.13 * luster) * (1 - 0.6 * pile);
  const atTips = AT_PILE_TIPS * pile * BALL.plain;
  const inHighlight = Math.max(BALL.plain - atTips - grazing * BALL.grazing(roughness), 0);
  // A single layer cannot give back more light than falls on it. What it would, it takes from both sides alike.
  const palest = Math.max(...dye, 1e-4);
  const passed = 0.5 * translucency * palest;
  const excess = Math.max(palest + passed - 1, 0) / 2;
  return {
    ...{ diffuseGain, lusterGain, sheenGain, grazing },
    plainSpecular: inHighlight / BALL.mirrored(roughness, 0),
    plainDiffuse: atTips,
    thinReflects: 1 - excess / palest,
    translucency: translucency * (1 - excess / (passed || 1)),
  };
}
