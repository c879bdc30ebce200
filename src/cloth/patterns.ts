import type { StoredOrder } from "./colorOrder.js";
import type { WeaveName } from "../drafts/namedWeaves.js";

/** Options that give a cloth a pattern. They go with any fabric. */
export interface ClothPattern {
  readonly weave: WeaveName;
  readonly warpOrder: StoredOrder;
  readonly weftOrder: StoredOrder;
}

/** A check has the same order both ways. */
function check(weave: WeaveName, order: StoredOrder): ClothPattern {
  return { weave, warpOrder: order, weftOrder: order };
}

/** A sett that turns about its first and last stripes, as a tartan's does. */
function reflected(half: StoredOrder): StoredOrder {
  return [...half, ...half.slice(1, -1).reverse()];
}

function repeated(times: number, order: StoredOrder): StoredOrder {
  return Array.from({ length: times }, () => order).flat();
}

const [ECRU, INDIGO, MADDER, MOSS, SOOT, WELD] = ["#e6dfcf", "#22355c", "#a02c28", "#2f5138", "#1f1d1c", "#d1a53a"];
const [NAVY, CREAM] = ["#1d2b4a", "#eee8da"];

/**
 * Examples of color orders.
 *
 * @example
 * new ClothPlugin(material, { fabric: "wool", ...CLOTH_PATTERNS.tartan });
 */
// prettier-ignore
export const CLOTH_PATTERNS = /* @__PURE__ */ (() => ({
  stripes: {
    weave: "herringbone",
    warpOrder: [[ECRU, 14], [INDIGO, 2], [ECRU, 2], [INDIGO, 10], [ECRU, 2], [INDIGO, 2]],
    weftOrder: [[ECRU, 1]],
  },
  boldStripe: {
    weave: "satin",
    warpOrder: [[NAVY, { width: 0.04 }], [CREAM, { width: 0.04 }]],
    weftOrder: [[CREAM, 1]],
  },
  gingham: check("plain", [[ECRU, 16], [MADDER, 16]]),
  houndstooth: check("evenTwill", [[SOOT, 4], [ECRU, 4]]),
  glenCheck: check("evenTwill", [...repeated(4, [[SOOT, 4], [ECRU, 4]]), ...repeated(8, [[SOOT, 2], [ECRU, 2]])]),
  logCabin: check("plain", [...repeated(6, [[INDIGO, 1], [ECRU, 1]]), ...repeated(6, [[ECRU, 1], [INDIGO, 1]])]),
  tartan: check("evenTwill", reflected([[WELD, 2], [MOSS, 18], [SOOT, 8], [INDIGO, 14], [MADDER, 4], [INDIGO, 4], [MADDER, 10]])),
} satisfies Record<string, ClothPattern>))();
