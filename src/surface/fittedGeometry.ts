import { Buffer, VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { IndicesArray } from "@babylonjs/core/types.js";
import type { Fit } from "../fit/fit.js";
import { poseFrom, type Pose } from "../fit/pose.js";
import type { Triangles } from "../fit/triangles.js";
import { fitAsOrigin, originOf, setOrigin } from "./origins.js";

interface Fitting {
  /**
   * What it was computed from. Updating the positions deforms the pattern; replacing either fits it anew.
   * The indices are the array, because their buffer is replaced when a lost context is restored.
   */
  positions: unknown;
  indices: unknown;
  readonly users: Set<object>;
}

export function readTriangles(geometry: Geometry): Triangles {
  const positions = geometry.getVerticesData(VertexBuffer.PositionKind) ?? [];
  const indices = geometry.getIndices();
  return {
    positions,
    indices: indices?.length ? indices : Uint32Array.from({ length: positions.length / 3 }, (_, vertex) => vertex),
    normals: geometry.getVerticesData(VertexBuffer.NormalKind),
    uvs: geometry.getVerticesData(VertexBuffer.UVKind),
    uvs2: geometry.getVerticesData(VertexBuffer.UV2Kind),
  };
}

const poses = new WeakMap<Geometry, Pose>();

/** How a mesh's geometry stood when it was first asked. It is kept, so that no later move turns the pattern. */
export function poseOf(mesh: Mesh): Pose {
  const { geometry } = mesh;
  const pose =
    (geometry && poses.get(geometry)) ?? poseFrom(mesh.computeWorldMatrix(true), mesh.getScene().useRightHandedSystem);
  if (geometry) poses.set(geometry, pose);
  return pose;
}

/** Gives a mesh a copy of its geometry, on which the pattern lies as it did. The old one is not disposed. */
export function copyGeometry(mesh: Mesh): void {
  const old = mesh.geometry as Geometry;
  const copy = old.copy(`${old.id} ${mesh.uniqueId}`);
  const [pose, origin] = [poses.get(old), originOf(old)];
  if (pose) poses.set(copy, pose);
  if (origin) setOrigin(copy, origin);
  copy.applyToMesh(mesh);
}

const fittingsByFit = new Map<Fit, WeakMap<Geometry, Fitting>>();

/** Gives a geometry the same triangles in another order, which needs no new fit. */
export function reorderIndices(geometry: Geometry, indices: IndicesArray): void {
  const fittings = [...fittingsByFit.values()].map((each) => each.get(geometry));
  const current = fittings.filter((fitting): fitting is Fitting => fitting?.indices === geometry._indices);
  geometry.setIndices(indices, null, Reflect.get(geometry, "_indexBufferIsUpdatable") === true);
  for (const fitting of current) fitting.indices = geometry._indices;
}

/** In one interleaved buffer, because WebGPU allows only eight in all. */
function addAttributes(geometry: Geometry, kinds: readonly string[], data: Float32Array): void {
  const engine = geometry.getEngine();
  const stride = 4 * kinds.length;
  const buffer = new Buffer(engine, data, false, stride);
  kinds.forEach((kind, index) => {
    const layout = { stride, offset: 4 * index, size: 4, takeBufferOwnership: true };
    geometry.setVerticesBuffer(new VertexBuffer(engine, buffer, kind, layout));
  });
}

/** One plugin's use of a fit. The vertex data is shared by all who use it on a geometry, and goes with the last. */
export class FittedGeometry {
  private readonly fittings: WeakMap<Geometry, Fitting>;

  constructor(private readonly fit: Fit) {
    this.fittings = fittingsByFit.get(fit) ?? new WeakMap();
    fittingsByFit.set(fit, this.fittings);
  }

  isCurrent(geometry: Geometry): boolean {
    const fitting = this.fittings.get(geometry);
    return (
      fitting?.positions === geometry.getVertexBuffer(VertexBuffer.PositionKind) &&
      fitting.indices === geometry._indices &&
      geometry.isVerticesDataPresent(this.fit.attributes[0])
    );
  }

  ensure(mesh: Mesh): void {
    const { geometry } = mesh;
    if (!geometry) return;
    const fitting = this.fittings.get(geometry) ?? { positions: undefined, indices: undefined, users: new Set() };
    this.fittings.set(geometry, fitting);
    fitting.users.add(this);
    if (this.isCurrent(geometry)) return;

    const data = fitAsOrigin(geometry, this.fit) ?? this.fit.compute(readTriangles(geometry), poseOf(mesh));
    addAttributes(geometry, this.fit.attributes, data);
    fitting.positions = geometry.getVertexBuffer(VertexBuffer.PositionKind);
    fitting.indices = geometry._indices;
  }

  release(scene: Scene): void {
    for (const geometry of scene.geometries) {
      const users = this.fittings.get(geometry)?.users;
      if (!users?.delete(this) || users.size > 0) continue;
      this.fittings.delete(geometry);
      for (const kind of this.fit.attributes) geometry.removeVerticesData(kind);
    }
  }
}
