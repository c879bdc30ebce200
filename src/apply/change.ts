import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { meshesUsing } from "../surface/users.js";
import { claim, regionsOf, type Region } from "./claim.js";
import { ancestorsOf, originalOf, releaseCopies } from "./copies.js";
import { isTwin, rejoin } from "./instances.js";
import { Layout, materialsIn } from "./layout.js";
import { getSurface, setSurface, type AnySurfacePlugin, type SurfaceRecipe } from "./surfaces.js";
import type { Selection } from "./targets.js";

export interface Undoable {
  /** Gives all that was changed the surface that it had before, or none. Only the first call does anything. */
  undo(): void;
}

/** The plugins that a call made or changed, one for each material. */
export type Applied<Plugin = AnySurfacePlugin> = Plugin[] & Undoable;

/** Gives a material its new surface, or takes it away. */
type Dress = (material: PBRMaterial) => void;

const strip: Dress = (material) => getSurface(material)?.dispose();

/** How to dress a material as this one is now. */
function remember(material: Material | null): Dress {
  const stored = getSurface(material)?.serialize();
  if (!stored) return strip;
  return (target) => setSurface(target, stored.recipe as SurfaceRecipe).parse(stored as never);
}

function looksLike(first: Material | null, second: Material | null): boolean {
  const [a, b] = [first, second].map((material) => {
    const plugin = getSurface(material);
    const pictures: { uniqueId: number }[] = [];
    plugin?.getActiveTextures(pictures as never);
    const stored = plugin?.serialize();
    return JSON.stringify(
      stored && {
        ...stored,
        recipe: { ...stored.recipe, parts: 0 },
        pictures: pictures.map(({ uniqueId }) => uniqueId),
      },
    );
  });
  return a === b;
}

/** Has each copy that no longer differs give way to what it was made from. */
function simplify({ slots }: Layout): void {
  const simplest = (material: Material | null, others: (Material | null)[] = []): Material | null => {
    const candidates = [...others, ...ancestorsOf(material), material];
    return candidates[candidates.findIndex((each) => looksLike(each, material))];
  };
  for (const slot of slots) {
    slot.rest = simplest(slot.rest);
    const simpler = new Map([...new Set(slot.byPart.values())].map((own) => [own, simplest(own, [slot.rest])]));
    for (const [part, own] of slot.byPart) slot.byPart.set(part, simpler.get(own) ?? null);
  }
}

/** Writes into each recipe the parts that it covers, unless it covers whole meshes. */
function recordParts(layout: Layout, wereNamed: boolean): void {
  for (const material of new Set(layout.slots.flatMap(materialsIn))) {
    const plugin = getSurface(material);
    if (!plugin) continue;
    const isPartial = layout.isSplit || wereNamed || (layout.slots.length > 1 && plugin.parts !== undefined);
    const parts = isPartial && meshesUsing(plugin.material).length === 1 ? layout.partsWith(material) : [];
    plugin.parts = parts.length > 0 ? parts : undefined;
  }
}

/** One call's changes, and the steps that take them back. */
export class Change {
  private readonly steps: { selection: Selection; dress: Dress }[][] = [];
  private readonly dressed = new Set<PBRMaterial>();

  /** With a null recipe, takes the surface away. */
  apply(selection: Selection, recipe: SurfaceRecipe | null): this {
    const regions = regionsOf(selection);
    this.steps.push(stepsBack(regions, selection.materials));
    const dress: Dress = recipe ? (material) => setSurface(material, recipe) : strip;
    for (const material of carryOut(selection, regions, dress, !recipe)) this.dressed.add(material);
    return this;
  }

  result(): Applied {
    const undo = (): void => {
      for (const { selection, dress } of this.steps.splice(0).reverse().flat()) {
        carryOut({ ...selection, materials: selection.materials.filter(isInScene) }, regionsOf(selection), dress, true);
      }
    };
    const plugins = [...this.dressed].flatMap((material) => getSurface(material) ?? []);
    return Object.defineProperty(plugins, "undo", { value: undo }) as Applied;
  }
}

function isInScene(material: Material): boolean {
  return material.getScene().materials.includes(material) || !!material._parentContainer?.materials.includes(material);
}

function carryOut(selection: Selection, regions: readonly Region[], dress: Dress, mayMerge: boolean): PBRMaterial[] {
  const materials = [...new Set([...selection.materials, ...claim(regions, selection.materials)])];
  for (const material of materials) dress(material);
  const layouts = new Map(regions.map(({ layout }) => [layout.mesh, layout]));
  for (const mesh of selection.materials.flatMap(meshesUsing))
    if (!layouts.has(mesh)) layouts.set(mesh, Layout.of(mesh));
  for (const layout of layouts.values()) {
    if (mayMerge) simplify(layout);
    layout.commit();
  }
  for (const layout of layouts.values()) recordParts(layout, selection.parts !== undefined && !mayMerge);
  for (const mesh of layouts.keys()) rejoin(mesh);
  if (mayMerge) releaseCopies(materials);
  return materials;
}

/** What would give the regions and the materials the surfaces that they have now. Whole slots come before parts. */
function stepsBack(
  regions: readonly Region[],
  named: readonly PBRMaterial[],
): { selection: Selection; dress: Dress }[] {
  const wholes = new Map<Material | null, Set<Layout>>();
  const ofParts: ReturnType<typeof stepsBack> = [];
  const piecesOf = ({ mesh }: Layout): Selection["pieces"] => [...(isTwin(mesh) ? [] : [mesh]), ...mesh.instances];
  for (const { layout, slot, parts } of regions) {
    const originals = new Set([originalOf(slot.rest)]);
    const isAlone = layout.slots.every(({ rest }) => rest === slot.rest || !originals.has(originalOf(rest)));
    if (!parts && isAlone) wholes.set(slot.rest, (wholes.get(slot.rest) ?? new Set()).add(layout));
    const groups = new Map<Material | null, number[]>();
    for (const part of parts ?? (isAlone ? slot.byPart.keys() : layout.partsIn(slot))) {
      const material = layout.materialOf(slot, part);
      if (!groups.get(material)?.push(part)) groups.set(material, [part]);
    }
    for (const [material, ids] of groups) {
      ofParts.push({
        selection: { materials: [], pieces: piecesOf(layout), originals, parts: ids },
        dress: remember(material),
      });
    }
  }
  return [
    ...named.map((material) => ({ selection: { materials: [material], pieces: [] }, dress: remember(material) })),
    ...[...wholes].map(([material, layouts]) => ({
      selection: { materials: [], pieces: [...layouts].flatMap(piecesOf), originals: new Set([originalOf(material)]) },
      dress: remember(material),
    })),
    ...ofParts,
  ];
}
