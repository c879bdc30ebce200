/** sRGB, to linear light and back. */
export const TO_LINEAR = Float64Array.from({ length: 256 }, (_, level) =>
  level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4,
);
export const toEncoded = (light) => 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);

/** RGBA pixels, top row first. */
export class Picture {
  constructor(data, width, height) {
    Object.assign(this, { data, width, height });
  }

  get luma() {
    const { data } = this;
    const value = new Float32Array(data.length / 4);
    for (let at = 0; at < value.length; at++)
      value[at] = 0.2126 * data[4 * at] + 0.7152 * data[4 * at + 1] + 0.0722 * data[4 * at + 2];
    return Object.defineProperty(this, "luma", { value }).luma;
  }

  /** A part, in fractions of the whole. */
  crop(left, top, right, bottom) {
    const [x, y] = [Math.round(left * this.width), Math.round(top * this.height)];
    const [width, height] = [Math.round((right - left) * this.width), Math.round((bottom - top) * this.height)];
    const data = new Uint8Array(4 * width * height);
    for (let row = 0; row < height; row++) {
      const from = 4 * ((y + row) * this.width + x);
      data.set(this.data.subarray(from, from + 4 * width), 4 * row * width);
    }
    return new Picture(data, width, height);
  }

  get middle() {
    return this.crop(0.35, 0.35, 0.65, 0.65);
  }

  get upsideDown() {
    const { data, width, height } = this;
    const flipped = data.map((_, at) => data[at + 4 * width * (height - 1 - 2 * Math.floor(at / (4 * width)))]);
    return new Picture(flipped, width, height);
  }

  get mirrored() {
    const { data, width, height } = this;
    const flipped = data.map((_, at) => data[at + 4 * (width - 1 - 2 * ((at >> 2) % width))]);
    return new Picture(flipped, width, height);
  }

  get mean() {
    return this.luma.reduce((sum, value) => sum + value, 0) / this.luma.length;
  }

  get deviation() {
    const { mean } = this;
    return Math.sqrt(this.luma.reduce((sum, value) => sum + (value - mean) ** 2, 0) / this.luma.length);
  }

  get meanColor() {
    const sums = [0, 0, 0, 0];
    this.data.forEach((value, at) => (sums[at % 4] += value));
    return sums.slice(0, 3).map((sum) => sum / this.luma.length);
  }

  /** The mean color in linear light. */
  get meanLight() {
    const sums = [0, 0, 0, 0];
    this.data.forEach((level, at) => (sums[at % 4] += TO_LINEAR[level]));
    return sums.slice(0, 3).map((sum) => sum / (this.width * this.height));
  }

  get meanAlpha() {
    return this.data.reduce((sum, level, at) => sum + (at % 4 === 3 ? level / 255 : 0), 0) / (this.width * this.height);
  }

  /** The RMS difference over red, green and blue, in gray levels. */
  differenceFrom(other) {
    const { data } = this;
    let squares = 0;
    for (let at = 0; at < data.length; at++) if (at % 4 < 3) squares += (data[at] - other.data[at]) ** 2;
    return Math.sqrt(squares / (0.75 * data.length));
  }

  /** The correlation of the lumas: 1 where both show one pattern, however bright each is. */
  likenessTo(other) {
    const [mean, otherMean] = [this.mean, other.mean];
    const sum = this.luma.reduce((total, value, at) => total + (value - mean) * (other.luma[at] - otherMean), 0);
    return sum / (this.luma.length * this.deviation * other.deviation);
  }

  /** The RMS step between neighbors, across and down. */
  get grain() {
    const { luma, width } = this;
    const step = (by) =>
      Math.sqrt(luma.slice(by).reduce((sum, value, at) => sum + (value - luma[at]) ** 2, 0) / luma.length);
    return { across: step(1), down: step(width) };
  }

  /** The strongest period along one axis, in pixels, between two bounds. */
  period(axis, shortest, longest) {
    const { width, height, luma, mean } = this;
    const [lines, length] = axis === "across" ? [height, width] : [width, height];
    const sample = (line, at) => luma[axis === "across" ? line * width + at : at * width + line] - mean;
    let best = { power: 0 };
    for (let period = shortest; period <= longest; period *= 1.01) {
      const cos = Array.from({ length }, (_, at) => Math.cos((2 * Math.PI * at) / period));
      const sin = Array.from({ length }, (_, at) => Math.sin((2 * Math.PI * at) / period));
      let power = 0;
      for (let line = 0; line < lines; line++) {
        let [real, imaginary] = [0, 0];
        for (let at = 0; at < length; at++) {
          real += sample(line, at) * cos[at];
          imaginary += sample(line, at) * sin[at];
        }
        power += real ** 2 + imaginary ** 2;
      }
      if (power > best.power) best = { power, period };
    }
    return best.period;
  }

  toPng() {
    const canvas = Object.assign(document.createElement("canvas"), { width: this.width, height: this.height });
    canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(this.data), this.width), 0, 0);
    return canvas.toDataURL();
  }
}
