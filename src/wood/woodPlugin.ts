import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { Properties } from "../surface/parameters.js";
import type { Recipe, RecipeOptions } from "../surface/recipe.js";
import { SurfacePlugin } from "../surface/surfacePlugin.js";
import type { WOOD_PARAMETERS } from "./parameters.js";
import { WOOD } from "./wood.js";

type Table = typeof WOOD_PARAMETERS;
export type WoodOptions = RecipeOptions<"wood", Table>;
export type WoodRecipe = Recipe<"wood", Table>;

export interface WoodPlugin extends Properties<Table> {}

/**
 * Makes a `PBRMaterial` solid wood, true to size, with the grain along each part.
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
