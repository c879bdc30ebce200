// How each surface is best shown in a thumbnail.
import { sumOf } from "../basics/sums.js";
import type { SurfaceName, SurfaceRecipe } from "../apply/surfaces.js";
import { counted } from "../cloth/colorOrder.js";
import type { CLOTH_PARAMETERS } from "../cloth/parameters.js";
import { structureFor } from "../drafts/weave.js";
import type { Rgb } from "../recipe/color.js";
import type { Values } from "../recipe/parameters.js";
import type { WOOD_PARAMETERS } from "../wood/parameters.js";
import { valuesOf } from "./plan.js";
import type { Shape } from "./shapes.js";

export interface Framing {
  /** The meters across a thumbnail of so many pixels. */
  spanOf(recipe: SurfaceRecipe, size: number): number;
  shapeOf(span: number): Shape;
  /** Its true color, where that is known without a render. */
  colorOf?(recipe: SurfaceRecipe): Rgb;
  /** What belongs to a product, and not to its material. */
  readonly without: object;
}

/** The size for which the meters below hold. A larger thumbnail shows both more and finer. */
const USUAL_SIZE = 128;
const SPANS = { wood: 0.11, paper: 0.035, pile: 0.07 };
/** A lustrous cloth shows up to three times as many, since it is known by its shine. */
const THREADS_ACROSS = 30;
const WALES_ACROSS = 12;
/** The repeats of a stripe that are shown, and the boards or leaves. */
const REPEATS = 2;
const BOARDS_ACROSS = { straight: 3, herringbone: 7, chevron: 7 };
/** A draft with more threads than this is a figure, which is shown once. */
const LONGEST_WEAVE = 16;

const growthAt = (size: number): number => Math.sqrt(size / USUAL_SIZE);

function spanOfWood(recipe: SurfaceRecipe, size: number): number {
  const { construction, boardWidth, boardPattern } = valuesOf(recipe) as Values<typeof WOOD_PARAMETERS>;
  if (construction === "boards" || boardPattern !== "straight") return BOARDS_ACROSS[boardPattern] * boardWidth;
  return construction === "veneer" ? REPEATS * boardWidth : SPANS.wood * growthAt(size);
}

function spanOfCloth(recipe: SurfaceRecipe, size: number): number {
  const values = valuesOf(recipe) as Values<typeof CLOTH_PARAMETERS>;
  const { warpPitch, weftPitch, luster, pile, wales, walePitch, printSize } = values;
  const { ends } = structureFor(values.weave).drawdown;
  const repeats = (["warp", "weft"] as const).map((set) => {
    const order = counted(values[`${set}Order`], values[`${set}Pitch`]);
    return order.length > 1 ? REPEATS * values[`${set}Pitch`] * sumOf(order.map(([, threads]) => threads)) : 0;
  });
  const ofPile = wales > 0 ? WALES_ACROSS * walePitch : SPANS.pile;
  const ofYarn = pile > 0 ? ofPile : THREADS_ACROSS * (1 + 2 * luster) * Math.max(warpPitch, weftPitch);
  const hasPrint = "print" in recipe && !!recipe.print;
  return Math.max(
    growthAt(size) * ofYarn,
    ...repeats,
    ends > LONGEST_WEAVE ? ends * warpPitch : 0,
    hasPrint ? printSize : 0,
  );
}

export const slabOf = (span: number): Shape => ({ slab: [1.02 * span, 4 * span, 0.03] });
const UNMOVED = { layout: undefined, offsetX: undefined, offsetY: undefined, transmission: "off" };

export const FRAMINGS: Record<SurfaceName, Framing> = {
  wood: {
    spanOf: spanOfWood,
    colorOf: (recipe) => valuesOf(recipe).finishedColor as Rgb,
    shapeOf: slabOf,
    without: { grainAxis: undefined, oneSheet: undefined, wear: 0 },
  },
  cloth: { spanOf: spanOfCloth, shapeOf: (span) => ({ fold: 1.02 * span }), without: { ...UNMOVED, sheer: 0 } },
  paper: {
    spanOf: (_, size) => SPANS.paper * growthAt(size),
    shapeOf: slabOf,
    without: { ...UNMOVED, artwork: undefined, watermark: undefined, artworkAt: undefined },
  },
};
