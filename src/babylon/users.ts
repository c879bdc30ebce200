import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { hasPassMaterials, isDefaultMaterial } from "./internals.js";

/** The meshes that a material is on, alone or in a `MultiMaterial`. Their instances are not listed. */
export function meshesUsing(material: Material): Mesh[] {
  const holders = material.getScene().multiMaterials.filter(({ subMaterials }) => subMaterials.includes(material));
  const meshes = [material, ...holders].flatMap((each) => each.getBindedMeshes());
  return [...new Set(meshes)].filter((mesh): mesh is Mesh => !mesh.isAnInstance && !mesh.isDisposed());
}

export const withInstances = (mesh: Mesh): AbstractMesh[] => [mesh, ...mesh.instances];

/** A mesh's material, or those in its `MultiMaterial`. */
export function leavesOf(material: Material | null): (Material | null)[] {
  return [...((material as { subMaterials?: (Material | null)[] } | null)?.subMaterials ?? [material])];
}

function isUsing(mesh: Mesh, material: Material): boolean {
  const own = mesh.material;
  // A mesh leaves the map as soon as its disposal begins.
  if (!own || mesh.isDisposed() || (own.meshMap && !own.meshMap[mesh.uniqueId])) return false;
  return own === material || leavesOf(own).includes(material);
}

const lastKnownUsers = new WeakMap<Material, Mesh[]>();

/** One of the meshes that a material is on. It lists them all only when none that it knows of will do. */
export function findUser(material: Material, isWanted: (mesh: Mesh) => boolean = () => true): Mesh | undefined {
  const known = lastKnownUsers.get(material) ?? [];
  for (let at = known.length - 1; at >= 0; at--) {
    if (!isUsing(known[at], material)) known.splice(at, 1);
    else if (isWanted(known[at])) return known[at];
  }
  const users = meshesUsing(material);
  lastKnownUsers.set(material, users);
  return users.find(isWanted);
}

const passUsers = new WeakMap<Scene, { frame: number; meshes: AbstractMesh[] }>();

/** The meshes that were given a material for some render pass, of which that material knows nothing. */
function withPassMaterials(scene: Scene): AbstractMesh[] {
  const frame = scene.getFrameId();
  let known = passUsers.get(scene);
  if (known?.frame !== frame) {
    passUsers.set(scene, (known = { frame, meshes: scene.meshes.filter(hasPassMaterials) }));
  }
  return known.meshes;
}

/**
 * Babylon walks all the scene's meshes to tell one material's of a change, so changing many would take quadratic time.
 * While the task runs, it finds only those that matter. The task must call none of the user's code.
 */
export function amongUsers(material: Material, task: () => void): void {
  const scene = material.getScene();
  const { meshes } = scene;
  if (!isDefaultMaterial(material)) {
    const users = meshesUsing(material).flatMap(withInstances);
    scene.meshes = [...users, ...withPassMaterials(scene)];
  }
  try {
    task();
  } finally {
    scene.meshes = meshes;
  }
}
