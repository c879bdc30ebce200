import type { Exposure } from "./baker.js";
import type { Pixels } from "./pixels.js";

/** Every texel, a quarter of them, or so few that the surface shows as it does from across a room. */
export type Detail = "full" | "half" | "far";

/** Where a surface is baked: an atlas or a tile. */
export interface Canvas {
  /** A tile's width and height in meters. */
  readonly tileSize: readonly [number, number] | null;
  /** One pass, with every texel filled. */
  draw(exposure: Omit<Exposure, "width" | "height">, detail: Detail): Promise<Pixels>;
}
