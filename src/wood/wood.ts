import { SOLID_FIT } from "../fit/solid/solidFit.js";
import { locateSheet } from "../geometry/sheets.js";
import { mapRgb, toRgb, type Rgb } from "../recipe/color.js";
import type { StructuresOf, SurfaceDefinition, TexturesOf, UniformsOf } from "../surface/definition.js";
import { field } from "../gpu/field.js";
import { NOISE_FIELD } from "../gpu/noiseField.js";
import { BOARD_PATTERNS, CONSTRUCTIONS, CUTS, GRAIN_AXES, LEAF_MATCHES, WOOD_PARAMETERS } from "./parameters.js";
import { FINISHES, type Finish } from "./finishes.js";
import { shader as pores } from "./shaders/pores.field.generated.js";
import { shader as streaks } from "./shaders/streaks.field.generated.js";
import { shader as fragment, TILE_TEXELS } from "./shaders/wood.fragment.generated.js";
import { shader as vertex } from "./shaders/wood.vertex.generated.js";
import { SPECIES, type Species } from "./species.js";

// What is left of the wood's color, before a finish deepens it.
const PORE_TINT: Rgb = [0.42, 0.3, 0.18];

const KNOT_TINT: Rgb = [0.34, 0.17, 0.06];

/** How much stain each part drinks, against the earlywood. Pores and end grain take theirs on top of that. */
const UPTAKE = { early: 1, late: 0.6, pore: 0.9, end: 0.8, worn: 0.25 };

const LEAF_WIDTH = 0.18;

const TEXTURES: TexturesOf<typeof fragment> = {
  noise: NOISE_FIELD,
  poreField: field("pore", pores, { width: TILE_TEXELS, anisotropy: 1 }),
  streakField: field("streak", streaks, { width: TILE_TEXELS, anisotropy: 4 }),
};

export const WOOD: SurfaceDefinition<"wood", typeof WOOD_PARAMETERS> = {
  name: "wood",
  className: "WoodPlugin",
  parameters: WOOD_PARAMETERS,
  pictures: [],
  presetKey: "species",
  fit: SOLID_FIT,
  lobes: ["anisotropy", "clearCoat"],
  vertex,
  fragment,
  readsExtra: () => true,
  locateSheet,
  isOneSheet: ({ oneSheet }) => oneSheet,

  preset({ species = "keyaki", finish = "oil", color, construction, boardPattern = "straight" }) {
    const values = {
      ...(SPECIES[species] as Species),
      ...BOARD_PATTERNS[boardPattern],
      ...(construction === "veneer" && { boardWidth: LEAF_WIDTH }),
      // A joiner cuts the sapwood off.
      ...(construction !== "solid" && { sapwood: 0 }),
      wear: FINISHES[finish].wear,
    };
    if (!color) return values;
    const follow = (own: string): Rgb =>
      mapRgb(toRgb(color), (value, at) => Math.min((value * toRgb(own)[at]) / toRgb(values.color)[at], 1));
    return { ...values, ringColor: follow(values.ringColor), sapColor: follow(values.sapColor) };
  },

  uniforms(values): UniformsOf<typeof vertex, `sheet${string}`> & UniformsOf<typeof fragment> {
    const species: Species = SPECIES[values.species];
    const finish: Finish = FINISHES[values.finish];
    // Done here, on whole colors, because a curve after the shader's filtering would shift the tone with distance.
    const soaked = (color: Rgb, uptake = 0, depth = finish.depth): Rgb =>
      mapRgb(color, (value, at) => value ** depth * values.stain[at] ** uptake);
    const coated = (color: Rgb): Rgb => mapRgb(color, (value, at) => value * finish.tint[at]);
    const { endGrain } = species;
    const { boardWidth } = values;
    return {
      ...species,
      ...finish,
      ...values,
      grainAxis: GRAIN_AXES[values.grainAxis],
      construction: CONSTRUCTIONS[values.construction],
      boardSize: [boardWidth, Math.max(values.boardLength, boardWidth)],
      bevel: Math.min(values.bevel, boardWidth / 4),
      leafWidth: boardWidth,
      bookMatch: LEAF_MATCHES[values.leafMatch],
      oneSheet: Number(values.oneSheet),
      cutAngle: CUTS[values.cut],
      color: coated(soaked(values.color, UPTAKE.early)),
      ringColor: coated(soaked(values.ringColor, UPTAKE.late)),
      wornColor: soaked(values.color, UPTAKE.worn, 0.9),
      sapTint: soaked(mapRgb(values.sapColor, (value, at) => value / Math.max(values.color[at], 0.001))),
      poreTint: soaked(PORE_TINT, UPTAKE.pore),
      rayTint: soaked(species.rayTint),
      knotTint: soaked(KNOT_TINT),
      // End grain drinks the finish too, so it deepens twice.
      endTint: soaked([endGrain ** 0.9, endGrain, endGrain ** 1.1], UPTAKE.end, finish.depth ** 2),
      luster: values.luster * finish.luster,
      roughness: values.roughness * finish.smoothing,
    };
  },

  structures({ construction, boardPattern, charring, checks, curl, ribbon }): StructuresOf<typeof fragment> {
    const mayBe = (method: string): boolean => construction === method || construction === "auto";
    return {
      boards: mayBe("boards"),
      herringbone: mayBe("boards") && boardPattern === "herringbone",
      chevron: mayBe("boards") && boardPattern === "chevron",
      veneer: mayBe("veneer"),
      plywood: construction === "plywood",
      char: charring > 0,
      checks: checks > 0,
      ripples: curl + ribbon > 0,
    };
  },

  baking: ({ color }) => ({ color }),
  textures: () => TEXTURES,
};
