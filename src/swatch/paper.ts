// What a photo of paper tells: its color, its laid lines and its dark fibers. Its tooth is left to the search.
import type { SurfaceRecipe } from "../apply/surfaces.js";
import { STOCKS, type Stock } from "../paper/stocks.js";
import { mapRgb, toRgb, type Rgb } from "../recipe/color.js";
import { bandsOf, SIDE } from "./likeness.js";
import { medianOf, quantileOf } from "./numbers.js";
import { findPeaks, type Peak } from "./peaks.js";
import { grainOf } from "./photo/bearing.js";
import { focusOf } from "./photo/focus.js";
import { evenOut } from "./photo/light.js";
import type { Photo } from "./photo/photo.js";
import { distanceOf, toHex } from "./pixels.js";
import { knobsOf, withValues, type Planner, type Ranges } from "./plan.js";
import type { Spectrum } from "./spectrum.js";

/** In meters, the spacings that laid lines may have; and the least of the contrast that they have. */
const LAID = { least: 0.0006, most: 0.002, share: 0.06 };
/** Fibers that agree this far in their direction have a grain. */
const GRAINED = 0.12;
/** Against the photo's long side, what is too slow a change to be the paper's own. */
const LIGHT_REACH = 0.08;
/** In square pixels, the blur that a smooth paper seems to have in a sharp photo. */
const SOFTEST = 0.75;
/** Dark fibers make the darkest pixels stray so many times as far as the lightest. */
const FIBROUS = 1.8;
/** A pixel is only partly on a fiber, which is darker by this power. */
const FIBER_DEPTH = 3;
const STOPS_A_DELTA_E = 0.002;

// prettier-ignore
const RANGES: Ranges = {
  tooth: [0, 1], toothSize: [0.0002, 0.004], nap: [0, 1], napSize: [0.0002, 0.002], grain: [0, 1], mottling: [0, 1],
  formation: [0, 1], cockle: [0, 1], fibers: [0, 1], fiberLength: [0.001, 0.03], flecks: [0, 1],
};

function findLaidLines(spectrum: Spectrum, metersPerPixel: number): Peak | undefined {
  const total = spectrum.powers.reduce((sum, power) => sum + power);
  return findPeaks(spectrum).find(({ across, down, power }) => {
    const spacing = (spectrum.side * metersPerPixel) / Math.hypot(across, down);
    return spacing > LAID.least && spacing < LAID.most && power > LAID.share * total;
  });
}

/** The two colors of its long fibers, if those are dark. */
function findFibers(photo: Photo, paper: Rgb): object {
  const luminanceAt = (at: number): number => photo.gains[at] * photo.luminances[at];
  const sample: number[] = [];
  photo.forPixels(7, (at) => sample.push(luminanceAt(at)));
  const [dark, middle, light] = [0.01, 0.5, 0.99].map((share) => quantileOf(sample, share));
  if (!(middle - dark > FIBROUS * (light - middle))) return {};
  const warmthAt = (at: number): number => photo.lightAt(at, 0) / luminanceAt(at);
  const warmths: number[] = [];
  photo.forPixels(3, (at) => luminanceAt(at) < dark && warmths.push(warmthAt(at)));
  const split = medianOf(warmths);
  const [fiberColor, accentColor] = [false, true].map((isWarm) => {
    const seen = photo.colorWhere((at) => luminanceAt(at) < dark && warmthAt(at) > split === isWarm);
    return toHex(mapRgb(seen, (each, channel) => paper[channel] * (each / paper[channel] || 0) ** FIBER_DEPTH));
  });
  return { fiberColor, accentColor, fibers: 0.85, fiberLength: 0.006 };
}

export const planPaper: Planner = async (photo) => {
  const { metersPerPixel, pixels } = photo;
  const side = photo.sideUpTo(SIDE);
  evenOut(photo, LIGHT_REACH * Math.max(pixels.width, pixels.height));
  const blurred = await photo.spectrum(side);
  const spectrum = (await focusOf(photo, blurred, SOFTEST))(blurred);
  const color = photo.colorWhere();
  const laid = findLaidLines(spectrum, metersPerPixel);
  const grain = grainOf(spectrum, 2, side / 8);
  // Laid lines and the grain run across a sheet, as the shadows of a lamp above it do.
  if (laid) photo.angle = Math.atan2(laid.down, laid.across) + Math.PI / 2;
  else if (grain.strength > GRAINED) photo.angle = grain.angle + Math.PI / 2;
  const measured = { color: toHex(color), ...findFibers(photo, color) };
  const seen = { bands: bandsOf(spectrum, photo.angle), scan: { span: side * metersPerPixel, side, isLit: true } };
  const stocks = Object.entries<Stock>(STOCKS).filter(([, { mold }]) => mold || !laid);
  const starts = stocks.map(([stock, own]) => {
    const lines = own.mold && !laid && { laidLines: 0, chainLines: 0 };
    const recipe = { surface: "paper", stock, ...measured, ...lines } as SurfaceRecipe;
    return {
      ...seen,
      knobs: knobsOf(recipe, { ...RANGES, ...(laid && { laidLines: [0, 1], chainLines: [0, 1] }) }),
      recipeWith: (values: Readonly<Record<string, number>>) => withValues(recipe, values),
      handicap: STOPS_A_DELTA_E * distanceOf(color, toRgb(own.color)),
    };
  });
  return { starts, color, seeds: 4, isUniform: true };
};
