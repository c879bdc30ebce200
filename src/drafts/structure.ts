// From a draft to the endless cloth that it stands for.
import { valueIn } from "../basics/remembered.js";
import { liftsOf, type Draft, type DraftYarns } from "./draft.js";
import { emptyColumn, setBit, type Drawdown } from "./drawdown.js";
import { interlacingPeriod, kindsOf, yarnRepeat } from "./repeats.js";

/** One repeat of each property of a warp or a weft. The repeats may differ in length; `null` is unknown. */
export interface YarnRepeats {
  readonly colors: readonly (string | null)[];
  readonly spacings: readonly (number | null)[];
  readonly thicknesses: readonly (number | null)[];
}

export interface Structure {
  readonly drawdown: Drawdown;
  readonly warp: YarnRepeats;
  readonly weft: YarnRepeats;
}

export const UNKNOWN_YARNS: YarnRepeats = { colors: [null], spacings: [null], thicknesses: [null] };

type Range = readonly [start: number, end: number];

/** From the first thread that is on a shaft, or moves one, to the last. */
function usedRange(shaftsOfEach: readonly (readonly number[])[]): Range {
  const isUsed = shaftsOfEach.map((shafts) => shafts.length > 0);
  return isUsed.includes(true) ? [isUsed.indexOf(true), isUsed.lastIndexOf(true) + 1] : [0, isUsed.length];
}

const colorsOf = (yarns?: DraftYarns): (string | null)[] | undefined =>
  yarns?.colors?.map((color) => color?.toLowerCase() ?? null);

function yarnRepeatsOf(yarns: DraftYarns = {}, [start]: Range, kinds: readonly number[], woven: number): YarnRepeats {
  const repeatOf = <Value>(list: readonly (Value | null)[] | undefined, usual?: Value): (Value | null)[] =>
    yarnRepeat(
      kinds.map((_, at) => list?.[start + at] ?? usual ?? null),
      kinds,
      woven,
    );
  return {
    colors: repeatOf(colorsOf(yarns)),
    spacings: repeatOf(yarns.spacings, yarns.spacing),
    thicknesses: repeatOf(yarns.thicknesses, yarns.thickness),
  };
}

/** For each end, a bit for each pick that moves it. Ends on the same shafts share their column. */
function columnsOf(threading: readonly number[][], lifts: readonly number[][]): Uint32Array[] {
  const ofShaft: Uint32Array[] = [];
  lifts.forEach((shafts, pick) => {
    for (const shaft of shafts) setBit((ofShaft[shaft] ??= emptyColumn(lifts.length)), pick);
  });
  const known = new Map<string, Uint32Array>();
  const columnOf = (shafts: readonly number[]): Uint32Array => {
    const column = emptyColumn(lifts.length);
    for (const shaft of shafts) ofShaft[shaft]?.forEach((moved, word) => (column[word] |= moved));
    return column;
  };
  return threading.map((shafts) => valueIn(known, shafts.join(), () => columnOf(shafts)));
}

/** The shafts that each pick moves, in order. */
function liftplanOf(draft: Draft): number[][] {
  return Array.from({ length: draft.picks }, (_, pick) => {
    const moved = new Set<number>();
    for (const shafts of liftsOf(draft, pick)) for (const shaft of shafts) moved.add(shaft);
    return [...moved].sort((a, b) => a - b);
  });
}

/** `lists` is the same for drafts whose threading and lifts are. */
export function structureOf(draft: Draft, lists: string): Structure {
  const liftplan = liftplanOf(draft);
  const [usedEnds, usedPicks] = [draft.threading, liftplan].map(usedRange);
  const threading = draft.threading.slice(...usedEnds);
  const threaded = new Set(threading.flat());
  const lifts = liftplan.slice(...usedPicks).map((shafts) => shafts.filter((shaft) => threaded.has(shaft)));

  // Threads are of one kind if they interlace alike, whichever shafts or treadles bring that about.
  const ofEnds = columnsOf(threading, lifts);
  const spelled = new Map([...new Set(ofEnds)].map((column) => [column, column.join()]));
  const endKinds = kindsOf(ofEnds.map((column) => spelled.get(column)));
  const pickKinds = kindsOf(lifts.map(String));
  const ends = interlacingPeriod(endKinds, colorsOf(draft.warp)?.slice(...usedEnds));
  const picks = interlacingPeriod(pickKinds, colorsOf(draft.weft)?.slice(...usedPicks));

  const columns: Uint32Array[] = [];
  for (let end = 0; end < ends; end++) {
    columns[endKinds[end]] ??= draft.risingShed === false ? ofEnds[end].map((word) => ~word) : ofEnds[end];
  }
  return {
    // The colors have a say in where the repeat ends.
    drawdown: { key: `${ends}×${picks} ${lists}`, ends, picks, columns, kinds: endKinds.slice(0, ends) },
    warp: yarnRepeatsOf(draft.warp, usedEnds, endKinds, ends),
    weft: yarnRepeatsOf(draft.weft, usedPicks, pickKinds, picks),
  };
}
