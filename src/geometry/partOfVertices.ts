import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import { findParts } from "../fit/groups.js";
import { readTriangles } from "./fittedGeometry.js";

const found = new WeakMap<Geometry, { key: string; of: Uint32Array }>();

/** The id of each vertex's part. */
export function partOfVertices(geometry: Geometry): Uint32Array {
  const key = `${geometry.getVertexBuffer(VertexBuffer.PositionKind)?.uniqueId} ${geometry.getTotalIndices()}`;
  let parts = found.get(geometry);
  if (parts?.key !== key) found.set(geometry, (parts = { key, of: findParts(readTriangles(geometry)).of }));
  return parts.of;
}
