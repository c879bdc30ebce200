// The colors, spacing and thickness of a WIF file's threads.
import { valueIn } from "../basics/remembered.js";
import type { DraftYarns } from "./draft.js";
import type { Entry, Section } from "./wifSections.js";

/** The first of these that matches the start of `Units` gives the meters in one. */
const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^deci ?p/i, 0.0254 / 720],
  [/^in(ch|\.?$)/i, 0.0254],
  [/^(centi|cms?$)/i, 0.01],
  [/^(milli|mm$)/i, 0.001],
];

/** A channel may be this share of the range outside it, as 256 is of 0 to 255. */
const OVERSHOOT = 0.01;

/** Gives the color that an entry names, as "#rrggbb", or null if the file's table lacks it. */
export type Palette = (entry: Entry | undefined) => string | null;

export function paletteOf(palette: Section, table: Section): Palette {
  const range = palette.get("range");
  const rangeRule = "it must be the lowest and the highest value, such as 0,255";
  const [low, high] = range?.numbers(2, rangeRule) ?? [0, 255];
  if (!(high > low)) range?.reject(rangeRule);

  function hexOf(channels: number[], entry: Entry): string {
    const shares = channels.map((channel) => (channel - low) / (high - low));
    if (shares.length < 3 || shares.some((share) => Math.abs(share - 0.5) > 0.5 + OVERSHOOT)) {
      const source = range ? "the Range in [COLOR PALETTE]" : "[COLOR PALETTE] gives no other Range";
      entry.reject(`it must be a red, a green and a blue from ${low} to ${high} (${source})`);
    }
    const bytes = Uint8ClampedArray.from(shares.slice(0, 3), (share) => 255 * share);
    return `#${[...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  }

  const known = new Map<Entry, string>();
  return (entry) => {
    if (!entry) return null;
    // Version 1.0 follows the number of a color with its channels, and some files have the channels alone.
    const numbers = entry.numbers(4, "it must be the number of a color");
    const listed = numbers.length === 3 ? undefined : table.get(numbers[0]);
    if (!listed) return numbers.length < 3 ? null : hexOf(numbers.slice(-3), entry);
    return valueIn(known, listed, () => hexOf(listed.numbers(4, "it must be a red, a green and a blue"), listed));
  };
}

function metersIn(units: Entry): number {
  const [, meters] =
    UNITS.find(([name]) => name.test(units.value)) ?? units.reject("it must be Decipoints, Inches or Centimeters");
  return meters;
}

/** What a file says of the warp, or of the weft. The lists have an entry for each thread. */
export interface YarnEntries {
  readonly defaults: Section;
  readonly units: Entry | undefined;
  readonly colors: readonly (Entry | undefined)[];
  readonly spacings: readonly (Entry | undefined)[];
  readonly thicknesses: readonly (Entry | undefined)[];
}

export function yarnsOf({ defaults, units, ...lists }: YarnEntries, palette: Palette): DraftYarns {
  const color = palette(defaults.get("color"));
  const yarns: DraftYarns = { colors: lists.colors.map((entry) => palette(entry) ?? color) };
  // Lengths with no unit mean nothing, and programs write 0 for a length that they do not know.
  const meters = (entry: Entry | undefined): number | null =>
    (entry && units && entry.length() && Number((entry.length() * metersIn(units)).toPrecision(10))) || null;
  for (const [one, each] of [
    ["spacing", "spacings"],
    ["thickness", "thicknesses"],
  ] as const) {
    const usual = meters(defaults.get(one));
    const own = lists[each].map(meters);
    if (usual) yarns[one] = usual;
    if (own.some(Boolean)) yarns[each] = own.map((length) => length ?? usual);
  }
  return yarns;
}
