import type { Job } from "./job.js";
import type { AtlasRequest, PackedAtlas } from "./packAtlas.js";
import { askWorker } from "./worker.js";

export async function unwrap(job: Job, request: AtlasRequest): Promise<PackedAtlas | null> {
  const { source } = await job.wait(import("./unwrapper.generated.js"));
  return askWorker(job, source, request, "The meshes could not be unwrapped");
}
