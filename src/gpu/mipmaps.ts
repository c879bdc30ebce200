// Mipmaps of bytes, made on the CPU. A driver's own round each level up or down, so a color would drift with distance.
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { ThinEngine } from "@babylonjs/core/Engines/thinEngine.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { glOf } from "../babylon/internals.js";

export interface Level<Data = Uint8Array> {
  readonly width: number;
  readonly height: number;
  /** Four channels. */
  readonly data: Data;
}

function halved({ width, height, data }: Level<ArrayLike<number>>): Level<Float32Array> {
  const [across, down] = [Math.max(width >> 1, 1), Math.max(height >> 1, 1)];
  const [right, below] = [width > 1 ? 4 : 0, height > 1 ? 4 * width : 0];
  const means = new Float32Array(4 * across * down);
  for (let row = 0, to = 0; row < down; row++)
    for (let column = 0; column < across; column++)
      for (let from = 2 * (row * below + column * right), end = to + 4; to < end; to++, from++)
        means[to] = 0.25 * (data[from] + data[from + right] + data[from + below] + data[from + right + below]);
  return { width: across, height: down, data: means };
}

/** Every level, from the given one down to one texel. Its sides are powers of two. */
export function mipmapsOf(base: Level): Level[] {
  const levels = [base];
  for (let exact: Level<ArrayLike<number>> = base; exact.data.length > 4;) {
    exact = halved(exact);
    // A clamped array rounds a tie to the even byte, which keeps the mean.
    levels.push({ ...exact, data: new Uint8Array(new Uint8ClampedArray(exact.data).buffer) });
  }
  return levels;
}

/** A NullEngine has none. */
const hasTexels = (engine: AbstractEngine): engine is ThinEngine => engine.isWebGPU || !!glOf(engine);

/** Fills a texture that was made with mipmaps and no data, now and after each lost context. */
export function fillWithMipmaps(texture: BaseTexture, engine: AbstractEngine, base: Level): void {
  const upload = (): void => {
    const texels = texture.getInternalTexture();
    if (!texels || !hasTexels(engine)) return;
    mipmapsOf(base).forEach(({ width, height, data }, level) => {
      engine.updateTextureData(texels, data, 0, 0, width, height, 0, level);
    });
  };
  upload();
  const restoring = engine.onContextRestoredObservable.add(upload, undefined, true);
  texture.onDisposeObservable.add(() => restoring.remove(true));
}
