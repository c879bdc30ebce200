import { PNG } from "pngjs";

export const bytesFrom = (dataUrl) => Buffer.from(dataUrl.split(",")[1], "base64");

/** The RMS difference of two PNG files of one size, in gray levels. */
export function difference(...pngs) {
  const [a, b] = pngs.map((png) => PNG.sync.read(png).data);
  expect(a.length).toBe(b.length);
  return Math.sqrt(a.reduce((sum, value, at) => sum + (value - b[at]) ** 2, 0) / (0.75 * a.length));
}

/** The share of values that are more than 6 levels apart. The two APIs place MSAA samples differently, so edges are. */
export function shareUnlike(...pngs) {
  const [a, b] = pngs.map((png) => PNG.sync.read(png).data);
  return a.filter((value, at) => Math.abs(value - b[at]) > 6).length / a.length;
}

/** The mean color of the middle tenth of a PNG file, and the deviation of its red. */
export function middleOf(png) {
  const { data, width, height } = PNG.sync.read(png);
  const pixels = [];
  for (let y = Math.round(0.45 * height); y < 0.55 * height; y++) {
    for (let x = Math.round(0.45 * width); x < 0.55 * width; x++) pixels.push(data.subarray(4 * (y * width + x)));
  }
  const mean = (valueOf) => pixels.reduce((sum, pixel) => sum + valueOf(pixel), 0) / pixels.length;
  const [red, green, blue] = [0, 1, 2].map((channel) => mean((pixel) => pixel[channel]));
  return { red, green, blue, deviation: Math.sqrt(mean(([value]) => (value - red) ** 2)) };
}
