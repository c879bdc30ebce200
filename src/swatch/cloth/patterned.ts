// A stripe or a check as runs of whole threads.
import { sumOf } from "../../basics/sums.js";
import { CLOTH_PARAMETERS } from "../../cloth/parameters.js";
import type { Rgb } from "../../recipe/color.js";
import { bestOf } from "../numbers.js";
import type { Photo } from "../photo/photo.js";
import { toHex } from "../pixels.js";
import { ordersOf, type Order } from "./dyes.js";
import type { Stripes } from "./stripes.js";
import { isWithin, type Jury, type Making, type Trial } from "./weave.js";

/** A making whose pitches suit the repeat, and the options that dye it. */
export interface Patterned {
  readonly making: Making & { readonly pitches: readonly number[] };
  readonly dyes: object;
}

const MOST_RIVALS = 5;
/** What a render in the pattern counts for, against the trial before it. */
const IN_PATTERN = 1.7;
/** What another count of threads must gain, since where a pattern starts in the weave sways a render a little too. */
const RECOUNT = 0.2;

type Pattern = readonly (Stripes | undefined)[];

/** `orders` are of the threads that run down the photo, and of those that run across it from its top. */
function optionsOfOrders([down, across]: readonly Order[], isTurned: boolean): object {
  const [warp, weft] = isTurned ? [[...across].reverse(), [...down].reverse()] : [down, [...across].reverse()];
  const optionOf = (set: string, order: Order): object =>
    order.length > 1
      ? { [`${set}Order`]: order.map(([dye, threads]) => [toHex(dye), threads]) }
      : { [`${set}Color`]: toHex(order[0][0]) };
  return { ...optionOf("warp", warp), ...optionOf("weft", weft) };
}

export function patternedAs(
  making: Making,
  pitches: readonly number[],
  photo: Photo,
  stripes: Pattern,
  color: Rgb,
): Patterned {
  const { metersPerPixel } = photo;
  const { orders, isClose } = ordersOf(
    photo,
    stripes,
    pitches.map((pitch) => pitch / metersPerPixel),
    making,
    color,
  );
  // A repeat is a whole number of threads, which tells the pitch more exactly.
  const exact = stripes.map((each, set) =>
    each ? (metersPerPixel * each.period) / sumOf(orders[set].map(([, count]) => count)) : pitches[set],
  );
  const dyes = {
    ...optionsOfOrders(orders, making.isTurned),
    ...(isClose && { warpCover: CLOTH_PARAMETERS.warpCover.max }),
  };
  return { making: { ...making, pitches: exact }, dyes };
}

/**
 * A pattern puts false peaks beside the weave's, which only a render with the same pattern has too. So the best weaves
 * are tried again in it, and the winner with a thread more and one fewer to the repeat.
 */
export async function likeliestPatterned(
  trials: readonly Trial[],
  photo: Photo,
  stripes: Pattern,
  color: Rgb,
  jury: Jury,
): Promise<Patterned> {
  const tried: (Patterned & { before: number; merit: number })[] = [];
  const tryOut = async (rough: Making, pitches: readonly number[], before: number): Promise<void> => {
    const { making, dyes } = patternedAs(rough, pitches, photo, stripes, color);
    tried.push({
      making,
      dyes,
      before,
      merit: before + IN_PATTERN * (await jury.meritOf(making, { fabric: "canvas", ...dyes })),
    });
  };
  for (const { making, merit } of trials.filter(({ making }) => making.structure?.options.weave).slice(0, MOST_RIVALS))
    await tryOut(making, making.pitches as number[], merit);
  const { making, before } = bestOf(tried, ({ merit }) => merit);
  for (const threads of [-1, 1]) {
    const pitches = making.pitches.map(
      (pitch, set) => 1 / (1 / pitch + threads / (photo.metersPerPixel * (stripes[set]?.period ?? Infinity))),
    );
    if (pitches.every((pitch) => isWithin(pitch, CLOTH_PARAMETERS.threadPitch)))
      await tryOut(making, pitches, before - RECOUNT);
  }
  return bestOf(tried, ({ merit }) => merit);
}
