// A recipe's true color is the albedo of the plain material that gives back as much of an even white light.
import type { SurfaceRecipe } from "../apply/surfaces.js";
import { mapRgb, type Rgb } from "../recipe/color.js";
import { BALL, FACE, PLAIN_DIFFUSE } from "../surface/evenLight.js";
import { meanLightOf } from "./pixels.js";
import type { Shape } from "./shapes.js";
import type { Lighting, Studio } from "./studio.js";

/** In meters, the least that is averaged over; and against a pattern's size. */
const NARROWEST = 1;
const PATTERNS_ACROSS = 4;
/** The dark lamp gives it a thumbnail's program. */
const WHITE: Lighting = { sky: 1, lamp: { intensity: 0, from: [0, 0, -1] } };

/** `pattern` is the meters that show all of the recipe's colors. Cloth changes with the view, so it is seen on a ball. */
export async function trueColorOf(
  recipe: SurfaceRecipe,
  pattern: number,
  studio: Studio,
  check: () => void,
): Promise<Rgb> {
  const span = Math.max(NARROWEST, PATTERNS_ACROSS * pattern);
  const isBall = recipe.surface === "cloth";
  const shape: Shape = isBall ? { ball: span } : { slab: [1.1 * span, 3 * span, 0.03] };
  const pixels = await studio.render(recipe, { shape, span, side: 64, lighting: WHITE }, check);
  return mapRgb(
    meanLightOf(pixels, studio.lightOfLevel),
    (light) => Math.max(light - (isBall ? BALL : FACE).plain, 0) / PLAIN_DIFFUSE,
  );
}
