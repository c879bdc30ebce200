import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { ColorInput } from "../recipe/color.js";
import type { Properties } from "../recipe/parameters.js";
import type { Recipe, RecipeOptions } from "../recipe/recipe.js";
import { SurfacePlugin } from "../plugin/surfacePlugin.js";
import type { CLOTH_PARAMETERS } from "./parameters.js";
import { CLOTH } from "./cloth.js";
import type { ColorOrder, ColorOrderInput } from "./colorOrder.js";

type Table = typeof CLOTH_PARAMETERS;
export type ClothOptions = RecipeOptions<"cloth", Table, "print">;
export type ClothRecipe = Recipe<"cloth", Table>;

export interface ClothPlugin extends Properties<Table> {
  get warpColor(): Color3;
  set warpColor(value: ColorInput);
  get weftColor(): Color3;
  set weftColor(value: ColorInput);
  get color(): Color3;
  set color(value: ColorInput);
  get warpOrder(): ColorOrder;
  set warpOrder(value: ColorOrderInput);
  get weftOrder(): ColorOrder;
  set weftOrder(value: ColorOrderInput);

  /** A picture that dyes the yarns, repeated every `printSize` meters or laid once. */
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
