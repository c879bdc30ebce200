import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Properties } from "../surface/parameters.js";
import type { Recipe, RecipeOptions } from "../surface/recipe.js";
import { SurfacePlugin } from "../surface/surfacePlugin.js";
import type { CLOTH_PARAMETERS } from "./parameters.js";
import { CLOTH } from "./cloth.js";

type Table = typeof CLOTH_PARAMETERS;
export type ClothOptions = RecipeOptions<"cloth", Table, "print">;
export type ClothRecipe = Recipe<"cloth", Table>;

export interface ClothPlugin extends Properties<Table> {
  /** A picture that dyes the yarns, repeated every `printSize` meters. */
  print: BaseTexture | null;
}

/**
 * Makes a `PBRMaterial` woven cloth, true to size.
 *
 * @example
 * new ClothPlugin(material, { fabric: "linen", warpColor: "#22355c" });
 */
export class ClothPlugin extends SurfacePlugin<"cloth", Table, "print"> {
  static {
    SurfacePlugin.register(this, CLOTH);
  }

  constructor(material: PBRMaterial, options: ClothOptions = {}) {
    super(material, CLOTH, options);
  }
}
