// A tile holds a whole number of whatever repeats in the surface: the weave, the print, the lines of the mold.
import type { UniformValue } from "../../gpu/shader.js";
import type { Snapshot } from "./capturedSurface.js";

type Pair = readonly [number, number];

export interface Resolution {
  readonly texelsPerMeter?: number | undefined;
  readonly maxTextureSize: number;
}

export interface TileSize {
  readonly meters: Pair;
  readonly texels: Pair;
  /** The texels of a map too coarse to show a thread or a fiber. */
  readonly farTexels: Pair;
  /** What the surface is baked with in place of its own. Whatever is broader than the tile would show its repeat. */
  readonly uniforms: Readonly<Record<string, UniformValue>>;
}

export const USUAL_TEXELS_PER_METER = 4096;
const USUAL_TEXELS = 1024;
/** A power of two, so that some mip level averages each thread exactly and no moiré is left. */
const TEXELS_PER_THREAD = 8;
const THREADS_PER_FAR_TEXEL = 2;
/** In threads. A color order that is unrelated to its draft may take millions to come round; its tile is cut short. */
const LONGEST_PERIOD = 20000;
const MOST_FAR_TEXELS = 256;
/** A pile this deep hides the threads, so its tile spends its texels on the crushed patches, at this many a meter. */
const HIDING_PILE = 0.75;
const PILE_TEXELS_PER_METER = 1700;
const FAR_PAPER_TEXEL = 0.002;
/** To fit a print, threads may be moved by this share of their pitch. The tile takes more repeats to allow it. */
const PITCH_TOLERANCE = 0.01;
const MOST_EXTRA_PRINTS = 7;

/** A cloth with nothing in it that is broader than a few threads. */
export const EVEN_CLOTH = { mottling: 0, creases: 0, streaks: 0 };

const pairOf = (valueAt: (axis: number) => number): Pair => [valueAt(0), valueAt(1)];
const wholeOf = (length: number, period: number): number => period * Math.max(Math.round(length / period), 1);

function withTexels(meters: Pair, wanted: Pair, far: Pair, maxTextureSize: number): Omit<TileSize, "uniforms"> {
  const texels = pairOf((axis) => Math.min(wholeOf(wanted[axis], 1), maxTextureSize));
  return {
    meters,
    texels,
    farTexels: pairOf((axis) => wholeOf(Math.min(far[axis], texels[axis] / 2, MOST_FAR_TEXELS), 1)),
  };
}

/** The fewest repeats of a print that are near `span` long, and near a whole number of the weave's. */
function printedLength(span: number, print: number, weave: number): number {
  const lengths = Array.from({ length: MOST_EXTRA_PRINTS + 1 }, (_, extra) => wholeOf(span, print) + extra * print);
  const misfit = (length: number): number => Math.max(Math.abs(wholeOf(length, weave) / length - 1), PITCH_TOLERANCE);
  return lengths.reduce((best, length) => (misfit(length) < misfit(best) ? length : best));
}

function clothTile({ appearance: { uniforms, pictures } }: Snapshot, resolution: Resolution): TileSize {
  const isPile = (uniforms.pile as number) >= HIDING_PILE;
  const { texelsPerMeter = isPile ? PILE_TEXELS_PER_METER : undefined, maxTextureSize } = resolution;
  const [pitch, period] = [uniforms.pitch, uniforms.period] as Pair[];
  const repeat = pairOf((axis) => Math.min(period[axis], LONGEST_PERIOD));
  const picture = pictures.print?.getSize();
  const meters = pairOf((axis) => {
    const span = Math.min(USUAL_TEXELS, maxTextureSize) / (texelsPerMeter ?? TEXELS_PER_THREAD / pitch[axis]);
    const weave = pitch[axis] * repeat[axis];
    if (!picture) return weave * Math.max(Math.floor(span / weave + 1e-6), 1);
    return printedLength(span, (uniforms.printSize as number) * (axis ? picture.height / picture.width : 1), weave);
  });
  const threads = pairOf((axis) => wholeOf(meters[axis] / pitch[axis], repeat[axis]));
  const wanted = pairOf((axis) => (texelsPerMeter ? meters[axis] * texelsPerMeter : threads[axis] * TEXELS_PER_THREAD));
  const far = pairOf((axis) => threads[axis] / THREADS_PER_FAR_TEXEL);
  return {
    ...withTexels(meters, wanted, far, maxTextureSize),
    uniforms: {
      ...(!isPile && EVEN_CLOTH),
      wander: 0,
      rotation: 0,
      pitch: pairOf((axis) => meters[axis] / threads[axis]),
    },
  };
}

function paperTile(
  { appearance }: Snapshot,
  { texelsPerMeter = USUAL_TEXELS_PER_METER, maxTextureSize }: Resolution,
): TileSize {
  const [laid, chain] = appearance.uniforms.mold as Pair;
  const span = Math.min(USUAL_TEXELS, maxTextureSize) / texelsPerMeter;
  const meters: Pair = [wholeOf(span, chain), wholeOf(span, laid)];
  const [wanted, far] = [texelsPerMeter, 1 / FAR_PAPER_TEXEL].map((density) =>
    pairOf((axis) => density * meters[axis]),
  );
  return { ...withTexels(meters, wanted, far, maxTextureSize), uniforms: { rotation: 0 } };
}

export function tileSizeOf(surface: Snapshot, resolution: Resolution): TileSize {
  return (surface.program.name === "cloth" ? clothTile : paperTile)(surface, resolution);
}
