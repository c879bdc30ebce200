// Quick Look has no two-sided faces and gets a mirroring node wrong, and the serializer knows no skin or thin instance.
import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Material } from "@babylonjs/core/Materials/material.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { valueIn } from "../../basics/remembered.js";

/** Of its edges, the share that a closed body has free at most: those that rounding has left unmatched. */
const CLOSED = 0.001;
/** In meters, how near two vertices are to be one. */
const WELD = 1e-5;

interface Side {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly indices: readonly number[];
}

/** Whether its back can be seen from anywhere. */
function isOpen({ positions, indices }: Side): boolean {
  const numbers = new Map<string, number>();
  const points = Array.from({ length: positions.length / 3 }, (_, vertex) =>
    valueIn(
      numbers,
      String([0, 1, 2].map((axis) => Math.round(positions[3 * vertex + axis] / WELD))),
      () => numbers.size,
    ),
  );
  const free = new Set<number>();
  for (let at = 0; at < indices.length; at++) {
    const [from, to] = [points[indices[at]], points[indices[at % 3 === 2 ? at - 2 : at + 1]]];
    const edge = Math.min(from, to) * numbers.size + Math.max(from, to);
    if (from !== to && !free.delete(edge)) free.add(edge);
  }
  return free.size > CLOSED * indices.length;
}

const turnedOver = (indices: readonly number[]): number[] => indices.map((_, at) => indices[at + [0, 1, -1][at % 3]]);

function placed(mesh: Mesh, world: Matrix): Side {
  const positions = Float32Array.from(mesh.getPositionData(true, true) ?? []);
  const normals = Float32Array.from(mesh.getNormalsData(true, true) ?? []);
  const [forNormals, point] = [Matrix.Invert(world).transpose(), new Vector3()];
  for (let at = 0; at < positions.length; at += 3) {
    Vector3.TransformCoordinatesToRef(point.fromArray(positions, at), world, point).toArray(positions, at);
    Vector3.TransformNormalToRef(point.fromArray(normals, at), forNormals, point).normalize().toArray(normals, at);
  }
  const listed = Array.from(mesh.getIndices() ?? []);
  const indices = listed.length > 0 ? listed : Array.from({ length: positions.length / 3 }, (_, at) => at);
  return { positions, normals, indices: world.determinant() < 0 ? turnedOver(indices) : indices };
}

/** Adds to a scene the same triangles where they are in the world, with a back where that would show. */
export function flatten(mesh: Mesh, scene: Scene): void {
  const { material } = mesh;
  if (material?.fillMode !== Material.TriangleFillMode) return;
  // The serializer passes over a mesh with none.
  if (!mesh.isVerticesDataPresent(VertexBuffer.NormalKind)) mesh.convertToFlatShadedMesh();
  mesh.skeleton?.prepare(true);
  const world = mesh.computeWorldMatrix(true);
  const [uvs, uvs2] = [VertexBuffer.UVKind, VertexBuffer.UV2Kind].map((kind) => mesh.getVerticesData(kind, true, true));
  const add = (side: Side): void => {
    const flat = Object.assign(new Mesh(mesh.name, scene), {
      material,
      sideOrientation: Material.CounterClockWiseSideOrientation,
    });
    Object.assign(new VertexData(), side, { uvs, uvs2 }).applyToMesh(flat);
  };
  for (const copy of mesh.hasThinInstances ? mesh.thinInstanceGetWorldMatrices() : [Matrix.IdentityReadOnly]) {
    const face = placed(mesh, copy.multiply(world));
    add(face);
    if (!material.backFaceCulling && isOpen(face))
      add({ ...face, normals: face.normals.map((each) => -each), indices: turnedOver(face.indices) });
  }
}
