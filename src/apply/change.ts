import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { relist } from "../babylon/frozenScene.js";
import { containerOf, isInScene } from "../babylon/internals.js";
import { meshesUsing } from "../babylon/users.js";
import { valueIn } from "../basics/remembered.js";
import { isShelved, release, unshelve } from "../materials/shelf.js";
import { Assignment, materialsIn } from "./assignment.js";
import { claim, regionsOf, type Region } from "./claim.js";
import { ancestorsOf, originalOf } from "./copies.js";
import { isShared } from "./crowds.js";
import { BARE, dressOf, remember, surfaceKeyOf, type Dress } from "./dress.js";
import { handleFor } from "./handles.js";
import { isTwin } from "./instances.js";
import { cutFromOneSheet } from "./oneSheet.js";
import { settle } from "./settle.js";
import { getSurface, type AnySurfacePlugin, type SurfaceRecipe } from "./surfaces.js";
import type { Selection } from "./targets.js";
import { inEveryVariant } from "./variants.js";

export interface Undoable {
  /** Gives all that was changed the surface that it had before, or none. Only the first call does anything. */
  undo(): void;
}

/** The plugins that a call made or changed, one for each material. */
export type Applied<Plugin = AnySurfacePlugin> = Plugin[] & Undoable;

/** Has each copy that no longer differs give way to what it was made from, unless it is the one to be kept. */
function simplify({ slot, parts }: Region, kept: Dress["wearer"]): void {
  const simplest = (material: Material | null, others: (Material | null)[] = []): Material | null => {
    const candidates = [...others, ...ancestorsOf(material).filter((each) => !isShared(each))];
    const key = surfaceKeyOf(material);
    const at = material === kept ? -1 : candidates.findIndex((each) => surfaceKeyOf(each) === key);
    return at < 0 ? material : candidates[at];
  };
  if (!parts) slot.rest = simplest(slot.rest);
  const simpler = new Map([...new Set(slot.byPart.values())].map((own) => [own, simplest(own, [slot.rest])]));
  for (const part of parts ?? slot.byPart.keys()) {
    const own = slot.byPart.get(part);
    if (own !== undefined) slot.byPart.set(part, simpler.get(own) ?? null);
  }
}

/** One call's changes, and the steps that take them back. */
export class Change {
  private readonly steps: { selection: Selection; dress: Dress }[][] = [];
  /** With each material, the selection that shares it with other calls, if it is so shared. */
  private readonly dressed = new Map<Material | null, Selection | null>();
  private readonly targets = new Map<SurfaceRecipe, Selection[]>();
  private readonly sheetsBack: (() => void)[] = [];

  /** With a null recipe, takes the surface away. */
  apply(selection: Selection, recipe: SurfaceRecipe | null): void {
    const dress = recipe ? dressOf(recipe) : BARE;
    if (recipe) valueIn(this.targets, recipe, () => []).push(selection);
    inEveryVariant(selection, (view) => {
      const regions = regionsOf(view);
      this.steps.push(stepsBack(regions, view.materials));
      for (const material of view.materials) this.dressed.set(material, null);
      for (const material of carryOut(view, regions, dress))
        if (!this.dressed.has(material)) this.dressed.set(material, isShared(material) ? selection : null);
    });
  }

  /** Gives all that a recipe with `oneSheet` went to a new sheet. Without this, pieces keep the places that they have. */
  laySheets(): this {
    for (const [recipe, selections] of this.targets)
      if ("oneSheet" in recipe && recipe.oneSheet) this.sheetsBack.push(cutFromOneSheet(selections));
    return this;
  }

  result(): Applied {
    const undo = (): void => {
      for (const back of this.sheetsBack.splice(0).reverse()) back();
      for (const { selection, dress } of this.steps.splice(0).reverse().flat()) {
        const materials = selection.materials.filter(isAlive);
        inEveryVariant({ ...selection, materials }, (view) => carryOut(view, regionsOf(view), dress));
      }
    };
    const plugins = [...this.dressed].flatMap(([material, sharing]) => {
      const plugin = getSurface(material);
      if (!plugin || isShelved(plugin.material)) return [];
      return sharing ? handleFor(sharing, plugin) : plugin;
    });
    return Object.defineProperty(plugins, "undo", { value: undo }) as Applied;
  }
}

function isAlive(material: Material): boolean {
  return isInScene(material) || !!containerOf(material) || isShelved(material);
}

/** Returns the materials that the regions have afterwards. */
function carryOut(selection: Selection, regions: readonly Region[], dress: Dress): (Material | null)[] {
  const assignments = new Map(regions.map(({ assignment }) => [assignment.mesh, assignment]));
  for (const material of selection.materials) {
    unshelve(material);
    dress.putOn(material);
    for (const mesh of meshesUsing(material).filter((user) => user.geometry && !assignments.has(user))) {
      relist(mesh);
      assignments.set(mesh, Assignment.of(mesh));
    }
  }
  const named = new Set<Material | null>(selection.materials);
  const materials = claim(regions, named, dress);
  const ofNamed = [...assignments.values()].flatMap((assignment) =>
    assignment.slots
      .filter((slot) => materialsIn(slot).some((each) => named.has(each)))
      .map((slot) => ({ assignment, slot })),
  );
  if (dress.isReturn) for (const region of [...regions, ...ofNamed]) simplify(region, dress.wearer);
  settle(new Set(assignments.values()), selection.parts !== undefined && !dress.isReturn);
  if (dress.isReturn) for (const material of [...selection.materials, ...materials]) release(material);
  return materials;
}

/** What would give the regions and the materials the surfaces that they have now. Whole slots come before parts. */
function stepsBack(
  regions: readonly Region[],
  named: readonly PBRMaterial[],
): { selection: Selection; dress: Dress }[] {
  const wholes = new Map<Material | null, Set<Assignment>>();
  const ofParts: ReturnType<typeof stepsBack> = [];
  const piecesOf = ({ mesh }: Assignment): Selection["pieces"] => [...(isTwin(mesh) ? [] : [mesh]), ...mesh.instances];
  for (const { assignment, slot, parts } of regions) {
    const originals = new Set([originalOf(slot.rest)]);
    const isAlone = assignment.slots.every(({ rest }) => rest === slot.rest || !originals.has(originalOf(rest)));
    if (!parts && isAlone) valueIn(wholes, slot.rest, () => new Set()).add(assignment);
    const groups = new Map<Material | null, number[]>();
    for (const part of parts ?? (isAlone ? slot.byPart.keys() : assignment.partsIn(slot))) {
      valueIn(groups, assignment.materialOf(slot, part), () => []).push(part);
    }
    for (const [material, ids] of groups) {
      ofParts.push({
        selection: { materials: [], pieces: piecesOf(assignment), originals, parts: ids },
        dress: remember(material),
      });
    }
  }
  return [
    ...named.map((material) => ({ selection: { materials: [material], pieces: [] }, dress: remember(material) })),
    ...[...wholes].map(([material, assignments]) => ({
      selection: {
        materials: [],
        pieces: [...assignments].flatMap(piecesOf),
        originals: new Set([originalOf(material)]),
      },
      dress: remember(material),
    })),
    ...ofParts,
  ];
}
