// Fills in the attributes that bakeShader.ts describes.
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { remembered } from "../../basics/remembered.js";
import { sumOf } from "../../basics/sums.js";
import type { Drawing } from "../../gpu/baker.js";
import { ATTRIBUTES } from "./bakeShader.js";
import { inMeters, type Patch } from "./patch.js";
import type { UvLayout } from "./uvLayout.js";

const AT = {
  uv: 0,
  shapeUv: 2,
  position: 4,
  seed: 7,
  normal: 8,
  tangent: 12,
  world: 16,
  fit: 28,
  onSheet: 44,
  sheet: 48,
  cutoutUv: 52,
};

const VERTEX_FLOATS = 4 * ATTRIBUTES.length;

/** A patch's node, in a world that is turned and moved so that its sheet lies square about the origin. */
const onSheet = remembered(({ world, sheet }: Patch) => {
  if (!sheet) return { world, shift: [0, 0, 0], sheet: [0, 0, 0, 0] };
  const size = [0, 4, 8].map((at) => Vector3.FromArray(sheet.box.m, at).length());
  const turned = world.multiply(Matrix.Invert(sheet.box)).multiply(Matrix.Scaling(size[0], size[1], size[2]));
  const shift = Vector3.TransformNormal(turned.getTranslation(), Matrix.Invert(turned));
  return { world: turned, shift: shift.asArray(), sheet: [...size, sheet.seed] };
});

/** All that the surface's vertex library reads. */
function writePlacement(into: Float32Array, patch: Patch, source: number): void {
  const { world, shift, sheet } = onSheet(patch);
  into.set(patch.anchor ?? sheet, AT.sheet);
  for (let at = 0; at < 4 * patch.fit.length; at++) into[AT.fit + at] = patch.fit[at >> 2][4 * source + (at & 3)];
  for (let axis = 0; axis < 3; axis++) {
    for (let at = 0; at < 3; at++) into[AT.world + 4 * axis + at] = world.m[4 * axis + at];
    const mirror = axis === 0 && patch.isMirrored ? -1 : 1;
    into[AT.world + 4 * axis + 3] = mirror * patch.normals[3 * source + axis];
    into[AT.onSheet + axis] = mirror * patch.positions[3 * source + axis] + shift[axis];
  }
}

/** A point on a texel for each corner. All three of a triangle lie on one panel. */
export function cornerDrawing(count: number, side: number, nextCorner: () => [Patch, number]): Drawing {
  const vertices = new Float32Array(VERTEX_FLOATS * count);
  for (let point = 0; point < count; point++) {
    const [[patch, corner], into] = [nextCorner(), vertices.subarray(VERTEX_FLOATS * point)];
    const { indices, fit, surface } = patch;
    into.set([((point % side) + 0.5) / side, (Math.floor(point / side) + 0.5) / side], AT.uv);
    writePlacement(into, patch, indices[corner]);
    const read = (vertex: number, at: number): number => fit[at >> 2][4 * vertex + (at & 3)];
    const choice = surface.program.fit.overTriangle?.(read, indices.subarray(corner - (corner % 3)));
    if (choice) into[AT.fit + choice.at] = choice.value;
  }
  return { vertices };
}

/** Patches, each where its last set of UVs puts it. */
export function drawingOf(patches: readonly Patch[], layouts: readonly UvLayout[]): Drawing {
  const vertices = new Float32Array(VERTEX_FLOATS * sumOf(layouts.map(({ sources }) => sources.length)));
  const indices = new Uint32Array(sumOf(layouts.map((layout) => layout.indices.length)));
  let [vertexCount, indexCount] = [0, 0];
  patches.forEach((patch, index) => {
    const layout = layouts[index];
    const { positions, normals } = inMeters(patch);
    layout.sources.forEach((source, vertex) => {
      const into = vertices.subarray(VERTEX_FLOATS * (vertexCount + vertex));
      const copy = (to: number, values: ArrayLike<number>, element: number, size: number): void => {
        for (let at = 0; at < size; at++) into[to + at] = values[size * element + at];
      };
      copy(AT.uv, layout.uvs[layout.uvs.length - 1], vertex, 2);
      if (patch.shapeUvs) copy(AT.shapeUv, patch.shapeUvs, source, 2);
      if (patch.cutoutUvs) copy(AT.cutoutUv, patch.cutoutUvs, source, 2);
      copy(AT.position, positions, source, 3);
      into[AT.seed] = patch.seed;
      copy(AT.normal, normals, source, 3);
      copy(AT.tangent, layout.tangents, vertex, 4);
      writePlacement(into, patch, source);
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
export function flatDrawing(width: number, height: number): Drawing {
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
