import type { Drawing } from "../../gpu/baker.js";
import type { Pair } from "../../surface/baking.js";
import type { PassRenderer, PassRequest } from "./passRenderer.js";
import { fillGutters, type Pixels } from "./pixels.js";

/**
 * Every texel, a quarter of them, or so few that the surface shows as it does from across a room. `mean` takes in
 * many tiles, whose mean is not that of the few yarns that one of them happens to hold.
 */
export type Detail = "full" | "half" | "far" | "mean";

/** Where a surface is baked: an atlas or a tile. */
export interface Canvas {
  /** A tile's width and height in meters. */
  readonly tileSize: Pair | null;
  /** One pass, with every texel filled. */
  draw(request: PassRequest, detail: Detail): Promise<Pixels>;
}

/** A canvas on which each triangle has its own place. */
export function canvasOf(renderer: PassRenderer, drawing: Drawing, size: { width: number; height: number }): Canvas {
  return {
    tileSize: null,
    async draw(request, detail) {
      const [width, height] = [size.width, size.height].map((side) => (detail === "full" ? side : Math.ceil(side / 2)));
      return fillGutters(renderer.job, await renderer.draw(drawing, request, width, height));
    },
  };
}
