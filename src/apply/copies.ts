// The materials that applySurface makes, so that one mesh or part can differ from the others.
import type { Material } from "@babylonjs/core/Materials/material.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { blockDirtying } from "../babylon/internals.js";
import { cloneWithPlugins, receiveShadowsLike } from "../materials/otherPlugins.js";
import { takeSettings } from "../materials/settings.js";
import { adopt, isAdopted } from "../materials/shelf.js";
import { ledger } from "./ledger.js";

/** The user's own material that this one stands in for, or else itself. */
export function originalOf(material: Material | null): Material | null {
  const line = material && ledger.ofMaterial(material).ancestors;
  return line ? line[0] : material;
}

/** The materials that a copy could give way to, the user's own first. */
export function ancestorsOf(material: Material | null): (Material | null)[] {
  return ((material && ledger.ofMaterial(material).ancestors) ?? []).filter(
    (each) => !each || each === originalOf(each) || isAdopted(each),
  );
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

function descend(old: Material | null, scene: Scene, make: () => PBRMaterial): PBRMaterial {
  // Each property that is set would have Babylon look through all the meshes for those of a material that has none.
  const wasBlocked = scene.blockMaterialDirtyMechanism;
  blockDirtying(scene, true);
  try {
    const copy = adopt(make());
    // A serialized scene finds materials by their ids.
    copy.id = `${copy.name} ${copy.uniqueId}`;
    ledger.ofMaterial(copy).ancestors = [...ancestorsOf(old), old];
    if (old) receiveShadowsLike(copy, old);
    return copy;
  } finally {
    blockDirtying(scene, wasBlocked);
  }
}

/** A clone with the same textures and plugins. */
export function cloneOf(old: PBRMaterial): PBRMaterial {
  return descend(old, old.getScene(), () => {
    const copy = cloneWithPlugins(old);
    shareTextures(copy, old);
    return copy;
  });
}

/** A clone of a `PBRMaterial`; or for one of another class, or none, a new one with all of it that a surface keeps. */
export function copyOf(old: Material | null, mesh: Mesh): PBRMaterial {
  if (old instanceof PBRMaterial) return cloneOf(old);
  return descend(old, mesh.getScene(), () => {
    const copy = new PBRMaterial(old?.name ?? mesh.name, mesh.getScene());
    if (old) takeSettings(copy, old);
    return copy;
  });
}
