// The viewer's choices as JSON. `materials` is what applySurfaces takes; `meshes` holds the parts chosen apart.
import { applySurface, getSurface, listParts, removeSurface } from "babylonjs-natural-materials";
import type { SurfaceRecipe, Undoable } from "babylonjs-natural-materials";
import { leavesOf } from "../../src/babylon/users.js";
import type { Product } from "./product.js";

const VERSION = 1;
export const ORIGINAL = "original";
export const LONGEST_RECIPE_FILE = 16 * 2 ** 20;

type PartRecipe = SurfaceRecipe | { surface: typeof ORIGINAL; parts?: number[] };

export interface RecipeFile {
  version: number;
  materials: Record<string, SurfaceRecipe>;
  meshes: Record<string, PartRecipe[]>;
}

export function toRecipeFile(product: Product): RecipeFile {
  const materials = [...product.materials].flatMap(([name, material]) => {
    const recipe = getSurface(material)?.recipe;
    return recipe ? [[name, { ...recipe, parts: undefined }]] : [];
  });
  const meshes = [...product.meshes].flatMap(([name, mesh]) => {
    const own = leavesOf(mesh.material).filter((material) => material !== product.materialOf.get(mesh));
    const all = own.length > 0 ? listParts(mesh) : [];
    const recipes = own.flatMap((material) => {
      const parts = all.filter((part) => part.material === material).map(({ id }) => id);
      return parts.length > 0 ? [{ ...(getSurface(material)?.recipe ?? { surface: ORIGINAL }), parts }] : [];
    });
    return recipes.length > 0 ? [[name, recipes]] : [];
  });
  return { version: VERSION, materials: Object.fromEntries(materials), meshes: Object.fromEntries(meshes) };
}

function entriesOf(value: unknown, field: string): [string, unknown][] {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return Object.entries(value);
  throw new TypeError(`${field} must be an object of recipes by name.`);
}

function find<Thing>(things: ReadonlyMap<string, Thing>, name: string, kind: string): Thing {
  const found = things.get(name);
  if (found) return found;
  const names = [...things.keys()].slice(0, 20).map((each) => JSON.stringify(each));
  throw new RangeError(
    `this model has no ${kind} named ${JSON.stringify(name.slice(0, 80))}; it has ${names.join(", ")}.`,
  );
}

/** Replaces all the choices, as one step to undo. A plain object of recipes by material name is read too. */
export function applyRecipeFile(product: Product, file: unknown): void {
  const isPlain = entriesOf(file, "the file").every(([, value]) =>
    [value].flat().every((each) => typeof Object(each).surface === "string"),
  );
  const {
    version = VERSION,
    materials = {},
    meshes = {},
    ...others
  } = isPlain ? { materials: file } : (file as Record<string, unknown>);
  if (version !== VERSION)
    throw new RangeError(`version is ${JSON.stringify(version)}; this viewer reads version ${VERSION}.`);
  const [other] = Object.keys(others);
  if (other)
    throw new RangeError(
      `it has the field ${JSON.stringify(other.slice(0, 80))}; the fields are version, materials and meshes.`,
    );

  const targets = [
    ...entriesOf(materials, "materials").map(
      ([name, recipes]) => [find(product.materials, name, "material"), recipes] as const,
    ),
    ...entriesOf(meshes, "meshes").map(([name, recipes]) => [find(product.meshes, name, "mesh"), recipes] as const),
  ];
  product.record((steps: Undoable[]) => {
    steps.push(removeSurface([...product.materials.values(), ...product.meshes.values()]));
    for (const [target, recipes] of targets) {
      for (const recipe of [recipes].flat() as PartRecipe[]) {
        steps.push(recipe?.surface === ORIGINAL ? removeSurface(target, recipe) : applySurface(target, recipe));
      }
    }
  });
}
