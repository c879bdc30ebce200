import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { meanOf } from "../basics/sums.js";
import { mapRgb, type Rgb } from "../recipe/color.js";

/** Red, green, blue and alpha in sRGB, with the top row first. */
export interface Pixels {
  readonly data: Uint8Array | Uint8ClampedArray;
  readonly width: number;
  readonly height: number;
}

const toLight = (level: number): number =>
  level <= 10.3 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4;

export const toLevel = (light: number): number =>
  255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);

export const LIGHT_OF_LEVEL = /* @__PURE__ */ Float64Array.from({ length: 256 }, (_, level) => toLight(level));

export const luminanceOf = (red: number, green: number, blue: number): number =>
  0.2126 * red + 0.7152 * green + 0.0722 * blue;

/** CIE L*, from 0 to 100. */
export const lightnessOf = (luminance: number): number =>
  luminance > 216 / 24389 ? 116 * Math.cbrt(luminance) - 16 : (24389 / 27) * luminance;

/** Near to ΔE for grays, and as quick as a search needs: the RMS difference of the three channels' lightness. */
export const distanceOf = (first: Rgb, second: Rgb): number =>
  Math.hypot(...first.map((light, channel) => lightnessOf(light) - lightnessOf(second[channel]))) / Math.sqrt(3);

export const meanColorOf = (colors: readonly Rgb[]): Rgb =>
  mapRgb([0, 0, 0], (_, channel) => meanOf(colors.map((color) => color[channel])));

export function toHex(color: Rgb): string {
  const levels = color.map((light) => Math.round(toLevel(Clamp(light))));
  return `#${levels.map((level) => level.toString(16).padStart(2, "0")).join("")}`;
}

/** The mean light of the pixels that are not clear. `decoding` gives the light of each level. */
export function meanLightOf({ data }: Pixels, decoding: ArrayLike<number> = LIGHT_OF_LEVEL): Rgb {
  let [red, green, blue, count] = [0, 0, 0, 0];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] === 0) continue;
    red += decoding[data[at]];
    green += decoding[data[at + 1]];
    blue += decoding[data[at + 2]];
    count++;
  }
  return [red / count, green / count, blue / count];
}

/** The luminance of a picture at half its size, each of whose pixels is the mean of four. */
export function halvedLuminanceOf({ data, width, height }: Pixels): Float32Array {
  const halved = new Float32Array((width * height) / 4);
  for (let y = 0, at = 0; y < height; y++) {
    const row = (y >> 1) * (width >> 1);
    for (let x = 0; x < width; x++, at += 4)
      halved[row + (x >> 1)] +=
        luminanceOf(LIGHT_OF_LEVEL[data[at]], LIGHT_OF_LEVEL[data[at + 1]], LIGHT_OF_LEVEL[data[at + 2]]) / 4;
  }
  return halved;
}

export function luminancesOf({ data }: Pick<Pixels, "data">): Float32Array {
  const luminances = new Float32Array(data.length / 4);
  for (let at = 0; at < data.length; at += 4)
    luminances[at >> 2] = luminanceOf(
      LIGHT_OF_LEVEL[data[at]],
      LIGHT_OF_LEVEL[data[at + 1]],
      LIGHT_OF_LEVEL[data[at + 2]],
    );
  return luminances;
}
