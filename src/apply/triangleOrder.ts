import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { IndicesArray } from "@babylonjs/core/types.js";
import { hasSubMeshOctree } from "../babylon/internals.js";
import { copyGeometry, readTriangles, reorderIndices } from "../geometry/fittedGeometry.js";
import { partOfVertices } from "../geometry/partOfVertices.js";
import { ledger } from "./ledger.js";
import { rangesOf } from "./parts.js";

type Octreed = Mesh & { createOrUpdateSubmeshesOctree?(): unknown };

/** Whether a mesh that has a sorted copy of a geometry may yet return to it. */
export function isAwaited(geometry: Geometry): boolean {
  return !!ledger.ofGeometry(geometry).away?.size;
}

/** A mesh's triangles and submeshes as they were. It can sort them into other submeshes, and put them back. */
export class TriangleOrder {
  private readonly geometry: Geometry;
  private readonly indices: IndicesArray;
  private readonly isUnIndexed: boolean;
  private readonly subMeshes: readonly SubMesh[];
  private readonly ranges: ReturnType<typeof rangesOf>;
  private sorted: IndicesArray | null = null;

  constructor(private readonly mesh: Mesh) {
    this.geometry = mesh.geometry as Geometry;
    this.indices = this.geometry.getIndices() ?? [];
    this.isUnIndexed = mesh.isUnIndexed;
    this.subMeshes = [...(mesh.subMeshes ?? [])];
    this.ranges = rangesOf(mesh);
  }

  /** False once the user has given the mesh other triangles. */
  get isCurrent(): boolean {
    return this.mesh.geometry?.getIndices() === (this.sorted ?? this.indices);
  }

  /** Visits the first corner of each triangle, with the material index that it had, and its part. */
  forEach(visit: (first: number, slot: number, part: number) => void): void {
    const of = partOfVertices(this.mesh.geometry as Geometry);
    for (const { start, end, slot } of this.ranges) {
      for (let first = start; first < end; first += 3) visit(first, slot, of[this.indices[first] ?? first]);
    }
  }

  /** Makes a submesh for each material index that `groupOf` gives. */
  sort(groupOf: (slot: number, part: number) => number): void {
    const { mesh } = this;
    const groups: number[][] = [];
    this.forEach((first, slot, part) => (groups[groupOf(slot, part)] ??= []).push(first));
    const old = this.indices.length > 0 ? this.indices : readTriangles(this.geometry).indices;
    const firsts = groups.flat();
    this.sorted = Uint32Array.from({ length: 3 * firsts.length }, (_, at) => old[firsts[(at / 3) | 0] + (at % 3)]);
    this.reorder(this.sorted, false);
    let start = 0;
    groups.forEach(({ length }, group) => {
      SubMesh.CreateFromIndices(group, start, 3 * length, mesh);
      start += 3 * length;
    });
    this.announce();
  }

  restore(): void {
    const { mesh, geometry } = this;
    if (!this.sorted) return;
    this.sorted = null;
    ledger.ofGeometry(geometry).away?.delete(mesh);
    if (mesh.geometry !== geometry && !geometry.isDisposed() && geometry.getIndices() === this.indices) {
      mesh.geometry?.releaseForMesh(mesh, true);
      mesh.isUnIndexed = this.isUnIndexed;
      geometry.applyToMesh(mesh);
      mesh.releaseSubMeshes();
    } else this.reorder(this.indices, this.isUnIndexed);
    for (const { materialIndex, verticesStart, verticesCount, indexStart, indexCount } of this.subMeshes) {
      new SubMesh(materialIndex, verticesStart, verticesCount, indexStart, indexCount, mesh);
    }
    this.announce();
  }

  /** Frees the geometry that a disposed mesh would have returned to. */
  release(): void {
    const { geometry } = this;
    ledger.ofGeometry(geometry).away?.delete(this.mesh);
    if (geometry.meshes.length === 0 && !geometry.isDisposed() && !isAwaited(geometry)) geometry.dispose();
  }

  /** Tells those who hold on to the mesh's submeshes. */
  private announce(): void {
    const { mesh } = this;
    mesh.synchronizeInstances();
    if (hasSubMeshOctree(mesh)) (mesh as Octreed).createOrUpdateSubmeshesOctree?.();
  }

  private reorder(indices: IndicesArray, isUnIndexed: boolean): void {
    const { mesh } = this;
    const geometry = mesh.geometry as Geometry;
    const entry = ledger.ofGeometry(geometry);
    if (geometry.meshes.length > 1 || entry.away) {
      entry.away ??= new Set();
      if (this.sorted && geometry === this.geometry) entry.away.add(mesh);
      copyGeometry(mesh);
    }
    mesh.isUnIndexed = isUnIndexed;
    reorderIndices(mesh.geometry as Geometry, indices);
    mesh.releaseSubMeshes();
  }
}
