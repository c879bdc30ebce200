import { amount, choice, color, COMMON_PARAMETERS, number } from "../recipe/parameters.js";
import { FINISHES } from "./finishes.js";
import { SPECIES } from "./species.js";

/** The angle between the rings and a board's wide face, in radians. */
export const CUTS = { flat: 0, rift: 0.85, quarter: 1.53 };

export const GRAIN_AXES = { auto: [0, 0, 0], x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };

export const WOOD_PARAMETERS = {
  species: choice(SPECIES, "The kind of tree. It sets every value that you do not."),
  finish: choice(FINISHES, "What the wood is finished with."),
  cut: choice(CUTS, "How the log was sawn: flat shows arches, quarter straight lines and rays."),
  grainAxis: choice(GRAIN_AXES, "The mesh's axis that the grain follows. Auto takes each part's longest side."),
  color: color("#b08654", "The unfinished earlywood. The latewood and the sapwood follow it, unless they are set."),
  ringColor: color("#bf9865", "The unfinished latewood."),
  sapColor: color("#dcc6a2", "The unfinished sapwood."),
  stain: color("#ffffff", "A dye that soaks deeper into end grain, pores and earlywood. White is none."),
  ringWidth: number(0.0005, 0.02, 0.003, "The mean distance between annual rings.", "m"),
  latewood: number(0.02, 0.9, 0.3, "The latewood's share of a ring."),
  sapwood: amount(0, "How far in from its outer edge a piece may be sapwood."),
  figure: number(0, 3, 1, "How much the grain wanders."),
  curl: number(0, 2, 0, "Ripples across the grain, which show as moving bands of light."),
  ribbon: number(0, 2, 0, "Interlocked grain, which shows as moving stripes on a quartersawn face."),
  luster: number(0, 1.5, 0.6, "The glint of the fibers under the finish."),
  streaks: number(0, 2, 1, "The strength of the streaks of color along the grain."),
  veins: amount(0, "Dark lines of mineral or gum."),
  pores: amount(0, "How strongly the pores show."),
  poreSize: number(0.00003, 0.0006, 0.0002, "The diameter of the largest pores.", "m"),
  rays: amount(0, "How strongly the rays show."),
  knots: amount(0, "How common knots are."),
  knotSize: number(0.002, 0.06, 0.016, "The diameter of a typical knot.", "m"),
  checks: amount(0, "How common drying cracks are."),
  charring: amount(0, "How deeply fire has cracked the surface and eaten the earlywood."),
  toolMarks: amount(0.1, "The ripples that a planer leaves."),
  wear: amount(0, "How far the finish has been rubbed off the arrises."),
  roughness: number(0.2, 1, 0.55, "The roughness of the bare wood."),
  ...COMMON_PARAMETERS,
};
