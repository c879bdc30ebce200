import { FLAT_FIT } from "../fit/flat/flatFit.js";
import { locateAnchor } from "../geometry/anchor.js";
import { NOISE_FIELD } from "../gpu/noiseField.js";
import { copyOfPicture } from "../gpu/pictureCopy.js";
import { mapRgb, toRgb } from "../recipe/color.js";
import type { StructuresOf, SurfaceDefinition, TexturesOf, UniformsOf } from "../surface/definition.js";
import { flatUniforms, followsUvs } from "../surface/flat.js";
import { shader as vertex } from "../surface/shaders/flat.vertex.generated.js";
import { paperBaking } from "./baking.js";
import { lightOfSheet } from "./light.js";
import { napField } from "./napField.js";
import { INKS, PAPER_PARAMETERS } from "./parameters.js";
import { CROWDED_LAYERS, shader as fragment } from "./shaders/paper.fragment.generated.js";
import { STOCKS, USUAL_MOLD, type Stock } from "./stocks.js";

/** See shaders/edges.glsl. */
const UNCUT = { metersPerUv: [0, 0], sheet: [0, 0], creases: 0 };
export type Cutting = typeof UNCUT;

/** The uniforms that come from elsewhere: a finished sheet, or a picture's own transform. */
type Supplied = keyof Cutting | `${"artwork" | "watermark"}${"U" | "V"}`;

const layersOf = (fibers: number): number => 4 * fibers + 12 * fibers ** 10;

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
  readsExtra: ({ isOnObject, hasPictures, followsUvs }) => isOnObject || hasPictures || followsUvs,
  followsUvs,
  locateAnchor,
  anchor: ({ artworkAt: point, artworkWidth, unitsPerMeter }) =>
    point && { point, reach: (artworkWidth * unitsPerMeter) / 2 },

  preset({ stock = "washi", color }) {
    const own: Stock = STOCKS[stock];
    const [fiberColor, accentColor] = own.fiberTones.map((tone) =>
      mapRgb(toRgb(color ?? own.color), (value) => Math.min(tone * value, 1)),
    );
    return { ...own, fiberColor, accentColor };
  },

  uniforms(
    values,
    { artwork, watermark },
  ): UniformsOf<typeof vertex, Supplied> & UniformsOf<typeof fragment, Supplied> {
    const { scattering, hues = 1, mold = USUAL_MOLD }: Stock = STOCKS[values.stock];
    return {
      ...values,
      ...flatUniforms(values),
      ...lightOfSheet(values, scattering),
      isAnchored: Number(values.artworkAt !== null),
      artworkSpread: values.artworkAt ? [1 / values.artworkWidth, values.artworkAngle] : [0, 0],
      fiberShift: mapRgb(values.fiberColor, (value, at) => value - values.color[at]),
      accentShift: mapRgb(values.accentColor, (value, at) => value - values.color[at]),
      hasPictures: [Number(!!artwork), Number(!!watermark)],
      fiberLayers: layersOf(values.fibers),
      ink: INKS[values.ink],
      hues: hues * Math.sqrt(values.mottling),
      mold,
    };
  },

  structures: ({ age, fibers }): StructuresOf<typeof fragment> => ({
    age: age > 0,
    buriedFibers: layersOf(fibers) > CROWDED_LAYERS,
  }),

  baking: paperBaking,
  blending: (_values, isOnObject) => (isOnObject ? "marked" : "none"),

  textures({ stock, ink }, { artwork, watermark }): TexturesOf<typeof fragment> {
    return {
      noise: NOISE_FIELD,
      napField: napField(STOCKS[stock].furnish),
      artwork: copyOfPicture(artwork, { keepsWhite: ink !== "transparent" }),
      watermark: copyOfPicture(watermark),
    };
  },
};
