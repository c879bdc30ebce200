// Finds a dressed material for each selected region, and changes none that anything outside the selection has.
import type { Material } from "@babylonjs/core/Materials/material.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { relist } from "../babylon/frozenScene.js";
import { isAdopted } from "../materials/shelf.js";
import { findUser } from "../babylon/users.js";
import { ancestorsOf, originalOf } from "./copies.js";
import { dressedCopyOf, findSharedCopy, isShared } from "./crowds.js";
import { surfaceKeyOf, type Dress } from "./dress.js";
import { isolate } from "./instances.js";
import { Assignment, materialsIn, type Slot } from "./assignment.js";
import type { Selection } from "./targets.js";

/** A slot of a mesh, or some of its parts. */
export interface Region {
  readonly assignment: Assignment;
  readonly slot: Slot;
  readonly parts?: readonly number[];
}

export function regionsOf({ pieces, originals, parts }: Selection): Region[] {
  for (const piece of pieces) relist(piece);
  return isolate(pieces.filter((piece) => !piece.isDisposed())).flatMap((mesh) => {
    const assignment = Assignment.of(mesh);
    return assignment.slots.flatMap((slot): Region[] => {
      if (originals && !originals.has(originalOf(slot.rest))) return [];
      const present = parts?.filter((part) => assignment.partsIn(slot).has(part));
      if (!present || present.length === assignment.partsIn(slot).size) return [{ assignment, slot }];
      return present.length > 0 ? [{ assignment, slot, parts: present }] : [];
    });
  });
}

/** A material that can be had back as it is, or that only needs dressing because nothing else has it. */
function findEarlier(old: Material | null, dress: Dress, isFree: boolean): Material | null | undefined {
  const { wearer, key } = dress;
  if (wearer !== undefined && wearer !== old && originalOf(wearer) === originalOf(old)) {
    const isCopy = wearer instanceof PBRMaterial && wearer !== originalOf(wearer);
    if (isCopy && isAdopted(wearer) && !isShared(wearer) && !findUser(wearer)) dress.putOn(wearer);
    if (surfaceKeyOf(wearer) === key && (!isCopy || isAdopted(wearer))) return wearer;
  }
  if (isFree) return undefined;
  return [...ancestorsOf(old).filter((each) => !isShared(each)), old].find((each) => surfaceKeyOf(each) === key);
}

/** What takes the place of a material. `isFree` says that nothing outside the selection has it. */
function dressed(old: Material | null, mesh: Mesh, dress: Dress, isFree: boolean): Material | null {
  const mayChange = isFree && old instanceof PBRMaterial && !isShared(old);
  const earlier = dress.isReturn ? findEarlier(old, dress, mayChange) : undefined;
  if (earlier !== undefined) return earlier;
  // The last of a crowd joins it too, so that the others have their material to go back to.
  const shared = dress.isReturn && mayChange ? undefined : findSharedCopy(old, mesh, dress);
  if (shared || !mayChange) return shared ?? dressedCopyOf(old, mesh, dress);
  dress.putOn(old);
  return old;
}

function claimParts({ assignment, slot, parts = [] }: Region, dress: Dress): Material | null {
  const chosen = new Set(parts);
  const isOnlyHere = (material: Material | null): boolean =>
    material instanceof PBRMaterial &&
    material !== originalOf(material) &&
    material !== slot.rest &&
    !findUser(material, (mesh) => mesh !== assignment.mesh) &&
    assignment.partsWith(material).every((part) => chosen.has(part));
  const current = [...new Set(parts.map((part) => assignment.materialOf(slot, part)))];
  const free = current.find(isOnlyHere);
  const own = dressed(free ?? current[0], assignment.mesh, dress, free !== undefined);
  for (const part of parts) slot.byPart.set(part, own);
  return own;
}

/** Puts such materials into the regions' slots, and returns them. The `named` ones are dressed already, for all. */
export function claim(
  regions: readonly Region[],
  named: ReadonlySet<Material | null>,
  dress: Dress,
): (Material | null)[] {
  const wholes = regions.filter(({ parts }) => !parts);
  const wholeSlots = new Set(wholes.map(({ slot }) => slot));
  const assignments = new Map<Node | null, Assignment>(regions.map(({ assignment }) => [assignment.mesh, assignment]));
  const isInside = (mesh: Mesh, material: Material): boolean =>
    // An empty child, such as a fringe that the fabric does not have, goes with its parent.
    mesh.geometry
      ? !!assignments.get(mesh)?.slots.every((slot) => wholeSlots.has(slot) || !materialsIn(slot).includes(material))
      : assignments.has(mesh.parent);
  const isFree = (material: Material | null): boolean =>
    material instanceof PBRMaterial && !findUser(material, (mesh) => !isInside(mesh, material));

  // Decided before any slot changes. Meshes that shared a material share its replacement, within a scene.
  const claimed = new Map<unknown, Material | null>();
  const ofWholes = wholes.map(({ assignment: { mesh }, slot: { rest } }) => {
    const key = rest ?? mesh.getScene();
    if (!claimed.has(key)) claimed.set(key, named.has(rest) ? rest : dressed(rest, mesh, dress, isFree(rest)));
    return claimed.get(key) ?? null;
  });
  wholes.forEach(({ slot }, at) => {
    slot.rest = ofWholes[at];
    slot.byPart.clear();
  });
  return [...claimed.values(), ...regions.filter(({ parts }) => parts).map((region) => claimParts(region, dress))];
}
