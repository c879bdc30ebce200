import type { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { emptyVertexData } from "../objects/vertexData.js";

/** Facets in each half of an arris. A face carries the nearer half. */
const HALF_ARRIS_FACETS = 3;

/** Where a face's grid lines lie along one axis: the end of the inner box, and the lean of the normal there. */
const GRID = [-1, 1].flatMap((end) =>
  Array.from({ length: HALF_ARRIS_FACETS + 1 }, (_, step) => {
    const facet = end < 0 ? step - HALF_ARRIS_FACETS : step;
    return { end, lean: Math.tan(((Math.PI / 4) * facet) / HALF_ARRIS_FACETS) };
  }),
);

/** A box about the origin with rounded arrises and exact normals. Its UVs are lengths across each face. */
export function roundedBox(size: readonly number[], radius: number): VertexData {
  const data = emptyVertexData("positions", "normals", "uvs", "indices");
  for (let face = 0; face < 6; face++) {
    const out = face % 3;
    const side = face < 3 ? 1 : -1;
    const [across, up] = side > 0 ? [(out + 1) % 3, (out + 2) % 3] : [(out + 2) % 3, (out + 1) % 3];
    GRID.forEach((row, rowIndex) =>
      GRID.forEach((column, columnIndex) => {
        const corner = [0, 0, 0];
        const normal = [0, 0, 0];
        [corner[out], corner[across], corner[up]] = [side, column.end, row.end];
        [normal[out], normal[across], normal[up]] = [side, column.lean, row.lean];
        const unit = normal.map((value) => value / Math.hypot(...normal));
        const position = corner.map((end, axis) => end * (size[axis] / 2 - radius) + radius * unit[axis]);
        const vertex = data.positions.push(...position) / 3 - 1;
        data.normals.push(...unit);
        data.uvs.push(position[across], position[up]);
        if (rowIndex === 0 || columnIndex === 0) return;
        const below = vertex - GRID.length;
        data.indices.push(vertex, below, below - 1, vertex, below - 1, vertex - 1);
      }),
    );
  }
  return data;
}
