// Whether a wood has rings of open pores. They are few dark dashes, and grit is as often pale.
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { Photo } from "../photo/photo.js";
import { skewOf } from "./skew.js";

/** In meters, the widest pixel that shows a pore. */
const WIDEST_PIXEL = 0.0004;
const SIDE = 128;
/** The skewness of the finest detail in a close-grained wood, and in an oak or a chestnut. */
const SKEWS = { closed: -0.1, open: -0.6 };

/** From 0 for none to 1 for plain ones, or 0.5 if the photo is too coarse to tell. */
export function openPoresOf(photo: Photo): number {
  if (photo.metersPerPixel > WIDEST_PIXEL) return 0.5;
  return Clamp((skewOf(photo.squares(photo.sideUpTo(SIDE))) - SKEWS.closed) / (SKEWS.open - SKEWS.closed));
}
