import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { Properties } from "../surface/parameters.js";
import type { Recipe, RecipeOptions } from "../surface/recipe.js";
import { SurfacePlugin } from "../surface/surfacePlugin.js";
import type { PAPER_PARAMETERS } from "./parameters.js";
import { PAPER } from "./paper.js";

type Table = typeof PAPER_PARAMETERS;
export type PaperOptions = RecipeOptions<"paper", Table>;
export type PaperRecipe = Recipe<"paper", Table>;

export interface PaperPlugin extends Properties<Table> {}

/**
 * Makes a `PBRMaterial` paper, true to size.
 *
 * @example
 * new PaperPlugin(material, { stock: "washi" });
 */
export class PaperPlugin extends SurfacePlugin<"paper", Table> {
  static {
    SurfacePlugin.register(this, PAPER);
  }

  constructor(material: PBRMaterial, options: PaperOptions = {}) {
    super(material, PAPER, options);
  }
}
