import type { Values } from "../recipe/parameters.js";
import { flatUniforms } from "../surface/flat.js";
import { pivotOf, type CountedOrder } from "./colorOrder.js";
import type { CLOTH_PARAMETERS } from "./parameters.js";

type LayoutUniforms = ReturnType<typeof flatUniforms> & { printOrigin: number[]; printIsOnce: number };

/** Centers the stripes and the print on a panel. A finished panel, which has this size, starts them at its corner. */
export function layoutUniforms(values: Values<typeof CLOTH_PARAMETERS>, panel?: readonly number[]): LayoutUniforms {
  const printIsOnce = Number(!values.printRepeats);
  if (panel) {
    const printOrigin = values.printRepeats ? [0, 0, 0] : [panel[0] / 2, panel[1] / 2, 0.5];
    return { ...flatUniforms(values), printOrigin, printIsOnce };
  }
  const middle = (["warp", "weft"] as const).map(
    (set) => values[`${set}Pitch`] * pivotOf(values[`${set}Order`] as CountedOrder),
  );
  return { ...flatUniforms(values, middle), printOrigin: [...middle, 0.5], printIsOnce };
}
