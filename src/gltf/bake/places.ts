// A file's UVs need the pattern's places as numbers, so the surface's own shaders draw a texel for each corner.
import { cornerProgram, type Pass } from "./bakeShader.js";
import { cornerDrawing } from "./drawings.js";
import { BLOCK, PassRenderer } from "./passRenderer.js";
import type { Patch } from "./patch.js";

/** The triangles of a patch that one tile serves, and their corners' places on the material, in meters. */
export interface Cut {
  readonly whole: Patch;
  readonly patch: Patch;
  readonly places: Float32Array;
  readonly isThin: boolean;
}

function* cornersOf(patches: readonly Patch[]): Generator<[Patch, number], void> {
  for (const patch of patches) for (let corner = 0; corner < patch.indices.length; corner++) yield [patch, corner];
}

/** Light passes through thin parts only, so a patch with both kinds is cut in two. */
export async function cutByThinness({ job, surface }: PassRenderer, patches: readonly Patch[]): Promise<Cut[]> {
  const renderer = new PassRenderer(job, surface, cornerProgram(surface.program));
  const count = patches.reduce((sum, { indices }) => sum + indices.length, 0);
  const [across, along, backlit] = [new Float32Array(count), new Float32Array(count), new Uint32Array(count)];
  const corners = cornersOf(patches);
  for (let first = 0; first < count; first += BLOCK ** 2) {
    const length = Math.min(count - first, BLOCK ** 2);
    const drawing = cornerDrawing(length, BLOCK, () => corners.next().value as [Patch, number]);
    for (const [pass, { buffer }] of Object.entries({ across, along, backlit })) {
      const { data } = await job.part(0, () => renderer.draw(drawing, { pass: pass as Pass }, BLOCK, BLOCK));
      new Uint8Array(buffer).set(data.subarray(0, 4 * length), 4 * first);
    }
  }

  let end = 0;
  return patches.flatMap((whole) => {
    const start = (end += whole.indices.length) - whole.indices.length;
    const places = new Float32Array(2 * (end - start)).map((_, at) => (at & 1 ? along : across)[start + (at >> 1)]);
    const cuts = [true, false].map((isThin) => {
      const isIn = (corner: number): boolean => backlit[start + corner - (corner % 3)] > 0 === isThin;
      const patch = { ...whole, indices: whole.indices.filter((_, corner) => isIn(corner)) };
      return { whole, patch, places: places.filter((_, at) => isIn(at >> 1)), isThin };
    });
    return cuts.filter(({ patch }) => patch.indices.length > 0);
  });
}
