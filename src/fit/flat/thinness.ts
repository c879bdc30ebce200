import type { WeldedGroups } from "../groups.js";
import { FREE, matchSides } from "../sides.js";
import { distanceBetween, dotAt, nextCorner, type Faces } from "../triangles.js";

/** Free edge squared over area: a square has 16, a lampshade 12, a dome 6, a cushion with an open base less. */
const SHEET_OPENNESS = 11;
const CLOSED_OPENNESS = 0.01;

/** Volume over area^1.5: a ball has 0.094, a plank 0.03, and a sheet modeled with both its sides none. */
const SHEET_BULK = 0.003;

/** For each part, whether it is a single sheet, which light can pass, rather than the skin of a body. */
export function findThinParts(
  faces: Faces,
  parts: WeldedGroups,
  across = matchSides(faces.corners, parts.twin),
): boolean[] {
  const { corners, positions, normals } = faces;
  const [areas, volumes, freeEdges] = [0, 1, 2].map(() => new Float64Array(parts.count));
  for (let face = 0; face < faces.count; face++) {
    const part = parts.of[corners[3 * face]];
    areas[part] += faces.areas[face];
    volumes[part] += (dotAt(positions, corners[3 * face], normals, face) * faces.areas[face]) / 3;
    for (let side = 3 * face; side < 3 * face + 3; side++) {
      if (across[side] === FREE)
        freeEdges[part] += distanceBetween(positions, corners[side], corners[nextCorner(side)]);
    }
  }
  return Array.from(areas, (area, part) => {
    const openness = freeEdges[part] ** 2 / area;
    return openness < CLOSED_OPENNESS ? Math.abs(volumes[part]) < SHEET_BULK * area ** 1.5 : openness > SHEET_OPENNESS;
  });
}
