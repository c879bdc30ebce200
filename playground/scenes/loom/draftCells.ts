// A draft on squared paper. It lies as the cloth does: end 1 on the left, and pick 1 at the bottom.
import { isWarpUp } from "babylonjs-natural-materials";
import { choose, highest, tie, turnOver, type WorkingDraft } from "./workingDraft.js";

/** What a column or a row of the paper stands for. `index` counts from 0; null is the gap between two parts. */
export type Line<Kind> = { readonly kind: Kind; readonly index: number } | null;
export type Column = Line<"end" | "treadle" | "yarn">;
export type Row = Line<"pick" | "shaft" | "yarn">;

export interface Cell {
  /** A yarn's color, or whether it has a mark. */
  readonly look: string | boolean;
  describe(): string;
  /** `yarn` is the color in hand, and `adds` keeps a thread's other shafts or treadles. */
  change(yarn: string, adds: boolean): void;
}

/** The gap that holds the numbers of the shafts, or of the treadles. */
export const NUMBERS = [null, null];

/** The shafts and treadles that a draft's loom has. */
export function loomOf({ shafts, treadles, threading, liftplan, tieup, treadling }: WorkingDraft): [number, number] {
  const allShafts = Math.max(Math.min(shafts ?? 0, 32), highest(threading), highest(liftplan), highest(tieup), 2);
  return [
    allShafts,
    liftplan ? allShafts : Math.max(Math.min(treadles ?? 0, 32), tieup?.length ?? 0, highest(treadling)),
  ];
}

function lines<Kind>(kind: Kind, first: number, count: number): Line<Kind>[] {
  return Array.from({ length: count }, (_, at) => ({ kind, index: first + at }));
}

/** The columns from the left and the rows from the top, for a window of so many threads. */
export function paperFor(
  [shafts, treadles]: readonly number[],
  [firstEnd, firstPick]: readonly number[],
  [ends, picks]: readonly number[],
): { columns: Column[]; rows: Row[] } {
  const yarn = { kind: "yarn", index: 0 } as const;
  return {
    columns: [
      ...lines("end" as const, firstEnd, ends),
      ...NUMBERS,
      ...lines("treadle" as const, 0, treadles),
      null,
      yarn,
    ],
    rows: [
      ...lines("pick" as const, firstPick, picks).reverse(),
      ...NUMBERS,
      ...lines("shaft" as const, 0, shafts),
      null,
      yarn,
    ],
  };
}

function mark(isOn: boolean, name: string, change: Cell["change"]): Cell {
  return { look: isOn, describe: () => `${name}: ${isOn ? "marked" : "blank"}`, change };
}

function yarn(colors: string[], thread: number, noun: string): Cell {
  return {
    look: colors[thread],
    describe: () => `${noun} ${thread + 1}: ${colors[thread]}`,
    change: (color) => (colors[thread] = color),
  };
}

export function cellAt(draft: WorkingDraft, column: Column | undefined, row: Row | undefined): Cell | undefined {
  if (!column || !row) return undefined;
  const { threading, liftplan, tieup = [], treadling = [], warp, weft } = draft;
  const [x, y] = [column.index, row.index];
  switch (`${column.kind} ${row.kind}`) {
    case "end pick": {
      const isUp = isWarpUp(draft, x, y);
      return {
        look: isUp ? warp.colors[x] : weft.colors[y],
        describe: () => `End ${x + 1}, pick ${y + 1}: ${isUp ? "warp" : "weft"} on top`,
        change: () => turnOver(draft, x, y),
      };
    }
    case "end shaft":
      return mark(threading[x].includes(y + 1), `End ${x + 1}, shaft ${y + 1}`, (_, adds) =>
        choose(threading, x, y + 1, adds),
      );
    case "treadle pick": {
      const lists = liftplan ?? treadling;
      return mark(lists[y].includes(x + 1), `Pick ${y + 1}, ${liftplan ? "shaft" : "treadle"} ${x + 1}`, (_, adds) =>
        choose(lists, y, x + 1, adds || !!liftplan),
      );
    }
    case "treadle shaft":
      if (liftplan) return undefined;
      return mark(tieup[x]?.includes(y + 1) ?? false, `Treadle ${x + 1}, shaft ${y + 1}`, () =>
        tie(draft, x + 1, y + 1),
      );
    case "end yarn":
      return yarn(warp.colors, x, "End");
    case "yarn pick":
      return yarn(weft.colors, y, "Pick");
  }
  return undefined;
}
