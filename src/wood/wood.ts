import { SOLID_FIT } from "../fit/solid/solidFit.js";
import { locateSheet } from "../geometry/sheets.js";
import { mapRgb, toRgb, type Rgb } from "../recipe/color.js";
import { resolve } from "../recipe/recipe.js";
import type { StructuresOf, SurfaceDefinition, TexturesOf, UniformsOf } from "../surface/definition.js";
import { field } from "../gpu/field.js";
import { NOISE_FIELD } from "../gpu/noiseField.js";
import { BOARD_PATTERNS, CONSTRUCTIONS, CUTS, GRAIN_AXES, LEAF_MATCHES, WOOD_PARAMETERS } from "./parameters.js";
import { luminanceOf } from "./colors.js";
import { FINISHES } from "./finishes.js";
import { boldnessAt, lightOfWood, naturalColorOf } from "./light.js";
import { hasOnlyNarrowParts } from "./narrowness.js";
import { shader as history } from "./shaders/history.field.generated.js";
import { shader as pores } from "./shaders/pores.field.generated.js";
import { shader as streaks } from "./shaders/streaks.field.generated.js";
import {
  shader as fragment,
  HISTORY_ROWS,
  HISTORY_YEARS,
  TILE_TEXELS,
  YEAR_TEXELS,
} from "./shaders/wood.fragment.generated.js";
import { shader as vertex } from "./shaders/wood.vertex.generated.js";
import { SPECIES, type Species } from "./species.js";

const LEAF_WIDTH = 0.18;
const LEFT_BY_SANDING = 0.25;

const TEXTURES: TexturesOf<typeof fragment> = {
  noise: NOISE_FIELD,
  history: field("history", history, { width: HISTORY_YEARS * YEAR_TEXELS, height: HISTORY_ROWS }),
  poreField: field("pore", pores, { width: TILE_TEXELS }),
  streakField: field("streak", streaks, { width: TILE_TEXELS }),
};

/** The latewood and the sapwood of a species whose earlywood has another color. */
function followersOf(color: Rgb, species: Species): { ringColor: Rgb; sapColor: Rgb } {
  const usual = toRgb(species.color);
  const follow = (own: string, power: number): Rgb =>
    mapRgb(color, (value, at) => Math.min(value * (toRgb(own)[at] / usual[at]) ** power, 1));
  const boldness = boldnessAt(luminanceOf(color), luminanceOf(usual));
  return { ringColor: follow(species.ringColor, boldness), sapColor: follow(species.sapColor, 1) };
}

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
  isPlain: hasOnlyNarrowParts,
  idleLobes: ({ finish, gloss }) => (FINISHES[finish].coat + gloss > 0 ? [] : ["clearCoat"]),
  isOneSheet: ({ oneSheet }) => oneSheet,

  preset(chosen) {
    const { species = "keyaki", finish = "oil", color, construction, boardPattern = "straight" } = chosen;
    const own: Species = SPECIES[species];
    const values = {
      ...own,
      ...BOARD_PATTERNS[boardPattern],
      ...(construction === "veneer" && { boardWidth: LEAF_WIDTH }),
      // A joiner cuts the sapwood off.
      ...(construction !== "solid" && { sapwood: 0 }),
      // Wood is sanded before it is finished.
      toolMarks: (own.toolMarks ?? WOOD_PARAMETERS.toolMarks.default) * (finish === "raw" ? 1 : LEFT_BY_SANDING),
      gloss: FINISHES[finish].gloss,
      wear: FINISHES[finish].wear,
    };
    const colors = { ...values, ...(color && followersOf(toRgb(color), values)) };
    return { ...colors, finishedColor: naturalColorOf(resolve(WOOD_PARAMETERS, { ...colors, ...chosen })) };
  },

  uniforms(values): UniformsOf<typeof vertex, `sheet${string}`> & UniformsOf<typeof fragment> {
    const { boldness, ...light } = lightOfWood(values);
    const { boardWidth } = values;
    return {
      ...SPECIES[values.species],
      ...values,
      ...light,
      streaks: boldness * values.streaks,
      mottling: boldness * values.mottling,
      fibers: boldness * values.fibers,
      grit: boldness * values.grit,
      grainAxis: GRAIN_AXES[values.grainAxis],
      construction: CONSTRUCTIONS[values.construction],
      boardSize: [boardWidth, Math.max(values.boardLength, boardWidth)],
      bevel: Math.min(values.bevel, boardWidth / 4),
      leafWidth: boardWidth,
      bookMatch: LEAF_MATCHES[values.leafMatch],
      oneSheet: Number(values.oneSheet),
      cutAngle: CUTS[values.cut],
    };
  },

  structures({ construction, boardPattern, charring, checks, curl, ribbon, pores }): StructuresOf<typeof fragment> {
    const mayBe = (method: string): boolean => construction === method || construction === "auto";
    return {
      boards: mayBe("boards"),
      herringbone: mayBe("boards") && boardPattern === "herringbone",
      chevron: mayBe("boards") && boardPattern === "chevron",
      veneer: mayBe("veneer"),
      plywood: construction === "plywood",
      pores: pores > 0,
      char: charring > 0,
      checks: checks > 0,
      ripples: curl + ribbon > 0,
    };
  },

  baking: ({ finishedColor }) => ({ color: finishedColor }),
  textures: () => TEXTURES,
};
