import type { Scene } from "@babylonjs/core/scene.js";
import { FinishedObject } from "../objects/finishedObject.js";
import { number, type Options } from "../recipe/parameters.js";
import { resolve } from "../recipe/recipe.js";

import { roundedBox } from "./roundedBox.js";
import { WOOD } from "./wood.js";
import { WoodPlugin, type WoodOptions } from "./woodPlugin.js";

export const BOARD_PARAMETERS = {
  length: number(0.0001, 1000, 0.4, "Along x, with the grain.", "m"),
  width: number(0.0001, 1000, 0.15, "Along z.", "m"),
  thickness: number(0.0001, 1000, 0.04, "Along y.", "m"),
  rounding: number(0.001, 0.24, 0.055, "The radius of the arrises, as a share of the shortest side."),
};

export type BoardOptions = Options<typeof BOARD_PARAMETERS> & WoodOptions;

/** A board with rounded arrises, about its own center. */
export class Board extends FinishedObject<typeof BOARD_PARAMETERS, WoodPlugin, BoardOptions> {
  constructor(name: string, options: BoardOptions, scene?: Scene) {
    super({ name: "board", shape: BOARD_PARAMETERS, surface: WOOD, Plugin: WoodPlugin }, name, options, scene);
    // A board is one plank, even if it is wider than it is long.
    this.plugin.set({ grainAxis: options.grainAxis ?? "x", construction: options.construction ?? "solid" });
    this.build();
  }

  protected build(): void {
    const { length, thickness, width, rounding } = resolve(BOARD_PARAMETERS, this.shape);
    const size = [length, thickness, width].map((meters) => meters * this.plugin.unitsPerMeter);
    if (this.needsBuilding([size, rounding])) roundedBox(size, rounding * Math.min(...size)).applyToMesh(this.mesh);
  }
}

/**
 * Makes a board, as `MeshBuilder` makes a box.
 *
 * @example
 * createBoard("plank", { length: 0.4, width: 0.15, thickness: 0.04, species: "sugi" }, scene);
 */
export function createBoard(name: string, options: BoardOptions = {}, scene?: Scene): Board {
  return new Board(name, options, scene);
}
