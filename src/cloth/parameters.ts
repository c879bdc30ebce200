import { amount, choice, color, COMMON_PARAMETERS, number } from "../recipe/parameters.js";
import { FLAT_PARAMETERS } from "../surface/flat.js";
import { FABRICS } from "./fabrics.js";
import { colorOrder } from "./colorOrder.js";
import { WEAVE_PARAMETER } from "../drafts/weave.js";

const SPACINGS = { drafted: 0, even: 1 };

export const CLOTH_PARAMETERS = {
  fabric: choice(FABRICS, "The kind of cloth. It sets every value that you do not."),
  warpColor: color("#b9ab92", "The dye of the threads that run along the cloth."),
  weftColor: color("#c8bca6", "The dye of the threads that run across it."),
  color: color("#b9ab92", "Dyes the warp and the weft alike, unless their own colors are set."),
  weave: WEAVE_PARAMETER,
  warpOrder: colorOrder(
    "warpOrder",
    "Stripes of dyed ends, from the left. It overrides every other color of the warp.",
  ),
  weftOrder: colorOrder("weftOrder", "The same for the picks, from the bottom."),
  threadPitch: number(
    0.00005,
    0.02,
    0.001,
    "Spaces the warp and the weft alike, unless their own pitches are set.",
    "m",
  ),
  warpPitch: number(0.00005, 0.02, 0.001, "The distance between warp threads.", "m"),
  weftPitch: number(0.00005, 0.02, 0.001, "The distance between weft threads.", "m"),
  warpSpacing: choice(SPACINGS, "Whether the ends keep a draft's uneven spacing. Setting a pitch evens them."),
  weftSpacing: choice(SPACINGS, "The same for the picks."),
  cover: number(0.2, 1, 0.85, "The share of its pitch that a thread fills."),
  unevenness: number(0, 1.5, 0.5, "How much the threads differ in width, and wander."),
  heather: amount(0.3, "How much the threads differ in tone."),
  slubs: amount(0, "Thick, pale lengths in the yarn."),
  twist: amount(0.5, "How steeply the fibers wind round the yarn."),
  fuzz: amount(0, "Loose fibers on the surface."),
  loops: amount(0, "The curled loops of a bouclé."),
  pile: amount(0, "The standing pile of a velvet, with its nap down the cloth."),
  mottling: amount(0.5, "Blotches in the dye, and crushed patches in a pile."),
  streaks: amount(0, "Streaks of tone down the warp."),
  creases: amount(0, "Soft creases, a hand's breadth apart."),
  wear: amount(0, "How much dye has been rubbed off."),
  roughness: number(0.2, 1, 0.8, "The breadth of the highlight."),
  luster: amount(0, "The long, colored highlight of smooth filaments."),
  shot: amount(0, "How far the warp's and the weft's colors trade places with the view."),
  sheen: amount(0.5, "The glow of the fibers at a grazing angle."),
  sheenRoughness: number(0.1, 1, 0.5, "How far from the edge that glow reaches."),
  translucency: amount(0.5, "How much light passes, where transmission lets it."),
  sheer: amount(0, "How far the gaps can be seen through. Above 0 the cloth is blended."),
  printSize: number(0.001, 100, 0.3, "The width of one repeat of the print.", "m"),
  ...FLAT_PARAMETERS,
  ...COMMON_PARAMETERS,
};
