// From a drawdown to a draft that structure.ts reads as the same cloth.
import type { Draft } from "./draft.js";
import { crossingAt, type Drawdown } from "./drawdown.js";
import { interlacingPeriod, kindsOf } from "./repeats.js";

/** For each pick, 1 at each end that it moves. */
type Rows = readonly (readonly number[])[];
/** The shafts of each end, and of each pick. */
type Harness = { threading: number[][]; lifts: number[][] };

const columnsOf = (rows: Rows): number[][] => rows[0].map((_, end) => rows.map((row) => row[end]));

/** Gives each kind of thread in one set a shaft, and each thread of the other set the shafts that it is marked with. */
function shaftsFor(lines: Rows): [own: number[][], crossing: number[][]] {
  const shafts = kindsOf(lines.map(String)).map((kind) => kind + 1);
  const crossing = columnsOf(lines).map((marks) => [...new Set(shafts.filter((_, at) => marks[at]))]);
  return [shafts.map((shaft) => [shaft]), crossing];
}

/** A pick at a draft's edge that moves no shaft is taken for unused, so the harness is chosen to have none. */
function harnessFor(rows: Rows): Harness & { risingShed: boolean } {
  const edges = [rows[0], rows[rows.length - 1]];
  const moved = [1, 0].find((mark) => edges.every((row) => row.includes(mark)));
  if (moved === undefined) {
    const [lifts, threading] = shaftsFor(rows);
    return { threading, lifts, risingShed: true };
  }
  const [threading, lifts] = shaftsFor(columnsOf(rows.map((row) => row.map((mark) => Number(mark === moved)))));
  return { threading, lifts, risingShed: moved === 1 };
}

/** One repeat; or two, where the last threads of one would be taken for the start of the next, and dropped. */
function unmistakable(threads: number[][]): number[][] {
  const isWhole = threads.length % interlacingPeriod(kindsOf(threads.map(String))) === 0;
  return isWhole ? threads : [...threads, ...threads.map((shafts) => [...shafts])];
}

export function drafted(weave: Drawdown): Draft {
  const rows = Array.from({ length: weave.picks }, (_, pick) =>
    weave.kinds.map((_kind, end) => crossingAt(weave, end, pick)),
  );
  const { risingShed, ...harness } = harnessFor(rows);
  const [threading, lifts] = [harness.threading, harness.lifts].map(unmistakable);
  const treadles = kindsOf(lifts.map(String));
  const tieup: number[][] = [];
  treadles.forEach((treadle, pick) => (tieup[treadle] = lifts[pick]));
  const treadling = treadles.map((treadle) => [treadle + 1]);
  return { ends: threading.length, picks: lifts.length, risingShed, threading, tieup, treadling };
}
