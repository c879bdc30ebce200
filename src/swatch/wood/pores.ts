// Whether a wood has rings of open pores. A spectrum does not tell: they are few dark dashes, and grit is as often pale.
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { blurred } from "../numbers.js";
import { pause } from "../pause.js";
import type { Photo } from "../photo/photo.js";
import { lightnessOf } from "../pixels.js";

/** In meters, the widest pixel that shows a pore. */
const WIDEST_PIXEL = 0.0004;
const SIDE = 128;
/** In pixels: the deviations between which detail is kept, so that a slight blur changes little, and their reach. */
const DETAIL = { finest: 0.8, broadest: 2, reach: 5 };
/** The skewness of that detail in a close-grained wood, and in an oak or a chestnut. */
const SKEWS = { closed: -0.1, open: -0.6 };

/** From 0 for none to 1 for plain ones, or 0.5 if the photo is too coarse to tell. */
export async function openPoresOf(photo: Photo): Promise<number> {
  if (photo.metersPerPixel > WIDEST_PIXEL) return 0.5;
  const side = photo.sideUpTo(SIDE);
  let [count, squares, cubes] = [0, 0, 0];
  for (const square of photo.squares(side)) {
    const lightness = square.map(lightnessOf);
    const [fine, broad] = [DETAIL.finest, DETAIL.broadest].map((deviation) => blurred(lightness, side, deviation));
    for (let y = DETAIL.reach; y < side - DETAIL.reach; y++) {
      for (let x = DETAIL.reach; x < side - DETAIL.reach; x++, count++) {
        const detail = fine[side * y + x] - broad[side * y + x];
        squares += detail ** 2;
        cubes += detail ** 3;
      }
    }
    await pause();
  }
  const skew = cubes / count / (squares / count) ** 1.5 || 0;
  return Clamp((skew - SKEWS.closed) / (SKEWS.open - SKEWS.closed));
}
