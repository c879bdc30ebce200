// How far one picture is from another, in contrast at each scale and in each direction; see docs/figures.md.
import { valueIn } from "../basics/remembered.js";
import type { Spectrum } from "./spectrum.js";

/** The pixels along a side of what is compared. */
export const SIDE = 256;
export const OCTAVES = 6;
export const SECTORS = 3;
/** In L*: contrast too faint to see, which keeps a ratio of two faint ones from counting. */
const FAINT = 0.1;

/** The variance of L* in each octave, from the finest, and each sector: across, slanted and down. */
export type Bands = readonly number[];

function bandsOfWaves(side: number, angle: number): Int8Array {
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  return new Int8Array(side * side).map((_, at) => {
    const [x, y] = [at % side, Math.floor(at / side)].map((index) => (index < side / 2 ? index : index - side));
    const [across, down] = [Math.abs(cosine * x + sine * y), Math.abs(cosine * y - sine * x)];
    const octave = Math.floor(Math.log2(side / 2 / Math.hypot(x, y)));
    const sector = Math.min(Math.floor(Math.atan2(down, across) / (Math.PI / 2 / SECTORS)), SECTORS - 1);
    return octave >= 0 && octave < OCTAVES ? SECTORS * octave + sector : -1;
  });
}

const uprightBands = new Map<number, Int8Array>();

/** `angle` is how far clockwise of down the picture's grain lies. */
export function bandsOf({ powers, side }: Spectrum, angle = 0): Bands {
  const bandOf = angle ? bandsOfWaves(side, angle) : valueIn(uprightBands, side, () => bandsOfWaves(side, 0));
  const bands = new Array<number>(OCTAVES * SECTORS).fill(0);
  for (let at = 0; at < powers.length; at++) if (bandOf[at] >= 0) bands[bandOf[at]] += powers[at];
  return bands;
}

export const contrastOf = (power: number): number => FAINT + Math.sqrt(power);

/** For each band, the stops by which a render has more contrast than a photo. */
export const stopsBetween = (photo: Bands, render: Bands): number[] =>
  photo.map((power, band) => Math.log2(contrastOf(render[band]) / contrastOf(power)));

/** Their mean size: 0 is alike. */
export const likenessOf = (photo: Bands, render: Bands): number =>
  stopsBetween(photo, render).reduce((sum, stops) => sum + Math.abs(stops), 0) / photo.length;
