import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** The GPU memory of a scene's textures, but for Babylon's own table of reflectance. */
export function textureBytes(scene: Scene): number {
  let bytes = 0;
  for (const texture of scene.textures.filter((each) => each !== scene.environmentBRDFTexture)) {
    const { width = 0, height = 0, type, generateMipMaps } = texture.getInternalTexture() ?? {};
    bytes += width * height * (type === Constants.TEXTURETYPE_HALF_FLOAT ? 8 : 4) * (generateMipMaps ? 4 / 3 : 1);
  }
  return bytes;
}

/** The same with its vertex buffers and the engine's uniform buffers. */
export function gpuBytes(scene: Scene): number {
  const engine = scene.getEngine();
  const vertexBuffers = scene.geometries.flatMap((geometry) => Object.values(geometry.getVertexBuffers() ?? {}));
  let bytes = textureBytes(scene);
  for (const data of new Set(vertexBuffers.map((buffer) => buffer.getData()))) {
    bytes += Array.isArray(data) ? 4 * data.length : (data?.byteLength ?? 0);
  }
  for (const buffer of engine._uniformBuffers) {
    // WebGPU keeps a copy for each change within a frame.
    bytes += 4 * (buffer.getData()?.length ?? 0) * (engine.isWebGPU ? buffer._numBuffers : 1);
  }
  return bytes;
}

const { gc, performance: clock } = globalThis as { gc?: () => void; performance: object };

/** Only a Chromium that was started for it, as `npm run bench` starts one, tells the heap's size to the byte. */
export const canWeighHeap = gc !== undefined && "memory" in clock;

/** The bytes in use on the JavaScript heap, with the garbage or without. */
export function heapBytes({ withGarbage = false } = {}): number {
  if (!canWeighHeap) return 0;
  if (!withGarbage) gc?.();
  return (clock as { memory: { usedJSHeapSize: number } }).memory.usedJSHeapSize;
}
