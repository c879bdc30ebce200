import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinderVertexData } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateSphereVertexData } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { emptyVertexData } from "../../objects/vertexData.js";
import { TOP_HEM } from "./edges.js";
import { PLEATS_PER_FOLD } from "./folds.js";
import type { Panel } from "./panel.js";

/** In meters. They shrink with a curtain that is under a meter each way, so that a swatch hangs as a curtain does. */
const ROD = { radius: 0.011, height: 0.05, overhang: 0.1 };
/** A tab's width in the grid's columns, and the facets of its bend over the rod. */
const TAB_COLUMNS = 2;
const BEND_FACETS = 8;

const shrinkOf = ({ rest: { width, height, cut } }: Panel): number => Math.min(1, height, (cut.isHalf ? 2 : 1) * width);

/** The rod runs along the backs of the pleats, where the tabs are. */
export function rodData(panel: Panel): VertexData {
  const { rest, scale } = panel;
  const unit = scale * shrinkOf(panel);
  const length = scale * rest.span * (rest.cut.isHalf ? 2 : 1) + 2 * ROD.overhang * unit;
  const rod = CreateCylinderVertexData({ height: length, diameter: 2 * ROD.radius * unit, tessellation: 20 });
  const finials = [-1, 1].map((end) =>
    CreateSphereVertexData({ diameter: 3.6 * ROD.radius * unit, segments: 8 }).transform(
      Matrix.Translation(0, (end * length) / 2, 0),
    ),
  );
  const height = (scale * rest.height) / 2 + ROD.height * unit;
  return rod.merge(finials).transform(Matrix.RotationZ(Math.PI / 2).setTranslationFromFloats(0, height, 0));
}

/** Loops of cloth that rise from the face, go over the rod, and come down the back. They slide as the panel opens. */
export class Tabs {
  readonly positions: Float32Array;
  private readonly columns: number[] = [];
  /** A tab's points: the height over the panel's top, the depth, whether that is from the cloth, and the normal's angle. */
  private readonly path: number[][];

  constructor(private readonly panel: Panel) {
    const { rest, scale } = panel;
    const unit = scale * shrinkOf(panel);
    const bend = ROD.radius * unit + 0.001 * scale;
    const sewn = -scale * Math.min(TOP_HEM, rest.height / 4);
    const [face, back] = [-0.0015 * scale, scale * (2 * rest.drape.turnRadius + 0.0015)];
    const overRod = Array.from({ length: BEND_FACETS + 1 }, (_, facet) => {
      const angle = (Math.PI * facet) / BEND_FACETS;
      return [ROD.height * unit + bend * Math.sin(angle), -bend * Math.cos(angle), 0, angle];
    });
    this.path = [[sewn, face, 1, 0], [0, face, 1, 0], ...overRod, [0, back, 1, Math.PI], [sewn, back, 1, Math.PI]];
    const pleats = PLEATS_PER_FOLD * rest.folds;
    for (let pleat = 0; pleat <= pleats; pleat++) {
      const first = Clamp((pleat * rest.columns) / pleats - TAB_COLUMNS / 2, 0, rest.columns - TAB_COLUMNS);
      for (let column = first; column <= first + TAB_COLUMNS; column++) this.columns.push(column);
    }
    this.positions = new Float32Array(3 * this.columns.length * this.path.length);
    this.follow();
  }

  follow(): void {
    const { positions: grid } = this.panel;
    let at = 0;
    for (const column of this.columns) {
      for (const [rise, depth, isOnCloth] of this.path) {
        this.positions[at++] = grid[3 * column];
        this.positions[at++] = grid[3 * column + 1] + rise;
        this.positions[at++] = depth + isOnCloth * grid[3 * column + 2];
      }
    }
  }

  toVertexData(): VertexData {
    const { path, columns, positions } = this;
    const { rest, scale } = this.panel;
    const data = emptyVertexData("normals", "uvs", "uvs2", "indices");
    columns.forEach((column, line) => {
      let travelled = rest.height + path[0][0] / scale;
      path.forEach(([rise, depth, , angle], step) => {
        if (step > 0) travelled += Math.hypot(rise - path[step - 1][0], depth - path[step - 1][1]) / scale;
        data.normals.push(0, Math.sin(angle), -Math.cos(angle));
        data.uvs.push(rest.cut.start + (rest.width * column) / rest.columns, travelled);
        data.uvs2.push(1, 0.3 * Math.sin(angle));
        const vertex = line * path.length + step;
        const left = vertex - path.length;
        if (step > 0 && line % (TAB_COLUMNS + 1) > 0)
          data.indices.push(left - 1, vertex - 1, vertex, left - 1, vertex, left);
      });
    });
    return Object.assign(data, { positions });
  }
}
