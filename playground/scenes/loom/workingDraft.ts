// The draft that is on the loom, and the changes that a weaver makes to it.
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import {
  DRAFT_LIMITS,
  toDraft,
  type ClothPlugin,
  type ColorInput,
  type ColorOrder,
  type Draft,
  type DraftYarns,
} from "babylonjs-natural-materials";

export const SETS = ["warp", "weft"] as const;
export type SetName = (typeof SETS)[number];

/** A draft in which every thread has a color. */
export type WorkingDraft = Draft & Record<SetName, DraftYarns & { colors: string[] }>;

/** A draft with more treadles than this is shown as a liftplan. */
const MOST_TREADLES = 64;
/** A named weave or a grid is drawn out to at least this many threads. */
const FEWEST_THREADS = 24;

function hexOf(color: ColorInput): string {
  if (typeof color === "string") return color.toLowerCase();
  const linear = color instanceof Color3 ? color : Color3.FromArray(color);
  return linear.toGammaSpace(true).toHexString().toLowerCase();
}

function cycled<Item>(items: readonly Item[], length: number): Item[] {
  return Array.from({ length }, (_, at) => structuredClone(items[at % items.length]));
}

/** The least multiple of `threads` that holds whole repeats of the colors too, as far as a draft may be long. */
function jointLength(threads: number, colors: number): number {
  let length = threads;
  while ((length % colors !== 0 || length < FEWEST_THREADS) && length + threads <= DRAFT_LIMITS.threads)
    length += threads;
  return length;
}

export function highest(lists: readonly (readonly number[])[] = []): number {
  return lists.reduce((most, list) => Math.max(most, ...list), 0);
}

/** The draft that a cloth shows, with the colors that are in force, whichever options they come from. */
export function workingDraftOf(cloth: ClothPlugin): WorkingDraft {
  const { recipe } = cloth;
  const draft = toDraft(cloth.weave);
  const isDrafted = typeof cloth.weave === "object" && !Array.isArray(cloth.weave);
  for (const set of SETS) {
    const order: ColorOrder = cloth[`${set}Order`];
    const runs = order.flatMap(([color, threads]) => new Array<string>(threads).fill(hexOf(color)));
    const colors = runs.length > 0 ? runs : [hexOf(cloth[`${set}Color`])];
    const count = set === "warp" ? "ends" : "picks";
    if (!isDrafted) {
      draft[count] = jointLength(draft[count], colors.length);
      const list = set === "warp" ? "threading" : "treadling";
      draft[list] = cycled(draft[list] ?? [], draft[count]);
    }
    const isOverridden = (recipe[`${set}Order`] ?? recipe[`${set}Color`] ?? recipe.color) !== undefined;
    const own = isOverridden ? [] : (draft[set]?.colors ?? []);
    draft[set] = { ...draft[set], colors: cycled(colors, draft[count]).map((color, at) => hexOf(own[at] ?? color)) };
  }
  const { tieup, treadling, ...rest } = draft;
  if (!draft.liftplan && Math.max(tieup?.length ?? 0, highest(treadling)) <= MOST_TREADLES)
    return draft as WorkingDraft;
  const lifted = (treadles: number[]): number[] => [
    ...new Set(treadles.flatMap((treadle) => tieup?.[treadle - 1] ?? [])),
  ];
  return { ...rest, liftplan: draft.liftplan ?? treadling?.map(lifted) } as WorkingDraft;
}

function toggled(numbers: readonly number[] = [], number: number): number[] {
  return numbers.includes(number) ? numbers.filter((other) => other !== number) : [...numbers, number];
}

/** Moves a thread to a shaft or a treadle, or off it if it is there; or with `adds`, leaves its others as they are. */
export function choose(lists: number[][], thread: number, number: number, adds: boolean): void {
  lists[thread] = adds || lists[thread].includes(number) ? toggled(lists[thread], number) : [number];
}

export function tie({ tieup = [] }: Draft, treadle: number, shaft: number): void {
  while (tieup.length < treadle) tieup.push([]);
  tieup[treadle - 1] = toggled(tieup[treadle - 1], shaft);
}

/** Turns a crossing over, by the ties or the lifts that make it. Every crossing that they make turns with it. */
export function turnOver(draft: Draft, end: number, pick: number): void {
  const { threading, liftplan, tieup = [], treadling = [] } = draft;
  if (threading[end].length === 0) throw new Error(`End ${end + 1} is on no shaft. Thread it first.`);
  if (!liftplan && treadling[pick].length === 0) throw new Error(`Pick ${pick + 1} has no treadle. Give it one first.`);
  const [lists, indices] = liftplan ? [liftplan, [pick]] : [tieup, treadling[pick].map((treadle) => treadle - 1)];
  while (lists.length <= Math.max(...indices)) lists.push([]);
  const isOwn = (shaft: number): boolean => threading[end].includes(shaft);
  if (!indices.some((index) => lists[index].some(isOwn))) lists[indices[0]].push(threading[end][0]);
  else for (const index of indices) lists[index] = lists[index].filter((shaft) => !isOwn(shaft));
}
