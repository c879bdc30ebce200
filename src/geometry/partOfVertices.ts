import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import { remembered } from "../basics/remembered.js";
import { findParts } from "../fit/groups.js";
import type { Triangles } from "../fit/triangles.js";
import { readTriangles } from "./fittedGeometry.js";

const found = new WeakMap<Geometry, { key: string; of: Uint32Array }>();

/** The id of each vertex's part. */
export function partOfVertices(geometry: Geometry): Uint32Array {
  const key = `${geometry.getVertexBuffer(VertexBuffer.PositionKind)?.uniqueId} ${geometry.getTotalIndices()}`;
  let parts = found.get(geometry);
  if (parts?.key !== key) found.set(geometry, (parts = { key, of: findParts(readTriangles(geometry)).of }));
  return parts.of;
}

/** The same for the mesh that an export has split. */
export const partsOfWhole = remembered((whole: Triangles): Uint32Array => findParts(whole).of);
