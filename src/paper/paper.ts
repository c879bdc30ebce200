import { FLAT_FIT } from "../fit/flat/flatFit.js";
import { field } from "../gpu/field.js";
import { NOISE_FIELD } from "../gpu/noiseField.js";
import { copyOfPicture } from "../gpu/pictureCopy.js";
import { mapRgb, type Rgb } from "../recipe/color.js";
import type { SurfaceDefinition, TexturesOf, UniformsOf } from "../surface/definition.js";
import { flatUniforms } from "../surface/flat.js";
import { shader as vertex } from "../surface/shaders/flat.vertex.generated.js";
import { paperBaking } from "./baking.js";
import { sheetOptics } from "./kubelkaMunk.js";
import { PAPER_PARAMETERS } from "./parameters.js";
import { FELT_TEXELS, shader as felt } from "./shaders/felt.field.generated.js";
import { shader as fragment } from "./shaders/paper.fragment.generated.js";
import { STOCKS, USUAL_MOLD, type Stock } from "./stocks.js";

const FIELDS = { noise: NOISE_FIELD, feltField: field("felt", felt, { width: FELT_TEXELS, anisotropy: 1 }) };
/** Fibers scatter blue more than red, so the light that gets through is warm. */
const WARMTH: Rgb = [1, 0.93, 0.8];

/** See shaders/edges.glsl. */
const UNCUT = { metersPerUv: [0, 0], sheet: [0, 0], creases: 0 };
export type Cutting = typeof UNCUT;

/** The uniforms that come from elsewhere: a finished sheet, or a picture's own transform. */
type Supplied = keyof Cutting | `${"artwork" | "watermark"}${"U" | "V"}`;

export const PAPER: SurfaceDefinition<"paper", typeof PAPER_PARAMETERS> = {
  name: "paper",
  className: "PaperPlugin",
  parameters: PAPER_PARAMETERS,
  pictures: ["artwork", "watermark"],
  presetKey: "stock",
  fit: FLAT_FIT,
  lobes: ["sheen", "translucency"],
  withoutObject: UNCUT,
  vertex,
  fragment,
  readsExtra: ({ isOnObject, hasPictures }) => isOnObject || hasPictures,

  preset: ({ stock = "washi" }) => STOCKS[stock],

  uniforms(
    values,
    { artwork, watermark },
  ): UniformsOf<typeof vertex, Supplied> & UniformsOf<typeof fragment, Supplied> {
    const { scattering, fiberTones, mold = USUAL_MOLD }: Stock = STOCKS[values.stock];
    const thickness = (scattering * values.grammage) / 1000;

    const palest = Math.max(...values.color, 1e-4);
    // A thin sheet is darker than a pile, but is given the pile's hue, which is the one that was asked for.
    const reflected = (weight: number): Rgb =>
      mapRgb(values.color, (pile) => (pile * sheetOptics(palest, weight * thickness).reflected) / palest);
    const passed = (weight: number): Rgb =>
      mapRgb(values.color, (pile, at) => WARMTH[at] * sheetOptics(pile, weight * thickness).passed);
    // The shader gets a straight line through the mean weight, because a curve would not survive its filtering.
    const change = (share: typeof passed): Rgb =>
      mapRgb(share(Math.SQRT2), (heavy, at) => heavy - share(Math.SQRT1_2)[at]);
    return {
      ...values,
      ...flatUniforms(values),
      reflected: reflected(1),
      reflectedChange: change(reflected),
      passed: passed(1),
      passedChange: change(passed),
      // Ink soaks partway in, and what is left of the sheet veils it.
      showThrough: Math.min(Math.max(...passed(1)) * (0.6 + values.bleed), 0.7),
      hasPictures: [Number(!!artwork), Number(!!watermark)],
      fiberTones,
      mold,
    };
  },

  baking: paperBaking,
  blending: (_values, isOnObject) => (isOnObject ? "marked" : "none"),

  textures(_values, { artwork, watermark }): TexturesOf<typeof fragment> {
    return { ...FIELDS, artwork: copyOfPicture(artwork), watermark: copyOfPicture(watermark) };
  },
};
