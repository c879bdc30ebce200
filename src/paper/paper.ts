import { SHEET_FIT } from "../fit/sheet.js";
import { mapRgb, type Rgb } from "../surface/color.js";
import type { SurfaceDefinition, TexturesOf, UniformsOf } from "../surface/definition.js";
import { field } from "../surface/field.js";
import { NOISE_FIELD } from "../surface/noiseField.js";
import { shader as vertex } from "../surface/shaders/sheet.vertex.generated.js";
import { sheetUniforms } from "../surface/sheet.js";
import { sheetOptics, type SheetOptics } from "./kubelkaMunk.js";
import { PAPER_PARAMETERS } from "./parameters.js";
import { STOCKS, type Stock } from "./presets.js";
import { shader as felt } from "./shaders/felt.field.generated.js";
import { shader as fragment } from "./shaders/paper.fragment.generated.js";

const TEXTURES: TexturesOf<typeof fragment> = {
  noise: NOISE_FIELD,
  feltField: field("felt", felt, { width: 512, anisotropy: 4 }),
};

export const PAPER: SurfaceDefinition<"paper", typeof PAPER_PARAMETERS> = {
  name: "paper",
  className: "PaperPlugin",
  parameters: PAPER_PARAMETERS,
  pictures: [],
  presetKey: "stock",
  fit: SHEET_FIT,
  untailored: { metersPerUv: [0, 0] },
  lobes: ["sheen", "translucency"],
  vertex,
  fragment,

  preset: ({ stock = "washi" }) => STOCKS[stock].values,

  uniforms(values): UniformsOf<typeof vertex, "metersPerUv"> & UniformsOf<typeof fragment> {
    const stock: Stock = STOCKS[values.stock];
    const thickness = (stock.scattering * values.grammage) / 1000;
    // The shader gets a straight line through the mean weight, because a curve would not survive its filtering.
    const share = (of: keyof SheetOptics, weight = 1): Rgb =>
      mapRgb(values.color, (pile) => sheetOptics(pile, weight * thickness)[of]);
    const change = (of: keyof SheetOptics): Rgb =>
      mapRgb(share(of, Math.SQRT2), (heavy, at) => heavy - share(of, Math.SQRT1_2)[at]);
    return {
      ...values,
      ...sheetUniforms(values),
      reflected: share("reflected"),
      reflectedChange: change("reflected"),
      passed: share("passed"),
      passedChange: change("passed"),
      fiberTones: stock.fiberTones,
      mold: stock.mold,
    };
  },

  textures: () => TEXTURES,
};
