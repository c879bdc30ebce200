// Finds a material for each selected region that nothing outside the selection has.
import type { Material } from "@babylonjs/core/Materials/material.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { meshesUsing } from "../surface/users.js";
import { copyOf, originalOf } from "./copies.js";
import { isolate } from "./instances.js";
import { Layout, materialsIn, type Slot } from "./layout.js";
import type { Selection } from "./targets.js";

/** A slot of a mesh, or some of its parts. */
export interface Region {
  readonly layout: Layout;
  readonly slot: Slot;
  readonly parts?: readonly number[];
}

export function regionsOf({ pieces, originals, parts }: Selection): Region[] {
  return isolate(pieces.filter((piece) => !piece.isDisposed())).flatMap((mesh) => {
    const layout = Layout.of(mesh);
    return layout.slots.flatMap((slot): Region[] => {
      if (originals && !originals.has(originalOf(slot.rest))) return [];
      const present = parts?.filter((part) => layout.partsIn(slot).has(part));
      if (!present || present.length === layout.partsIn(slot).size) return [{ layout, slot }];
      return present.length > 0 ? [{ layout, slot, parts: present }] : [];
    });
  });
}

function claimParts({ layout, slot, parts = [] }: Region): PBRMaterial {
  const chosen = new Set(parts);
  const isOnlyHere = (material: Material | null): material is PBRMaterial =>
    material instanceof PBRMaterial &&
    material !== originalOf(material) &&
    material !== slot.rest &&
    meshesUsing(material).length === 1 &&
    layout.partsWith(material).every((part) => chosen.has(part));
  const current = [...new Set(parts.map((part) => layout.materialOf(slot, part)))];
  const own = current.find(isOnlyHere) ?? copyOf(current[0], layout.mesh);
  for (const part of parts) slot.byPart.set(part, own);
  return own;
}

/** Puts such materials into the regions' slots, and returns them. The `named` ones may be changed for all. */
export function claim(regions: readonly Region[], named: readonly Material[]): PBRMaterial[] {
  const wholes = regions.filter(({ parts }) => !parts);
  const wholeSlots = new Set(wholes.map(({ slot }) => slot));
  const layouts = new Map(regions.map(({ layout }) => [layout.mesh, layout]));
  const isFree = (material: Material): boolean =>
    named.includes(material) ||
    meshesUsing(material).every((mesh) =>
      layouts.get(mesh)?.slots.every((slot) => wholeSlots.has(slot) || !materialsIn(slot).includes(material)),
    );

  // Decided before any slot changes. Meshes that shared a material share its replacement, within a scene.
  const claimed = new Map<unknown, PBRMaterial>();
  const ofWholes = wholes.map(({ layout: { mesh }, slot: { rest } }) => {
    const key = rest ?? mesh.getScene();
    const own = claimed.get(key) ?? (rest instanceof PBRMaterial && isFree(rest) ? rest : copyOf(rest, mesh));
    claimed.set(key, own);
    return own;
  });
  wholes.forEach(({ slot }, at) => {
    slot.rest = ofWholes[at];
    slot.byPart.clear();
  });
  return [...claimed.values(), ...regions.filter(({ parts }) => parts).map(claimParts)];
}
