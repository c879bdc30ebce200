import { Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { mapRgb, type Rgb } from "../../recipe/color.js";
import { listOf, shrunk } from "../numbers.js";
import { pause } from "../pause.js";
import { LIGHT_OF_LEVEL, luminancesOf, meanColorOf, type Pixels } from "../pixels.js";
import { hannAt, Spectrum } from "../spectrum.js";
import { squaresIn } from "./squares.js";

/** The share of a square, and of a rectangle, that must be usable. */
const USABLE = { square: 0.85, rectangle: 0.9 };
/** In pixels. No square is made smaller for lack of that. */
const SMALLEST_SIDE = 128;
const MOST_MADE_UP = 1.5;
/** A rectangle's color is taken at so many points, which the golden ratio keeps out of step with a weave. */
const SAMPLES = 610;
export const GOLDEN = 0.6180339887;

/** The mean spectrum of some squares. The page answers between them. */
export async function spectrumOf(squares: Iterable<Float32Array>): Promise<Spectrum> {
  const spectra: Spectrum[] = [];
  for (const square of squares) {
    spectra.push(Spectrum.of(square));
    await pause();
  }
  return Spectrum.mean(spectra);
}

/** A photo of a material, and what is known of how it was taken. */
export class Photo {
  /** How far clockwise of down its grain or its warp lies. */
  angle = 0;
  /** Whether it is an enlarged picture, brought back to its first size. */
  wasEnlarged = false;
  /** For each pixel, what evens out the light on it; and whether it is free of glare, and not clear. */
  readonly gains: Float32Array;
  readonly isUsable: Uint8Array;
  readonly luminances: Float32Array;

  constructor(
    readonly pixels: Pixels,
    readonly metersPerPixel: number,
    /** Its middle at twice the size, if the picture was that large. */
    readonly closeUp?: Pixels,
  ) {
    this.luminances = luminancesOf(pixels);
    this.gains = new Float32Array(this.luminances.length).fill(1);
    this.isUsable = new Uint8Array(this.luminances.length);
    for (let at = 0; at < this.isUsable.length; at++) this.isUsable[at] = Number(this.isOpaque(at));
  }

  isOpaque(at: number): boolean {
    return this.pixels.data[4 * at + 3] === 255;
  }

  /** The largest power of two, up to some limit, that a square in it can have for a side. */
  sideUpTo(limit: number): number {
    let side = Math.min(limit, 2 ** Math.floor(Math.log2(Math.min(this.pixels.width, this.pixels.height))));
    while (side > SMALLEST_SIDE && squaresIn(this, side)[0].share < USABLE.square) side /= 2;
    return side;
  }

  /** The evened light of one channel of a pixel. */
  lightAt(at: number, channel: number): number {
    return this.gains[at] * LIGHT_OF_LEVEL[this.pixels.data[4 * at + channel]];
  }

  /** Calls back for each usable pixel in `step`, with its place from the middle of the straightened photo. */
  forPixels(step: number, visit: (at: number, across: number, down: number) => void): void {
    const { width, height } = this.pixels;
    const [cosine, sine] = [Math.cos(this.angle), Math.sin(this.angle)];
    for (let row = 0; row < height; row++) {
      const y = row - height / 2;
      for (let column = row % step; column < width; column += step) {
        const x = column - width / 2;
        if (this.isUsable[width * row + column])
          visit(width * row + column, cosine * x + sine * y, cosine * y - sine * x);
      }
    }
  }

  /** The mean light of the usable pixels. */
  meanColor(): Rgb {
    const sums = [0, 0, 0];
    let count = 0;
    this.forPixels(3, (at) => {
      for (let channel = 0; channel < 3; channel++) sums[channel] += this.lightAt(at, channel);
      count++;
    });
    return mapRgb([0, 0, 0], (_, channel) => sums[channel] / count);
  }

  /** The mean light of a rectangle of the straightened photo, unless most of that cannot be used. */
  colorIn([left, right]: readonly number[], [top, bottom]: readonly number[]): Rgb | undefined {
    const { width, height } = this.pixels;
    const [cosine, sine] = [Math.cos(this.angle), Math.sin(this.angle)];
    const colors = listOf(SAMPLES, (sample): Rgb[] => {
      const [across, down] = [Lerp(left, right, (sample * GOLDEN) % 1), Lerp(top, bottom, sample / SAMPLES)];
      const [x, y] = [width / 2 + cosine * across - sine * down, height / 2 + sine * across + cosine * down].map(
        Math.round,
      );
      const isKnown = x >= 0 && x < width && this.isUsable[width * y + x];
      return isKnown ? [mapRgb([0, 0, 0], (_, channel) => this.lightAt(width * y + x, channel))] : [];
    }).flat();
    return colors.length > USABLE.rectangle * SAMPLES ? meanColorOf(colors) : undefined;
  }

  /** The evened luminances of squares all over it. With a `step` of 2, each of their pixels is the mean of four. */
  *squares(side: number, step = 1): Generator<Float32Array> {
    for (const { left, top } of squaresIn(this, step * side))
      yield this.squareAt(this.pixels.width * top + left, side, step);
  }

  /** The mean of their spectra, as it lies. */
  spectrum(side: number, step = 1): Promise<Spectrum> {
    return spectrumOf(this.squares(side, step));
  }

  /** Its evened luminances, and their mean where it cannot be used. The rest makes up the contrast that this lacks. */
  private squareAt(corner: number, side: number, step: number): Float32Array {
    const square = shrunk(side, step, (x, y) => {
      const at = corner + this.pixels.width * y + x;
      return this.isUsable[at] ? this.gains[at] * this.luminances[at] : NaN;
    });
    if (!square.includes(NaN)) return square;
    let [sum, known, all] = [0, 0, 0];
    const weights = listOf(side, (at) => hannAt(at, side) ** 2);
    square.forEach((value, at) => {
      const weight = weights[at % side] * weights[Math.floor(at / side)];
      all += weight;
      if (Number.isNaN(value)) return;
      sum += weight * value;
      known += weight;
    });
    const [mean, gain] = [sum / known || 0, Math.min(Math.sqrt(all / known), MOST_MADE_UP)];
    return square.map((value) => (Number.isNaN(value) ? mean : Math.max(mean + gain * (value - mean), 0)));
  }
}
