import type { Job } from "./job.js";
import type { AtlasRequest, PackedAtlas } from "./packAtlas.js";

/** Unwraps in a worker, so that the page stays alive and a cancel is immediate. Its memory goes with it. */
export async function unwrap(job: Job, request: AtlasRequest): Promise<PackedAtlas | null> {
  const { source } = await job.wait(import("./unwrapper.generated.js"));
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url);
  try {
    const answer = new Promise<PackedAtlas | null>((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        const cause = event.message ?? "this page does not allow a worker from a blob: URL";
        reject(new Error(`The meshes could not be unwrapped: ${cause}.`));
      };
    });
    worker.postMessage(request);
    return await job.wait(answer);
  } finally {
    worker.terminate();
    URL.revokeObjectURL(url);
  }
}
