import { SOLID_FIT } from "../fit/solid.js";
import { mapRgb, toRgb, type Rgb } from "../surface/color.js";
import type { SurfaceDefinition, TexturesOf, UniformsOf } from "../surface/definition.js";
import { field } from "../surface/field.js";
import { NOISE_FIELD } from "../surface/noiseField.js";
import { CUTS, GRAIN_AXES, WOOD_PARAMETERS } from "./parameters.js";
import { FINISHES, SPECIES, type Finish, type Species } from "./presets.js";
import { shader as pores } from "./shaders/pores.field.generated.js";
import { shader as streaks } from "./shaders/streaks.field.generated.js";
import { shader as fragment } from "./shaders/wood.fragment.generated.js";
import { shader as vertex } from "./shaders/wood.vertex.generated.js";

// What is left of the wood's color, before a finish deepens it.
const PORE_TINT: Rgb = [0.36, 0.27, 0.18];
const RAY_TINT: Rgb = [0.86, 0.78, 0.68];
const KNOT_TINT: Rgb = [0.42, 0.22, 0.12];

const TEXTURES: TexturesOf<typeof fragment> = {
  noise: NOISE_FIELD,
  poreField: field("pore", pores, { anisotropy: 8 }),
  streakField: field("streak", streaks, { anisotropy: 8 }),
};

export const WOOD: SurfaceDefinition<"wood", typeof WOOD_PARAMETERS> = {
  name: "wood",
  className: "WoodPlugin",
  parameters: WOOD_PARAMETERS,
  presetKey: "species",
  fit: SOLID_FIT,
  lobes: ["anisotropy", "clearCoat"],
  vertex,
  fragment,

  preset({ species = "keyaki", color }) {
    const { values }: Species = SPECIES[species];
    if (!color) return values;
    const [early, late] = [toRgb(values.color), toRgb(values.ringColor)];
    return { ...values, ringColor: mapRgb(toRgb(color), (value, at) => Math.min((value * late[at]) / early[at], 1)) };
  },

  uniforms(values): UniformsOf<typeof vertex> & UniformsOf<typeof fragment> {
    const species: Species = SPECIES[values.species];
    const finish: Finish = FINISHES[values.finish];
    // Done here, on whole colors, because a curve after the shader's filtering would shift the tone with distance.
    const deepened = (tint: Rgb): Rgb => mapRgb(tint, (value) => value ** finish.depth);
    const finished = (color: Rgb): Rgb => mapRgb(deepened(color), (value, at) => value * finish.tint[at]);
    return {
      ...values,
      grainAxis: GRAIN_AXES[values.grainAxis],
      cutAngle: CUTS[values.cut],
      color: finished(values.color),
      ringColor: finished(values.ringColor),
      poreTint: deepened(PORE_TINT),
      rayTint: deepened(RAY_TINT),
      knotTint: deepened(KNOT_TINT),
      // End grain drinks the finish, so it deepens twice.
      endTint: deepened(deepened([species.endGrain ** 0.9, species.endGrain, species.endGrain ** 1.1])),
      transition: species.transition,
      poreBand: species.poreBand,
      raySize: species.raySize,
      luster: species.luster * finish.luster,
      roughness: values.roughness * finish.smoothing,
      coat: finish.coat,
      coatRoughness: finish.coatRoughness,
      fill: finish.fill,
    };
  },

  textures: () => TEXTURES,
};
