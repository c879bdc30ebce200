import { mapRgb } from "../recipe/color.js";
import type { Values } from "../recipe/parameters.js";
import type { Pictures } from "../recipe/pictures.js";
import { pairOf, wholeOf, type Baking, type Tile, type TileRequest } from "../surface/baking.js";
import type { UniformsOf } from "../surface/definition.js";
import type { Appearance } from "../surface/shaderInputs.js";
import type { CLOTH_PARAMETERS } from "./parameters.js";
import type { shader } from "./shaders/cloth.fragment.generated.js";
import { weaveInputsOf } from "./textures/weaveInputs.js";

type ClothValues = Values<typeof CLOTH_PARAMETERS>;
type Overrides = Partial<UniformsOf<typeof shader>>;

/** A power of two, so that some mip level averages each thread exactly and no moiré is left. */
const TEXELS_PER_THREAD = 8;
const THREADS_PER_FAR_TEXEL = 2;
/** In threads. A color order that is unrelated to its draft may take millions to come round; its tile is cut short. */
const LONGEST_PERIOD = 20000;
/** A pile this deep hides the threads, so its tile spends its texels on the crushed patches, at this many a meter. */
const HIDING_PILE = 0.75;
const PILE_TEXELS_PER_METER = 1700;
/** Live, a pile's highlight is broken up by fibers that stand every way. In a map it would be a satin's, unless it is broad. */
const PILE_ROUGHNESS = 0.85;
/** A cloth as lustrous and as creased as this is known by its crinkle, and its tile is large enough to hold that. */
const CRISP = { luster: 0.5, creases: 0.5, texelsPerMeter: 1700 };
/** Two dyes that are this far apart in a channel, in linear light, make a shot cloth. */
const SHOT_CONTRAST = 0.1;
/** To fit a print, threads may be moved by this share of their pitch. The tile takes more repeats to allow it. */
const PITCH_TOLERANCE = 0.01;
const MOST_EXTRA_PRINTS = 7;

/** A cloth with nothing in it that is broader than a few threads. */
const EVEN = { mottling: 0, creases: 0, streaks: 0 } satisfies Overrides;

/** The fewest repeats of a print that are near `span` long, and near a whole number of the weave's. */
function printedLength(span: number, print: number, weave: number): number {
  const lengths = Array.from({ length: MOST_EXTRA_PRINTS + 1 }, (_, extra) => wholeOf(span, print) + extra * print);
  const misfit = (length: number): number => Math.max(Math.abs(wholeOf(length, weave) / length - 1), PITCH_TOLERANCE);
  return lengths.reduce((best, length) => (misfit(length) < misfit(best) ? length : best));
}

const isCrisp = ({ luster, creases }: ClothValues): boolean => luster >= CRISP.luster && creases >= CRISP.creases;

function tileOf(values: ClothValues, { print }: Pictures, request: TileRequest): Tile {
  const isPile = values.pile >= HIDING_PILE;
  const forPile = Math.max(PILE_TEXELS_PER_METER, values.wales > 0 ? TEXELS_PER_THREAD / values.walePitch : 0);
  const { texelsPerMeter = isPile ? forPile : isCrisp(values) ? CRISP.texelsPerMeter : undefined } = request;
  const pitch = [values.warpPitch, values.weftPitch];
  const repeat = weaveInputsOf(values).period.map((threads) => Math.min(threads, LONGEST_PERIOD));
  const picture = print?.getSize();
  const meters = pairOf((axis) => {
    const span = request.texels / (texelsPerMeter ?? TEXELS_PER_THREAD / pitch[axis]);
    const weave = pitch[axis] * repeat[axis];
    if (!picture) return weave * Math.max(Math.floor(span / weave + 1e-6), 1);
    return printedLength(span, values.printSize * (axis ? picture.height / picture.width : 1), weave);
  });
  const threads = pairOf((axis) => wholeOf(meters[axis] / pitch[axis], repeat[axis]));
  const straight = {
    wander: 0,
    middle: [0, 0],
    walePitch: meters[0] / wholeOf(meters[0] / values.walePitch, 1),
    pitch: pairOf((axis) => meters[axis] / threads[axis]),
  } satisfies Overrides;
  return {
    meters,
    texels: pairOf((axis) => (texelsPerMeter ? meters[axis] * texelsPerMeter : threads[axis] * TEXELS_PER_THREAD)),
    farTexels: pairOf((axis) => threads[axis] / THREADS_PER_FAR_TEXEL),
    uniforms: isPile
      ? { ...straight, roughness: Math.max(values.roughness, PILE_ROUGHNESS) }
      : { ...(isCrisp(values) ? { mottling: 0 } : EVEN), ...straight },
  };
}

export function clothBaking(values: ClothValues, { pictures }: Appearance): Baking {
  const color = mapRgb(values.warpColor, (warp, at) => (warp + values.weftColor[at]) / 2);
  const repeats = values.printRepeats || !pictures.print;
  const contrast = Math.max(...values.warpColor.map((warp, at) => Math.abs(warp - values.weftColor[at])));
  return {
    color,
    tile: repeats ? (request) => tileOf(values, pictures, request) : undefined,
    even: EVEN,
    isCreased: isCrisp(values),
    isShot: values.weave === "plain" && values.shot * contrast > SHOT_CONTRAST,
  };
}
