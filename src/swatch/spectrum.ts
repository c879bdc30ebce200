import { Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import FFT from "fft.js";
import { lightnessOf } from "./pixels.js";

export const hannAt = (at: number, side: number): number => Math.sin((Math.PI * (at + 0.5)) / side) ** 2;

/** The variance of L* in each wave of a square. Waves are counted as an FFT has them; `down` is toward the bottom. */
export class Spectrum {
  constructor(
    readonly powers: Float32Array,
    readonly side: number,
  ) {}

  /** That of a square of luminances, less their mean and under a Hann window. */
  static of(luminances: Float32Array): Spectrum {
    const side = Math.sqrt(luminances.length);
    const fft = new FFT(side);
    const hann = Float64Array.from({ length: side }, (_, at) => hannAt(at, side));
    const lightness = luminances.map(lightnessOf);
    const mean = lightness.reduce((sum, value) => sum + value) / lightness.length;
    const [row, waves] = [new Float64Array(side), new Float64Array(2 * side)];
    // A real picture's waves come in pairs, so half the columns are enough.
    const columns = Array.from({ length: side / 2 + 1 }, () => new Float64Array(2 * side));
    for (let y = 0; y < side; y++) {
      for (let x = 0; x < side; x++) row[x] = (lightness[side * y + x] - mean) * hann[x] * hann[y];
      fft.realTransform(waves, row);
      for (let x = 0; x < columns.length; x++) {
        columns[x][2 * y] = waves[2 * x];
        columns[x][2 * y + 1] = waves[2 * x + 1];
      }
    }
    const scale = (side * hann.reduce((sum, weight) => sum + weight ** 2, 0)) ** 2;
    const powers = new Float32Array(side * side);
    columns.forEach((column, x) => {
      fft.transform(waves, column);
      for (let y = 0; y < side; y++)
        powers[side * y + x] = powers[side * (-y & (side - 1)) + (-x & (side - 1))] =
          (waves[2 * y] ** 2 + waves[2 * y + 1] ** 2) / scale;
    });
    return new Spectrum(powers, side);
  }

  static mean(spectra: readonly Spectrum[]): Spectrum {
    const powers = new Float32Array(spectra[0].powers.length);
    for (const each of spectra)
      for (let at = 0; at < powers.length; at++) powers[at] += each.powers[at] / spectra.length;
    return new Spectrum(powers, spectra[0].side);
  }

  /** The cycles over the square, from minus half its side, that an index along it stands for. */
  cyclesAt(index: number): number {
    return index < this.side / 2 ? index : index - this.side;
  }

  /** The nearest wave's. */
  at(across: number, down: number): number {
    const last = this.side - 1;
    return this.powers[this.side * (Math.round(down) & last) + (Math.round(across) & last)];
  }

  /** Between the four nearest. */
  between(across: number, down: number): number {
    const [left, top] = [Math.floor(across), Math.floor(down)];
    const along = (row: number): number => Lerp(this.at(left, row), this.at(left + 1, row), across - left);
    return Lerp(along(top), along(top + 1), down - top);
  }

  forWaves(visit: (power: number, across: number, down: number) => void): void {
    const { side, powers } = this;
    for (let y = 0; y < side; y++)
      for (let x = 0; x < side; x++) visit(powers[side * y + x], this.cyclesAt(x), this.cyclesAt(y));
  }

  /** As it would be if the picture were turned so that what lies `angle` clockwise of down ran down. */
  turned(angle: number): Spectrum {
    const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
    return this.along([cosine, sine], [-sine, cosine]);
  }

  /** With these two of its waves as one cycle across, and one down. */
  along(first: readonly number[], second: readonly number[]): Spectrum {
    const { side } = this;
    const powers = this.powers.map((_, at) => {
      const [across, down] = [this.cyclesAt(at % side), this.cyclesAt(Math.floor(at / side))];
      return this.between(across * first[0] + down * second[0], across * first[1] + down * second[1]);
    });
    return new Spectrum(powers, side);
  }
}
