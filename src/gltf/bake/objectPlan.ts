// What is broader than a tile on a finished curtain: the shade of its folds, its wear and blotches, and its rumples.
// They are baked on a plan of the whole panel. The shade stays a map, and the rest goes into the vertices.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { canvasOf, type Canvas } from "./canvas.js";
import { drawingOf } from "./drawings.js";
import type { PassRenderer } from "./passRenderer.js";
import type { Patch } from "./patch.js";
import type { Pixels } from "./pixels.js";
import { layOut, type UvLayout } from "./uvLayout.js";

/** At half of this, a texel is about as large as a cell of the panel's grid. */
const PLAN_TEXELS = 256;
/** Vertex colors can only darken, so the tile is brightened by this much to leave them room. */
export const TONE_HEADROOM = 1.12;

/** Gives each corner the place that its own UVs have among all of theirs. `tileUvs` are kept as the first set. */
export function openPlan(
  renderer: PassRenderer,
  patches: readonly Patch[],
  tileUvs: readonly Float32Array[],
  maxTextureSize: number,
): { canvas: Canvas; layouts: UvLayout[] } {
  const { uvsAt = 0 } = renderer.surface.program.fit;
  const own = patches.map(({ fit, indices }) =>
    new Float32Array(2 * indices.length).map((_, at) => fit[uvsAt / 4][4 * indices[at >> 1] + (at & 1)]),
  );
  const [low, high] = [Infinity, -Infinity].map((start) => [start, start]);
  for (const uvs of own) {
    uvs.forEach((value, at) => {
      low[at & 1] = Math.min(low[at & 1], value);
      high[at & 1] = Math.max(high[at & 1], value);
    });
  }
  const layouts = patches.map((patch, index) =>
    layOut(patch, [
      tileUvs[index],
      own[index].map((value, at) => (value - low[at & 1]) / (high[at & 1] - low[at & 1])),
    ]),
  );
  const side = Math.min(PLAN_TEXELS, maxTextureSize);
  // The panel comes first, and is drawn last, over the tabs that are sewn to it.
  const drawing = drawingOf([...patches].reverse(), [...layouts].reverse());
  return { canvas: canvasOf(renderer, drawing, { width: side, height: side }), layouts };
}

function texelAt({ data, width, height }: Pixels, uvs: Float32Array, vertex: number): number[] {
  const [x, y] = [width, height].map((side, axis) => Math.min(Math.floor(side * uvs[2 * vertex + axis]), side - 1));
  return [0, 1, 2].map((channel) => data[4 * (y * width + x) + channel]);
}

/** Tones each vertex by how the panel differs there from plain cloth, and tilts its normal by the rumples. */
export async function withHandling(
  { job, surface }: PassRenderer,
  canvas: Canvas,
  patches: readonly Patch[],
  layouts: readonly UvLayout[],
): Promise<UvLayout[]> {
  const handled = await job.part(1 / 3, () => canvas.draw({ pass: "color" }, "half"));
  const plain = await job.part(1 / 3, () =>
    canvas.draw({ pass: "color", isPlain: true, uniforms: surface.baking.even }, "half"),
  );
  const rumples = await job.part(1 / 3, () => canvas.draw({ pass: "normal", isPlain: true }, "half"));
  return layouts.map((layout, index) => {
    const { sources, tangents, uvs } = layout;
    const [colors, normals] = [0, 1].map(() => new Float32Array(3 * sources.length));
    sources.forEach((source, vertex) => {
      const [own, even, tilt] = [handled, plain, rumples].map((pixels) => texelAt(pixels, uvs[1], vertex));
      colors.set(
        own.map((root, at) => Math.min(((root + 0.5) / (even[at] + 0.5)) ** 2 / TONE_HEADROOM, 1)),
        3 * vertex,
      );
      const normal = Vector3.FromArray(patches[index].normals, 3 * source);
      const tangent = Vector3.FromArray(tangents, 4 * vertex);
      const [x, y, z] = tilt.map((level) => level - 127.5);
      const bitangent = normal.cross(tangent).scaleInPlace(y * tangents[4 * vertex + 3]);
      normal
        .scaleInPlace(z)
        .addInPlace(tangent.scaleInPlace(x))
        .addInPlace(bitangent)
        .normalize()
        .toArray(normals, 3 * vertex);
    });
    return { ...layout, colors, normals };
  });
}
