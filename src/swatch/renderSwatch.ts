import type { Scene } from "@babylonjs/core/scene.js";
import { checkRecipe, type SurfaceRecipe } from "../apply/surfaces.js";
import { refuse } from "../basics/errors.js";
import { mapRgb, type Rgb } from "../recipe/color.js";
import { FRAMINGS, slabOf } from "./framing.js";
import { checkCall, checkNumber, checkWidth } from "./options.js";
import { meanLightOf, toLevel, type Pixels } from "./pixels.js";
import { inStudio, type Lighting } from "./studio.js";
import { trueColorOf } from "./trueColor.js";

export interface SwatchOptions {
  /** The pixels along a side, from 16 to 1024. The default is 128. */
  size?: number | undefined;
  /** The meters across it, from 0.005 to 5. By default its grain, its threads or its pattern shows. */
  width?: number | undefined;
  /** Lays a cloth flat, as in a supplier's photo. By default it has a soft fold, which shows how it shines. */
  isFlat?: boolean | undefined;
  /** Ends the work, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

const SIZES = { least: 16, most: 1024 };
/** From the upper left, and low enough to show the relief. */
const WINDOW: Lighting = { sky: 0.4, lamp: { intensity: 1.9, from: [-0.55, 0.5, -0.67] } };

/** At half its size, and with each channel's light scaled. */
function halved({ data, width }: Pixels, lightOfLevel: Float64Array, gains: Rgb): ImageData {
  const small = new ImageData(width / 2, width / 2);
  for (let at = 0; at < small.data.length; at++) {
    const corner = 8 * (Math.floor(at / (2 * width)) * width + ((at >> 2) % (width / 2))) + (at & 3);
    let light = 0;
    for (const step of [0, 4, 4 * width, 4 * width + 4]) light += lightOfLevel[data[corner + step]] / 4;
    small.data[at] = (at & 3) === 3 ? 255 : toLevel(light * gains[at & 3]);
  }
  return small;
}

/**
 * A square PNG of a recipe, whose mean is the recipe's true color. It draws nothing in the scene.
 *
 * @example
 * image.src = URL.createObjectURL(await renderSwatch({ surface: "wood", species: "walnut" }, { size: 96 }, scene));
 */
export async function renderSwatch(recipe: SurfaceRecipe, options: SwatchOptions, scene: Scene): Promise<Blob> {
  checkRecipe(recipe);
  checkCall("renderSwatch", options, ["size", "width", "isFlat"], scene);
  const { size = 128, isFlat = false, signal } = options;
  checkNumber("renderSwatch: size", size, SIZES, "a number of pixels");
  if (!Number.isInteger(size)) refuse("renderSwatch: size", size, "a whole number of pixels");
  if (options.width !== undefined) checkWidth("renderSwatch", options.width);
  if (typeof isFlat !== "boolean") refuse("renderSwatch: isFlat", isFlat, "true or false", TypeError);
  const framing = FRAMINGS[recipe.surface];
  const shown = { ...recipe, ...framing.without } as SurfaceRecipe;
  const span = options.width ?? framing.spanOf(recipe, size);
  return inStudio("renderSwatch", scene, signal, async (studio, check) => {
    const pixels = await studio.render(
      shown,
      { shape: isFlat ? slabOf(span) : framing.shapeOf(span), span, side: 2 * size, lighting: WINDOW },
      check,
    );
    const mean = meanLightOf(pixels, studio.lightOfLevel);
    const color = framing.colorOf?.(shown) ?? (await trueColorOf(shown, span, studio, check));
    const gains = mapRgb(color, (light, channel) => light / mean[channel] || 0);
    const canvas = new OffscreenCanvas(size, size);
    canvas
      .getContext("2d", { willReadFrequently: true })
      ?.putImageData(halved(pixels, studio.lightOfLevel, gains), 0, 0);
    return canvas.convertToBlob();
  });
}
