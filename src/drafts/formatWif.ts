import type { Draft, DraftYarns } from "./draft.js";
import { toDraft, type Weave } from "./weave.js";

type Value = string | number | boolean | null | undefined;
type Sections = Record<string, Record<string, Value>>;

/** The specification fixes the first three. */
const HEADER = {
  Version: "1.1",
  Date: "April 20, 1997",
  Developers: "wif@mhsoft.com",
  "Source Program": "babylonjs-natural-materials",
};

function numbered<Item>(items: readonly Item[] | undefined, write: (item: Item) => Value): Record<string, Value> {
  return Object.fromEntries(items?.map((item, at) => [at + 1, write(item)]) ?? []);
}

const centimeters = (meters: number | null | undefined): Value => meters && Number((100 * meters).toPrecision(10));

function yarnSections(set: string, threads: number, yarns: DraftYarns, palette: Map<string, number>): Sections {
  const { colors = [], spacing, spacings, thickness, thicknesses } = yarns;
  const numberOf = (color: string | null): Value => color && palette.get(color);
  return {
    [set]: {
      Threads: threads,
      // A default would dye the threads that have no color.
      Color: colors.includes(null) ? null : numberOf(colors[0]),
      Units: "Centimeters",
      Spacing: centimeters(spacing),
      Thickness: centimeters(thickness),
    },
    [`${set} COLORS`]: numbered(colors, numberOf),
    [`${set} SPACING`]: numbered(spacings, centimeters),
    [`${set} THICKNESS`]: numbered(thicknesses, centimeters),
  };
}

function sectionsOf(draft: Draft): Sections {
  const { threading, tieup, treadling, liftplan, warp = {}, weft = {} } = draft;
  const colors = [...new Set([warp, weft].flatMap((yarns) => yarns.colors ?? []))].filter((color) => color !== null);
  const palette = new Map(colors.map((color, at) => [color, at + 1]));
  const listed = (numbers: readonly number[]): Value => numbers.join() || null;
  const highest = (lists: readonly number[][]): number => lists.reduce((most, list) => Math.max(most, ...list), 1);
  return {
    TEXT: { Title: draft.title?.replace(/[\p{Cc}]+/gu, " ") },
    WEAVING: {
      Shafts: draft.shafts ?? highest([...threading, ...(liftplan ?? tieup ?? [])]),
      Treadles: draft.treadles ?? (treadling && Math.max(highest(treadling), tieup?.length ?? 0)),
      "Rising Shed": draft.risingShed ?? true,
    },
    "COLOR PALETTE": colors.length > 0 ? { Entries: colors.length, Range: "0,255" } : {},
    "COLOR TABLE": numbered(colors, (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)).join()),
    ...yarnSections("WARP", draft.ends, warp, palette),
    ...yarnSections("WEFT", draft.picks, weft, palette),
    THREADING: numbered(threading, listed),
    // A treadle that is tied to nothing still counts.
    TIEUP: numbered(tieup, (shafts) => listed(shafts) ?? 0),
    TREADLING: numbered(treadling, listed),
    LIFTPLAN: numbered(liftplan, listed),
  };
}

/**
 * Writes a draft, or any other weave, as a WIF 1.1 file.
 *
 * @example
 * const file = new Blob([formatWif(cloth.weave)]);
 */
export function formatWif(weave: Weave): string {
  const linesOf = (entries: Record<string, Value>): string[] =>
    Object.entries(entries).flatMap(([key, value]) => (value === null || value === undefined ? [] : `${key}=${value}`));
  const sections = Object.entries(sectionsOf(toDraft(weave)))
    .map(([name, entries]) => [name, linesOf(entries)] as const)
    .filter(([, lines]) => lines.length > 0);
  const contents = sections.map(([name]) => `${name}=true`);
  return [["WIF", linesOf(HEADER)] as const, ["CONTENTS", contents] as const, ...sections]
    .flatMap(([name, lines]) => [`[${name}]`, ...lines, ""])
    .join("\r\n");
}
