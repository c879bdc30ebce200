import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { SHEET_FIT } from "../fit/flat/flatFit.js";
import type { SurfaceDefinition, TexturesOf, UniformsOf } from "../surface/definition.js";
import { dyeOf } from "../gpu/pictureCopy.js";
import { field } from "../gpu/field.js";
import { NOISE_FIELD } from "../gpu/noiseField.js";
import { shader as vertex } from "../surface/shaders/flat.vertex.generated.js";
import { sheetUniforms } from "../surface/flat.js";
import { FABRICS, type Fabric } from "./fabrics.js";
import { CLOTH_PARAMETERS } from "./parameters.js";
import { shader as fragment } from "./shaders/cloth.fragment.generated.js";
import { shader as loops } from "./shaders/loops.field.generated.js";
import { shader as yarn } from "./shaders/yarn.field.generated.js";
import { NO_ORDER } from "./colorOrder.js";
import { asYarn, dyesOf, pitchOf } from "./threads.js";
import { structureFor } from "../drafts/weave.js";
import { weavingOf } from "./textures/weaveInputs.js";

const FIELDS = {
  noise: NOISE_FIELD,
  yarnField: field("yarn", yarn, { width: 256, height: 512, anisotropy: 8 }),
  loopField: field("loop", loops, { width: 256, anisotropy: 4 }),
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
  fit: SHEET_FIT,
  lobes: ["anisotropy", "sheen", "translucency"],
  untailored: UNSEWN,
  vertex,
  fragment,
  readsExtra: ({ isTailored }) => isTailored,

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
    const { uniforms } = weavingOf(values);
    // A fabric's thin weft goes with a named weave. In a draft or a check it would falsify the colors.
    const isPatterned = typeof values.weave !== "string" || values.warpOrder.length + values.weftOrder.length > 0;
    return {
      ...values,
      ...sheetUniforms(values),
      ...uniforms,
      warpColor: values.warpOrder.length > 0 ? WHITE : asYarn(values.warpColor),
      weftColor: values.weftOrder.length > 0 ? WHITE : asYarn(values.weftColor),
      pitch: [values.warpPitch, values.weftPitch],
      cover: [values.cover, values.cover * (isPatterned ? 1 : weftCover)],
      isPatterned: Number(isPatterned),
      wander: values.unevenness,
    };
  },

  blending: ({ sheer }) => (sheer > 0 ? "all" : "none"),

  textures(values, { print }): TexturesOf<typeof fragment> {
    const loopField = { ...FIELDS.loopField, isIdle: values.loops === 0 };
    return { ...FIELDS, loopField, ...weavingOf(values).textures, print: dyeOf(print, { repeats: true }) };
  },
};
