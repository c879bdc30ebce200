// The tones of a baked map: what they add up to, and their last conversion for the file.
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Job } from "./job.js";
import { forEachTexel, type Pixels } from "./pixels.js";

const CHANNELS = [0, 1, 2];
/** A clipped map is brightened by at most this much to keep its mean. */
const MOST_RECOVERY = 2;

/** The values in one map, whose colors are stored as square roots of their share of `range`. */
export class Levels {
  private constructor(
    private readonly job: Job,
    readonly pixels: Pixels,
    private readonly shares: Float64Array,
    private readonly range: number,
  ) {}

  static async of(job: Job, pixels: Pixels, range = 1): Promise<Levels> {
    const { data, isDrawn } = pixels;
    const counts = new Float64Array(4 * 256);
    let total = 0;
    await forEachTexel(job, pixels, (at) => {
      if (isDrawn?.[at / 4] === 0) return;
      total++;
      for (let channel = 0; channel < 4; channel++) counts[256 * channel + data[at + channel]]++;
    });
    const shares = counts.map((count) => count / (total || 1));
    return new Levels(job, pixels, shares, range);
  }

  /** The mean of a channel that holds a plain number. */
  meanOf(channel: number, valueOf = (level: number): number => level / 255): number {
    return this.shares
      .subarray(256 * channel, 256 * (channel + 1))
      .reduce((sum, share, level) => sum + share * valueOf(level), 0);
  }

  get meanColor(): number[] {
    return CHANNELS.map((channel) => this.meanOf(channel, (level) => this.linear(level)));
  }

  /** The byte that a channel stays at or under in a share of the map. */
  topOf(channel: number, share: number): number {
    let level = 255;
    for (let above = 0; level > 0; level--) if ((above += this.shares[256 * channel + level]) > 1 - share) break;
    return level;
  }

  /** The same for the brightest of the colors. */
  highest(share: number): number {
    return this.linear(Math.max(...CHANNELS.map((channel) => this.topOf(channel, share))));
  }

  /** Makes the colors sRGB, with a given mean. What that would push past white, a tile makes up for in the rest. */
  async toSrgb(mean: readonly number[], keepsAlpha = false): Promise<Pixels> {
    const own = this.meanColor;
    const curves = CHANNELS.map((channel) => {
      const plain = mean[channel] / (own[channel] || 1);
      let gain = plain;
      for (let round = 0; round < (this.pixels.isDrawn ? 0 : 8); round++) {
        const reached = this.meanOf(channel, (level) => Math.min(gain * this.linear(level), 1));
        gain = Math.min((gain * mean[channel]) / (reached || 1), MOST_RECOVERY * plain);
      }
      return new Uint8ClampedArray(256).map(
        (_, level) => 255 * new Color3(gain * this.linear(level)).toGammaSpace(true).r,
      );
    });
    const { data } = this.pixels;
    await forEachTexel(this.job, this.pixels, (at) => {
      for (let channel = 0; channel < 3; channel++) data[at + channel] = curves[channel][data[at + channel]];
      if (!keepsAlpha) data[at + 3] = 255;
    });
    return this.pixels;
  }

  private linear(level: number): number {
    return this.range * (level / 255) ** 2;
  }
}
