import { findCharts } from "./charts.js";
import type { Fit } from "./fit.js";
import { findIslands, findParts } from "./groups.js";
import { findThinParts } from "./thinness.js";
import type { Triangles } from "./triangles.js";

const STRIDE = 12;

/** Marks a vertex with no chart, where a share could never be negative. */
const UNCHARTED = -1;

function fitSheet(triangles: Triangles): Float32Array {
  const { positions, uvs, uvs2 } = triangles;
  const parts = findParts(triangles);
  const thin = findThinParts(triangles, parts);
  const islands = findIslands(triangles);
  const charts = findCharts(triangles, islands);
  const origins = new Int32Array(islands.count).fill(-1);

  const data = new Float32Array(STRIDE * parts.of.length);
  parts.of.forEach((part, vertex) => {
    const island = islands.of[vertex];
    const chart = charts[island];
    const tag = 2 * (chart ? island : part) + Number(thin[part]);
    if (uvs) data.set([uvs[2 * vertex], uvs[2 * vertex + 1]], STRIDE * vertex + 8);
    if (uvs2) data.set([uvs2[2 * vertex], uvs2[2 * vertex + 1]], STRIDE * vertex + 10);
    if (chart && uvs) {
      if (origins[island] < 0) origins[island] = vertex;
      const u = (uvs[2 * vertex] - uvs[2 * origins[island]]) * chart.uLength;
      const v = (uvs[2 * vertex + 1] - uvs[2 * origins[island] + 1]) * chart.vLength;
      const { skew, xShare, yShare } = chart;
      const y = v * Math.sqrt(Math.max(1 - skew * skew, 0));
      data.set([u + v * skew, y, 0, tag, xShare.x, xShare.y, yShare.x, yShare.y], STRIDE * vertex);
    } else {
      const at = 3 * vertex;
      data.set([positions[at], positions[at + 1], positions[at + 2], tag, UNCHARTED], STRIDE * vertex);
    }
  });
  return data;
}

/**
 * For a pattern that lies on the surface. A vertex gets its place on its panel, in the mesh's own units, with
 * twice the panel's id, plus 1 on a thin part; and the x and y of the chart's two shares. A vertex with no chart
 * gets its position instead, and the shader projects it. Last come its first two sets of UVs.
 */
export const SHEET_FIT: Fit = { attributes: ["nmPanelPoint", "nmPanelShares", "nmPanelUvs"], compute: fitSheet };
