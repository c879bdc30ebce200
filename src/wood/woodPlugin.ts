import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { ColorInput } from "../recipe/color.js";
import type { Properties } from "../recipe/parameters.js";
import type { Recipe, RecipeOptions } from "../recipe/recipe.js";
import { SurfacePlugin } from "../plugin/surfacePlugin.js";
import type { WOOD_PARAMETERS } from "./parameters.js";
import { WOOD } from "./wood.js";

type Table = typeof WOOD_PARAMETERS;
export type WoodOptions = RecipeOptions<"wood", Table>;
export type WoodRecipe = Recipe<"wood", Table>;

export interface WoodPlugin extends Properties<Table> {
  get color(): Color3;
  set color(value: ColorInput);
  get ringColor(): Color3;
  set ringColor(value: ColorInput);
  get sapColor(): Color3;
  set sapColor(value: ColorInput);
  get finishedColor(): Color3;
  set finishedColor(value: ColorInput);
  get stain(): Color3;
  set stain(value: ColorInput);
}

/**
 * Makes a `PBRMaterial` wood, true to size, with the grain along each part.
 *
 * @example
 * new WoodPlugin(material, { species: "keyaki", finish: "oil" });
 */
export class WoodPlugin extends SurfacePlugin<"wood", Table> {
  static {
    SurfacePlugin.register(this, WOOD);
  }

  constructor(material: PBRMaterial, options: WoodOptions = {}) {
    super(material, WOOD, options);
  }
}
