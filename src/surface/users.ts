import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

/** The meshes that a material is on, alone or in a `MultiMaterial`. Their instances are not listed. */
export function meshesUsing(material: Material): Mesh[] {
  const holders = material.getScene().multiMaterials.filter(({ subMaterials }) => subMaterials.includes(material));
  const meshes = [material, ...holders].flatMap((each) => each.getBindedMeshes());
  return [...new Set(meshes)].filter((mesh): mesh is Mesh => !mesh.isAnInstance && !mesh.isDisposed());
}
