import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { panelsOf, sampledPanelsOf, type Panels, type Places } from "./panels.js";
import { facesByIsland, flatnessOf, type Patchwork } from "./patchwork.js";
import { dotAt, numbersWhere } from "../triangles.js";
import { unfold } from "./unfold.js";

/** A face is true when no direction on it is stretched or shrunk by more than this factor. Cloth bears the second. */
const TRUE_STRETCH = 1.15;
const BORNE_STRETCH = 1.6;

/** UVs that are true on this share of an island are taken as they are. */
const GOOD_SHARE = 0.93;
/** A chart will do if this share of it can be borne; or less, if it is the modeler's own or is true on that share. */
const LEAST_BORNE = { unfolded: 0.88, forgiven: 0.8 };
const LEAST_TRUE = 0.62;
/** The length of the mean normal of the deepest shape that one piece is stretched over. A half ball's is 0.5. */
const DEEPEST_DOME = 0.45;
/** Cloth gathers more readily than it stretches. So UVs that are far from true are stretched on only this share. */
const STRETCHED_SHARE = 0.1;
/** The most that the mean square of the stretch may be. A tube with no seam is true but for one smeared strip. */
const MOST_SMEAR = 1.6;
/** No face counts for more in that mean, since a sliver can be stretched without end and show nothing of it. */
const MOST_COUNTED = 1e4;

/** For each island, shares of its area, less any that is folded over. Both are 0 if any of it is smeared. */
interface Truth {
  readonly trueShares: Float64Array;
  readonly borneShares: Float64Array;
}

/** The islands laid flat at their true size. */
export interface Charts {
  readonly places: Places;
  /** For each island, the share that is true, and whether its chart will do. */
  readonly trueShares: Float64Array;
  readonly willDo: Uint8Array;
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

function truthOf(panels: Panels, places: Places): Truth {
  const { faces, islands } = panels;
  // Each has a sum for an island's fronts, and one for its backs.
  const [trues, bornes] = [0, 1].map(() => new Float64Array(2 * islands.count));
  const sides = new Float64Array(2 * islands.count);
  const smears = new Float64Array(islands.count);
  const map = new Float64Array(4);
  for (let face = 0; face < faces.count; face++) {
    const spread = panels.mapOf(face, places, map);
    const mean = (map[0] * map[0] + map[1] * map[1] + map[2] * map[2] + map[3] * map[3]) / 2;
    // The squares of the greatest and the least stretch are this far from their mean.
    const gap = Math.sqrt(Math.max(mean * mean - spread * spread, 0));
    const worst = Math.max(mean + gap, 1 / Math.abs(mean - gap));
    const island = panels.islandOf(face);
    smears[island] += faces.areas[face] * Math.min(mean, MOST_COUNTED);
    sides[2 * island + Number(spread < 0)] += faces.areas[face];
    if (worst < TRUE_STRETCH ** 2) trues[2 * island + Number(spread < 0)] += faces.areas[face];
    if (worst < BORNE_STRETCH ** 2) bornes[2 * island + Number(spread < 0)] += faces.areas[face];
  }
  const [trueShares, borneShares] = [trues, bornes].map((sums) =>
    panels.areas.map((area, island) => {
      const kept = 2 * island + Number(sides[2 * island + 1] > sides[2 * island]);
      return smears[island] < MOST_SMEAR * area ? (sums[kept] - sides[kept ^ 1]) / area : 0;
    }),
  );
  return { trueShares, borneShares };
}

/** Scales some islands' charts, so that they are true where they are fullest. */
function gather(panels: Panels, places: Places, isChosen: (island: number) => boolean): void {
  const { faces, islands, work } = panels;
  const scales = new Float64Array(2 * islands.count).fill(1);
  const map = new Float64Array(4);
  for (const island of numbersWhere(islands.count, isChosen)) {
    for (let set = 0; set < 2; set++) {
      const lengths = Array.from(facesByIsland(work)(island), (face) => {
        const spread = Math.abs(panels.mapOf(face, places, map));
        return { length: Math.hypot(map[1 - set], map[3 - set]) / spread || 0, area: faces.areas[face] };
      });
      let left = STRETCHED_SHARE * panels.areas[island];
      const fullest = lengths.sort((a, b) => b.length - a.length).find(({ area }) => (left -= area) < 0);
      scales[2 * island + set] = Math.min(fullest?.length || 1, BORNE_STRETCH);
    }
  }
  for (let at = 0; at < places.length; at++) places[at] *= scales[2 * islands.of[at >> 1] + (at & 1)];
}

/** Lays each island flat by its UVs, or by unfolding it where that is truer. */
export function findCharts(work: Patchwork, uvs?: ArrayLike<number> | null): Charts {
  const panels = sampledPanelsOf(work);
  const { of, count } = panels.islands;
  const places = uvs ? straightenUvs(panels, uvs) : new Float64Array(2 * of.length);
  const { trueShares, borneShares } = uvs
    ? truthOf(panels, places)
    : { trueShares: new Float64Array(count), borneShares: new Float64Array(count) };
  const willDo = new Uint8Array(count).map((_, island) => Number(borneShares[island] > LEAST_BORNE.forgiven));
  const isPoor = (island: number): boolean => panels.areas[island] > 0 && trueShares[island] < GOOD_SHARE;
  if (!panels.areas.some((_, island) => isPoor(island))) return { places, trueShares, willDo };

  const isUnfolded = new Uint8Array(count);
  const unfolded = unfold(panelsOf(work), isPoor);
  const other = unfolded && truthOf(panels, unfolded);
  const flatness = other && !work.lies ? flatnessOf(work) : undefined;
  for (let island = 0; other && island < count; island++) {
    const isTrue = other.trueShares[island] > LEAST_TRUE;
    if (willDo[island] && !(isTrue && other.trueShares[island] > trueShares[island])) continue;
    const mayStretch = !flatness || flatness[island] > DEEPEST_DOME;
    const isBorne = (isTrue || mayStretch) && other.borneShares[island] > LEAST_BORNE[isTrue ? "forgiven" : "unfolded"];
    if (willDo[island] && !isBorne) continue;
    [isUnfolded[island], willDo[island], trueShares[island]] = [1, Number(isBorne), other.trueShares[island]];
  }
  if (uvs) gather(panels, places, (island) => willDo[island] > isUnfolded[island] && trueShares[island] < LEAST_TRUE);
  for (let at = 0; unfolded && at < places.length; at++) if (isUnfolded[of[at >> 1]]) places[at] = unfolded[at];
  return { places, trueShares, willDo };
}

/** A panel that we cut and that would not unfold, as where its mesh is cracked, is laid as it is seen from its side. */
export function projectFailures({ lies = [], islands, faces }: Patchwork, { places, willDo }: Charts): void {
  const frames = lies.map(({ facing, upward, isBorder }, island) => {
    if (willDo[island] || !upward || isBorder) return null;
    return [...Vector3.FromArray(upward).cross(Vector3.FromArray(facing)).asArray(), ...upward];
  });
  if (!frames.some(Boolean)) return;
  for (let at = 0; at < places.length; at++) {
    const frame = frames[islands.of[at >> 1]];
    if (frame) places[at] = dotAt(frame, at & 1, faces.positions, at >> 1);
  }
}
