// Long fibers make a paper's extremes stray farther on one side than on the other.
import { mapRgb, type Rgb } from "../recipe/color.js";
import { medianOf, quantileOf } from "./numbers.js";
import type { Photo } from "./photo/photo.js";
import { COMMON_BLUR, straysOf } from "./photo/strays.js";
import { luminanceOf, meanColorOf, toHex } from "./pixels.js";

/** The shares of the pixels that tell whether there are fibers, and that lie on their middles. */
const EXTREME = 0.002;
const ON_FIBERS = 0.01;
/** How many times farther they stray on the fibers' side. Pits and laid lines are dark too. */
const LOPSIDED = { dark: 1.45, darkIfLaid: 2, pale: 1.13 };
/** The meters across a fiber of each kind, as it is drawn; and the least of the paper's light that a dye leaves. */
const WIDTHS = { dark: 0.000065, pale: 0.00018 };
const DEEPEST = 0.03;
/** Few or many, every way or lined up. A search from just one of these would take the rest for tooth. */
const DARK_FIBERS = [{ fibers: 0.6 }, { fibers: 0.85 }, { fibers: 0.97 }, { fibers: 0.97, grain: 0.3 }];

interface Fibers {
  fiberColor: string;
  accentColor?: string;
  fibers: number;
  fiberLength: number;
  grain?: number;
}

/** For each channel, the share by which each pixel has more light than the paper about it. */
async function channelsOf(photo: Photo, paper: Rgb, blur: number): Promise<Float32Array[]> {
  const channels: Float32Array[] = [];
  for (const [channel, light] of paper.entries()) {
    const shares = photo.gains.map((_, at) => (photo.isUsable[at] && photo.lightAt(at, channel) / light - 1) || 0);
    channels.push(await straysOf(shares, photo.pixels.width, blur));
  }
  return channels;
}

/** The options to try for those that stand out one by one, if any do. `blur` is the photo's own, in square pixels. */
export async function findFibers(
  photo: Photo,
  paper: Rgb,
  { blur, isLaid }: { blur: number; isLaid: boolean },
): Promise<Fibers[] | undefined> {
  const channels = await channelsOf(photo, paper, blur);
  const pixels: Rgb[] = [];
  photo.forPixels(5, (at) => pixels.push(mapRgb(paper, (_, channel) => channels[channel][at])));
  const strays = pixels.map((pixel) => luminanceOf(...pixel));
  const [darkest, dark, middle, pale, palest] = [EXTREME, ON_FIBERS, 0.5, 1 - ON_FIBERS, 1 - EXTREME].map((share) =>
    quantileOf(strays, share),
  );
  const colorOf = (some: readonly Rgb[], width: number): string => {
    const covered = width / Math.hypot(width, photo.metersPerPixel * Math.sqrt(2 * Math.PI * COMMON_BLUR));
    const stray = meanColorOf(some);
    // One limit for all three channels keeps the hue.
    const share = Math.max(covered, -Math.min(...stray) / (1 - DEEPEST));
    return toHex(mapRgb(paper, (light, channel) => light * (1 + stray[channel] / share)));
  };
  if (palest - middle > LOPSIDED.pale * (middle - darkest)) {
    const onFibers = pixels.filter((_, at) => strays[at] >= pale);
    return [{ fiberColor: colorOf(onFibers, WIDTHS.pale), fibers: 0.68, fiberLength: 0.02 }];
  }
  if (!(middle - darkest > (isLaid ? LOPSIDED.darkIfLaid : LOPSIDED.dark) * (palest - middle))) return undefined;
  const onFibers = pixels.filter((_, at) => strays[at] <= dark);
  const warmthOf = ([red, green]: Rgb): number => red - green;
  const split = medianOf(onFibers.map(warmthOf));
  const [cool, warm] = [-1, 1].map((side) => onFibers.filter((pixel) => side * (warmthOf(pixel) - split) >= 0));
  const dyes = { fiberColor: colorOf(cool, WIDTHS.dark), accentColor: colorOf(warm, WIDTHS.dark) };
  return DARK_FIBERS.map((lie) => ({ ...dyes, fiberLength: 0.006, ...lie }));
}
