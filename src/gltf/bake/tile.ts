import { wholeOf, type Tile } from "../../surface/baking.js";
import type { Canvas } from "./canvas.js";
import { flatDrawing } from "./drawings.js";
import type { PassRenderer } from "./passRenderer.js";
import { wrapAround } from "./pixels.js";

/** The share of a tile over which its far side fades into its near one. */
const OVERLAP = 1 / 16;
const MEAN_TEXELS = [96, 96];
const MEAN_TILES = 7;
const MOST_FAR_TEXELS = 256;

/** A flat piece of the surface that repeats with no seam. */
export function openTile(renderer: PassRenderer, tile: Tile, isThin: boolean, maxTextureSize: number): Canvas {
  const { meters, uniforms } = tile;
  const full = tile.texels.map((side) => Math.min(wholeOf(side, 1), maxTextureSize));
  const far = tile.farTexels.map((side, axis) => wholeOf(Math.min(side, full[axis] / 2, MOST_FAR_TEXELS), 1));
  const sizes = { full, half: full.map((side) => Math.ceil(side / 2)), far, mean: MEAN_TEXELS };
  return {
    tileSize: meters,
    async draw(request, detail) {
      const [columns, rows] = sizes[detail];
      const [width, height] = [columns, rows].map((side) => side + Math.ceil(OVERLAP * side));
      const tiles = detail === "mean" ? MEAN_TILES : 1;
      const piece = flatDrawing((tiles * meters[0] * width) / columns, (tiles * meters[1] * height) / rows);
      const pixels = await renderer.draw(
        piece,
        { ...request, uniforms, isPlain: true, flat: { isThin } },
        width,
        height,
      );
      return wrapAround(renderer.job, pixels, columns, rows);
    },
  };
}

/** UVs that count tiles, from places in meters. The pattern's rotation is in those, and not in the maps. */
export function tileUvs(places: Float32Array, { meters }: Tile): Float32Array {
  return places.map((place, at) => (at % 2 === 0 ? place / meters[0] : -place / meters[1]));
}
