// The options that lay out a wood's grain. They are measured: a search finds many figures that have a photo's contrast.
import { Clamp, Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { WoodOptions } from "../../wood/woodPlugin.js";
import { rounded } from "../numbers.js";
import type { Photo } from "../photo/photo.js";
import type { Spectrum } from "../spectrum.js";
import { linesOf } from "./fan.js";
import { isArched, ringsOf } from "./rings.js";

/** In degrees, how far fibers stray in renders with a waviness of 0 and of 1. */
const STRAYING = { straight: 4.5, wavy: 13.5 };
/** Wear and dirt stray too, so a wood whose rings are unclear gets little. */
const WAVINESS = { least: 0.05, unclear: 0.4, most: 1.5 };
/** The `figure` of straight fibers, what it gains by the time they stray as far as wavy ones, and its most. */
const FIGURE = { least: 0.7, slope: 2.4, most: 2 };
/** In meters. Wider bands are runs of years. */
const RING_WIDTHS = { least: 0.0015, most: 0.01 };
/** A flat cut shows its rings so many times as far apart as they grew. */
const FLAT_SPREAD = 1.3;
/** A sample that shows an arch is of a small log. */
const ARCHED_GIRTH = 0.35;
/** Where a search starts a saw's marks from. */
const TOOL_MARKS = 0.5;

/** The options that give a photo's figure, if it is of a face and if it is of an end. `spectrum` is its own, in focus. */
export function figureOf(photo: Photo, spectrum: Spectrum): Record<"ofFace" | "ofEnd", WoodOptions> {
  const { angle, metersPerPixel } = photo;
  const { period, clarity } = ringsOf(spectrum, angle, metersPerPixel);
  const { straying, isSawn } = linesOf(spectrum, angle, metersPerPixel);
  const share = Math.max((straying - STRAYING.straight) / (STRAYING.wavy - STRAYING.straight), 0);
  const wandering = {
    waviness: rounded(Math.min(WAVINESS.least + share ** 2, Lerp(WAVINESS.unclear, WAVINESS.most, clarity)), 2),
    figure: rounded(Math.min(FIGURE.least + FIGURE.slope * share, FIGURE.most), 2),
    toolMarks: isSawn ? TOOL_MARKS : 0,
  };
  const ringWidth = rounded(Clamp(period * metersPerPixel, RING_WIDTHS.least, RING_WIDTHS.most), 2);
  const flat = { cut: "flat", ringWidth: rounded(ringWidth / FLAT_SPREAD, 2), girth: ARCHED_GIRTH } as const;
  return {
    ofFace: { ...(isArched(photo, period) ? flat : { cut: "rift", ringWidth }), ...wandering },
    ofEnd: { cut: "flat", ringWidth, ...wandering },
  };
}
