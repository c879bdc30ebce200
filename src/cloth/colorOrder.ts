// The `warpOrder` and `weftOrder` options: runs of yarn colors.
import { isRecord, refuse } from "../basics/errors.js";
import { remembered } from "../basics/remembered.js";
import { DRAFT_LIMITS } from "../drafts/draft.js";
import type { ColorInput, StoredColor } from "../recipe/color.js";
import type { DataParameter } from "../recipe/parameters.js";
import { COLOR_RULE } from "../recipe/rules.js";

/** A number of threads, or a width in meters. */
export type RunLength = number | { readonly width: number };

/** Runs of a color and a number of threads, which repeat across the cloth. */
export type ColorOrder = readonly (readonly [color: ColorInput, threads: number])[];
/** TypeScript does not see the pairs in an order that is kept in a variable, so an option takes plain lists too. */
export type ColorOrderInput = readonly (readonly (ColorInput | RunLength)[])[];
export type StoredOrder = readonly (readonly [color: StoredColor, length: RunLength])[];
export type CountedOrder = readonly (readonly [color: StoredColor, threads: number])[];

export const NO_ORDER: CountedOrder = Object.freeze([]);

/** In meters. */
const WIDEST_RUN = 100;
/** The most runs that are tried for an order's axis of symmetry. */
const MOST_PIVOTS = 64;

function readLength(length: unknown, field: string): RunLength {
  if (!isRecord(length)) {
    if (Number.isInteger(length) && (length as number) > 0) return length as number;
    refuse(field, length, "a whole number of threads, 1 or more; or a width in meters, like { width: 0.025 }");
  }
  const { width } = length;
  if (typeof width !== "number" || !(width > 0 && width <= WIDEST_RUN))
    refuse(`${field}.width`, width, `a number above 0 and up to ${WIDEST_RUN} m`);
  return Object.freeze({ width });
}

export function colorOrder(name: string, help: string): DataParameter<ColorOrderInput, StoredOrder> {
  const { threads: most } = DRAFT_LIMITS;

  function readRun(run: unknown, at: number): StoredOrder[number] {
    const field = `cloth: ${name}[${at}]`;
    if (!Array.isArray(run) || run.length !== 2) refuse(field, run, 'a color and a count, like ["#22355c", 4]');
    const color = COLOR_RULE.read(run[0]) ?? refuse(`${field}[0]`, run[0], COLOR_RULE.allowed);
    return Object.freeze([Object.freeze(color), readLength(run[1], `${field}[1]`)] as const);
  }

  return {
    kind: "data",
    allowed: `a list of [color, threads] or [color, { width }] runs, of up to ${most} threads in all`,
    default: NO_ORDER,
    help,
    read(order) {
      if (!Array.isArray(order) || order.length > most) return undefined;
      const runs = Array.from(order, readRun);
      const fewest = runs.reduce((sum, [, length]) => sum + (typeof length === "number" ? length : 1), 0);
      return fewest > most ? undefined : Object.freeze(runs);
    },
  };
}

const lastCounted = remembered<StoredOrder, { pitch?: number; order?: CountedOrder }>(() => ({}));

/** An order in whole threads. What one width gains by rounding the next gives back, so the repeat stays true. */
export function counted(order: StoredOrder, pitch: number): CountedOrder {
  if (order.every(([, length]) => typeof length === "number")) return order as CountedOrder;
  const last = lastCounted(order);
  if (last.pitch === pitch && last.order) return last.order;
  let owed = 0;
  const runs = order.map(([color, length]) => {
    if (typeof length === "number") return [color, length] as const;
    const threads = Math.max(Math.round((owed += length.width / pitch)), 1);
    owed -= threads;
    return [color, threads] as const;
  });
  return Object.assign(last, { pitch, order: runs }).order;
}

/** Throws if an order's widths come to too many threads at this pitch. */
export function checkThreads(name: string, order: StoredOrder, pitch: number): void {
  const threads = counted(order, pitch).reduce((sum, [, count]) => sum + count, 0);
  if (threads > DRAFT_LIMITS.threads)
    refuse(`cloth: the length of ${name}`, threads, `up to ${DRAFT_LIMITS.threads} threads, at a pitch of ${pitch} m`);
}

/** The whole threads from an order's start to the middle of the first stripe that it is symmetric about, or of its first. */
export const pivotOf = remembered((order: CountedOrder): number => {
  const stripes: { color: string; start: number; threads: number }[] = [];
  let start = 0;
  for (const [color, threads] of order) {
    const last = stripes.at(-1);
    if (last?.color === String(color)) last.threads += threads;
    else stripes.push({ color: String(color), start, threads });
    start += threads;
  }
  if (stripes.length < 2) return 0;
  const [first, last] = [stripes[0], stripes[stripes.length - 1]];
  if (first.color === last.color) {
    stripes.pop();
    Object.assign(first, { start: -last.threads, threads: first.threads + last.threads });
  }
  const isPivot = (_: unknown, middle: number): boolean =>
    stripes.every((_, step) => {
      const [left, right] = [stripes.at(middle - step), stripes[(middle + step) % stripes.length]];
      return left?.color === right.color && left.threads === right.threads;
    });
  const pivot = stripes.slice(0, MOST_PIVOTS).find(isPivot) ?? first;
  return pivot.start + Math.floor(pivot.threads / 2);
});
