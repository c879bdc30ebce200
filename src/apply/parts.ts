import type { PickingInfo } from "@babylonjs/core/Collisions/pickingInfo.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { refuse } from "../basics/errors.js";
import { readTriangles } from "../geometry/fittedGeometry.js";
import { originOf } from "../geometry/origins.js";
import { partOfVertices, partsOfWhole } from "../geometry/partOfVertices.js";

/** A connected piece of a mesh, such as a leg or a cushion. */
export interface Part {
  /** What a recipe's `parts` calls it. It is the same on every load of the model. */
  readonly id: number;
  /** On a mesh from `exportGlb`, which splits one that has several surfaces, its id before that. Otherwise the same. */
  readonly formerId: number;
  readonly triangles: number;
  /** Its bounding box in the scene. */
  readonly center: Vector3;
  readonly size: Vector3;
  /** The material that it has now. */
  readonly material: Material | null;
}

/** The mesh that holds the geometry and the material. */
export function sourceOf(mesh: AbstractMesh): Mesh {
  return mesh instanceof InstancedMesh ? mesh.sourceMesh : (mesh as Mesh);
}

/** The stretch of indices that each submesh draws. One of a mesh with no indices counts vertices. */
export function rangesOf(mesh: Mesh): { start: number; end: number; slot: number }[] {
  const isIndexed = mesh.getTotalIndices() > 0;
  return (mesh.subMeshes ?? []).map(({ indexStart, indexCount, verticesStart, verticesCount, materialIndex }) => {
    const [start, count] = isIndexed ? [indexStart, indexCount] : [verticesStart, verticesCount];
    return { start, end: start + count - (count % 3), slot: materialIndex };
  });
}

/**
 * The connected pieces of a mesh, to choose from for a recipe's `parts`.
 *
 * @example
 * const feet = listParts(sofa).filter(({ size }) => size.y < 0.12);
 * applySurface(sofa, { surface: "wood", parts: feet.map(({ id }) => id) });
 */
export function listParts(mesh: AbstractMesh): Part[] {
  if (!(mesh instanceof Mesh || mesh instanceof InstancedMesh)) {
    refuse("listParts: mesh", mesh, "a Mesh or an InstancedMesh", TypeError);
  }
  const source = sourceOf(mesh);
  if (!source.geometry) return [];
  const { positions, indices } = readTriangles(source.geometry);
  const of = partOfVertices(source.geometry);
  const origin = originOf(source.geometry);
  const formerIdAt = (vertex: number): number =>
    origin ? partsOfWhole(origin.whole)[origin.vertices[vertex]] : of[vertex];
  const world = mesh.computeWorldMatrix(true);
  const point = new Vector3();
  const parts = new Map<
    number,
    { formerId: number; corners: number; min: Vector3; max: Vector3; material: Material | null }
  >();
  rangesOf(source).forEach(({ start, end }, at) => {
    const material = source.material && source.subMeshes[at].getMaterial(false);
    for (let corner = start; corner < end; corner++) {
      Vector3.TransformCoordinatesToRef(Vector3.FromArrayToRef(positions, 3 * indices[corner], point), world, point);
      const part = parts.get(of[indices[corner]]) ?? {
        formerId: formerIdAt(indices[corner]),
        corners: 0,
        min: point.clone(),
        max: point.clone(),
        material,
      };
      if (part.corners++ === 0) parts.set(of[indices[corner]], part);
      part.min.minimizeInPlace(point);
      part.max.maximizeInPlace(point);
    }
  });
  return [...parts]
    .sort(([a], [b]) => a - b)
    .map(([id, { formerId, corners, min, max, material }]) => {
      return {
        id,
        formerId,
        triangles: corners / 3,
        center: Vector3.Center(min, max),
        size: max.subtract(min),
        material,
      };
    });
}

/** The id of the part that a pick hit, or null if it hit none. */
export function partAt({ pickedMesh, faceId }: PickingInfo): number | null {
  const geometry = pickedMesh && sourceOf(pickedMesh).geometry;
  if (!geometry || faceId < 0) return null;
  return partOfVertices(geometry)[geometry.getIndices()?.[3 * faceId] ?? 3 * faceId] ?? null;
}

/** The point under the pointer in its mesh's own space, as `artworkAt` takes it; or null. */
export function pointAt({ pickedMesh, pickedPoint, thinInstanceIndex }: PickingInfo): [number, number, number] | null {
  if (!pickedMesh || !pickedPoint) return null;
  const source = sourceOf(pickedMesh);
  const local = source.hasThinInstances ? source.thinInstanceGetWorldMatrices()[thinInstanceIndex] : undefined;
  const world = (local ?? Matrix.IdentityReadOnly).multiply(pickedMesh.getWorldMatrix());
  const { x, y, z } = Vector3.TransformCoordinates(pickedPoint, world.invert());
  // A mesh that an export has mirrored keeps the space that it had.
  return [originOf(source.geometry)?.isMirrored ? -x : x, y, z];
}
