import { Material } from "@babylonjs/core/Materials/material.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Node } from "@babylonjs/core/node.js";
import { describe } from "../surface/describe.js";
import { checkMaterial } from "../surface/pbrMaterial.js";

/** A material, a mesh, a node with all its descendants, or an array of these. */
export type SurfaceTarget = Material | Node | readonly (Material | Node)[];

function leavesOf(material: Material | null): (Material | null)[] {
  return material instanceof MultiMaterial ? material.subMaterials : [material];
}

function meshesUnder(node: Node): Mesh[] {
  return [node, ...node.getChildMeshes()]
    .map((each) => (each instanceof InstancedMesh ? each.sourceMesh : each))
    .filter(
      (each): each is Mesh => each instanceof Mesh && each.geometry !== null && each.getClassName() !== "LinesMesh",
    );
}

/** A `PBRMaterial` in place of one of another class, or of none, that shows the same faces. */
function standIn(old: Material | null, mesh: Mesh): PBRMaterial {
  const material = new PBRMaterial(old?.name ?? mesh.name, mesh.getScene());
  material.backFaceCulling = old?.backFaceCulling ?? true;
  material.sideOrientation = old?.sideOrientation ?? null;
  return material;
}

/** Gives the meshes `PBRMaterial`s that no other mesh has, unless those are `named` as targets themselves. */
function claimMaterials(meshes: ReadonlySet<Mesh>, named: ReadonlySet<Material>): PBRMaterial[] {
  const scenes = new Set([...meshes].map((mesh) => mesh.getScene()));
  const others = [...scenes]
    .flatMap((scene) => scene.meshes)
    .filter((mesh) => mesh instanceof Mesh && !meshes.has(mesh));
  const usedByOthers = new Set(others.flatMap(({ material }) => [material, ...leavesOf(material)]));
  const claimed = new Map<Material | null, Material>();

  const claim = (old: Material | null, mesh: Mesh): Material => {
    let own = claimed.get(old);
    if (own?.getScene() === mesh.getScene()) return own;
    if (old instanceof MultiMaterial) {
      const multi = usedByOthers.has(old) ? old.clone(old.name) : old;
      multi.subMaterials = old.subMaterials.map((leaf) => claim(leaf, mesh));
      own = multi;
    } else if (old instanceof PBRMaterial) own = usedByOthers.has(old) && !named.has(old) ? old.clone(old.name) : old;
    else own = standIn(old, mesh);
    claimed.set(old, own);
    return own;
  };

  return [...meshes].flatMap((mesh) => {
    mesh.material = claim(mesh.material, mesh);
    return leavesOf(mesh.material) as PBRMaterial[];
  });
}

/** The materials that a surface goes on. Every target is checked before any mesh is given a new one. */
export function materialsFor(target: SurfaceTarget): PBRMaterial[] {
  const named = new Set<PBRMaterial>();
  const meshes = new Set<Mesh>();
  for (const each of [target].flat() as unknown[]) {
    if (each instanceof Node) {
      for (const mesh of meshesUnder(each)) meshes.add(mesh);
    } else if (each instanceof Material) {
      for (const leaf of leavesOf(each).filter((material) => material !== null)) {
        checkMaterial(leaf, "applySurface");
        named.add(leaf);
      }
    } else {
      throw new TypeError(
        `applySurface: target is ${describe(each)}; it must be a mesh, a node, a PBRMaterial or an array of them.`,
      );
    }
  }
  return [...new Set([...named, ...claimMaterials(meshes, named)])];
}
