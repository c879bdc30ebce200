// Divides a finished wood's color among its coat, the glint of its fibers, and its body.
import { Clamp, Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { mapRgb, toRgb, type Rgb } from "../recipe/color.js";
import { FACE, PLAIN_DIFFUSE } from "../surface/evenLight.js";
import {
  luminanceOf,
  meanOf,
  opennessOf,
  paletteOf,
  pigmentOf,
  times,
  type Palette,
  type WoodValues,
} from "./colors.js";
import { FINISHES, type Finish } from "./finishes.js";
import { GLINT, MOST_GLINT } from "./shaders/wood.fragment.generated.js";
import { SPECIES } from "./species.js";

/** The reflectance of a coat, and of bare wood. */
const COAT = 0.04;
const BARE = 0.03;
/** A coat's roughness from dead matte to piano gloss. */
const ROUGHNESS = { matte: 0.75, piano: 0.035 };
/** The share of a dark color that may go to its gloss. The rest must stay in the wood, or a lamp would show it black. */
const GLOSS_SHARE = 0.3;
/** The power of the lightness by which contrasts grow in a darker wood, so that they look as strong; and its limits. */
const BOLDNESS = { power: -0.36, least: 0.7, most: 2.6 };

type Lobes = Record<"coat" | "coatRoughness" | "fill" | "bareGloss" | "luster" | "roughness" | "openness", number>;

export type Light = Palette & Lobes & { readonly paint: readonly number[]; readonly boldness: number };

function lobesOf(values: WoodValues): Lobes {
  const { finish, gloss, luster, roughness } = values;
  const own: Finish = FINISHES[finish];
  const coat = Math.max(own.coat, gloss);
  return {
    coat,
    openness: opennessOf(values),
    coatRoughness: Lerp(ROUGHNESS.matte, ROUGHNESS.piano, gloss ** 0.75),
    fill: Math.max(own.fill, gloss ** 4),
    bareGloss: BARE * (1 - coat),
    // A matte film scatters the glint.
    luster: (luster * own.luster * (0.5 + gloss)) / (0.5 + own.gloss),
    roughness: roughness * own.smoothing,
  };
}

/** The share of an even light that the surface mirrors, whatever its color. */
const glossOf = ({ coat, coatRoughness, bareGloss, roughness, openness }: Lobes): number =>
  openness * coat * COAT * FACE.mirrored(coatRoughness) + openness * bareGloss * FACE.mirrored(roughness);

/** The share that the wood under it gives back, from its albedo. */
function bodyOf(albedo: number, { coat, bareGloss, luster, roughness, openness }: Lobes): number {
  const glint = Math.min(GLINT * luster, MOST_GLINT) * albedo;
  const diffuse = (albedo - 0.5 * glint * (1 - albedo)) * (1 - bareGloss - glint);
  return openness * (1 - COAT * coat) * (diffuse + glint * FACE.mirrored(Math.min(roughness, 1)));
}

function albedoFor(body: number, lobes: Lobes): number {
  let albedo = body;
  for (let round = 0; round < 6; round++) albedo = Math.min((albedo * body) / bodyOf(albedo, lobes) || 0, 1);
  return albedo;
}

/** How much more contrast a wood needs than its species has, at another luminance. */
export function boldnessAt(luminance: number, own: number): number {
  return Clamp((luminance / own) ** BOLDNESS.power, BOLDNESS.least, BOLDNESS.most);
}

function boldnessOf(values: WoodValues, gain: number): number {
  const { color } = paletteOf(values, 1);
  const usual = paletteOf({ ...values, color: toRgb(SPECIES[values.species].color), stain: [1, 1, 1] }, 1).color;
  return boldnessAt(gain * luminanceOf(color), luminanceOf(usual));
}

/** The color that a wood has when none is asked for: that of a plain material that looks the same. */
export function naturalColorOf(values: WoodValues): Rgb {
  const { paint }: Finish = FINISHES[values.finish];
  if (paint) return toRgb(paint);
  const lobes = lobesOf(values);
  const seen = mapRgb(
    meanOf(paletteOf(values, boldnessOf(values, 1)), values),
    (mean) => bodyOf(mean, lobes) + glossOf(lobes),
  );
  return mapRgb(seen, (light) => Clamp((light - FACE.plain) / PLAIN_DIFFUSE));
}

/** The same figure about another mean. Lime stays white, as far as it can. */
function recolored(palette: Palette, values: WoodValues, albedo: Rgb): Palette {
  const black: Rgb = [0, 0, 0];
  const lime = meanOf({ ...palette, color: black, ringColor: black }, values);
  const kept = Math.min(1, ...albedo.map((value, at) => (0.6 * value) / (lime[at] + 1e-9)));
  const mean = meanOf(palette, values);
  const gains = mapRgb(albedo, (value, at) => (value - kept * lime[at]) / Math.max(mean[at] - lime[at], 1e-6));
  const poreFiller = mapRgb(palette.poreFiller, (value) => kept * value);
  return { ...palette, poreFiller, color: times(palette.color, gains), ringColor: times(palette.ringColor, gains) };
}

/** Spreads the earlywood and the latewood apart by a power, and by the pigment that they now have. */
function emboldened(palette: Palette, power: number): Palette {
  const { color, pigment } = palette;
  const before = pigmentOf(color);
  const ringColor = mapRgb(
    palette.ringColor,
    (value, at) => color[at] * (value / color[at]) ** ((power * pigment[at]) / before[at]) || 0,
  );
  return { ...palette, ringColor };
}

export function lightOfWood(values: WoodValues): Light {
  const { paint }: Finish = FINISHES[values.finish];
  const natural = naturalColorOf(values);
  const own = boldnessOf(values, 1);
  let lobes = lobesOf(values);
  if (!paint && String(natural) === String(values.finishedColor))
    return { ...paletteOf(values, own), ...lobes, paint: [0, 0, 0, 0], boldness: own };

  const bodies = mapRgb(values.finishedColor, (value) => PLAIN_DIFFUSE * value);
  const dimming = Math.min((FACE.plain + GLOSS_SHARE * Math.min(...bodies)) / glossOf(lobes), 1);
  lobes = { ...lobes, coat: dimming * lobes.coat, bareGloss: dimming * lobes.bareGloss };
  const albedo = mapRgb(bodies, (body) => albedoFor(Math.max(body + FACE.plain - glossOf(lobes), 0), lobes));
  if (paint) return { ...paletteOf(values, 1), ...lobes, paint: [...albedo, 1], boldness: 1 };
  const boldness = boldnessOf(values, luminanceOf(albedo) / luminanceOf(meanOf(paletteOf(values, own), values)) || 0);
  const palette = emboldened(paletteOf(values, boldness, albedo), boldness / own);
  return { ...recolored(palette, values, albedo), ...lobes, paint: [0, 0, 0, 0], boldness };
}
