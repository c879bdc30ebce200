// What a photo of paper tells: its color, its laid lines and its long fibers. Its tooth is left to the search.
import type { SurfaceRecipe } from "../apply/surfaces.js";
import { STOCKS, type Stock } from "../paper/stocks.js";
import { toRgb } from "../recipe/color.js";
import { findFibers } from "./fibers.js";
import { bandsOf, SIDE } from "./likeness.js";
import { findPeaks, type Peak } from "./peaks.js";
import { grainOf } from "./photo/bearing.js";
import { takeOutFlash } from "./photo/flash.js";
import { focusOf } from "./photo/focus.js";
import { extentOf } from "./photo/ground.js";
import { evenOut } from "./photo/light.js";
import { distanceOf, toHex } from "./pixels.js";
import { knobsOf, withValues, type Planner, type Ranges, type Start } from "./plan.js";
import type { Spectrum } from "./spectrum.js";

/** In meters, the spacings that laid lines may have; and the least of the contrast that they have. */
const LAID = { least: 0.0006, most: 0.002, share: 0.06 };
/** Fibers that agree this far in their direction have a grain. */
const GRAINED = 0.12;
/** Against the photo's long side, what is too slow a change to be the paper's own. */
const LIGHT_REACH = 0.08;
/** In square pixels, the blur that a smooth paper seems to have in a sharp photo. */
const SOFTEST = 0.75;
/** A stock's fibers show one by one from this many meters long. It is so many stops less likely if the photo's do not. */
const LONG_FIBERS = { length: 0.01, handicap: 0.1 };
/** A stock's own nap, and a deep one. Held against their own alone, all stocks would miss a felted paper alike. */
const NAPS = [{}, { nap: 0.75 }];
const STOPS_A_DELTA_E = 0.005;

// prettier-ignore
const RANGES: Ranges = {
  tooth: [0, 1], toothSize: [0.0002, 0.004], nap: [0, 1], napSize: [0.0002, 0.002], grain: [0, 1], mottling: [0, 1],
  formation: [0, 1], cockle: [0, 1], flecks: [0, 1],
};
const LAID_RANGES: Ranges = { laidLines: [0, 1], chainLines: [0, 1] };
const FIBER_RANGES: Ranges = { fibers: [0.3, 1], fiberLength: [0.001, 0.03] };

function findLaidLines(spectrum: Spectrum, metersPerPixel: number): Peak | undefined {
  const total = spectrum.powers.reduce((sum, power) => sum + power);
  return findPeaks(spectrum).find(({ across, down, power }) => {
    const spacing = (spectrum.side * metersPerPixel) / Math.hypot(across, down);
    return spacing > LAID.least && spacing < LAID.most && power > LAID.share * total;
  });
}

export const planPaper: Planner = async (photo) => {
  const { metersPerPixel } = photo;
  const side = photo.sideUpTo(SIDE);
  const { long } = extentOf(photo);
  await takeOutFlash(photo, "paper");
  evenOut(photo, LIGHT_REACH * long);
  const blurred = await photo.spectrum(side);
  const inFocus = await focusOf(photo, blurred, SOFTEST);
  const spectrum = inFocus(blurred);
  const color = photo.meanColor();
  const laid = findLaidLines(spectrum, metersPerPixel);
  const grain = grainOf(spectrum, 2, side / 8);
  // Laid lines and the grain run across a sheet, as the shadows of a lamp above it do.
  if (laid) photo.angle = Math.atan2(laid.down, laid.across) + Math.PI / 2;
  else if (grain.strength > GRAINED) photo.angle = grain.angle + Math.PI / 2;
  const fibers = await findFibers(photo, color, { blur: inFocus.blur, isLaid: !!laid });
  const seen = {
    bands: bandsOf(spectrum, photo.angle),
    scan: { span: side * metersPerPixel, side, isSoft: inFocus.isSoft, isLit: true },
  };
  const stocks = Object.entries<Stock>(STOCKS).filter(([, { mold }]) => mold || !laid);
  const ranges = { ...RANGES, ...(laid && LAID_RANGES), ...(fibers && FIBER_RANGES) };
  const starts = stocks.flatMap(([stock, own]) => {
    const lines = own.mold && !laid && { laidLines: 0, chainLines: 0 };
    const lacksFibers = !fibers && own.fiberLength > LONG_FIBERS.length;
    const handicap = STOPS_A_DELTA_E * distanceOf(color, toRgb(own.color)) + (lacksFibers ? LONG_FIBERS.handicap : 0);
    return (fibers ?? NAPS).map((tried) => {
      const recipe = { surface: "paper", stock, color: toHex(color), ...tried, ...lines } as SurfaceRecipe;
      const recipeWith: Start["recipeWith"] = (values) => withValues(recipe, values);
      return { ...seen, knobs: knobsOf(recipe, ranges), recipeWith, handicap };
    });
  });
  return { starts, color, seeds: 4, isUniform: true };
};
