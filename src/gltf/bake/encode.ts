import type { Job } from "./job.js";
import { forEachTexel, type Pixels } from "./pixels.js";
import { askWorker } from "./worker.js";

const JPEG_QUALITY = 0.93;

export interface ImageFile {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly mimeType: string;
}

async function isOpaque(job: Job, pixels: Pixels): Promise<boolean> {
  let least = 255;
  await forEachTexel(job, pixels, (at) => (least = Math.min(least, pixels.data[at + 3])));
  return least === 255;
}

/** A picture with alpha becomes a PNG, whatever is asked for. */
export async function encode(job: Job, pixels: Pixels, mimeType: string): Promise<ImageFile> {
  const { data, width, height } = pixels;
  if (!(await isOpaque(job, pixels))) {
    // A canvas multiplies by the alpha, and so loses the color of what is nearly clear.
    const { source } = await job.wait(import("./pngEncoder.generated.js"));
    const request = { data, width, height };
    return { bytes: await askWorker(job, source, request, "A picture could not be encoded"), mimeType: "image/png" };
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(new ImageData(data, width, height), 0, 0);
  const blob = await job.wait(canvas.convertToBlob({ type: mimeType, quality: JPEG_QUALITY }));
  return { bytes: new Uint8Array(await blob.arrayBuffer()), mimeType };
}
