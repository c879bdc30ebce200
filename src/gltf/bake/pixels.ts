import type { Job } from "./job.js";

/** RGBA bytes, top row first. */
export interface Pixels {
  readonly data: Uint8ClampedArray<ArrayBuffer>;
  readonly width: number;
  readonly height: number;
  /** In an atlas, 1 for each texel that is on a triangle, and 0 for the gutters. */
  readonly isDrawn?: Uint8Array;
}

/** Texels between two chances for the page to have a turn. */
const STINT = 2 ** 16;

type Yielding = Pick<Job, "yieldToPage">;

/** Visits the first byte of every texel. */
export async function forEachTexel(job: Yielding, { data }: Pixels, visit: (at: number) => void): Promise<void> {
  for (let from = 0; from < data.length; from += 4 * STINT) {
    const to = Math.min(from + 4 * STINT, data.length);
    for (let at = from; at < to; at += 4) visit(at);
    await job.yieldToPage();
  }
}

/**
 * Gives every texel that was not drawn the value of the nearest that was. At any mip level, what a chart's edge is
 * averaged with is then itself.
 */
export async function fillGutters(job: Yielding, pixels: Pixels): Promise<Pixels> {
  const { data, width } = pixels;
  const texels = new Uint32Array(data.buffer);
  const queue = new Uint32Array(texels.length);
  const isDrawn = new Uint8Array(texels.length);
  let end = 0;
  await forEachTexel(job, pixels, (at) => {
    if (data[at + 3] === 0) return;
    isDrawn[at / 4] = 1;
    queue[end++] = at / 4;
  });
  const spread = (from: number, to: number): void => {
    if (texels[to] !== 0) return;
    texels[to] = texels[from];
    queue[end++] = to;
  };
  for (let next = 0; next < end; next++) {
    const texel = queue[next];
    if (texel % width > 0) spread(texel, texel - 1);
    if (texel % width < width - 1) spread(texel, texel + 1);
    if (texel >= width) spread(texel, texel - width);
    if (texel + width < texels.length) spread(texel, texel + width);
    if (next % STINT === 0) await job.yieldToPage();
  }
  return { ...pixels, isDrawn };
}

/** Cuts a tile from a larger picture, and fades what lies past its right and bottom edges into its left and top. */
export async function wrapAround(job: Yielding, source: Pixels, width: number, height: number): Promise<Pixels> {
  const tile = { data: new Uint8ClampedArray(4 * width * height), width, height };
  const beyond = (place: number, margin: number): number => Math.max(1 - (place + 0.5) / margin, 0);
  const [right, below] = [4 * width, 4 * height * source.width];
  const { data } = source;
  await forEachTexel(job, tile, (at) => {
    const x = (at / 4) % width;
    const y = Math.floor(at / 4 / width);
    const across = beyond(x, source.width - width);
    const down = beyond(y, source.height - height);
    for (let channel = 0, from = 4 * (y * source.width + x); channel < 4; channel++, from++) {
      let value = (1 - across) * (1 - down) * data[from];
      if (across > 0) value += across * (1 - down) * data[from + right];
      if (down > 0) value += (1 - across) * down * data[from + below];
      if (across * down > 0) value += across * down * data[from + right + below];
      tile.data[at + channel] = value;
    }
  });
  return tile;
}
