// Lays the cloth on flat panels: upright, unmirrored and centered.
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { packShares, stretchOf } from "./layers.js";
import { panelsOf, sampledPanelsOf, type Places } from "./panels.js";
import type { Patchwork } from "./patchwork.js";
import type { Stance } from "./stance.js";
import { sidesOfCaps } from "./squaring.js";
import { WarpVotes } from "./warp.js";

/** The most by which a panel that we cut is scaled, to make its middle true. */
const MOST_SCALING = 1.3;

/** The islands of a patchwork that are kept as panels. */
export interface Laid {
  readonly work: Patchwork;
  readonly isKept: (island: number) => boolean;
  /** Along the weft and the warp, in the scene's units. */
  readonly places: Places;
  /** For each island, how its weft and its warp lie to the mesh's axes; see layers.ts. */
  readonly shares: Uint16Array;
  /** Two numbers for each island: what the shader will multiply its places by, in the present pose. */
  readonly stretches: Float64Array;
}

/** Turns each island's chart so that its places run along the weft and the warp, from its middle. */
function turned({ faces, islands, weights }: Patchwork, charts: Places, directions: Float64Array): Places {
  const { count, of, twin } = islands;
  const places = new Float64Array(charts.length);
  const [lows, highs] = [Infinity, -Infinity].map((start) => new Float64Array(2 * count).fill(start));
  const isShown = new Uint8Array(of.length);
  for (let at = 0; at < faces.corners.length; at++) if (!weights?.[at]) isShown[faces.corners[at]] = 1;
  for (let at = 0; at < places.length; at++) {
    const own = 2 * twin[at >> 1];
    const bound = 2 * of[at >> 1] + (at & 1);
    places[at] = directions[2 * bound] * charts[own] + directions[2 * bound + 1] * charts[own + 1];
    if (!isShown[at >> 1]) continue;
    if (places[at] < lows[bound]) lows[bound] = places[at];
    if (places[at] > highs[bound]) highs[bound] = places[at];
  }
  for (let at = 0; at < places.length; at++) {
    const bound = 2 * of[at >> 1] + (at & 1);
    places[at] -= (lows[bound] + highs[bound]) / 2 || 0;
  }
  return places;
}

export function lay(work: Patchwork, charts: Places, isKept: Laid["isKept"], stance: Stance): Laid {
  const { count } = work.islands;
  const { pose } = stance;
  const votes = new WarpVotes(sampledPanelsOf(work), charts, stance, work.lies && sidesOfCaps(panelsOf(work)));
  // For each island, the x and y of its weft on the chart, and then of its warp.
  const directions = new Float64Array(4 * count);
  const [shares, stretches] = [new Uint16Array(count), new Float64Array(2 * count)];
  const along = new Float64Array(3);
  for (let island = 0; island < count; island++) {
    if (!isKept(island)) continue;
    const angle = votes.angleOf(island);
    const cosine = Math.cos(angle);
    const sine = Math.sin(angle);
    const right = votes.isMirrored(island) ? -1 : 1;
    for (let set = 0; set < 2; set++) {
      const x = set ? cosine : right * sine;
      const y = set ? sine : -right * cosine;
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) {
        const share = votes.shareAlong(island, axis, x, y);
        squared += share;
        along[axis] = share / (pose.scale[axis] * pose.scale[axis]);
      }
      const scale = work.lies ? Clamp(Math.sqrt(squared) || 1, 1 / MOST_SCALING, MOST_SCALING) : 1;
      directions[4 * island + 2 * set] = x / scale;
      directions[4 * island + 2 * set + 1] = y / scale;
      const packed = packShares(along);
      shares[island] += set ? 64 * packed : packed;
      stretches[2 * island + set] = stretchOf(packed, pose.scale);
    }
  }
  return { work, isKept, places: turned(work, charts, directions), shares, stretches };
}
