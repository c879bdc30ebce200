import type { Baker } from "./passRenderer.js";
import type { Canvas } from "./canvas.js";
import { flatDrawing } from "./drawings.js";
import { wrapAround } from "./pixels.js";
import type { TileSize } from "./tileSize.js";

/** The share of a tile over which its far side fades into its near one. */
const OVERLAP = 1 / 16;
const MEAN_TEXELS = [96, 96];
const MEAN_TILES = 7;

/** A flat piece of the surface that repeats with no seam. */
export function openTile(baker: Baker, { meters, texels, farTexels, uniforms }: TileSize, isThin: boolean): Canvas {
  const sizes = { full: texels, half: texels.map((side) => Math.ceil(side / 2)), far: farTexels, mean: MEAN_TEXELS };
  return {
    tileSize: meters,
    async draw(exposure, detail) {
      const [columns, rows] = sizes[detail];
      const [width, height] = [columns, rows].map((side) => side + Math.ceil(OVERLAP * side));
      const tiles = detail === "mean" ? MEAN_TILES : 1;
      const piece = flatDrawing((tiles * meters[0] * width) / columns, (tiles * meters[1] * height) / rows);
      const pixels = await baker.draw(
        { ...piece, flat: { isThin } },
        { ...exposure, width, height, uniforms, isPlain: true },
      );
      return wrapAround(baker.job, pixels, columns, rows);
    },
  };
}

/** UVs that count tiles, from places on the cloth in meters. The pattern's rotation is in them, not in the maps. */
export function tileUvs(places: Float32Array, { meters }: TileSize, rotation: number): Float32Array {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return places.map((place, at) =>
    at % 2 === 0 ? (cos * place + sin * places[at + 1]) / meters[0] : (sin * places[at - 1] - cos * place) / meters[1],
  );
}
