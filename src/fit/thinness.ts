import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Groups } from "./groups.js";
import { forEachFace, type Triangles } from "./triangles.js";

/** Free edge squared over area: a square has 16, a lampshade 12, a dome 6, a cushion with an open base less. */
const SHEET_OPENNESS = 11;
const CLOSED_OPENNESS = 0.01;

/** Volume over area^1.5: a ball has 0.094, a plank 0.03, and a sheet modelled with both its sides none. */
const SHEET_BULK = 0.003;

/** For each part, whether it is a single sheet, which light can pass, rather than the skin of a body. */
export function findThinParts(triangles: Triangles, parts: Groups): boolean[] {
  const vertexCount = parts.of.length;
  const totals = Array.from({ length: parts.count }, () => ({ area: 0, volume: 0, freeEdge: 0 }));
  // An inner edge is walked once each way, and cancels.
  const unmatched = new Set<number>();
  forEachFace(triangles, ({ vertices, corners, normal, area }) => {
    const total = totals[parts.of[vertices[0]]];
    total.area += area;
    total.volume += Vector3.Dot(corners[0], normal) / 6;
    for (let corner = 0; corner < 3; corner++) {
      const next = (corner + 1) % 3;
      const from = parts.twin[vertices[corner]];
      const to = parts.twin[vertices[next]];
      const length = Vector3.Distance(corners[corner], corners[next]);
      if (unmatched.delete(to * vertexCount + from)) total.freeEdge -= length;
      else {
        unmatched.add(from * vertexCount + to);
        total.freeEdge += length;
      }
    }
  });
  return totals.map(({ area, volume, freeEdge }) => {
    const openness = freeEdge ** 2 / area;
    return openness < CLOSED_OPENNESS ? Math.abs(volume) < SHEET_BULK * area ** 1.5 : openness > SHEET_OPENNESS;
  });
}
