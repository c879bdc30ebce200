// KHR_materials_variants selects a variant by giving each mesh one of the file's own materials, which would put an end
// to its parts and its copies. So such a mesh has an assignment for each of them, and the one that is selected shows.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { containerOf, isFromGltf, loaderNotesOn } from "../babylon/internals.js";
import { withInstances } from "../babylon/users.js";
import { Assignment } from "./assignment.js";
import { ledger } from "./ledger.js";
import type { Selection } from "./targets.js";

interface Entry {
  readonly mesh: Mesh;
  readonly material: Material | null;
}

/** What the loader leaves on a model's root. */
interface Variants {
  readonly original: readonly Entry[];
  readonly variants: Readonly<Record<string, readonly Entry[]>>;
}

function variantsOn(node: Node): Variants | undefined {
  return loaderNotesOn(node)?.KHR_materials_variants as Variants | undefined;
}

function entriesOn(node: Node): Entry[] {
  const stored = variantsOn(node);
  return stored ? [stored.original, ...Object.values(stored.variants)].flat() : [];
}

/** The materials that a mesh has in one variant or another. */
function variantsOf(mesh: AbstractMesh): (Material | null)[] {
  let root = isFromGltf(mesh) ? mesh.parent : null;
  while (root && !variantsOn(root)) root = root.parent;
  const entries = root ? entriesOn(root).filter((entry) => entry.mesh === mesh) : [];
  return [...new Set(entries.map(({ material }) => material))];
}

/** The meshes that have one of these materials in some variant. */
export function meshesWithVariants(materials: readonly Material[]): Mesh[] {
  const loaded = new Set<Material | null>(materials.filter(isFromGltf));
  const scopes = new Set([...loaded].map((material) => material && (containerOf(material) ?? material.getScene())));
  const entries = [...scopes].flatMap((scope) => scope?.meshes.filter(variantsOn).flatMap(entriesOn) ?? []);
  return entries.filter(({ mesh, material }) => loaded.has(material) && !mesh.isDisposed()).map(({ mesh }) => mesh);
}

/** From now on, a mesh that has variants shows the assignment of the one that is selected. */
export function followVariants(mesh: Mesh): void {
  if (ledger.ofMesh(mesh).hidden || variantsOf(mesh).length === 0) return;
  const assignments = (ledger.ofMesh(mesh).hidden = new Map<Material | null, Assignment>());
  mesh.onMaterialChangedObservable.add(() => {
    if (Assignment.isAtWork) return;
    const hidden = Assignment.hideOn(mesh);
    if (hidden) assignments.set(hidden.originalMaterial, hidden);
    const selected = assignments.get(mesh.material);
    assignments.delete(mesh.material);
    selected?.showAgain();
  });
  mesh.onClonedObservable.add((node) => {
    const clone = node as Mesh;
    followVariants(clone);
    if (!ledger.ofMesh(clone).hidden) return;
    for (const assignment of [...assignments.values(), Assignment.of(mesh)]) {
      clone.material = assignment.originalMaterial;
      assignment.copyTo(clone);
    }
  });
}

/** Runs a task on a selection, and then on each of its meshes in the variants that it covers and that do not show. */
export function inEveryVariant(selection: Selection, task: (view: Selection) => void): void {
  task(selection);
  const { originals, pieces } = selection;
  for (const mesh of (originals ? pieces : []) as Mesh[]) {
    const covered = mesh.isDisposed() ? [] : variantsOf(mesh).filter((material) => originals?.has(material));
    if (covered.length === 0) continue;
    const selected = Assignment.of(mesh).originalMaterial;
    followVariants(mesh);
    for (const material of covered.filter((each) => each !== selected)) {
      mesh.material = material;
      try {
        task({ ...selection, pieces: withInstances(mesh) });
      } finally {
        mesh.material = selected;
      }
    }
  }
}
