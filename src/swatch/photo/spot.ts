// Where a flash's spot lies in a photo.
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { sumOf } from "../../basics/sums.js";
import { bestOf, dotOf, listOf } from "../numbers.js";
import { pause } from "../pause.js";
import { luminanceOf } from "../pixels.js";
import { without, type Bell, type Channel, type Field } from "./channel.js";

/** Its middle and its deviation, in the photo's long sides; and as a logarithm, how it is drawn out across the grain. */
export type Spot = readonly [x: number, y: number, deviation: number, stretch: number];

/** The widest is wider than any flash, so that the light of a lamp or a lens is seen to be. */
const DEVIATIONS = { least: 0.03, first: [0.08, 0.16], most: 0.4 };
const MOST_STRETCH = 0.5;
/** In long sides, between the places where a spot is first looked for; and how often that step is then halved. */
const FIRST_STEP = 0.1;
const HALVINGS = 5;
/** Against the luminance's, changes of hue that are too slight to tell anything. */
const FAINT_HUE = 0.05;

/** The grain lies `angle` clockwise of down. */
export function bellOf([left, top, deviation, stretch]: Spot, angle: number): Bell {
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  const [wide, long] = [stretch, -stretch].map((each) => 2 * (deviation * Math.exp(each)) ** 2);
  return (x, y) => {
    const across = cosine * (x - left) + sine * (y - top);
    const down = cosine * (y - top) - sine * (x - left);
    return Math.exp(-(across ** 2) / wide - down ** 2 / long);
  };
}

/**
 * The share of a spot's shape that the best mix of the `sound` channels has. A material's own figure keeps to one range of
 * hues, which such a mix cancels, so a flash stands out even where it is the fainter of the two.
 */
function clarityIn(
  weakest: Channel,
  channels: readonly Channel[],
  sound: readonly number[],
  angle: number,
): (spot: Spot) => number {
  const rests = channels.map((channel) => weakest.unlit(weakest.levelsOf(channel)));
  const luminances = rests[0].map((red, at) => luminanceOf(red, rests[1][at], rests[2][at]));
  const doubt = FAINT_HUE ** 2 * dotOf(luminances, luminances);
  const mixes: Field[] = [];
  for (const rest of sound.map((channel) => rests[channel])) {
    const own = mixes.reduce((left, mix) => without(left, mix, dotOf(mix, left)), rest);
    const length = Math.sqrt(dotOf(own, own) + doubt);
    mixes.push(own.map((value) => value / length));
  }
  return (spot) => {
    const heights = weakest.unlit(weakest.heightsOf(bellOf(spot, angle)));
    if (!(dotOf(heights, luminances) > 0)) return 0;
    // What is drawn out is more often the material's own.
    const roundness = Math.exp(-(spot[3] ** 2));
    return (roundness * sumOf(mixes.map((mix) => dotOf(mix, heights) ** 2))) / dotOf(heights, heights);
  };
}

/** The likeliest spot in the cells of the `weakest` channel, and from 0 to 1 how clearly the photo has it. */
export async function findSpot(
  weakest: Channel,
  channels: readonly Channel[],
  sound: readonly number[],
  angle: number,
): Promise<{ spot: Spot; clarity: number }> {
  const clarityOf = clarityIn(weakest, channels, sound, angle);
  const places = listOf(1 / FIRST_STEP + 1, (at) => at * FIRST_STEP);
  let spot: Spot = [0, 0, DEVIATIONS.least, 0];
  for (const deviation of DEVIATIONS.first) {
    spot = bestOf([spot, ...places.flatMap((x) => places.map((y): Spot => [x, y, deviation, 0]))], clarityOf);
    await pause();
  }
  for (let round = 0; round < 3 * HALVINGS; round++) {
    const step = FIRST_STEP / 2 ** (1 + round / 3);
    [step, step, step, step / DEVIATIONS.first[1]].forEach((reach, moved) => {
      const near = [0, -reach, reach].map((move): Spot => {
        const [x, y, deviation, stretch] = spot.map((value, at) => (at === moved ? value + move : value));
        return [x, y, Clamp(deviation, DEVIATIONS.least, DEVIATIONS.most), Clamp(stretch, -MOST_STRETCH, MOST_STRETCH)];
      });
      spot = bestOf(near, clarityOf);
    });
  }
  return { spot, clarity: clarityOf(spot) };
}
