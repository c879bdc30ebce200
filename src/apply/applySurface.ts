import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { meshesUsing } from "../babylon/users.js";
import { describe, refuse } from "../basics/errors.js";
import { readParts } from "../recipe/partIds.js";
import { Change, type Applied, type Undoable } from "./change.js";
import { originalOf } from "./copies.js";
import { matchNames } from "./names.js";
import { checkRecipe, type Plugins, type SurfaceName, type SurfaceRecipe } from "./surfaces.js";
import { select, selectUsers, type Selection, type SurfaceTarget } from "./targets.js";

const MOST_RECIPES = 1000;

/** Recipes by material name, where `*` stands for any text. Several for one name are applied in order. */
export type SurfacesByName = Readonly<Record<string, SurfaceRecipe | readonly SurfaceRecipe[]>>;

/**
 * Puts a surface on materials or meshes, in place of any that they had, and returns one plugin for each material.
 * A material that is shared with a mesh outside the target is cloned first, so that mesh stays as it was.
 *
 * @example
 * const applied = applySurface(table, { surface: "wood", species: "kuri", finish: "wax" });
 * applied.undo();
 */
export function applySurface<Name extends SurfaceName>(
  target: SurfaceTarget,
  recipe: SurfaceRecipe & { surface: Name },
): Applied<Plugins[Name]> {
  checkRecipe(recipe);
  const change = new Change();
  for (const selection of select(target, readParts(recipe.parts, "applySurface"), "applySurface"))
    change.apply(selection, recipe);
  return change.laySheets().result() as Applied<Plugins[Name]>;
}

/**
 * Takes the surfaces off a target, or off some of its parts. Meshes get back the very materials that they had.
 *
 * @example
 * removeSurface(sofa, { parts: [4] });
 */
export function removeSurface(target: SurfaceTarget, { parts }: { parts?: readonly number[] } = {}): Undoable {
  const change = new Change();
  for (const selection of select(target, readParts(parts, "removeSurface"), "removeSurface"))
    change.apply(selection, null);
  return { undo: change.result().undo };
}

/** Checks one recipe or several for some materials, and returns where each goes. */
export function planRecipes(
  materials: readonly Material[],
  recipes: unknown,
  subject: string,
): [Selection, SurfaceRecipe][] {
  const list: unknown[] = Array.isArray(recipes) ? recipes : [recipes];
  if (list.length > MOST_RECIPES) {
    throw new RangeError(`${subject}: there are ${list.length} recipes; there may be up to ${MOST_RECIPES}.`);
  }
  return Array.from(list, (recipe) => {
    try {
      checkRecipe(recipe);
    } catch (cause) {
      throw new RangeError(`${subject}: ${(cause as Error).message}`, { cause });
    }
    return [selectUsers(materials, readParts(recipe.parts, subject), subject), recipe];
  });
}

/**
 * Puts surfaces on a scene's or a container's materials by name, those of unselected variants included.
 * Every name and recipe is checked before anything changes.
 *
 * @example
 * applySurfaces(scene, { "wood Brown": { surface: "wood" }, "fabric*": { surface: "cloth" } });
 */
export function applySurfaces(scope: Scene | AssetContainer, surfaces: SurfacesByName): Applied {
  if (!Array.isArray(scope?.materials)) {
    refuse("applySurfaces: the first argument", scope, "a Scene or an AssetContainer", TypeError);
  }
  if (typeof surfaces !== "object" || surfaces === null || Array.isArray(surfaces)) {
    refuse("applySurfaces: surfaces", surfaces, "an object of recipes by material name", TypeError);
  }
  // The copies that were made for a container's meshes are listed in the scene alone.
  const own = new Set<Material | null>(scope.materials);
  const copies = scope.materials[0]
    ?.getScene()
    .materials.filter((each) => own.has(originalOf(each)) && meshesUsing(each).length > 0);
  const keys = Object.keys(surfaces);
  const matches = matchNames([...new Set([...scope.materials, ...(copies ?? [])])], keys, "applySurfaces");
  const plan = keys.flatMap((key, at) =>
    planRecipes(matches[at], surfaces[key], `applySurfaces, for ${describe(key)}`),
  );
  const change = new Change();
  for (const [selection, recipe] of plan) change.apply(selection, recipe);
  return change.laySheets().result();
}
