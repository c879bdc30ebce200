import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { refuse } from "../basics/errors.js";
import { CLOTH } from "../cloth/cloth.js";
import { ClothPlugin, type ClothOptions } from "../cloth/clothPlugin.js";
import type { Uniforms } from "../gpu/shader.js";
import { ownPluginOf } from "../objects/finishedObject.js";
import { PAPER } from "../paper/paper.js";
import { PaperPlugin, type PaperOptions } from "../paper/paperPlugin.js";
import { findSurface, registerPlugin } from "../plugin/surfacePlugin.js";
import type { ParameterTable } from "../recipe/parameters.js";
import { checkEnvelope, withChanges, type RecipeFormat } from "../recipe/recipe.js";
import { WOOD } from "../wood/wood.js";
import { WoodPlugin, type WoodOptions } from "../wood/woodPlugin.js";

/** A recipe for any of the three surfaces. */
export type SurfaceRecipe =
  (WoodOptions & { surface: "wood" }) | (ClothOptions & { surface: "cloth" }) | (PaperOptions & { surface: "paper" });

/** Each surface's plugin. */
export interface Plugins {
  wood: WoodPlugin;
  cloth: ClothPlugin;
  paper: PaperPlugin;
}

export type SurfaceName = keyof Plugins;
export type AnySurfacePlugin = Plugins[SurfaceName];

interface Surface {
  readonly definition: RecipeFormat<SurfaceName, ParameterTable> & { className: string; withoutObject?: Uniforms };
  readonly Plugin: new (material: PBRMaterial, options?: object) => AnySurfacePlugin;
}

export const SURFACES: Record<SurfaceName, Surface> = {
  wood: { definition: WOOD, Plugin: WoodPlugin },
  cloth: { definition: CLOTH, Plugin: ClothPlugin },
  paper: { definition: PAPER, Plugin: PaperPlugin },
};

/** Throws unless a value is a whole, valid recipe. */
export function checkRecipe(recipe: unknown): asserts recipe is SurfaceRecipe {
  const { surface } = checkEnvelope(recipe, "recipe");
  if (typeof surface !== "string" || !Object.hasOwn(SURFACES, surface)) {
    refuse("recipe: surface", surface, `one of ${Object.keys(SURFACES).join(", ")}`);
  }
  withChanges(SURFACES[surface as SurfaceName].definition, {}, recipe);
}

/** Gives a material a recipe. A plugin of the same surface is kept, so that nothing is compiled again. */
export function setSurface(material: PBRMaterial, { ...recipe }: SurfaceRecipe): AnySurfacePlugin {
  delete recipe.parts;
  const { Plugin, definition } = SURFACES[recipe.surface];
  const own = ownPluginOf(material);
  if (own instanceof Plugin) own.reinstate();
  const current = getSurface(material);
  if (!(current instanceof Plugin)) return new Plugin(material, recipe);
  current.recipe = { ...Object.fromEntries(definition.pictures.map((name) => [name, null])), ...recipe } as never;
  current.isEnabled = true;
  return current;
}

/** The wood, cloth or paper plugin on a material, such as a clone or one that was loaded; or null. */
export function getSurface(material: Material | null): AnySurfacePlugin | null {
  return findSurface(material) as AnySurfacePlugin | null;
}

/**
 * Lets Babylon's parser find all three plugins. Call it before loading a serialized scene or material in a program
 * that does not otherwise use them, since a bundler leaves out the plugins that no code names.
 */
export function registerSurfaces(): void {
  for (const { Plugin, definition } of Object.values(SURFACES)) registerPlugin(Plugin, definition);
}
