import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinderVertexData } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateSphereVertexData } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { emptyVertexData } from "../../objects/vertexData.js";
import { TOP_HEM } from "./edges.js";
import type { Panel } from "./panel.js";

// In fold widths, so that a swatch hangs as a curtain does.
const ROD_RADIUS = 0.032;
const ROD_HEIGHT = 0.17;
const ROD_OVERHANG = 0.3;
/** A tab's width in the grid's columns, and the facets of its bend over the rod. */
const TAB_COLUMNS = 4;
const BEND_FACETS = 8;

/** The rod runs along the backs of the folds, where the tabs are. The top of the panel never moves. */
function rodCenter({ rest, positions, scale }: Panel): Vector3 {
  return new Vector3(0, positions[1] + scale * ROD_HEIGHT * rest.foldWidth, positions[2]);
}

export function rodData(panel: Panel): VertexData {
  const unit = panel.scale * panel.rest.foldWidth;
  const length = 2 * (Math.abs(panel.positions[0]) + ROD_OVERHANG * unit);
  const rod = CreateCylinderVertexData({ height: length, diameter: 2 * ROD_RADIUS * unit, tessellation: 20 });
  const finials = [-1, 1].map((end) =>
    CreateSphereVertexData({ diameter: 3.6 * ROD_RADIUS * unit, segments: 8 }).transform(
      Matrix.Translation(0, (end * length) / 2, 0),
    ),
  );
  return rod.merge(finials).transform(Matrix.RotationZ(Math.PI / 2).setTranslation(rodCenter(panel)));
}

/** Loops of cloth that rise from the face, go over the rod, and come down the back. */
export function tabData(panel: Panel, turnRadius: number): VertexData {
  const { rest, positions, scale } = panel;
  const center = rodCenter(panel);
  const bend = scale * (ROD_RADIUS * rest.foldWidth + 0.001);
  const sewnDepth = scale * Math.min(TOP_HEM, rest.height / 4);
  const angles = Array.from({ length: BEND_FACETS + 1 }, (_, facet) => (Math.PI * facet) / BEND_FACETS);
  const overRod = angles.map((angle) => [center.y + bend * Math.sin(angle), center.z - bend * Math.cos(angle), angle]);
  const data = emptyVertexData("positions", "normals", "uvs", "uvs2", "indices");
  for (let fold = 0; fold <= rest.folds; fold++) {
    const first = Clamp((fold * rest.columns) / rest.folds - TAB_COLUMNS / 2, 0, rest.columns - TAB_COLUMNS);
    for (let column = first; column <= first + TAB_COLUMNS; column++) {
      const [x, top, z] = positions.subarray(3 * column);
      const [face, back] = [z - scale * 0.0015, z + scale * (2 * turnRadius + 0.0015)];
      const path = [
        [top - sewnDepth, face, 0],
        [top, face, 0],
        ...overRod,
        [top, back, Math.PI],
        [top - sewnDepth, back, Math.PI],
      ];
      let travelled = rest.height - sewnDepth / scale;
      path.forEach(([y, depth, angle], step) => {
        if (step > 0) travelled += Math.hypot(y - path[step - 1][0], depth - path[step - 1][1]) / scale;
        const vertex = data.positions.push(x, y, depth) / 3 - 1;
        data.normals.push(0, Math.sin(angle), -Math.cos(angle));
        data.uvs.push((rest.width * column) / rest.columns, travelled);
        data.uvs2.push(1, 0.3 * Math.sin(angle));
        const left = vertex - path.length;
        if (step > 0 && column > first) data.indices.push(left - 1, vertex - 1, vertex, left - 1, vertex, left);
      });
    }
  }
  return data;
}
