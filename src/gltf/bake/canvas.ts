import type { Baker, Drawing, Exposure } from "./passRenderer.js";
import { fillGutters, type Pixels } from "./pixels.js";

/**
 * Every texel, a quarter of them, or so few that the surface shows as it does from across a room. `mean` takes in
 * many tiles, whose mean is not that of the few yarns that one of them happens to hold.
 */
export type Detail = "full" | "half" | "far" | "mean";

/** An exposure whose size the canvas chooses. */
export type Shot = Omit<Exposure, "width" | "height">;

/** Where a surface is baked: an atlas or a tile. */
export interface Canvas {
  /** A tile's width and height in meters. */
  readonly tileSize: readonly [number, number] | null;
  /** One pass, with every texel filled. */
  draw(exposure: Shot, detail: Detail): Promise<Pixels>;
}

/** A canvas on which each triangle has its own place. */
export function canvasOf(baker: Baker, drawing: Drawing, size: { width: number; height: number }): Canvas {
  return {
    tileSize: null,
    async draw(exposure, detail) {
      const [width, height] = [size.width, size.height].map((side) => (detail === "full" ? side : Math.ceil(side / 2)));
      return fillGutters(baker.job, await baker.draw(drawing, { ...exposure, width, height }));
    },
  };
}
