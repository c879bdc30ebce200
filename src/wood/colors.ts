// The colors of a wood's parts under its stain and its finish. Curves are applied here, to whole colors, because one
// after the shader's filtering would shift the tone with distance.
import { Clamp, Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { mapRgb, type Rgb } from "../recipe/color.js";
import type { Values } from "../recipe/parameters.js";
import { FINISHES, type Finish } from "./finishes.js";
import type { WOOD_PARAMETERS } from "./parameters.js";
import * as shader from "./shaders/wood.fragment.generated.js";
import { SPECIES, type Species } from "./species.js";

export type WoodValues = Values<typeof WOOD_PARAMETERS>;

/** The shader's uniforms that make up a color. */
export type Palette = Record<
  | "color"
  | "ringColor"
  | "sapTint"
  | "poreTint"
  | "poreFiller"
  | "endTint"
  | "rayTint"
  | "knotTint"
  | "wornColor"
  | "rayEndTint"
  | "pigment",
  Rgb
> & { readonly pores: number; readonly veins: readonly number[] };

// What is left of the wood's color, before a finish deepens it.
const PORE_TINT: Rgb = [0.42, 0.38, 0.3];
/** What a ray leaves of the light where it is cut through. */
const RAY_END_TINT = 0.48;
/** A vessel is partly in shade, which is gray, so it takes this power of the pigment. */
const PORE_PIGMENT = 0.8;
const KNOT_TINT: Rgb = [0.36, 0.19, 0.1];
const LIME: Rgb = [0.8, 0.79, 0.75];

/** How much stain each part drinks, against the earlywood. Pores and end grain take theirs on top of that. */
const UPTAKE = { late: 0.6, pore: 0.9, end: 0.8, worn: 0.25 };
/** Every part gives back this much, so that it can be scaled to any finished color. */
const DARKEST = 0.0005;
/** No dye is blacker than this, and none leaves one part more than so many times as light as another. */
const BLACKEST = 0.03;
const MOST_UNEVEN = 2.2;
/** Some of any shade is gray, as if the wood took so much from every channel. And no channel follows more than this. */
const SURFACE_LOSS = 0.2;
const STRONGEST_PIGMENT = 2;
/** The share of the light that veins take at an amount of 1: thin ones, and then broad ones besides. */
const VEIN_DEPTHS = [0.62, 0.93];

export const luminanceOf = ([red, green, blue]: Rgb): number => 0.2126 * red + 0.7152 * green + 0.0722 * blue;

const mixRgb = (from: Rgb, to: Rgb, share: number): Rgb => mapRgb(from, (value, at) => Lerp(value, to[at], share));

export const times = (color: Rgb, by: Rgb): Rgb => mapRgb(color, (value, at) => value * by[at]);

const grayOf = (color: Rgb): Rgb => mapRgb(color, () => luminanceOf(color));

/** A longer path through wood takes most from the channels that it takes most from already (Beer's law). */
export function pigmentOf(color: Rgb): Rgb {
  const absorbed = (value: number): number => SURFACE_LOSS - Math.log(Math.max(value, 0.004));
  const powers = mapRgb(color, (value) => Math.min(absorbed(value) / absorbed(luminanceOf(color)), STRONGEST_PIGMENT));
  return mapRgb(powers, (power) => power / luminanceOf(powers));
}

/** `boldness` is the power that every contrast is raised to. `seen` is the finished color, if that is asked for. */
export function paletteOf(values: WoodValues, boldness: number, seen?: Rgb): Palette {
  const { rayTint, endGrain }: Species = SPECIES[values.species];
  const { depth, tint, lime = 0 }: Finish = FINISHES[values.finish];
  const stain = mapRgb(values.stain, (value) => Math.max(value, BLACKEST));
  const dyed = (uptake: number): Rgb => mapRgb(stain, (value) => Clamp(value ** uptake, 1 / MOST_UNEVEN, MOST_UNEVEN));
  // A dark dye hides the wood's own hue.
  const hidden = (1 - Math.max(...stain)) ** 4;
  const soaked = (color: Rgb, power = depth): Rgb =>
    mapRgb(mixRgb(color, grayOf(color), hidden), (value) => Math.max(value, DARKEST) ** power);
  const coated = (color: Rgb): Rgb => times(times(soaked(color), soaked(tint, 1)), stain);
  const against = (color: Rgb): Rgb => mapRgb(color, (value, at) => value / Math.max(values.color[at], 0.001));
  const bold = (color: Rgb): Rgb => soaked(color, depth * boldness);
  const pigment = pigmentOf(seen ?? coated(values.color));
  return {
    pigment,
    rayEndTint: mapRgb(pigment, (power) => RAY_END_TINT ** power),
    color: mixRgb(coated(values.color), LIME, lime),
    ringColor: mixRgb(times(coated(values.ringColor), dyed(UPTAKE.late - 1)), LIME, lime / 3),
    wornColor: times(
      soaked(values.color, 0.9),
      mapRgb(stain, (value) => value ** UPTAKE.worn),
    ),
    sapTint: soaked(against(values.sapColor)),
    poreTint: lime
      ? [0, 0, 0]
      : times(
          mapRgb(bold(PORE_TINT), (value, at) => value ** (pigment[at] ** PORE_PIGMENT)),
          dyed(UPTAKE.pore),
        ),
    poreFiller: lime ? LIME : [0, 0, 0],
    // The pores are brushed open to take the lime.
    pores: lime ? Math.sqrt(values.pores) : values.pores,
    rayTint: bold(rayTint),
    knotTint: soaked(KNOT_TINT),
    // End grain drinks the finish too, so it deepens twice.
    endTint: times(soaked([endGrain ** 0.9, endGrain, endGrain ** 1.1], depth ** 2), dyed(UPTAKE.end)),
    veins: [VEIN_DEPTHS[0] * (1 - Math.abs(1 - values.veins)), VEIN_DEPTHS[1] * Math.max(values.veins - 1, 0)],
  };
}

/** How squarely a face cuts through the rays, on average, by its cut. */
const CUT_THROUGH = { flat: 0.9, rift: 0.62, quarter: 0.2 };
/** The share of the light that char's cracks take, and checks, at an amount of 1. */
const CRACKS = { char: 0.075, checks: 0.004 };
/** Against a solid plank's, the resin in a part of any size. */
const USUAL_RESIN = 0.4;

/** The share of a ring that is latewood, as rings.glsl ramps it. */
function lateShareOf({ latewood, species }: WoodValues): number {
  const spread = latewood * SPECIES[species].transition;
  return shader.MEAN_LATE * (1 - (Math.max(1 - latewood - spread, 0) + Math.min(1 - latewood + spread, 1)) / 2);
}

function rayShareOf({ rays, species }: WoodValues): number {
  const [width, , pitch] = SPECIES[species].raySize;
  return (rays * shader.RAY_SHARE * shader.SLIT_FILL * width) / pitch;
}

function poreShareOf({ pores }: Palette, values: WoodValues): number {
  const { poreBand }: Species = SPECIES[values.species];
  const density = Lerp(shader.LATE_PORES, 1, poreBand < 1 ? 0.95 * Math.min(poreBand, 0.5) : 1);
  const hidden = rayShareOf(values) * Lerp(shader.RAY_HIDES[0], shader.RAY_HIDES[1], CUT_THROUGH[values.cut]);
  return pores * shader.PORE_MEAN * density * (1 - hidden);
}

/** The share of the environment that reaches a face, past the walls of its pores and its cracks. */
export function opennessOf(values: WoodValues): number {
  return 1 - shader.PORE_OCCLUSION * poreShareOf(paletteOf(values, 1), values) - CRACKS.char * values.charring;
}

/** The mean color of a face, layer by layer as wood.fragment.glsl lays them. */
export function meanOf(palette: Palette, values: WoodValues): Rgb {
  const white: Rgb = [1, 1, 1];
  const [thin, broad] = palette.veins.map((depth, at) => depth * shader.VEIN_MEANS[at]);
  const resin = USUAL_RESIN * values.knots * Math.min(shader.MEAN_RESIN * values.knotSize ** 2, 0.2);
  let mean = mixRgb(palette.color, palette.ringColor, lateShareOf(values));
  mean = mapRgb(mean, (value, at) => value * (1 - thin - broad * shader.VEIN_PIGMENT[at]));
  mean = times(mean, mixRgb(white, palette.knotTint, resin));
  const inPores = mapRgb(times(mean, palette.poreTint), (value, at) => value + palette.poreFiller[at]);
  mean = mixRgb(mean, inPores, poreShareOf(palette, values));
  const rayTint = mixRgb(palette.rayTint, palette.rayEndTint, CUT_THROUGH[values.cut]);
  mean = mixRgb(mean, times(mixRgb(mean, palette.color, shader.RAY_PALENESS), rayTint), rayShareOf(values));
  return mapRgb(mean, (value) => value * (1 - CRACKS.char * values.charring - CRACKS.checks * values.checks));
}
