// The first few calls that turn one material into one surface each get a copy of their own. Later ones share a copy,
// which is never changed for one of them: see handles.ts.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { watchPresence } from "../materials/shelf.js";
import { findUser } from "../babylon/users.js";
import { copyOf } from "./copies.js";
import { keyOf, lookOf, type Dress } from "./dress.js";
import { settingsOf } from "../materials/settings.js";

const MOST_OWN_COPIES = 8;

/** The copies of one material in one dress that are in the scene, each with its state when it was made. */
type Crowd = Map<PBRMaterial, string>;

/** By the material that they were made from, or for meshes that had none, by the scene. */
const crowds = new WeakMap<object, Map<string, Crowd>>();
const shared = new WeakSet<Material>();

export function isShared(material: Material | null): boolean {
  return material !== null && shared.has(material);
}

/** Marks a material as one that several calls have. Disposing a mesh with its material then spares the others'. */
export function share(material: Material): void {
  shared.add(material);
  const { dispose } = material;
  material.dispose = (...options) => {
    if (!findUser(material) || material.getScene()._isDisposing) dispose.apply(material, options);
  };
}

function stateOf(material: Material | null): string {
  return material ? keyOf([lookOf(material), settingsOf(material), material.pluginManager?._plugins.length]) : "";
}

/** The shared copy of a material in a dress, if there is one, and the program has changed neither of them. */
export function findSharedCopy(old: Material | null, mesh: Mesh, dress: Dress): PBRMaterial | undefined {
  const crowd = crowds.get(old ?? mesh.getScene())?.get(dress.key + stateOf(old));
  return [...(crowd ?? [])].find(([copy, state]) => isShared(copy) && stateOf(copy) === state)?.[0];
}

/** A new copy of a material in a dress. If enough others are alike, it is one to be shared. */
export function dressedCopyOf(old: Material | null, mesh: Mesh, dress: Dress): PBRMaterial {
  const copy = copyOf(old, mesh);
  dress.putOn(copy);
  const byKey = crowds.get(old ?? mesh.getScene()) ?? new Map<string, Crowd>();
  const key = dress.key + stateOf(old);
  const crowd: Crowd = byKey.get(key) ?? new Map();
  crowds.set(old ?? mesh.getScene(), byKey.set(key, crowd));
  // A program that changes each material after dressing it goes on getting new ones.
  for (const [other, state] of crowd) if (stateOf(other) !== state) crowd.delete(other);
  if (crowd.size >= MOST_OWN_COPIES) share(copy);
  crowd.set(copy, stateOf(copy));
  watchPresence(copy, () => {
    if (crowd.delete(copy) && crowd.size === 0) byKey.delete(key);
  });
  return copy;
}
