import type { Panels, Places } from "./panels.js";
import { unfold } from "./unfold.js";

/** A face is true when no direction on it is stretched or shrunk by more than this factor. */
const TRUE_STRETCH = 1.15;

/** UVs that are true on this share of an island are taken as they are. */
const GOOD_SHARE = 0.93;
/** A chart that is true on less is no use. A stock sphere reaches a third, and a torus a half. */
const LEAST_SHARE = 0.62;
/** The most that the mean square of the stretch may be. A tube with no seam is true but for one smeared strip. */
const MOST_SMEAR = 1.6;

/** The islands laid flat at their true size. */
export interface Charts {
  readonly places: Places;
  /** For each island, whether it would lie flat. */
  readonly isFlat: readonly boolean[];
}

/** The UVs, with each island's scale, stretch and shear taken out. */
function straightenUvs(panels: Panels, uvs: ArrayLike<number>): Places {
  const { faces, islands } = panels;
  const [uLogs, vLogs, skews, areas] = [0, 1, 2, 3].map(() => new Float64Array(islands.count));
  const map = new Float64Array(4);
  for (let face = 0; face < faces.count; face++) {
    const spread = Math.abs(panels.mapOf(face, uvs, map));
    if (!(spread > 0 && spread < Infinity)) continue;
    const island = panels.islandOf(face);
    const area = faces.areas[face];
    const uLength = Math.sqrt(map[1] * map[1] + map[3] * map[3]);
    const vLength = Math.sqrt(map[0] * map[0] + map[2] * map[2]);
    // Lengths are averaged as logarithms, so that a few collapsed triangles cannot outweigh the rest.
    uLogs[island] += area * Math.log(uLength / spread);
    vLogs[island] += area * Math.log(vLength / spread);
    skews[island] -= (area * (map[0] * map[1] + map[2] * map[3])) / (uLength * vLength);
    areas[island] += area;
  }
  const [uLengths, vLengths] = [uLogs, vLogs].map((logs) => logs.map((sum, island) => Math.exp(sum / areas[island])));
  const places = new Float64Array(2 * islands.of.length);
  for (let vertex = 0; vertex < islands.of.length; vertex++) {
    const island = islands.of[vertex];
    const skew = skews[island] / areas[island];
    const v = uvs[2 * vertex + 1] * vLengths[island];
    places[2 * vertex] = uvs[2 * vertex] * uLengths[island] + v * skew || 0;
    places[2 * vertex + 1] = v * Math.sqrt(1 - skew * skew) || 0;
  }
  return places;
}

/** For each island, the share of its area that is true to size and not folded over; or 0 if any is smeared. */
export function trueShares(panels: Panels, places: Places): Float64Array {
  const { faces, islands } = panels;
  const [fronts, backs, smears] = [0, 1, 2].map(() => new Float64Array(islands.count));
  const map = new Float64Array(4);
  for (let face = 0; face < faces.count; face++) {
    const spread = panels.mapOf(face, places, map);
    const mean = (map[0] * map[0] + map[1] * map[1] + map[2] * map[2] + map[3] * map[3]) / 2;
    // The squares of the greatest and the least stretch are this far from their mean.
    const gap = Math.sqrt(Math.max(mean * mean - spread * spread, 0));
    const island = panels.islandOf(face);
    smears[island] += faces.areas[face] * mean;
    if (mean + gap < TRUE_STRETCH ** 2 && mean - gap > TRUE_STRETCH ** -2)
      (spread > 0 ? fronts : backs)[island] += faces.areas[face];
  }
  return panels.areas.map((area, island) =>
    smears[island] < MOST_SMEAR * area ? Math.max(fronts[island], backs[island]) / area : 0,
  );
}

/** Lays each island flat by its UVs, or by unfolding it where that is truer. */
export function findCharts(panels: Panels, uvs?: ArrayLike<number> | null): Charts {
  const { of, count } = panels.islands;
  const places = uvs ? straightenUvs(panels, uvs) : new Float64Array(2 * of.length);
  let shares = uvs ? trueShares(panels, places) : new Float64Array(count);
  const unfolded = unfold(panels, (island) => shares[island] < GOOD_SHARE);
  if (unfolded) {
    const unfoldedShares = trueShares(panels, unfolded);
    for (let at = 0; at < places.length; at++) {
      if (unfoldedShares[of[at >> 1]] > shares[of[at >> 1]]) places[at] = unfolded[at];
    }
    shares = shares.map((share, island) => Math.max(share, unfoldedShares[island]));
  }
  return { places, isFlat: Array.from(shares, (share) => share > LEAST_SHARE) };
}
