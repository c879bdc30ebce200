import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { structureFor } from "../drafts/weave.js";
import { FLAT_FIT } from "../fit/flat/flatFit.js";
import { field } from "../gpu/field.js";
import { NOISE_FIELD } from "../gpu/noiseField.js";
import { copyOfPicture } from "../gpu/pictureCopy.js";
import type { SurfaceDefinition, TexturesOf, UniformsOf } from "../surface/definition.js";
import { flatUniforms } from "../surface/flat.js";
import { shader as vertex } from "../surface/shaders/flat.vertex.generated.js";
import { clothBaking } from "./baking.js";
import { NO_ORDER } from "./colorOrder.js";
import { FABRICS, type Fabric } from "./fabrics.js";
import { CLOTH_PARAMETERS } from "./parameters.js";
import { LOOP_TEXELS, shader as fragment, YARN_TEXELS } from "./shaders/cloth.fragment.generated.js";
import { shader as loops } from "./shaders/loops.field.generated.js";
import { shader as yarn } from "./shaders/yarn.field.generated.js";
import { weaveInputsOf } from "./textures/weaveInputs.js";
import { asYarn, dyesOf, pitchOf } from "./threads.js";

const FIELDS = {
  noise: NOISE_FIELD,
  yarnField: field("yarn", yarn, { width: YARN_TEXELS[0], height: YARN_TEXELS[1], anisotropy: 8 }),
  loopField: field("loop", loops, { width: LOOP_TEXELS, anisotropy: 4 }),
};

const WHITE = [1, 1, 1];
const PITCHES = CLOTH_PARAMETERS.threadPitch;

/** See shaders/sewing.glsl. */
const UNSEWN = { metersPerUv: [0, 0], panel: [0, 0], hems: [0, 0, 0], seam: -1, stitches: 0 };
export type Sewing = typeof UNSEWN;

export const CLOTH: SurfaceDefinition<"cloth", typeof CLOTH_PARAMETERS> = {
  name: "cloth",
  className: "ClothPlugin",
  parameters: CLOTH_PARAMETERS,
  pictures: ["print"],
  presetKey: "fabric",
  fit: FLAT_FIT,
  lobes: ["anisotropy", "sheen", "translucency"],
  withoutObject: UNSEWN,
  vertex,
  fragment,
  readsExtra: ({ isOnObject }) => isOnObject,

  preset(chosen) {
    const { fabric = "linen", color, threadPitch } = chosen;
    const own: Fabric = FABRICS[fabric];
    const structure = structureFor(chosen.weave ?? own.weave);
    const [warp, weft] = (["warp", "weft"] as const).map((set) => {
      const drafted = dyesOf(structure[set], own[`${set}Color`]);
      const pitch = Clamp(pitchOf(structure[set]) ?? own[`${set}Pitch`], PITCHES.min, PITCHES.max);
      return {
        drafted: { color: drafted.color, pitch },
        order: (chosen[`${set}Color`] ?? color) ? NO_ORDER : drafted.order,
        spacing: (chosen[`${set}Pitch`] ?? threadPitch) ? ("even" as const) : ("drafted" as const),
      };
    });
    return {
      ...own,
      color: warp.drafted.color,
      warpColor: color ?? warp.drafted.color,
      weftColor: color ?? weft.drafted.color,
      warpOrder: warp.order,
      weftOrder: weft.order,
      threadPitch: warp.drafted.pitch,
      warpPitch: threadPitch ?? warp.drafted.pitch,
      weftPitch: threadPitch ?? weft.drafted.pitch,
      warpSpacing: warp.spacing,
      weftSpacing: weft.spacing,
    };
  },

  uniforms(values): UniformsOf<typeof vertex, keyof Sewing> & UniformsOf<typeof fragment, keyof Sewing> {
    const { weftCover = 1 }: Fabric = FABRICS[values.fabric];
    const { uniforms } = weaveInputsOf(values);
    // A fabric's thin weft goes with a named weave. In a draft or a check it would falsify the colors.
    const isPatterned = typeof values.weave !== "string" || values.warpOrder.length + values.weftOrder.length > 0;
    return {
      ...values,
      ...flatUniforms(values),
      ...uniforms,
      warpColor: values.warpOrder.length > 0 ? WHITE : asYarn(values.warpColor),
      weftColor: values.weftOrder.length > 0 ? WHITE : asYarn(values.weftColor),
      pitch: [values.warpPitch, values.weftPitch],
      cover: [values.cover, values.cover * (isPatterned ? 1 : weftCover)],
      isPatterned: Number(isPatterned),
      wander: values.unevenness,
    };
  },

  baking: clothBaking,
  blending: ({ sheer }) => (sheer > 0 ? "all" : "none"),

  textures(values, { print }): TexturesOf<typeof fragment> {
    const loopField = { ...FIELDS.loopField, isIdle: values.loops === 0 };
    return { ...FIELDS, loopField, ...weaveInputsOf(values).textures, print: copyOfPicture(print, { repeats: true }) };
  },
};
