// A plain cloth may have one dye in its warp and another in its weft, which a photo shows thread by thread.
import { Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { SurfaceRecipe } from "../../apply/surfaces.js";
import { sumOf } from "../../basics/sums.js";
import { mapRgb, toRgb, type Rgb } from "../../recipe/color.js";
import { bestOf, dotOf, listOf, medianOf } from "../numbers.js";
import { GOLDEN, type Photo } from "../photo/photo.js";
import { distanceOf, luminanceOf, meanColorOf, toHex } from "../pixels.js";
import { FINISHING } from "../plan.js";
import { possible } from "./dyes.js";

/** Keeps the noise of a black from counting as contrast. */
const DARKEST = 0.02;
/** That of the first level above black, which gives a black a hue: gray. */
const LEAST_LIGHT = 0.0003;
const SAMPLES = 2500;
/** The share of the places, at each end of the tones, that are in the middle of a float. */
const PUREST = 0.04;
/** In pitches: from the middle of a thread to its edge. */
const EDGE = 0.5;
/** In pitches: the reads over a crossing. */
const TAPS = [-0.4, -0.2, 0, 0.2, 0.4];
/** What shade alone never gives two tones: so great a step in L*, or a lesser one with so unlike a change in the channels. */
const PAST_SHADE = { step: 21, lesser: 7, hue: 0.75 };

export interface Tones {
  /** The colors of the threads that run down the photo, and of those that run across it. */
  readonly dyes: readonly Rgb[];
  /** From 0 to 1, how plainly the two run that way. */
  readonly sureness: number;
  /** Whether they differ as two dyes do, and not only as light and shade. */
  readonly isTwoDyed: boolean;
}

/** The light at so many pitches across and down from some place. */
type Place = (across: number, down: number) => Rgb;

const logOf = (color: Rgb): Rgb => mapRgb(color, (light) => Math.log(light + DARKEST));
const stepOf = (from: Rgb, to: Rgb): Rgb => mapRgb(to, (each, channel) => each - from[channel]);

/** `threads` are the pitches in pixels. */
function placesIn(photo: Photo, threads: readonly number[]): Place[] {
  const { width, height } = photo.pixels;
  const [cosine, sine] = [Math.cos(photo.angle), Math.sin(photo.angle)];
  const offsetOf = (across: number, down: number): number => {
    const [x, y] = [across * threads[0], down * threads[1]];
    return width * Math.round(sine * x + cosine * y) + Math.round(cosine * x - sine * y);
  };
  return listOf(
    SAMPLES,
    (sample) => width * Math.floor((height * sample) / SAMPLES) + Math.floor(width * ((sample * GOLDEN) % 1)),
  )
    .filter((at) =>
      [-2, 0, 2].every((far) => photo.isUsable[at + offsetOf(far, far)] && photo.isUsable[at + offsetOf(far, -far)]),
    )
    .map(
      (at) => (across, down) => mapRgb([0, 0, 0], (_, channel) => photo.lightAt(at + offsetOf(across, down), channel)),
    );
}

/** The mean over one crossing's size, which has as much of the gaps wherever it lies. */
const toneAt = (place: Place, across = 0): Rgb =>
  logOf(meanColorOf(TAPS.flatMap((y) => TAPS.map((x) => place(across + x, y)))));

/** The direction in which some steps are longest. */
function directionOf(steps: readonly Rgb[]): Rgb {
  let direction: Rgb = [1, 0.9, 1.1];
  for (let round = 0; round < 8; round++) {
    const weights = steps.map((step) => dotOf(step, direction));
    const next = mapRgb(direction, (_, channel) => sumOf(steps.map((step, at) => weights[at] * step[channel])));
    direction = mapRgb(next, (each) => (Math.sqrt(3) * each) / Math.hypot(...next) || 1);
  }
  return direction;
}

/** A float changes less along it than toward its edges. So this is above 0 if the first run down and the second across. */
function leanOf(first: readonly Place[], second: readonly Place[]): number {
  const changeOf = (floats: readonly Place[], across: number, down: number): number =>
    sumOf(
      floats.flatMap((place) =>
        [-EDGE, EDGE].map((far) => Math.hypot(...stepOf(logOf(place(0, 0)), logOf(place(far * across, far * down))))),
      ),
    );
  const [toEdges, along] = [
    changeOf(first, 1, 0) + changeOf(second, 0, 1),
    changeOf(first, 0, 1) + changeOf(second, 1, 0),
  ];
  return (toEdges - along) / (toEdges + along) || 0;
}

export function tonesOf(photo: Photo, threads: readonly number[]): Tones {
  const places = placesIn(photo, threads);
  if (places.length === 0) return { dyes: listOf(2, () => photo.meanColor()), sureness: 0, isTwoDyed: false };
  const tones = places.map((place) => toneAt(place));
  const direction = directionOf(places.map((place, at) => stepOf(tones[at], toneAt(place, 1))));
  const sorted = places
    .map((place, at) => ({ place, tone: dotOf(tones[at], direction) }))
    .sort((a, b) => a.tone - b.tone)
    .map(({ place }) => place);
  const count = Math.ceil(PUREST * sorted.length);
  const ends = [sorted.slice(0, count), sorted.slice(-count)];
  const lean = leanOf(ends[0], ends[1]);
  const dyes = ends.map((floats) =>
    mapRgb([0, 0, 0], (_, channel) => medianOf(floats.map((place) => place(0, 0)[channel]))),
  );
  const [step, hue] = [distanceOf(dyes[0], dyes[1]), Math.max(...direction) - Math.min(...direction)];
  return {
    dyes: lean > 0 ? dyes : dyes.reverse(),
    sureness: Math.abs(lean),
    isTwoDyed: step > (hue > PAST_SHADE.hue ? PAST_SHADE.lesser : PAST_SHADE.step),
  };
}

/** A dye that is so many `times` as far from a mean. Toward black it goes by factors, and so never gets there. */
export const spreadFrom = (mean: Rgb, dye: Rgb, times: number): Rgb =>
  possible(
    mapRgb(dye, (light, channel) =>
      light < mean[channel] ? mean[channel] * (light / mean[channel]) ** times : Lerp(mean[channel], light, times),
    ),
  );

/**
 * A yarn that lies deep shows mostly the other's color, and a search sees only lightness. So each dye's hue is moved
 * until a render has the `seen` ones.
 */
export async function withHues(
  recipe: SurfaceRecipe,
  seen: readonly Rgb[],
  dyesIn: (recipe: SurfaceRecipe) => Promise<readonly Rgb[]>,
): Promise<SurfaceRecipe> {
  if (!("warpColor" in recipe)) return recipe;
  let dyes = [recipe.warpColor, recipe.weftColor].map((color) => toRgb(color as string));
  const dyed = (): SurfaceRecipe => ({ ...recipe, warpColor: toHex(dyes[0]), weftColor: toHex(dyes[1]) });
  const nearestTo = (pair: readonly Rgb[], other: readonly Rgb[]): readonly Rgb[] =>
    bestOf(
      [pair, [...pair].reverse()],
      ([first, second]) => -distanceOf(first, other[0]) - distanceOf(second, other[1]),
    );
  const wanted = nearestTo(seen, dyes).map((dye) => mapRgb(dye, (light) => Math.max(light, LEAST_LIGHT)));
  for (let round = 0; round < FINISHING; round++) {
    const shown = nearestTo(await dyesIn(dyed()), wanted);
    dyes = dyes.map((dye, set) => {
      const gain = luminanceOf(...shown[set]) / luminanceOf(...wanted[set]);
      return possible(mapRgb(dye, (light, channel) => light + gain * wanted[set][channel] - shown[set][channel]));
    });
  }
  return dyed();
}
