import type { Scene } from "@babylonjs/core/scene.js";
import { Job } from "../bake/job.js";
import { build } from "../export/exportGlb.js";
import { checkOptions, type UsdzOptions } from "../export/options.js";

const BAKING_SHARE = 0.9;

/**
 * Writes a scene as a USDZ for iOS Quick Look, in meters, from the same bake as `exportGlb`. What Quick Look cannot
 * show is folded into the base color. The file holds the scene as it is at the call, and the scene is not changed.
 *
 * @example
 * const file = new File([await exportUsdz(scene)], "chair.usdz", { type: "model/vnd.usdz+zip" });
 */
export async function exportUsdz(scene: Scene, options: UsdzOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
  const settings = checkOptions("exportUsdz", scene, options);
  return Job.run(scene, settings, async (job) => {
    const { glb } = await job.part(BAKING_SHARE, () => build(job, settings));
    // Or a loader of ours would bring the surfaces back live.
    for (const material of glb.materials.values()) delete material.extras;
    const { convert } = await job.wait(import("./convert.js"));
    return convert(job, await glb.write());
  });
}
