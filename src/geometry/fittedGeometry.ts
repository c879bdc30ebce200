import { Buffer, VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { IndicesArray } from "@babylonjs/core/types.js";
import { hasUpdatableIndices, indexArrayOf } from "../babylon/internals.js";
import { watchUpdates } from "../babylon/updates.js";
import { valueIn } from "../basics/remembered.js";
import type { Fit } from "../fit/fit.js";
import { poseFrom, type Pose } from "../fit/pose.js";
import type { Triangles } from "../fit/triangles.js";
import { fitAsOrigin, originOf, setOrigin } from "./origins.js";

interface FitRecord {
  /**
   * What it was computed from. Updating the positions deforms the pattern; replacing either fits it anew.
   * The indices are the array, because their buffer is replaced when a lost context is restored.
   */
  positions: unknown;
  indices: unknown;
  /** Tells whether the positions have been updated since. */
  checksum: number;
  /** The buffers of the other vertex data that the fit reads. */
  others: unknown[];
  /** The kinds of UVs that have been updated since. */
  readonly updated: Set<string>;
  stopWatching: (() => void)[];
  readonly users: Set<object>;
}

const UV_KINDS: readonly string[] = [VertexBuffer.UVKind, VertexBuffer.UV2Kind];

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

const recordsByFit = new Map<Fit, WeakMap<Geometry, FitRecord>>();

/** Gives a geometry the same triangles in another order, which needs no new fit. */
export function reorderIndices(geometry: Geometry, indices: IndicesArray): void {
  const records = [...recordsByFit.values()].map((each) => each.get(geometry));
  const current = records.filter((record): record is FitRecord => record?.indices === indexArrayOf(geometry));
  geometry.setIndices(indices, null, hasUpdatableIndices(geometry));
  for (const record of current) record.indices = indexArrayOf(geometry);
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

function checksumOf(geometry: Geometry): number {
  const positions: ArrayLike<number> = geometry.getVerticesData(VertexBuffer.PositionKind) ?? [];
  let sum = 0;
  for (let at = 0; at < positions.length; at++) sum += positions[at] * (1 + (at % 251));
  return sum;
}

/** One plugin's use of a fit. The vertex data is shared by all who use it on a geometry, and goes with the last. */
export class FittedGeometry {
  private readonly records: WeakMap<Geometry, FitRecord>;
  private readonly otherKinds: readonly string[];
  private readonly used = new Set<Geometry>();
  private sweepAt = 0;

  constructor(private readonly fit: Fit) {
    this.records = valueIn(recordsByFit, fit, () => new WeakMap());
    this.otherKinds = [VertexBuffer.NormalKind, ...(fit.uvsAt === undefined ? [] : UV_KINDS)];
  }

  isCurrent(geometry: Geometry): boolean {
    const record = this.records.get(geometry);
    if (!record || !this.hasSameShape(geometry, record) || record.updated.size > 0) return false;
    // By index, because this runs for every mesh in every frame.
    for (let at = 0; at < this.otherKinds.length; at++)
      if (record.others[at] !== geometry.getVertexBuffer(this.otherKinds[at])) return false;
    return true;
  }

  ensure(mesh: Mesh): void {
    const { geometry } = mesh;
    if (geometry && !(this.used.has(geometry) && this.isCurrent(geometry))) this.refresh(mesh, geometry);
  }

  release(): void {
    for (const geometry of this.used) {
      const record = this.records.get(geometry);
      if (!record?.users.delete(this) || record.users.size > 0) continue;
      this.records.delete(geometry);
      for (const stop of record.stopWatching) stop();
      if (!geometry.isDisposed()) for (const kind of this.fit.attributes) geometry.removeVerticesData(kind);
    }
    this.used.clear();
  }

  private hasSameShape(geometry: Geometry, { positions, indices }: FitRecord): boolean {
    return (
      positions === geometry.getVertexBuffer(VertexBuffer.PositionKind) &&
      indices === indexArrayOf(geometry) &&
      geometry.isVerticesDataPresent(this.fit.attributes[0])
    );
  }

  private use(geometry: Geometry): FitRecord {
    // A geometry tells nobody that it is disposed.
    if (this.used.size >= this.sweepAt) {
      for (const each of this.used) if (each.isDisposed()) this.used.delete(each);
      this.sweepAt = 2 * this.used.size + 1;
    }
    this.used.add(geometry);
    const record = valueIn(this.records, geometry, () => ({
      ...{ positions: null, indices: null, checksum: 0, others: [], stopWatching: [] },
      ...{ updated: new Set<string>(), users: new Set<object>() },
    }));
    record.users.add(this);
    return record;
  }

  private refresh(mesh: Mesh, geometry: Geometry): void {
    const { fit, otherKinds } = this;
    const record = this.use(geometry);
    if (this.isCurrent(geometry)) return;
    const others = otherKinds.map((kind) => geometry.getVertexBuffer(kind));
    const replaced = otherKinds.filter((_, at) => others[at] !== record.others[at]);
    // A pattern that has been deformed with its mesh stays on it, and so does one that came from an export.
    const isAsFitted = (): boolean => !originOf(geometry) && checksumOf(geometry) === record.checksum;
    if (!this.hasSameShape(geometry, record) || (replaced.length > 0 && isAsFitted())) {
      const data = fitAsOrigin(geometry, fit) ?? fit.compute(readTriangles(geometry), poseOf(mesh));
      addAttributes(geometry, fit.attributes, data);
      record.positions = geometry.getVertexBuffer(VertexBuffer.PositionKind);
      record.indices = indexArrayOf(geometry);
      record.checksum = checksumOf(geometry);
    } else {
      const changed = UV_KINDS.filter((kind) => replaced.includes(kind) || record.updated.has(kind));
      this.copyUvs(geometry, changed);
    }
    record.others = others;
    record.updated.clear();
    for (const stop of record.stopWatching) stop();
    record.stopWatching = otherKinds.flatMap((kind, at) => {
      const buffer = others[at];
      return UV_KINDS.includes(kind) && buffer?.isUpdatable()
        ? watchUpdates(buffer, () => record.updated.add(kind))
        : [];
    });
  }

  private copyUvs(geometry: Geometry, kinds: readonly string[]): void {
    const { attributes, uvsAt = 0 } = this.fit;
    if (kinds.length === 0) return;
    const data = Float32Array.from(geometry.getVertexBuffer(attributes[0])?.getData() as Float32Array);
    const stride = 4 * attributes.length;
    for (const kind of kinds) {
      const uvs = geometry.getVerticesData(kind);
      for (let at = uvsAt + 2 * UV_KINDS.indexOf(kind), from = 0; at < data.length; at += stride, from += 2) {
        data[at] = uvs?.[from] ?? 0;
        data[at + 1] = uvs?.[from + 1] ?? 0;
      }
    }
    addAttributes(geometry, attributes, data);
  }
}
