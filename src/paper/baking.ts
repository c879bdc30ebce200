import type { Values } from "../recipe/parameters.js";
import { pairOf, USUAL_TEXELS_PER_METER, wholeOf, type Baking } from "../surface/baking.js";
import type { UniformsOf } from "../surface/definition.js";
import type { Appearance } from "../surface/shaderInputs.js";
import type { PAPER_PARAMETERS } from "./parameters.js";
import type { shader } from "./shaders/paper.fragment.generated.js";
import { STOCKS, USUAL_MOLD, type Stock } from "./stocks.js";

/** In meters: a texel that shows no fiber. */
const FAR_TEXEL = 0.002;

/** A picture does not repeat, nor do the edges of a finished sheet. */
export function paperBaking(values: Values<typeof PAPER_PARAMETERS>, { hasPictures, isOnObject }: Appearance): Baking {
  const { mold: [laid, chain] = USUAL_MOLD }: Stock = STOCKS[values.stock];
  const tile: Baking["tile"] = ({ texels, texelsPerMeter = USUAL_TEXELS_PER_METER }) => {
    const meters = [wholeOf(texels / texelsPerMeter, chain), wholeOf(texels / texelsPerMeter, laid)] as const;
    return {
      meters,
      texels: pairOf((axis) => texelsPerMeter * meters[axis]),
      farTexels: pairOf((axis) => meters[axis] / FAR_TEXEL),
      uniforms: { middle: [0, 0] } satisfies Partial<UniformsOf<typeof shader>>,
    };
  };
  return { color: values.color, tile: hasPictures || isOnObject ? undefined : tile };
}
