import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { ColorInput } from "../recipe/color.js";
import type { Properties } from "../recipe/parameters.js";
import type { Recipe, RecipeOptions } from "../recipe/recipe.js";
import { SurfacePlugin } from "../plugin/surfacePlugin.js";
import type { PAPER_PARAMETERS } from "./parameters.js";
import { PAPER } from "./paper.js";

type Table = typeof PAPER_PARAMETERS;
type Picture = "artwork" | "watermark";
export type PaperOptions = RecipeOptions<"paper", Table, Picture>;
export type PaperRecipe = Recipe<"paper", Table>;

export interface PaperPlugin extends Properties<Table> {
  get color(): Color3;
  set color(value: ColorInput);
  get fiberColor(): Color3;
  set fiberColor(value: ColorInput);
  get accentColor(): Color3;
  set accentColor(value: ColorInput);

  /** A picture that is drawn in ink, on the mesh's UVs or at `artworkAt`. Clear is bare paper, and in a transparent ink so is white. */
  artwork: BaseTexture | null;
  /** A picture whose dark parts thin the sheet. It shows only against the light. */
  watermark: BaseTexture | null;
}

/**
 * Makes a `PBRMaterial` paper, true to size.
 *
 * @example
 * new PaperPlugin(material, { stock: "washi" });
 */
export class PaperPlugin extends SurfacePlugin<"paper", Table, Picture> {
  static {
    SurfacePlugin.register(this, PAPER);
  }

  constructor(material: PBRMaterial, options: PaperOptions = {}) {
    super(material, PAPER, options);
  }
}
