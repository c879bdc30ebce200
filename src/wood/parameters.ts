import { amount, choice, color, COMMON_PARAMETERS, flag, number } from "../recipe/parameters.js";
import { FINISHES } from "./finishes.js";
import { BOARDS, PLYWOOD, SOLID, VENEER } from "./shaders/wood.vertex.generated.js";
import { SPECIES } from "./species.js";

/** The angle between the rings and a board's wide face, in radians. */
export const CUTS = { flat: 0, rift: 0.85, quarter: 1.53 };

export const GRAIN_AXES = { auto: [0, 0, 0], x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };

export const CONSTRUCTIONS = { auto: -1, solid: SOLID, boards: BOARDS, veneer: VENEER, plywood: PLYWOOD };

/** The boards that each pattern is usually laid in. */
export const BOARD_PATTERNS = {
  straight: { boardWidth: 0.13, boardLength: 3.6 },
  herringbone: { boardWidth: 0.07, boardLength: 0.42 },
  chevron: { boardWidth: 0.09, boardLength: 0.54 },
};

export const LEAF_MATCHES = { book: 1, slip: 0 };

export const WOOD_PARAMETERS = {
  species: choice(SPECIES, "The kind of tree. It sets every value that you do not."),
  finish: choice(FINISHES, "What the wood is finished with."),
  finishedColor: color(
    "#a0703f",
    "The mean color of the finished wood, as on a supplier's chip; and the color of paint.",
  ),
  gloss: amount(0.36, "The finish's gloss, from dead matte to piano gloss."),
  cut: choice(CUTS, "How the log was sawn: flat shows arches, quarter straight lines and rays."),
  girth: number(0.3, 3, 0.8, "The size of the log. A small one has narrow arches, with straight grain beside them."),
  grainAxis: choice(GRAIN_AXES, "The mesh's axis that the grain follows. Auto takes each part's longest side."),
  construction: choice(CONSTRUCTIONS, "How each part is made. Auto chooses as a joiner would, by its size and shape."),
  boardPattern: choice(BOARD_PATTERNS, "How boards are laid."),
  boardWidth: number(0.005, 2, 0.13, "The width of a board, or of a leaf of veneer.", "m"),
  boardLength: number(0.02, 100, 3.6, "The length of a board. A longer part has staggered butt joints.", "m"),
  boardVariation: amount(0.5, "How much boards and plies differ in tone, and boards in their cut."),
  bevel: number(0, 0.01, 0, "The width of the bevel round each board.", "m"),
  leafMatch: choice(LEAF_MATCHES, "Book turns every other leaf of veneer over, and slip lays them all one way up."),
  oneSheet: flag(false, "Runs one sheet across all the meshes that are dressed together."),
  plyThickness: number(0.0003, 0.01, 0.0014, "The thickness of one ply of plywood.", "m"),
  color: color("#b08654", "The unfinished earlywood. The latewood and the sapwood follow it, unless they are set."),
  ringColor: color("#bf9865", "The unfinished latewood."),
  sapColor: color("#dcc6a2", "The unfinished sapwood."),
  stain: color("#ffffff", "A dye that soaks deeper into end grain, pores and earlywood. White is none."),
  ringWidth: number(0.0005, 0.02, 0.003, "The mean distance between annual rings.", "m"),
  latewood: number(0.02, 0.9, 0.3, "The latewood's share of a ring."),
  sapwood: amount(
    0,
    "How far in from its outer edge a piece may be sapwood. A species has its own only in solid wood.",
  ),
  figure: number(0, 3, 1, "How much the grain wanders."),
  waviness: number(0, 3, 0.07, "How much the fibers ripple over a few centimeters."),
  curl: number(0, 2, 0, "Ripples across the grain, which show as moving bands of light."),
  ribbon: number(0, 2, 0, "Interlocked grain, which shows as moving stripes on a quartersawn face."),
  luster: number(0, 1.5, 0.6, "The glint of the fibers under the finish."),
  streaks: number(0, 3, 1, "How much the years differ in color."),
  mottling: number(0, 3, 1, "The strength of soft patches of light and dark."),
  blush: number(0, 3, 1, "How much the hue changes, between pink and olive."),
  fibers: number(0, 4, 1.7, "The strength of the fine streaks that bundles of fibers make."),
  grit: number(0, 5, 1.5, "The sparkle of the cut cells."),
  gritSize: number(0.0002, 0.003, 0.0005, "The size of the largest of those.", "m"),
  veins: number(0, 2, 0, "Dark lines of mineral or gum. Past 1 they broaden, as in rosewood."),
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
