// A small weave typed by hand, which reads as the cloth will look: its first row is the top one.
import { refuse } from "../basics/errors.js";
import { DRAFT_LIMITS } from "./draft.js";
import { drawdown, type Drawdown } from "./drawdown.js";

/** Rows of marks, of 1 and 0, or of booleans; or one string with a line break or a slash between its rows. */
export type Grid = string | readonly (string | readonly (number | boolean)[])[];

const LARGEST = DRAFT_LIMITS.shafts;
/** Room for the largest grid, indented and spaced out. */
const LONGEST_TEXT = 4 * LARGEST ** 2;
const WARP_MARKS: readonly unknown[] = [1, true, ..."1xX#■"];
const WEFT_MARKS: readonly unknown[] = [0, false, ..."0.-_oO□"];

/** Whether a string is meant as a grid, and not as a name. */
export function isGridText(text: string): boolean {
  return text.length <= LONGEST_TEXT && /^\s*[1xX#■0.\-_oO□]/.test(text) && /[\r\n/]/.test(text);
}

function readRow(row: unknown, at: number): string {
  const name = `row ${at + 1} of weave`;
  const marks = typeof row === "string" && row.length <= LONGEST_TEXT ? [...row.replace(/[\s,]/g, "")] : row;
  if (!Array.isArray(marks) || marks.length < 1 || marks.length > LARGEST) {
    refuse(`cloth: ${name}`, row, `a string or a list of 1 to ${LARGEST} marks`);
  }
  const read = (mark: unknown): string => {
    if (WARP_MARKS.includes(mark)) return "x";
    if (WEFT_MARKS.includes(mark)) return ".";
    return refuse(
      `cloth: a mark in ${name}`,
      mark,
      '"x" or 1 where the warp is on top, and "." or 0 where the weft is',
    );
  };
  return Array.from(marks, read).join("");
}

/** Checks a grid, and returns its rows as strings of "x" and ".". */
export function readGrid(grid: string | readonly unknown[]): readonly string[] {
  const typed = typeof grid === "string" ? grid.split(/[\r\n/]/).filter((row) => row.trim() !== "") : grid;
  if (typed.length < 1 || typed.length > LARGEST) refuse("cloth: weave", grid, `a grid of 1 to ${LARGEST} rows`);
  const rows = Array.from(typed, readRow);
  const ragged = rows.findIndex((row) => row.length !== rows[0].length);
  if (ragged > 0)
    refuse(`cloth: row ${ragged + 1} of weave`, typed[ragged], `${rows[0].length} marks long, as row 1 is`);
  return Object.freeze(rows);
}

export function gridDrawdown(rows: readonly string[]): Drawdown {
  return drawdown(
    rows.join("/"),
    rows[0].length,
    rows.length,
    (end, pick) => rows[rows.length - 1 - pick][end] === "x",
  );
}
