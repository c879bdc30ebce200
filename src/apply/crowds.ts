// The first few calls that turn one material into one surface each get a copy of their own. Later ones share a copy,
// which is never changed for one of them: see handles.ts.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { isSceneGoing, pluginsOf } from "../babylon/internals.js";
import { findUser } from "../babylon/users.js";
import { valueIn } from "../basics/remembered.js";
import { settingsOf } from "../materials/settings.js";
import { watchPresence } from "../materials/shelf.js";
import { copyOf } from "./copies.js";
import { keyOf, surfaceKeyOf, type Dress } from "./dress.js";
import { ledger, type Crowd } from "./ledger.js";

const MOST_OWN_COPIES = 8;

export function isShared(material: Material | null): boolean {
  return !!material && !!ledger.ofMaterial(material).isShared;
}

/** Marks a material as one that several calls have. Disposing a mesh with its material then spares the others'. */
export function share(material: Material): void {
  ledger.ofMaterial(material).isShared = true;
  const { dispose } = material;
  material.dispose = (...options) => {
    if (!findUser(material) || isSceneGoing(material.getScene())) dispose.apply(material, options);
  };
}

function stateOf(material: Material | null): string {
  return material ? keyOf([surfaceKeyOf(material), settingsOf(material), pluginsOf(material).length]) : "";
}

/** The shared copy of a material in a dress, if there is one, and the program has changed neither of them. */
export function findSharedCopy(old: Material | null, mesh: Mesh, dress: Dress): PBRMaterial | undefined {
  const crowd = ledger.ofMaterial(old ?? mesh.getScene()).crowds?.get(dress.key + stateOf(old));
  return [...(crowd ?? [])].find(([copy, state]) => isShared(copy) && stateOf(copy) === state)?.[0];
}

/** A new copy of a material in a dress. If enough others are alike, it is one to be shared. */
export function dressedCopyOf(old: Material | null, mesh: Mesh, dress: Dress): PBRMaterial {
  const copy = copyOf(old, mesh);
  dress.putOn(copy);
  const byKey = (ledger.ofMaterial(old ?? mesh.getScene()).crowds ??= new Map<string, Crowd>());
  const key = dress.key + stateOf(old);
  const crowd = valueIn(byKey, key, () => new Map());
  // A program that changes each material after dressing it goes on getting new ones.
  for (const [other, state] of crowd) if (stateOf(other) !== state) crowd.delete(other);
  if (crowd.size >= MOST_OWN_COPIES) share(copy);
  crowd.set(copy, stateOf(copy));
  watchPresence(copy, () => {
    if (crowd.delete(copy) && crowd.size === 0) byKey.delete(key);
  });
  return copy;
}
