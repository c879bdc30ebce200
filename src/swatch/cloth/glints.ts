// A denim's pale weft peeps through in a few bright specks. A spectrum cannot tell those from an even grain of the same
// contrast, but a photo's extremes can.
import { quantileOf } from "../numbers.js";
import type { Photo } from "../photo/photo.js";
import { straysOf } from "../photo/strays.js";

/** The shares of the pixels that are on a glint, and that are on the crowns of any weave. */
const SHARES = { glints: 0.002, crowns: 0.05 };
/** How many times as far glints stray as the darkest pixels do, and as the crowns. Other cloth has up to 1.4 and 2.2. */
const LEAST = { overDarkest: 2.2, overCrowns: 2.6 };

/** `blur` is the photo's own, in square pixels. */
export async function hasGlints(photo: Photo, side: number, blur: number): Promise<boolean> {
  const sampled: number[] = [];
  for (const square of photo.squares(side)) {
    const mean = square.reduce((sum, light) => sum + light) / square.length;
    const strays = await straysOf(
      square.map((light) => light - mean),
      side,
      blur,
    );
    for (let at = 0; at < strays.length; at += 5) sampled.push(strays[at]);
  }
  const [middle, ...extremes] = [0.5, SHARES.glints, 1 - SHARES.crowns, 1 - SHARES.glints].map((share) =>
    quantileOf(sampled, share),
  );
  const [darkest, crowns, glints] = extremes.map((stray) => Math.abs(stray - middle));
  return glints > LEAST.overDarkest * darkest && glints > LEAST.overCrowns * crowns;
}
