// Fills in the attributes that bakeShader.ts describes.
import { VERTEX_FLOATS, type Drawing } from "./passRenderer.js";
import type { Layout } from "./uvLayout.js";
import { inMeters, type Patch } from "./patch.js";

const AT = { uv: 0, shapeUv: 2, position: 4, seed: 7, normal: 8, tangent: 12, world: 16, fit: 28 };

/** Patches, each where its last set of UVs puts it. */
export function drawingOf(patches: readonly Patch[], layouts: readonly Layout[]): Drawing {
  const total = (countOf: (layout: Layout) => number): number => layouts.reduce((sum, each) => sum + countOf(each), 0);
  const vertices = new Float32Array(VERTEX_FLOATS * total(({ sources }) => sources.length));
  const indices = new Uint32Array(total((layout) => layout.indices.length));
  let [vertexCount, indexCount] = [0, 0];
  patches.forEach((patch, index) => {
    const layout = layouts[index];
    const { positions, normals } = inMeters(patch);
    layout.sources.forEach((source, vertex) => {
      const start = VERTEX_FLOATS * (vertexCount + vertex);
      const copy = (to: number, values: ArrayLike<number>, element: number, size: number): void => {
        for (let at = 0; at < size; at++) vertices[start + to + at] = values[size * element + at];
      };
      copy(AT.uv, layout.uvs[layout.uvs.length - 1], vertex, 2);
      if (patch.shapeUvs) copy(AT.shapeUv, patch.shapeUvs, source, 2);
      copy(AT.position, positions, source, 3);
      vertices[start + AT.seed] = patch.seed;
      copy(AT.normal, normals, source, 3);
      copy(AT.tangent, layout.tangents, vertex, 4);
      for (let axis = 0; axis < 3; axis++) {
        copy(AT.world + 4 * axis, patch.world.m, axis, 4);
        vertices[start + AT.world + 4 * axis + 3] =
          (axis === 0 && patch.isMirrored ? -1 : 1) * patch.normals[3 * source + axis];
        copy(AT.fit + 4 * axis, patch.fit[axis], source, 4);
      }
    });
    indices.set(
      layout.indices.map((vertex) => vertexCount + vertex),
      indexCount,
    );
    vertexCount += layout.sources.length;
    indexCount += layout.indices.length;
  });
  return { vertices, indices };
}

/** A flat piece of so many meters. It lies below the origin, so that its map is upright. */
export function flatDrawing(width: number, height: number): Pick<Drawing, "vertices" | "indices"> {
  const vertices = new Float32Array(4 * VERTEX_FLOATS);
  for (let corner = 0; corner < 4; corner++) {
    const [u, v, start] = [corner & 1, corner >> 1, VERTEX_FLOATS * corner];
    vertices.set([u, v], start + AT.uv);
    vertices.set([u * width, -v * height], start + AT.position);
    vertices.set([0, 0, 1], start + AT.normal);
    vertices.set([1, 0, 0, 1], start + AT.tangent);
  }
  return { vertices, indices: Uint32Array.of(0, 1, 2, 2, 1, 3) };
}
