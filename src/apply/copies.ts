// The materials that applySurface makes, so that one mesh or part can differ from the others.
import type { Material } from "@babylonjs/core/Materials/material.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { meshesUsing } from "../surface/users.js";

/** For each copy, what it descends from, the user's own material first. */
const ancestors = new WeakMap<Material, readonly (Material | null)[]>();
const disposed = new WeakSet<Material>();

/** The user's own material that this one stands in for, or else itself. */
export function originalOf(material: Material | null): Material | null {
  const line = material && ancestors.get(material);
  return line ? line[0] : material;
}

/** The materials that a copy could give way to, the user's own first. */
export function ancestorsOf(material: Material | null): (Material | null)[] {
  return ((material && ancestors.get(material)) ?? []).filter((each) => !each || !disposed.has(each));
}

/** A clone has textures of its own, which would outlive it, and a cloned `DynamicTexture` is blank. */
function shareTextures(copy: PBRMaterial, old: PBRMaterial): void {
  const holdersOf = (material: PBRMaterial): object[] => {
    const { anisotropy, clearCoat, detailMap, iridescence, sheen, subSurface } = material;
    return [material, anisotropy, clearCoat, detailMap, iridescence, sheen, subSurface];
  };
  const copies = holdersOf(copy);
  holdersOf(old).forEach((holder, at) => {
    for (const [key, texture] of Object.entries(holder)) {
      const clone: unknown = Reflect.get(copies[at], key);
      if (!(texture instanceof BaseTexture) || clone === texture) continue;
      Reflect.set(copies[at], key, texture);
      if (clone instanceof BaseTexture && !old.hasTexture(clone) && clone !== old.environmentBRDFTexture)
        clone.dispose();
    }
  });
}

/** A clone of a `PBRMaterial`; or for one of another class, or none, a new one that shows the same faces. */
export function copyOf(old: Material | null, mesh: Mesh): PBRMaterial {
  let copy: PBRMaterial;
  if (old instanceof PBRMaterial) {
    copy = old.clone(old.name);
    shareTextures(copy, old);
  } else {
    copy = new PBRMaterial(old?.name ?? mesh.name, mesh.getScene());
    copy.backFaceCulling = old?.backFaceCulling ?? true;
    copy.sideOrientation = old?.sideOrientation ?? null;
  }
  // A serialized scene finds materials by their ids.
  copy.id = `${copy.name} ${copy.uniqueId}`;
  ancestors.set(copy, [...ancestorsOf(old), old]);
  copy.onDisposeObservable.addOnce(() => disposed.add(copy));
  return copy;
}

/** Disposes those of the materials that are copies, and that no mesh has any more. */
export function releaseCopies(materials: Iterable<Material | null>): void {
  for (const material of new Set(materials)) {
    if (material && ancestors.has(material) && !disposed.has(material) && meshesUsing(material).length === 0)
      material.dispose();
  }
}
