import type { Uniforms } from "../gpu/shader.js";
import type { Rgb } from "../recipe/color.js";

export type Pair = readonly [number, number];

/** What the export would like of a tile: so many texels a side, and so many to a meter, if the user has said. */
export interface TileRequest {
  readonly texels: number;
  readonly texelsPerMeter: number | undefined;
}

/** It holds a whole number of whatever repeats in the surface: the weave, the print, the lines of the mold. */
export interface Tile {
  readonly meters: Pair;
  /** The texels that it should have, and those of a map too coarse to show a thread or a fiber. */
  readonly texels: Pair;
  readonly farTexels: Pair;
  /** What it is baked with in place of the surface's own. Whatever is broader than the tile would show its repeat. */
  readonly uniforms: Uniforms;
}

/** How a surface with certain values goes into a file. */
export interface Baking {
  /** One color that stands for all of it. */
  readonly color: Rgb;
  /** Only a flat material can repeat. Without a tile, every place gets texels of its own, in an atlas. */
  readonly tile?: ((request: TileRequest) => Tile) | undefined;
  /** The uniforms that take away all that is broader than a tile. A finished object has that in its vertices. */
  readonly even?: Uniforms;
  /** Its tile holds creases. Viewers draw an anisotropic highlight as if there were none, so it gets a round one. */
  readonly isCreased?: boolean;
  /** It takes another color as it turns away along v, as a seat does from whoever stands before it. */
  readonly isShot?: boolean;
}

export const USUAL_TEXELS_PER_METER = 4096;

export const pairOf = (valueAt: (axis: number) => number): Pair => [valueAt(0), valueAt(1)];

/** The whole number of periods, one or more, that is nearest to a length. */
export const wholeOf = (length: number, period: number): number => period * Math.max(Math.round(length / period), 1);
