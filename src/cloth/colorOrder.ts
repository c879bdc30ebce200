// The `warpOrder` and `weftOrder` options: runs of yarn colors.
import { refuse } from "../basics/errors.js";
import { DRAFT_LIMITS } from "../drafts/draft.js";
import type { ColorInput, StoredColor } from "../recipe/color.js";
import type { DataParameter } from "../recipe/parameters.js";
import { COLOR_RULE } from "../recipe/rules.js";

/** Runs of a color and a number of threads, which repeat across the cloth. */
export type ColorOrder = readonly (readonly [color: ColorInput, threads: number])[];
/** TypeScript does not see the pairs in an order that is kept in a variable, so an option takes plain lists too. */
export type ColorOrderInput = readonly (readonly (ColorInput | number)[])[];
export type StoredOrder = readonly (readonly [color: StoredColor, threads: number])[];

export const NO_ORDER: StoredOrder = Object.freeze([]);

export function colorOrder(name: string, help: string): DataParameter<ColorOrderInput, StoredOrder> {
  const { threads: most } = DRAFT_LIMITS;

  function readRun(run: unknown, at: number): StoredOrder[number] {
    const field = `cloth: ${name}[${at}]`;
    if (!Array.isArray(run) || run.length !== 2) refuse(field, run, 'a color and a count, like ["#22355c", 4]');
    const [dye, threads] = run;
    const color = COLOR_RULE.read(dye) ?? refuse(`${field}[0]`, dye, COLOR_RULE.allowed);
    if (!Number.isInteger(threads) || threads < 1)
      refuse(`${field}[1]`, threads, "a whole number of threads, 1 or more");
    return Object.freeze([Object.freeze(color), threads] as const);
  }

  return {
    kind: "data",
    allowed: `a list of [color, threads] runs, of up to ${most} threads in all`,
    default: NO_ORDER,
    help,
    read(order) {
      if (!Array.isArray(order) || order.length > most) return undefined;
      const runs = Array.from(order, readRun);
      return runs.reduce((sum, [, threads]) => sum + threads, 0) > most ? undefined : Object.freeze(runs);
    },
  };
}
