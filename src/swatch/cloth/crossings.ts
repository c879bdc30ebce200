// Where two dyes cross, a photo shows which thread is on top. So a weave can be laid over it crossing by crossing,
// which tells apart those whose spectra are alike, as a hopsack's and a herringbone's are under narrow stripes.
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { meanOf, sumOf } from "../../basics/sums.js";
import { bestOf, listOf } from "../numbers.js";
import { pause } from "../pause.js";
import { listStructures, type Face, type Guess } from "./structures.js";

/** The straightened photo's middle: above 0 where a thread that runs down is on top, and below where one across is. */
export interface Crossings {
  readonly values: Float32Array;
  readonly side: number;
}

/** The most pixels along a patch. Threads wander, so the weave is laid on each patch anew. */
const PATCH = 128;
/** The places within a thread at which it is tried. */
const OFFSETS = [0, 0.25, 0.5, 0.75];
/** Counts of threads that differ by less than these shares are the same, and rivals for one reading. */
const COUNTS = { same: 0.01, rivals: 0.08 };
/** A weave that explains less than this share tells nothing, as in a knit or a blur. */
const TELLING = 0.06;
/** Against the best, what a weave must explain to be left for the renders to judge. */
const NEARLY = 0.7;

/** Each entry is the sum of the values above it and to its left. */
function totalsOf({ values, side }: Crossings): Float64Array {
  const totals = new Float64Array((side + 1) ** 2);
  for (let y = 0; y < side; y++)
    for (let x = 0, row = 0, at = (side + 1) * (y + 1) + 1; x < side; x++, at++)
      totals[at] = totals[at - side - 1] + (row += values[side * y + x]);
  return totals;
}

/** The sum over each crossing of a patch, in rows. */
function cellsOf(totals: Float64Array, side: number, lefts: readonly number[], tops: readonly number[]): number[][] {
  const totalAt = (column: number, row: number): number => totals[(side + 1) * tops[row] + lefts[column]];
  return listOf(tops.length - 1, (y) =>
    listOf(lefts.length - 1, (x) => totalAt(x + 1, y + 1) - totalAt(x, y + 1) - totalAt(x + 1, y) + totalAt(x, y)),
  );
}

/** How well a face, whose mean is `share`, agrees with some cells, wherever in its repeat they start. */
function agreementOf(face: Face, share: number, cells: readonly number[][]): number {
  const [rows, columns] = [face.length, face[0].length];
  const folded = new Float64Array(rows * columns);
  cells.forEach((row, y) => row.forEach((value, x) => (folded[columns * (y % rows) + (x % columns)] += value)));
  let best = 0;
  for (let start = 0; start < folded.length; start++) {
    let sum = 0;
    for (let y = 0; y < rows; y++) {
      const row = face[(y + Math.floor(start / columns)) % rows];
      for (let x = 0; x < columns; x++) sum += folded[columns * y + x] * (row[(x + start) % columns] - share);
    }
    best = Math.max(best, sum);
  }
  return best ** 2 / (share * (1 - share));
}

/** At two pitches in pixels, the share of what the crossings show that a face explains. */
function judgeOn(crossings: Crossings): (pitches: readonly number[]) => (face: Face) => number {
  const { values, side } = crossings;
  const totals = totalsOf(crossings);
  const all = values.reduce((sum, value) => sum + value ** 2, 0);
  const corners = listOf(Math.floor(side / PATCH), (at) => at * PATCH);
  return (pitches) => {
    // For each patch along an axis, and each offset, where its threads part.
    const [columns, rows] = pitches.map((pitch) =>
      corners.map((corner) =>
        OFFSETS.map((offset) =>
          listOf(Math.ceil(PATCH / pitch) + 2, (at) => Math.round(corner + Clamp((at + offset - 1) * pitch, 0, PATCH))),
        ),
      ),
    );
    const patches = rows.flatMap((downs) =>
      columns.map((acrosses) => downs.flatMap((tops) => acrosses.map((lefts) => cellsOf(totals, side, lefts, tops)))),
    );
    return (face) => {
      const share = meanOf(face.flat());
      const bests = patches.map((tries) => Math.max(...tries.map((cells) => agreementOf(face, share, cells))));
      return sumOf(bests) / PATCH ** 2 / all;
    };
  };
}

const isNear = (first: Guess, second: Guess, share: number): boolean =>
  first.counts.every((count, axis) => Math.abs(count / second.counts[axis] - 1) < share);

/**
 * Lays every weave on the crossings, at each of the guesses' pitches, and keeps those that agree. A weave that was not
 * guessed there takes the fit of the one that was.
 */
export async function agreeingWith(crossings: Crossings, guesses: readonly Guess[]): Promise<readonly Guess[]> {
  const judge = judgeOn(crossings);
  const weaves = listStructures().filter(({ face }) => face);
  const shares = new Map<Guess, number>();
  for (const guess of guesses) {
    const alike = guesses.filter((other) => isNear(guess, other, COUNTS.same));
    if (alike[0] !== guess) continue;
    const shareOf = judge(guess.counts.map((count) => crossings.side / count));
    for (const structure of weaves) {
      await pause();
      shares.set(
        alike.find((each) => each.structure === structure) ?? { ...guess, structure },
        shareOf(structure.face as Face),
      );
    }
  }
  const best = Math.max(...shares.values());
  if (!(best > TELLING)) return guesses;
  const agreeing = [...shares.keys()].filter((guess) => (shares.get(guess) as number) > NEARLY * best);
  const rivalsOf = (guess: Guess): Guess[] =>
    agreeing.filter((other) => other.structure === guess.structure && isNear(guess, other, COUNTS.rivals));
  return [
    ...agreeing.filter((guess) => guess === bestOf(rivalsOf(guess), (rival) => shares.get(rival) as number)),
    ...guesses.filter(({ structure }) => !structure.face),
  ].sort((a, b) => b.fit - a.fit);
}
