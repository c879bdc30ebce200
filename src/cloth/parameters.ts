import { amount, choice, color, COMMON_PARAMETERS, flag, number } from "../recipe/parameters.js";
import { FLAT_PARAMETERS } from "../surface/flat.js";
import { FABRICS } from "./fabrics.js";
import { colorOrder } from "./colorOrder.js";
import { WEAVE_PARAMETER } from "../drafts/weave.js";

const KNITS = { none: 0, jersey: 1, rib: 2 };
const SPACINGS = { drafted: 0, even: 1 };

export const CLOTH_PARAMETERS = {
  fabric: choice(FABRICS, "The kind of cloth. It sets every value that you do not."),
  warpColor: color("#b9ab92", "The dye of the threads that run along the cloth."),
  weftColor: color("#c8bca6", "The dye of the threads that run across it."),
  color: color("#b9ab92", "Dyes the warp and the weft alike, unless their own colors are set."),
  weave: WEAVE_PARAMETER,
  knit: choice(KNITS, "A knit, in place of the weave. Its wales are spaced as a warp is, and its courses as a weft."),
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
  cover: number(0.2, 1, 0.85, "The share of its pitch that a thread fills, unless its own set's is given."),
  warpCover: number(0.05, 1.3, 0.85, "The same for the warp. Above 1, the ends close over the weft."),
  weftCover: number(0.05, 1, 0.85, "The same for the weft."),
  crimp: amount(0.5, "How deeply the yarns bend round each other."),
  gapShade: amount(0, "What lies behind the gaps: more of the cloth at 0, and black at 1."),
  diffusion: amount(0, "How far a dark yarn tints a pale one that crosses it. At 0 they mix by area alone."),
  unevenness: number(0, 1.5, 0.5, "How much the threads differ in width, and wander."),
  heather: amount(0.3, "How much the threads differ in tone."),
  barring: amount(0.5, "Which set has those differences: the warp at 0, and the weft at 1."),
  crepe: amount(0.2, "How much the yarn kinks from one crossing to the next."),
  glints: amount(0, "Pale specks where the weft peeps through, as in raw denim."),
  slubs: amount(0, "Thick lengths in the yarn."),
  twist: amount(0.5, "How steeply the fibers wind round the yarn."),
  fuzz: amount(0, "Loose fibers on the surface."),
  nap: amount(0, "Brushed fibers, which hide the weave."),
  lint: amount(0.1, "Stray fibers of other colors."),
  loops: amount(0, "The curled loops of a bouclé."),
  pile: amount(0, "The standing pile of a velvet, which leans down the cloth."),
  wales: amount(0, "How deeply the pile is cut into the cords of a corduroy."),
  walePitch: number(0.001, 0.02, 0.0023, "The distance between those cords.", "m"),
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
  printRepeats: flag(true, "Whether the print repeats. If not, it is laid once, in the middle of each panel."),
  ...FLAT_PARAMETERS,
  ...COMMON_PARAMETERS,
};
