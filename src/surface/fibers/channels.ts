// From a mat to a texture. A channel is a square of numbers that wraps.
import { dataTexture, type Texels } from "../../gpu/dataTexture.js";
import type { TextureSource } from "../../gpu/sharedTextures.js";

export type Channel = Float32Array;

/** As fiberTexel in shaders/fibers.glsl reads them: the byte for 0, and the bytes to 1. */
const [MIDDLE, UNIT] = [128, 32];

export function meanOf(values: Channel): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum / values.length;
}

/** The sum of some channels, each times its weight. */
export function blend(...terms: [weight: number, values: Channel][]): Channel {
  const sum = new Float32Array(terms[0][1].length);
  for (const [weight, values] of terms) for (let at = 0; at < sum.length; at++) sum[at] += weight * values[at];
  return sum;
}

/** With a mean of 0 and a deviation of 1. */
export function standardized(values: Channel): Channel {
  const mean = meanOf(values);
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += (values[at] - mean) ** 2;
  const result = blend([Math.sqrt(values.length / squares), values]);
  const offset = meanOf(result);
  for (let at = 0; at < result.length; at++) result[at] -= offset;
  return result;
}

/** Averages each row over a window, and swaps rows and columns. */
function smeared(values: Channel, radius: number): Channel {
  const side = Math.sqrt(values.length);
  const result = new Float32Array(values.length);
  for (let row = 0; row < side; row++) {
    let sum = 0;
    for (let column = -2 * radius - 1; column < side; column++) {
      sum += values[row * side + ((column + radius) & (side - 1))];
      if (column < 0) continue;
      sum -= values[row * side + ((column - radius - 1) & (side - 1))];
      result[column * side + row] = sum / (2 * radius + 1);
    }
  }
  return result;
}

export const blurred = (values: Channel, radius: number): Channel => smeared(smeared(values, radius), radius);

/** How far each texel stands above its surroundings. It also drops what is broad, which would show the tile. */
export const prominence = (values: Channel, radius: number): Channel =>
  blend([1, values], [-1, blurred(blurred(values, radius), radius)]);

/** The rise per texel along x and along y, times a gain. */
export function slopesOf(heights: Channel, gain: number): Channel[] {
  const side = Math.sqrt(heights.length);
  return [1, side].map((stride) => {
    const [slopes, mask] = [new Float32Array(heights.length), stride * (side - 1)];
    for (let at = 0; at < slopes.length; at++) {
      const rest = at & ~mask;
      slopes[at] = 0.5 * gain * (heights[rest | ((at + stride) & mask)] - heights[rest | ((at - stride) & mask)]);
    }
    return slopes;
  });
}

/** Four channels, each within 4 of 0. */
export function texelsOf(channels: readonly Channel[]): Texels {
  const side = Math.sqrt(channels[0].length);
  const bytes = new Uint8ClampedArray(4 * side * side);
  channels.forEach((values, channel) => {
    for (let at = 0; at < values.length; at++) bytes[4 * at + channel] = MIDDLE + UNIT * values[at];
  });
  return { width: side, height: side, data: new Uint8Array(bytes.buffer), hasMipmaps: true };
}

/** A field that is drawn on the CPU when it is first wanted. That takes several frames, so it is kept. */
export function fiberField(name: string, draw: () => Texels): TextureSource {
  let texels: Texels | undefined;
  return dataTexture(`${name} fibers`, "", () => (texels ??= draw()));
}
