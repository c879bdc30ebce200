import { SHEET_FIT } from "../fit/sheet.js";
import { mapRgb, type Rgb } from "../surface/color.js";
import type { SurfaceDefinition, TexturesOf, UniformsOf } from "../surface/definition.js";
import { dyeOf } from "../surface/dye.js";
import { field } from "../surface/field.js";
import { NOISE_FIELD } from "../surface/noiseField.js";
import { shader as vertex } from "../surface/shaders/sheet.vertex.generated.js";
import { sheetUniforms } from "../surface/sheet.js";
import { FABRICS, type Fabric } from "./fabrics.js";
import { CLOTH_PARAMETERS } from "./parameters.js";
import { shader as fragment } from "./shaders/cloth.fragment.generated.js";
import { shader as loops } from "./shaders/loops.field.generated.js";
import { shader as yarn } from "./shaders/yarn.field.generated.js";
import { averagesOf } from "./weave/drawdown.js";
import { drawdownTexture } from "./weave/drawdownTexture.js";
import { WEAVES } from "./weave/weaves.js";

const FIELDS = {
  noise: NOISE_FIELD,
  yarnField: field("yarn", yarn, { width: 256, height: 512, anisotropy: 8 }),
  loopField: field("loop", loops, { width: 256, anisotropy: 4 }),
};

/** No yarn is whiter than this. Pale dyes ease toward it, which leaves room for the highlights on their crowns. */
const WHITEST_YARN = 0.76;

function asYarn(dye: Rgb): Rgb {
  return mapRgb(dye, (value) => value / (1 + (value / WHITEST_YARN) ** 4) ** 0.25);
}

/** See shaders/sewing.glsl. */
const UNSEWN = { metersPerUv: [0, 0], panel: [0, 0], hems: [0, 0, 0], seam: -1, stitches: 0 };
export type Sewing = typeof UNSEWN;

export const CLOTH: SurfaceDefinition<"cloth", typeof CLOTH_PARAMETERS> = {
  name: "cloth",
  className: "ClothPlugin",
  parameters: CLOTH_PARAMETERS,
  pictures: ["print"],
  presetKey: "fabric",
  fit: SHEET_FIT,
  lobes: ["anisotropy", "sheen", "translucency"],
  untailored: UNSEWN,
  vertex,
  fragment,

  preset({ fabric = "linen", color, threadPitch }) {
    const own: Fabric = FABRICS[fabric];
    return {
      ...own,
      color: own.warpColor,
      warpColor: color ?? own.warpColor,
      weftColor: color ?? own.weftColor,
      threadPitch: own.warpPitch,
      warpPitch: threadPitch ?? own.warpPitch,
      weftPitch: threadPitch ?? own.weftPitch,
    };
  },

  uniforms(values): UniformsOf<typeof vertex, keyof Sewing> & UniformsOf<typeof fragment, keyof Sewing> {
    const { weftCover = 1 }: Fabric = FABRICS[values.fabric];
    const weave = WEAVES[values.weave];
    return {
      ...values,
      ...sheetUniforms(values),
      ...averagesOf(weave),
      warpColor: asYarn(values.warpColor),
      weftColor: asYarn(values.weftColor),
      repeat: [weave.ends, weave.picks],
      pitch: [values.warpPitch, values.weftPitch],
      cover: [values.cover, values.cover * weftCover],
    };
  },

  blending: ({ sheer }) => (sheer > 0 ? "all" : "none"),

  textures({ weave }, { print }): TexturesOf<typeof fragment> {
    return { ...FIELDS, drawdown: drawdownTexture(WEAVES[weave]), print: dyeOf(print, { repeats: true }) };
  },
};
