import { amount, choice, color, COMMON_PARAMETERS, number } from "../recipe/parameters.js";
import { FLAT_PARAMETERS } from "../surface/flat.js";
import { point } from "./pointParameter.js";
import { STOCKS } from "./stocks.js";

/** Whether each covers the paper, and whether it is metal. */
export const INKS = { transparent: [0, 0], opaque: [1, 0], foil: [1, 1] };

export const PAPER_PARAMETERS = {
  stock: choice(STOCKS, "The kind of paper. It sets every value that you do not."),
  color: color("#f0e8d2", "The color that is seen. A thin sheet passes some of that light, and reflects the rest."),
  grammage: number(10, 1000, 80, "The weight of the sheet. Heavier paper passes less light.", "g/m²"),
  formation: amount(0.5, "How cloudy the sheet is."),
  nap: amount(0.3, "The depth of the mat of fibers at the surface."),
  napSize: number(0.0002, 0.003, 0.0006, "The size of a floc in that mat.", "m"),
  grain: amount(0, "How far the fibers line up across the sheet."),
  mottling: amount(0.2, "How much the fibers differ in tone."),
  fibers: amount(0.5, "How many long fibers lie in the sheet."),
  fiberLength: number(0.001, 0.06, 0.005, "The length of those fibers.", "m"),
  fiberColor: color("#d8d0bc", "The color of most of them. Unless it is set, it follows the sheet's."),
  accentColor: color("#fffbe8", "The color of the rest."),
  flecks: amount(0, "How many specks of bark there are."),
  tooth: amount(0.5, "The depth of the grain that the felt pressed in."),
  toothSize: number(0.0002, 0.005, 0.001, "The size of that grain.", "m"),
  cockle: amount(0.5, "The waviness that drying leaves."),
  laidLines: amount(0, "The close lines of the mold's wires."),
  chainLines: amount(0, "The far-apart lines of the threads that tie the wires."),
  roughness: number(0.2, 1, 0.85, "The breadth of the highlight."),
  sheen: amount(0.2, "The glow of the fibers at a grazing angle."),
  artworkAt: point("Puts the artwork's middle at this point of the mesh, once, whatever the UVs."),
  artworkWidth: number(0.001, 100, 0.1, "The width of artwork that is put at a point.", "m"),
  artworkAngle: number(-2 * Math.PI, 2 * Math.PI, 0, "Turns that artwork counterclockwise from upright.", "rad"),
  ink: choice(INKS, "Whether the artwork dyes the paper, covers it, or is stamped in metal."),
  bleed: amount(0.4, "How far a transparent ink wicks along the fibers."),
  impression: amount(0, "How deeply the artwork is pressed in, as letterpress is."),
  age: amount(0, "Yellowing and foxing, and on a finished sheet toasted edges."),
  ...FLAT_PARAMETERS,
  ...COMMON_PARAMETERS,
};
