import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { structureFor } from "../drafts/weave.js";
import { FLAT_FIT } from "../fit/flat/flatFit.js";
import { UNUSED } from "../gpu/dataTexture.js";
import { field } from "../gpu/field.js";
import { NOISE_FIELD } from "../gpu/noiseField.js";
import { copyOfPicture } from "../gpu/pictureCopy.js";
import type { StructuresOf, SurfaceDefinition, TexturesOf, UniformsOf } from "../surface/definition.js";
import { followsUvs } from "../surface/flat.js";
import { shader as vertex } from "../surface/shaders/flat.vertex.generated.js";
import type { Stored } from "../recipe/parameters.js";
import { clothBaking } from "./baking.js";
import { busynessOf, careFor, isCalm } from "./busyness.js";
import { checkThreads, counted, NO_ORDER } from "./colorOrder.js";
import { FABRICS, type Fabric } from "./fabrics.js";
import { CLOTH_PARAMETERS } from "./parameters.js";
import { HAIR_FIELD } from "./fibers/hairField.js";
import { BOUCLE_FIELD, KNIT_FIELDS } from "./fibers/loopFields.js";
import { layoutUniforms } from "./layout.js";
import { lightOfCloth } from "./light.js";
import { shader as fragment, YARN_TEXELS } from "./shaders/cloth.fragment.generated.js";
import { shader as yarn } from "./shaders/yarn.field.generated.js";
import { weaveInputsOf } from "./textures/weaveInputs.js";
import { dyesOf, MOST_DIFFUSED, pitchOf, undiffused, WHITE } from "./threads.js";

const FIELDS = {
  noise: NOISE_FIELD,
  yarnField: field("yarn", yarn, { width: YARN_TEXELS[0], height: YARN_TEXELS[1] }),
  hairField: HAIR_FIELD,
};

/** Loops or a pile this deep hide the weave. */
const HIDING = 0.75;
const PITCHES = CLOTH_PARAMETERS.threadPitch;

function isPatterned({ weave, warpOrder = [], weftOrder = [] }: Stored<typeof CLOTH_PARAMETERS>): boolean {
  return typeof weave !== "string" || warpOrder.length + weftOrder.length > 0;
}

/** See shaders/sewing.glsl. */
const UNSEWN = { metersPerUv: [0, 0], panel: [0, 0], isPair: 0, hems: [0, 0, 0], seam: -1, stitches: 0 };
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
  readsExtra: ({ isOnObject, followsUvs }) => isOnObject || followsUvs,
  followsUvs,

  preset(chosen) {
    const { fabric = "linen", color, threadPitch, cover = FABRICS[fabric].cover } = chosen;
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
    // A fabric's thin weft and its diffusion go with a named weave. In a draft or a check they would falsify the colors.
    const { fullness = [1, 1], diffusion = 0 } = isPatterned({ weave: own.weave, ...chosen }) ? {} : own;
    // Its ends are set close, as in an awning, so that the weft does not gray the stripes.
    const isStripedSatin =
      chosen.weave === "satin" && !!chosen.warpOrder?.length && (chosen.weftOrder?.length ?? 0) <= 1;
    return {
      ...own,
      diffusion,
      warpCover: isStripedSatin && chosen.cover === undefined ? CLOTH_PARAMETERS.warpCover.max : cover * fullness[0],
      weftCover: cover * fullness[1],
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

  checkTogether(chosen) {
    if (!chosen.warpOrder && !chosen.weftOrder) return;
    const values = { ...CLOTH.preset(chosen), ...chosen };
    for (const set of ["warp", "weft"] as const)
      checkThreads(`${set}Order`, values[`${set}Order`] ?? NO_ORDER, values[`${set}Pitch`] ?? PITCHES.default);
  },

  inForce: (values) => ({
    ...values,
    warpOrder: counted(values.warpOrder, values.warpPitch),
    weftOrder: counted(values.weftOrder, values.weftPitch),
  }),

  uniforms(
    values,
    _pictures,
    sewing,
  ): UniformsOf<typeof vertex, keyof Sewing> & UniformsOf<typeof fragment, keyof Sewing> {
    const { uniforms, sets } = weaveInputsOf(values);
    const diffused = MOST_DIFFUSED * values.diffusion;
    const [hasWarpOrder, hasWeftOrder] = [values.warpOrder, values.weftOrder].map(({ length }) => Number(length > 0));
    return {
      ...values,
      ...layoutUniforms(values, (sewing as Sewing | undefined)?.panel),
      ...uniforms,
      ...careFor(busynessOf(sets, values), uniforms.figureTexel),
      ...lightOfCloth(values),
      warpColor: hasWarpOrder ? WHITE : undiffused(values.warpColor, diffused),
      weftColor: hasWeftOrder ? WHITE : undiffused(values.weftColor, diffused),
      diffused,
      pitch: [values.warpPitch, values.weftPitch],
      cover: [values.warpCover, values.weftCover],
      uneven: [2 * (1 - values.barring), 2 * values.barring],
      crimpDepth: 2 * values.crimp,
      // Stripes in one direction have the yarn to themselves.
      knitWeft: (1 + hasWeftOrder - hasWarpOrder) / 2,
      isPatterned: Number(isPatterned(values)),
      wander: Math.max(values.unevenness, 1.5 * values.crepe),
    };
  },

  structures(values): StructuresOf<typeof fragment> {
    const { knit, loops, pile, nap } = values;
    const { structures, isSimple, isTabby, sets } = weaveInputsOf(values);
    const hasClosedForm = isSimple && isCalm(sets, values);
    const isWoven = knit === "none";
    const hiddenWeave = Math.max(loops, pile) >= HIDING;
    return {
      ...structures,
      hiddenWeave,
      knit: !isWoven,
      loops: isWoven && loops > 0,
      pile: pile > 0,
      nap: nap > 0,
      tabby: isWoven && hasClosedForm && isTabby,
      pattern: isWoven && !hasClosedForm,
    };
  },

  baking: clothBaking,
  blending: ({ sheer }) => (sheer > 0 ? "all" : "none"),

  textures(values, { print }): TexturesOf<typeof fragment> {
    const loopField = KNIT_FIELDS[values.knit] ?? (values.loops > 0 ? BOUCLE_FIELD : UNUSED);
    return { ...FIELDS, loopField, ...weaveInputsOf(values).textures, print: copyOfPicture(print, { repeats: true }) };
  },
};
