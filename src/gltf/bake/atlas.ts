import { describe, refuse } from "../../basics/errors.js";
import { canvasOf, type Canvas } from "./canvas.js";
import { drawingOf } from "./drawings.js";
import type { AtlasRequest, PackedAtlas } from "./packAtlas.js";
import type { PassRenderer } from "./passRenderer.js";
import { inMeters, type Patch } from "./patch.js";
import { layOut, type UvLayout } from "./uvLayout.js";
import { askWorker } from "./worker.js";

/** Gives every triangle of some patches a place of its own. `tileUvs` are kept as their first set. */
export async function openAtlas(
  renderer: PassRenderer,
  patches: readonly Patch[],
  resolution: Omit<AtlasRequest, "meshes">,
  tileUvs?: readonly Float32Array[],
): Promise<{ canvas: Canvas; layouts: UvLayout[] }> {
  const { job, surface } = renderer;
  const { source } = await job.wait(import("./unwrapper.generated.js"));
  const request: AtlasRequest = { ...resolution, meshes: patches.map(inMeters) };
  const atlas = await askWorker<PackedAtlas | null>(job, source, request, "The meshes could not be unwrapped");
  if (!atlas) {
    const allowed = `larger, to hold all the pieces of the material ${describe(surface.material.name)}`;
    refuse("maxTextureSize", resolution.maxTextureSize, allowed);
  }
  const layouts: UvLayout[] = [];
  for (const [at, patch] of patches.entries()) {
    await job.yieldToPage();
    layouts.push(layOut(patch, tileUvs ? [tileUvs[at], atlas.uvs[at]] : [atlas.uvs[at]]));
  }
  return { canvas: canvasOf(renderer, drawingOf(patches, layouts), atlas), layouts };
}
