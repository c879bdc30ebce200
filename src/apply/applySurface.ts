import { checkRecipe, setSurface, type Plugins, type SurfaceName, type SurfaceRecipe } from "./surfaces.js";
import { materialsFor, type SurfaceTarget } from "./targets.js";

/**
 * Puts a surface on materials or meshes, in place of any that they had, and returns one plugin for each material.
 * A material that is shared with a mesh outside the target is cloned first, so that mesh stays as it was.
 *
 * @example
 * applySurface(table, { surface: "wood", species: "kuri", finish: "wax" });
 */
export function applySurface<Name extends SurfaceName>(
  target: SurfaceTarget,
  recipe: SurfaceRecipe & { surface: Name },
): Plugins[Name][] {
  checkRecipe(recipe);
  return materialsFor(target).map((material) => setSurface(material, recipe) as Plugins[Name]);
}
