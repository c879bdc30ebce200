// What has been chosen for a model, and the edits that a visitor makes to that.
import type { SurfaceName } from "babylonjs-natural-materials";
import type { Options } from "../scenes/subject.js";

/** All that had a material, or some parts of one mesh. Both go by the names that Product gives them. */
export type Target = { readonly material: string } | { readonly mesh: string; readonly parts: readonly number[] };

/** A recipe whose pictures are references. */
export type Recipe = Options & { readonly surface: SurfaceName };

/** Null is the original look. */
export type Choice = Target & { readonly recipe: Recipe | null };

/** Which material each mesh has. */
export interface Makeup {
  materialNameOf(mesh: string): string | undefined;
}

export const partsOf = (target: Target): readonly number[] | undefined =>
  "parts" in target ? target.parts : undefined;

/** The material that a target is, or has some parts of. */
export const wholeOf = (target: Target, makeup: Makeup): string | undefined =>
  "material" in target ? target.material : makeup.materialNameOf(target.mesh);

/** In the order that they are put on. */
export const wholesFirst = (choices: Iterable<Choice>): Choice[] =>
  [...choices].sort((a, b) => Number("mesh" in a) - Number("mesh" in b));

/** The recipe that shows on a target; on several parts, that of the first. */
export function recipeAt(choices: readonly Choice[], target: Target, makeup: Makeup): Recipe | null {
  const material = wholeOf(target, makeup);
  const own = choices.find(
    (each) => "mesh" in each && "mesh" in target && each.mesh === target.mesh && each.parts.includes(target.parts[0]),
  );
  return (own ?? choices.find((each) => "material" in each && each.material === material))?.recipe ?? null;
}

/** Parts that were chosen apart keep their surfaces when the whole gets one, but not when it goes back to the original. */
export function dressed(choices: readonly Choice[], target: Target, recipe: Recipe | null, makeup: Makeup): Choice[] {
  const choice = { ...target, recipe };
  if ("material" in target) {
    const isOwn = (each: Choice): boolean => "material" in each && each.material === target.material;
    if (recipe)
      return choices.some(isOwn) ? choices.map((each) => (isOwn(each) ? choice : each)) : [...choices, choice];
    return choices.filter(
      (each) => !isOwn(each) && !("mesh" in each && makeup.materialNameOf(each.mesh) === target.material),
    );
  }
  const taken = new Set(target.parts);
  const others = choices.flatMap((each) => {
    if (!("mesh" in each) || each.mesh !== target.mesh) return each;
    const parts = each.parts.filter((id) => !taken.has(id));
    return parts.length > 0 ? { ...each, parts } : [];
  });
  return recipe || recipeAt(others, target, makeup) ? [...others, choice] : others;
}

export function withRecipes(choices: readonly Choice[], change: (recipe: Recipe) => Recipe): Choice[] {
  return choices.map((choice) => ({ ...choice, recipe: choice.recipe && change(choice.recipe) }));
}
