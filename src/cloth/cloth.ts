import { SHEET_FIT } from "../fit/sheet.js";
import type { SurfaceDefinition, TexturesOf, UniformsOf } from "../surface/definition.js";
import { field } from "../surface/field.js";
import { NOISE_FIELD } from "../surface/noiseField.js";
import { shader as vertex } from "../surface/shaders/sheet.vertex.generated.js";
import { sheetUniforms } from "../surface/sheet.js";
import { CLOTH_PARAMETERS } from "./parameters.js";
import { FABRICS, type Fabric } from "./presets.js";
import { shader as fragment } from "./shaders/cloth.fragment.generated.js";
import { shader as yarn } from "./shaders/yarn.field.generated.js";
import { warpShare } from "./weave/drawdown.js";
import { drawdownTexture } from "./weave/drawdownTexture.js";
import { WEAVES } from "./weave/weaves.js";

const YARN_FIELD = field("yarn", yarn, { anisotropy: 8 });

export const CLOTH: SurfaceDefinition<"cloth", typeof CLOTH_PARAMETERS> = {
  name: "cloth",
  className: "ClothPlugin",
  parameters: CLOTH_PARAMETERS,
  presetKey: "fabric",
  fit: SHEET_FIT,
  lobes: ["anisotropy", "sheen", "translucency"],
  vertex,
  fragment,

  preset({ fabric = "linen", color }) {
    const values: Fabric = FABRICS[fabric];
    return color ? { ...values, warpColor: color, weftColor: color } : { ...values, color: values.warpColor };
  },

  uniforms(values): UniformsOf<typeof vertex> & UniformsOf<typeof fragment> {
    const weave = WEAVES[values.weave];
    return {
      ...values,
      ...sheetUniforms(values),
      pitch: [values.threadPitch, values.threadPitch],
      repeat: [weave.ends, weave.picks],
      warpUp: warpShare(weave),
    };
  },

  textures({ weave }): TexturesOf<typeof fragment> {
    return { noise: NOISE_FIELD, yarnField: YARN_FIELD, drawdown: drawdownTexture(WEAVES[weave]) };
  },
};
