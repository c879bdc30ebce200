// A denim's pale weft peeps through in a few bright specks. A spectrum cannot tell those from an even grain of the same
// contrast, but a photo's extremes can.
import { quantileOf } from "../numbers.js";
import { pause } from "../pause.js";
import { levelAlong } from "../photo/bearing.js";
import type { Photo } from "../photo/photo.js";
import { straysOf } from "../photo/strays.js";
import { Spectrum } from "../spectrum.js";
import type { Guess, Structure } from "./structures.js";

/** The shares of the pixels that are on a glint, and that are on the crowns of any weave. */
const SHARES = { glints: 0.002, crowns: 0.05 };
/** How many times as far glints stray as the darkest pixels do, and as the crowns. A plain pale weft has only the first. */
const LEAST = { overDarkest: 2.2, overCrowns: 2.6 };
/** In pixels, between those that tell the extremes. */
const STRIDE = 13;
/** By how much the level of one ray passes the other's, if glints plainly lie in rows. */
const IN_ROWS = 8;
/** The share of the face past which a set of threads hides the other. */
const FACED = 0.6;
/** The least that a denim's picks are apart, against its ends. */
const CLOSEST_PICKS = 0.75;

export interface Glints {
  /** Whether the weft runs down the photo, if that is plain. A thick pick glints all along its length. */
  readonly isTurned?: boolean;
}

/** `blur` is the photo's own, in square pixels. */
export async function findGlints(photo: Photo, side: number, blur: number): Promise<Glints | undefined> {
  const squares: Float32Array[] = [];
  for (const square of photo.squares(side)) {
    const mean = square.reduce((sum, light) => sum + light) / square.length;
    const changes = square.map((light) => light - mean);
    squares.push(await straysOf(changes, side, blur));
  }
  const sampled = squares.flatMap((strays) => [...strays.filter((_, at) => at % STRIDE === 0)]);
  const [middle, ...extremes] = [0.5, SHARES.glints, 1 - SHARES.crowns, 1 - SHARES.glints].map((share) =>
    quantileOf(sampled, share),
  );
  const [darkest, crowns, glints] = extremes.map((stray) => Math.abs(stray - middle));
  if (!(glints > LEAST.overDarkest * darkest && glints > LEAST.overCrowns * crowns)) return undefined;

  const spectra: Spectrum[] = [];
  for (const strays of squares) {
    spectra.push(Spectrum.of(strays.map((stray) => Math.max(stray - middle, crowns))));
    await pause();
  }
  const spectrum = Spectrum.mean(spectra);
  const lean = levelAlong(spectrum, photo.angle) - levelAlong(spectrum, photo.angle + Math.PI / 2);
  return Math.abs(lean) > IN_ROWS ? { isTurned: lean > 0 } : {};
}

export const isWarpFaced = (structure?: Structure): boolean => !!structure && structure.warpUp > FACED;

/** A twill's peaks are much the same on its side, or with twice the picks. Glints rule those out. */
export function canGlint({ structure, counts }: Guess, { isTurned = structure.isTurned }: Glints): boolean {
  if (!isWarpFaced(structure)) return 1 - structure.warpUp <= FACED;
  const [ends, picks] = isTurned ? [...counts].reverse() : counts;
  return structure.isTurned === isTurned && ends > CLOSEST_PICKS * picks;
}
