// The options that lay out a wood's grain. They are measured: a search finds many figures that have a photo's contrast.
import { Clamp, InverseLerp, Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { WoodOptions } from "../../wood/woodPlugin.js";
import { rounded } from "../numbers.js";
import type { Photo } from "../photo/photo.js";
import type { Spectrum } from "../spectrum.js";
import { linesOf } from "./fan.js";
import { archesOf, ringsOf } from "./rings.js";

/** In degrees, how far fibers stray in renders with a waviness of 0 and of 1. */
const STRAYING = { straight: 4.5, wavy: 13.5 };
/** Wear and dirt stray too, so a wood whose rings are unclear gets little. */
const WAVINESS = { least: 0.05, unclear: 0.4, most: 1.5 };
/** The `figure` of straight fibers, what it gains by the time they stray as far as wavy ones, and its most. */
const FIGURE = { least: 0.7, slope: 2.4, most: 2 };
/** In meters. Wider bands are runs of years. */
const RING_WIDTHS = { least: 0.0015, most: 0.01 };
/**
 * Flat cuts with narrow arches and with broad ones: the degrees by which their rings splay, the `girth` that gives
 * them, how many times as far apart as they grew the rings then show, and the share of the waviness that is not the
 * arches' own slant.
 */
const ARCHES = {
  narrow: { splay: 7, girth: 0.35, spread: 1.3, rippled: 1 },
  broad: { splay: 9, girth: 0.8, spread: 1.7, rippled: 0.2 },
};
/** Rings with this much waviness splay in a log of any size. */
const RIPPLING = { from: 0.35, to: 0.6 };
/** Where a search starts a saw's marks from. */
const TOOL_MARKS = 0.5;

function flatCutOf(spacing: number, splay: number, waviness: number): WoodOptions {
  const { narrow, broad } = ARCHES;
  const share = InverseLerp(narrow.splay, broad.splay, splay) * (1 - InverseLerp(RIPPLING.from, RIPPLING.to, waviness));
  const [girth, spread, rippled] = (["girth", "spread", "rippled"] as const).map((key) =>
    Lerp(narrow[key], broad[key], share),
  );
  return {
    cut: "flat",
    ringWidth: rounded(spacing / spread, 2),
    girth: rounded(girth, 2),
    waviness: rounded(rippled * waviness, 2),
  };
}

/**
 * The options that give a photo's figure, if it is of a face and if it is of an end. `spectrum` is its own, in focus,
 * and the sample is `breadth` pixels across its grain.
 */
export function figureOf(photo: Photo, spectrum: Spectrum, breadth: number): Record<"ofFace" | "ofEnd", WoodOptions> {
  const { angle, metersPerPixel } = photo;
  const { period, clarity } = ringsOf(photo, spectrum, breadth);
  const { straying, isSawn } = linesOf(spectrum, angle, metersPerPixel);
  const share = Math.max((straying - STRAYING.straight) / (STRAYING.wavy - STRAYING.straight), 0);
  const wandering = {
    waviness: rounded(Math.min(WAVINESS.least + share ** 2, Lerp(WAVINESS.unclear, WAVINESS.most, clarity)), 2),
    figure: rounded(Math.min(FIGURE.least + FIGURE.slope * share, FIGURE.most), 2),
    toolMarks: isSawn ? TOOL_MARKS : 0,
  };
  const ringWidth = rounded(Clamp(period * metersPerPixel, RING_WIDTHS.least, RING_WIDTHS.most), 2);
  const { isArched, splay } = archesOf(photo, period);
  return {
    ofFace: { cut: "rift", ringWidth, ...wandering, ...(isArched && flatCutOf(ringWidth, splay, wandering.waviness)) },
    ofEnd: { cut: "flat", ringWidth, ...wandering },
  };
}
