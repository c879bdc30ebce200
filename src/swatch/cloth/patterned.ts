// A stripe or a check as runs of whole threads.
import { sumOf } from "../../basics/sums.js";
import { CLOTH_PARAMETERS } from "../../cloth/parameters.js";
import type { Rgb } from "../../recipe/color.js";
import { bestOf } from "../numbers.js";
import type { Photo } from "../photo/photo.js";
import { toHex } from "../pixels.js";
import { ordersOf, type Order } from "./dyes.js";
import type { Stripes } from "./stripes.js";
import type { Judge, Making } from "./weave.js";

/** A making whose pitches suit the repeat, and the options that dye it. */
export interface Patterned {
  readonly making: Making & { readonly pitches: readonly number[] };
  readonly dyes: object;
}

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
 * Stripes in one set put false peaks beside the weave's, which only a render with the same stripes has too. So the
 * rivals are tried in them, and the best with a thread more and one fewer to the repeat.
 */
export async function likeliestStriped(
  first: Patterned,
  photo: Photo,
  stripes: Pattern,
  color: Rgb,
  judge: Judge,
): Promise<Patterned> {
  const merits = new Map<Patterned, number>();
  const bestWith = async (more: readonly Patterned[]): Promise<Patterned> => {
    for (const each of more) merits.set(each, await judge(each.making, { fabric: "canvas", ...each.dyes }));
    return bestOf([...merits], ([, merit]) => merit)[0];
  };
  const rivals = (first.making.rivals ?? []).flatMap((rival) =>
    rival.pitches ? patternedAs(rival, rival.pitches, photo, stripes, color) : [],
  );
  const { making } = await bestWith([first, ...rivals]);
  const withMore = (threads: number): number[] =>
    making.pitches.map(
      (pitch, set) => 1 / (1 / pitch + threads / (photo.metersPerPixel * (stripes[set]?.period ?? Infinity))),
    );
  const isAllowed = (pitches: readonly number[]): boolean =>
    pitches.every((pitch) => pitch > CLOTH_PARAMETERS.threadPitch.min && pitch < CLOTH_PARAMETERS.threadPitch.max);
  return bestWith(
    [-1, 1]
      .map(withMore)
      .filter(isAllowed)
      .map((pitches) => patternedAs(making, pitches, photo, stripes, color)),
  );
}
