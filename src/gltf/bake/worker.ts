import type { Job } from "./job.js";

/**
 * Has a worker answer one request, so that the page stays alive and a cancel is immediate. Its memory goes with it.
 * `failure` starts the message of an error.
 */
export async function askWorker<Answer>(job: Job, source: string, request: unknown, failure: string): Promise<Answer> {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url);
  try {
    const answer = new Promise<Answer>((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(`${failure}: ${event.message ?? "this page does not allow a worker from a blob: URL"}.`));
      };
    });
    worker.postMessage(request);
    return await job.wait(answer);
  } finally {
    worker.terminate();
    URL.revokeObjectURL(url);
  }
}
