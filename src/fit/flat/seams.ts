// Which of a model's UV seams are sewn. A modeler cuts UVs for many reasons, of which that is only one.
import { valueIn } from "../../basics/remembered.js";
import { sumOf } from "../../basics/sums.js";
import type { Body } from "./bodies.js";
import { findCharts } from "./charts.js";
import type { WeldedGroups } from "../groups.js";
import { someIslands, type Patchwork } from "./patchwork.js";

/** A skin's islands are panels only if the largest few of them are most of it. */
const FEW_PANELS = 24;
const MOST = 0.75;
/** With so many places in the UVs for each point, the quads have their own, even if some agree at a corner. */
const SHREDDED = 2;
/** The length of the mean normal of a skin that may be one sheet, and the share of it that must then lie true. */
const SHEET_LIKE = 0.35;
const SHEET_TRUE = 0.85;

/** For each skin that has several islands, whether those could be panels. */
function judgeIslands({ faces, islands: skins }: Patchwork, islands: WeldedGroups): Map<number, boolean> {
  const [areas, skinOf] = [0, 1].map(() => new Float64Array(islands.count));
  const totals = new Float64Array(skins.count);
  for (let face = 0; face < faces.count; face++) {
    const vertex = faces.corners[3 * face];
    areas[islands.of[vertex]] += faces.areas[face];
    skinOf[islands.of[vertex]] = skins.of[vertex];
    totals[skins.of[vertex]] += faces.areas[face];
  }
  const panelsOf = new Map<number, number[]>();
  areas.forEach((area, island) => {
    const skin = skinOf[island];
    if (area > 0 && area < totals[skin]) valueIn(panelsOf, skin, () => []).push(area);
  });
  const largestOf = (panels: number[]): number => sumOf(panels.sort((a, b) => b - a).slice(0, FEW_PANELS));
  return new Map([...panelsOf].map(([skin, panels]) => [skin, largestOf(panels) > MOST * totals[skin]]));
}

/** For each skin, above 0 if it is shredded. */
function shreddingOf(skins: WeldedGroups, islands: WeldedGroups): Int32Array {
  const balances = new Int32Array(skins.count);
  for (let vertex = 0; vertex < skins.of.length; vertex++)
    balances[skins.of[vertex]] +=
      Number(islands.twin[vertex] === vertex) - SHREDDED * Number(skins.twin[vertex] === vertex);
  return balances;
}

/** For each skin, whether it is sewn where its UVs have seams. A skin ends only at sharp folds. */
export function findSewnSkins(
  skins: Patchwork,
  islands: WeldedGroups,
  flatness: Float64Array,
  bodies: ReadonlyMap<number, Body>,
): boolean[] {
  const verdicts = judgeIslands(skins, islands);
  const shredding = shreddingOf(skins.islands, islands);
  const isSewn = Array.from(
    flatness,
    (_, skin) => shredding[skin] <= 0 && !bodies.get(skin)?.isPlain && verdicts.get(skin) !== false,
  );
  // What could be cut in one piece has no seams.
  const isInDoubt = (skin: number): boolean => isSewn[skin] && verdicts.has(skin) && flatness[skin] > SHEET_LIKE;
  if (![...verdicts.keys()].some(isInDoubt)) return isSewn;
  const { trueShares } = findCharts(someIslands(skins, isInDoubt));
  return isSewn.map((is, skin) => is && !(trueShares[skin] > SHEET_TRUE));
}
