import { describe } from "../../basics/errors.js";
import type { Baker } from "./passRenderer.js";
import { canvasOf, type Canvas } from "./canvas.js";
import { drawingOf } from "./drawings.js";
import { layOut, type Layout } from "./uvLayout.js";
import type { AtlasRequest } from "./packAtlas.js";
import { inMeters, type Patch } from "./patch.js";
import { unwrap } from "./unwrap.js";

/** Gives every triangle of some patches a place of its own. `tileUvs` are kept as their first set. */
export async function openAtlas(
  baker: Baker,
  patches: readonly Patch[],
  resolution: Omit<AtlasRequest, "meshes">,
  tileUvs?: readonly Float32Array[],
): Promise<{ canvas: Canvas; layouts: Layout[] }> {
  const { job, surface } = baker;
  const atlas = await unwrap(job, { ...resolution, meshes: patches.map(inMeters) });
  if (!atlas) {
    throw new RangeError(
      `maxTextureSize is ${resolution.maxTextureSize}; it must be larger, to hold all the pieces of the material ${describe(surface.material.name)}.`,
    );
  }
  const layouts: Layout[] = [];
  for (const [at, patch] of patches.entries()) {
    await job.breathe();
    layouts.push(layOut(patch, tileUvs ? [tileUvs[at], atlas.uvs[at]] : [atlas.uvs[at]]));
  }
  return { canvas: canvasOf(baker, drawingOf(patches, layouts), atlas), layouts };
}
