import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { useAlphaToCoverage } from "../../objects/coverage.js";
import { FinishedObject } from "../../objects/finishedObject.js";
import { amount, choice, flag, number, type Options } from "../../recipe/parameters.js";
import { resolve } from "../../recipe/recipe.js";
import { PAPER, type Cutting } from "../paper.js";
import { PaperPlugin, type PaperOptions } from "../paperPlugin.js";
import type { STOCKS } from "../stocks.js";
import { bend, pinPlaces } from "./bending.js";
import { EDGES, Outline, type EdgeKind } from "./outline.js";
import { bodyData, frayData } from "./sheetMesh.js";

export const SHEET_PARAMETERS = {
  width: number(0.005, 20, 0.21, "Along x.", "m"),
  height: number(0.005, 20, 0.297, "Along y.", "m"),
  thickness: number(0.00001, 0.01, 0.0002, "The stock's true thickness at its grammage, unless you set it.", "m"),
  edges: choice(EDGES, "All four edges, unless their own are set. The stock sets them, unless you do."),
  topEdge: choice(EDGES, "The top edge."),
  rightEdge: choice(EDGES, "The right edge."),
  bottomEdge: choice(EDGES, "The bottom edge."),
  leftEdge: choice(EDGES, "The left edge."),
  bow: amount(0.3, "How far it bellies out, as a hanging sheet does."),
  creases: amount(0, "How sharply it has been folded in four."),
  curl: amount(0, "How far the lower right corner rolls up."),
  pinned: flag(false, "Whether it has the dimples of two pins at the top."),
};

export type SheetOptions = Options<typeof SHEET_PARAMETERS> & PaperOptions;

/** How each stock is sold: meters of thickness for each g/m², and its bottom, right, top and left edges. */
export const AS_SOLD: Record<keyof typeof STOCKS, { bulk: number; edges: EdgeKind[] }> = {
  washi: { bulk: 2.5e-6, edges: ["torn", "deckled", "torn", "deckled"] },
  cottonRag: { bulk: 1.7e-6, edges: ["deckled", "deckled", "deckled", "deckled"] },
  kraft: { bulk: 1.5e-6, edges: ["cut", "cut", "torn", "cut"] },
  laid: { bulk: 1.4e-6, edges: ["cut", "deckled", "cut", "cut"] },
  watercolor: { bulk: 1.8e-6, edges: ["torn", "deckled", "cut", "deckled"] },
  cardstock: { bulk: 1.3e-6, edges: ["cut", "cut", "cut", "cut"] },
};

/** A sheet of paper. `mesh` is the sheet, with UVs from 0 to 1; the loose fibers of its edges are its child. */
export class Sheet extends FinishedObject<typeof SHEET_PARAMETERS, PaperPlugin, SheetOptions> {
  /** Where the two pins go, in the mesh's own space. */
  pins: Vector3[] = [];
  private readonly fray = this.addPart("fray");

  constructor(name: string, options: SheetOptions, scene?: Scene) {
    super({ name: "sheet", shape: SHEET_PARAMETERS, surface: PAPER, Plugin: PaperPlugin }, name, options, scene);
    this.mesh.receiveShadows = true;
    this.fray.isPickable = false;
    useAlphaToCoverage(this.fray);
    this.build();
  }

  protected build(): void {
    const { stock, grammage, seed, unitsPerMeter } = this.plugin;
    const { bulk, edges } = AS_SOLD[stock];
    const [bottomEdge, rightEdge, topEdge, leftEdge] = edges.map((own) => this.shape.edges ?? own);
    const shape = resolve(SHEET_PARAMETERS, {
      thickness: bulk * grammage,
      bottomEdge,
      rightEdge,
      topEdge,
      leftEdge,
      ...this.shape,
    });
    const size = [shape.width, shape.height];
    this.plugin.setObjectUniforms({ metersPerUv: size, sheet: size, creases: shape.creases } satisfies Cutting);
    if (!this.needsBuilding([shape, seed, unitsPerMeter])) return;

    const kinds = [shape.bottomEdge, shape.rightEdge, shape.topEdge, shape.leftEdge];
    const outline = new Outline(shape.width, shape.height, kinds, this.seedWith(seed));
    // Seen from its face, x runs to the left in a right-handed scene. The artwork and the edges must not.
    const mirror = Matrix.Scaling(this.mesh.getScene().useRightHandedSystem ? -1 : 1, 1, 1);
    bodyData(shape, outline, shape.thickness, unitsPerMeter).transform(mirror).applyToMesh(this.mesh);
    this.fill(this.fray, frayData(shape, outline, unitsPerMeter)?.transform(mirror) ?? null);
    this.pins = pinPlaces(shape).map(([x, y]) =>
      Vector3.TransformNormal(bend(shape, x, y), mirror).scale(unitsPerMeter),
    );
  }
}

/**
 * Makes a sheet that stands in the xy plane, about the origin, with its face to −z. It is A4 by default.
 *
 * @example
 * createSheet("letter", { stock: "cottonRag", artwork: texture, curl: 0.4 }, scene);
 */
export function createSheet(name: string, options: SheetOptions = {}, scene?: Scene): Sheet {
  return new Sheet(name, options, scene);
}
