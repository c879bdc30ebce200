// What a draft looks like once its threads are too small to see, as shaders/figure.glsl reads it.
import type { TextureSource } from "../../gpu/sharedTextures.js";
import { dataTexture, toHalf, type Texels } from "../../gpu/dataTexture.js";
import { bitAt, type Drawdown } from "../../drafts/drawdown.js";
import { commonPeriod } from "../../drafts/repeats.js";
import type { Threads } from "../threads.js";

/** With its mipmaps and the copy that restores a lost context, a figure of this many texels takes 39 MB. */
const MOST_TEXELS = 2 ** 21;
const LONGEST_SIDE = 4096;
/** A repeat of up to this many threads gets two texels for each. */
const SHORT_REPEAT = 128;
/** The repeat of the yarns and the interlacing together may be this many threads, or this many times the longer. */
const LONGEST_JOINT = { threads: 2048, repeats: 3 };

/** The ends, or the picks, of one repeat of the figure. */
interface Axis {
  readonly count: number;
  /** The threads of the interlacing's own repeat. */
  readonly woven: number;
  /** Left out where they repeat so far out of step with the interlacing that the two are as good as unrelated. */
  readonly yarns?: Threads;
}

function axisOf(woven: number, yarns: Threads): Axis {
  const count = commonPeriod(woven, yarns.count);
  const longest = Math.max(LONGEST_JOINT.threads, LONGEST_JOINT.repeats * Math.max(woven, yarns.count));
  return count <= longest ? { count, woven, yarns } : { count: woven, woven };
}

/** Powers of two, so that every mipmap has the same mean. */
function sizeOf(axes: readonly Axis[]): number[] {
  const size = axes.map(({ count }) =>
    Math.min(2 ** Math.ceil(Math.log2(count <= SHORT_REPEAT ? 2 * count : count)), LONGEST_SIDE),
  );
  while (size[0] * size[1] > MOST_TEXELS) size[Number(size[1] / axes[1].count > size[0] / axes[0].count)] /= 2;
  return size;
}

/** The part of a thread that lies in a texel. */
interface ThreadInTexel {
  /** Its place in the interlacing. */
  readonly thread: number;
  /** Its share of the texel; that times how full the thread is; and that times its color, if it is in an order. */
  readonly share: number;
  readonly fill: number;
  readonly color: Float64Array;
}

function threadsByTexel({ count, woven, yarns }: Axis, texels: number): ThreadInTexel[][] {
  const byTexel = Array.from({ length: texels }, (): ThreadInTexel[] => []);
  for (let thread = 0, from = 0; thread < count; thread++) {
    const yarn = thread % (yarns?.count ?? 1);
    const to = from + ((yarns?.spacings[yarn] ?? 1) * texels) / count;
    for (let texel = Math.floor(from); texel < Math.min(to, texels); texel++) {
      const share = Math.min(to, texel + 1) - Math.max(from, texel);
      const fill = share * (yarns?.fills[yarn] ?? 1);
      const color = Float64Array.from(yarns?.isOrdered ? yarns.colors[yarn] : [0, 0, 0], (value) => fill * value);
      byTexel[texel].push({ thread: thread % woven, share, fill, color });
    }
    from = to;
  }
  return byTexel;
}

const SUMS = 5;

/** For each kind of end, over some picks: the color of those on top, the fill of those under, and their share above the mean. */
function sumPicks(sums: Float64Array, { columns }: Drawdown, mean: number, picks: readonly ThreadInTexel[]): void {
  sums.fill(0);
  for (const { thread, share, fill, color } of picks) {
    for (let kind = 0, at = 0; kind < columns.length; kind++, at += SUMS) {
      const isUnder = bitAt(columns[kind], thread);
      for (let channel = 0; channel < 3; channel++) sums[at + channel] += (1 - isUnder) * color[channel];
      sums[at + 3] += isUnder * fill;
      sums[at + 4] += (isUnder - mean) * share;
    }
  }
}

function texelsOf(weave: Drawdown, mean: number, axes: readonly Axis[], [width, height]: readonly number[]): Texels {
  const [across, up] = [threadsByTexel(axes[0], width), threadsByTexel(axes[1], height)];
  const data = new Uint16Array(4 * width * height);
  const sums = new Float64Array(SUMS * weave.columns.length);
  let texel = 0;
  for (const picks of up) {
    sumPicks(sums, weave, mean, picks);
    for (const ends of across) {
      let red = 0;
      let green = 0;
      let blue = 0;
      let excess = 0;
      for (const { thread, share, fill, color } of ends) {
        const at = SUMS * weave.kinds[thread];
        red += sums[at + 3] * color[0] + fill * sums[at];
        green += sums[at + 3] * color[1] + fill * sums[at + 1];
        blue += sums[at + 3] * color[2] + fill * sums[at + 2];
        excess += share * sums[at + 4];
      }
      data[texel++] = toHalf(red);
      data[texel++] = toHalf(green);
      data[texel++] = toHalf(blue);
      data[texel++] = toHalf(excess);
    }
  }
  return { width, height, data, hasMipmaps: true };
}

export interface Figure {
  readonly figure: TextureSource;
  readonly figureRepeat: readonly number[];
  readonly figureTexel: number;
  readonly figureIsSpaced: readonly number[];
  readonly figureIsDyed: readonly number[];
}

/** `mean` is the share of the drawdown's crossings that have the warp on top. */
export function figureTexture(weave: Drawdown, mean: number, warp: Threads, weft: Threads): Figure {
  const axes = [axisOf(weave.ends, warp), axisOf(weave.picks, weft)];
  const size = sizeOf(axes);
  return {
    figure: dataTexture("figure", weave.key + warp.key + weft.key, () => texelsOf(weave, mean, axes, size)),
    figureRepeat: axes.map(({ count }) => count),
    figureTexel: Math.max(...axes.map(({ count }, axis) => count / size[axis])),
    figureIsSpaced: axes.map(({ yarns }) => Number(yarns !== undefined)),
    figureIsDyed: axes.map(({ yarns }) => Number(yarns?.isOrdered ?? false)),
  };
}
