// The viewer's choices as JSON. `materials` is what applySurfaces takes; `meshes` holds the parts chosen apart.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { listParts } from "babylonjs-natural-materials";
import { describe, isRecord, refuse } from "../../src/basics/errors.js";
import { valueIn } from "../../src/basics/remembered.js";
import { readParts } from "../../src/recipe/partIds.js";
import { dressed, type Choice, type Recipe, type Target } from "./choices.js";
import type { Product } from "./product.js";

/** The second adds `variant` and `pictures`. A file that has neither is written as the first. */
const VERSIONS = [1, 2];
const FIELDS = ["version", "materials", "meshes", "variant", "pictures"];
export const ORIGINAL = "original";

export interface RecipeFile {
  readonly version: number;
  readonly variant?: string;
  readonly materials: Readonly<Record<string, object>>;
  readonly meshes: Readonly<Record<string, readonly object[]>>;
  /** Data URLs, by the names that the recipes have in place of textures. */
  readonly pictures?: Readonly<Record<string, string>>;
}

export function toRecipeFile(
  choices: readonly Choice[],
  pictures: RecipeFile["pictures"] = {},
  variant?: string,
): RecipeFile {
  const [materials, meshes] = [new Map<string, object>(), new Map<string, object[]>()];
  for (const choice of choices) {
    const recipe = choice.recipe ? { version: 1, ...choice.recipe } : { surface: ORIGINAL };
    if ("material" in choice) materials.set(choice.material, recipe);
    else valueIn(meshes, choice.mesh, () => []).push({ ...recipe, parts: choice.parts });
  }
  const file = { version: 1, materials: Object.fromEntries(materials), meshes: Object.fromEntries(meshes) };
  const added = { ...(variant && { variant }), ...(Object.keys(pictures).length > 0 && { pictures }) };
  return Object.keys(added).length > 0 ? { ...file, version: 2, ...added } : file;
}

function entriesOf(value: unknown, field: string): [string, unknown][] {
  return isRecord(value) ? Object.entries(value) : refuse(field, value, "an object, by name", TypeError);
}

function lacking(kind: string, name: string, known: ReadonlyMap<string, unknown>): never {
  const names = [...known.keys()].slice(0, 20).map(describe);
  throw new RangeError(`this model has no ${kind} named ${describe(name)}; it has ${names.join(", ")}.`);
}

/** The fields of a file. A plain object of recipes by material name is read too. */
export function fieldsOf(file: unknown): {
  materials: unknown;
  meshes: unknown;
  variant: unknown;
  pictures: Map<string, unknown>;
} {
  const entries = entriesOf(file, "the file");
  if (entries.every(([name]) => name === "version")) throw new RangeError(versionFault(file) ?? "it holds no recipes.");
  const isPlain = entries.every(([, value]) =>
    [value].flat().every((each) => typeof Object(each).surface === "string"),
  );
  const fields = (isPlain ? { materials: file } : file) as Record<string, unknown>;
  const { materials = {}, meshes = {}, pictures = {}, variant } = fields;
  const other = Object.keys(fields).find((name) => !FIELDS.includes(name));
  const fault =
    versionFault(fields) ?? (other && `it has the field ${describe(other)}; the fields are ${FIELDS.join(", ")}.`);
  if (fault) throw new RangeError(fault);
  return { materials, meshes, variant, pictures: new Map(entriesOf(pictures, "pictures")) };
}

function versionFault(file: unknown): string | undefined {
  const { version = 1 } = file as { version?: number };
  return VERSIONS.includes(version) ? undefined : `version is ${describe(version)}; this viewer reads 1 and 2.`;
}

/** An export splits a mesh with several surfaces, and Babylon then names each piece after it. */
function meshesNamed(product: Product, name: string): string[] {
  const pieces = [...product.meshes.keys()].filter((each) => each.replace(/_primitive\d+$/, "") === name);
  return product.meshes.has(name) ? [name] : pieces.length > 0 ? pieces : lacking("mesh", name, product.meshes);
}

/** Each of those pieces has a material of its own, under the one name. */
function materialsNamed(product: Product, name: string): string[] {
  const own = product.materials.get(name) ?? lacking("material", name, product.materials);
  const parents = new Set(
    product.meshesWith(name).flatMap(([, mesh]) => (/_primitive\d+$/.test(mesh.name) ? mesh.parent : [])),
  );
  const beside = [...product.meshes].flatMap(
    ([each, { parent }]) => (parents.has(parent) && product.materialNameOf(each)) || [],
  );
  return [...new Set([name, ...beside.filter((each) => product.materials.get(each)?.name === own.name)])];
}

/** `areSplit` says that the meshes are the pieces of the one that the ids are from. */
function partsOn(
  product: Product,
  meshes: readonly string[],
  parts: readonly number[] | undefined,
  areSplit: boolean,
): Target[] {
  const [wanted, missing] = [parts && new Set(parts), new Set(parts)];
  const targets = meshes.map((mesh) => {
    const all = listParts(product.meshes.get(mesh) as AbstractMesh);
    const own = all.filter(({ id, formerId }) => wanted?.has(areSplit ? formerId : id) ?? true);
    for (const { id, formerId } of own) missing.delete(areSplit ? formerId : id);
    return { mesh, parts: own.map(({ id }) => id) };
  });
  if (missing.size > 0) throw new RangeError(`${describe(meshes[0])} has no part ${[...missing][0]}.`);
  return targets.filter((target) => target.parts.length > 0);
}

/** What a file chooses for this model. The options themselves are checked as they are put on. */
export function choicesIn(file: unknown, product: Product): Choice[] {
  const fields = fieldsOf(file);
  let choices: Choice[] = [];
  function add(recipes: unknown, field: string, targetsFor: (parts?: readonly number[]) => Target[]): void {
    for (const each of [recipes].flat()) {
      const { parts, ...recipe } = isRecord(each) ? each : refuse(field, each, "a recipe", TypeError);
      for (const target of targetsFor(readParts(parts, field)))
        choices = dressed(choices, target, recipe.surface === ORIGINAL ? null : (recipe as Recipe), product);
    }
  }
  const materials = new Map(entriesOf(fields.materials, "materials"));
  for (const [name, recipes] of materials) {
    const names = materialsNamed(product, name).filter((each) => each === name || !materials.has(each));
    const meshes = names.flatMap((each) => product.meshesWith(each).map(([mesh]) => mesh));
    add(recipes, describe(name), (parts) =>
      parts ? partsOn(product, meshes, parts, meshes.length > 1) : names.map((material) => ({ material })),
    );
  }
  for (const [name, recipes] of entriesOf(fields.meshes, "meshes"))
    add(recipes, describe(name), (parts) =>
      partsOn(product, meshesNamed(product, name), parts, !product.meshes.has(name)),
    );
  return choices;
}
