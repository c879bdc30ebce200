// A first guess at how far along a rod or a shell each point is: its distance over the surface from one end.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Body } from "./body.js";
import { Sets } from "../../groups.js";
import { nextCorner } from "../../triangles.js";

/** Two cuts at one distance from the start are the two sides of a hoop if they are this share of it apart. */
const HOOP_GAP = 0.2;

export interface Course {
  /** For each point. */
  readonly along: Float64Array;
  /** The way round a hoop, or 0 for a body with two ends. */
  readonly period: number;
}

function farthest(distances: Float64Array): number {
  let best = 0;
  for (let point = 1; point < distances.length; point++) if (distances[point] > distances[best]) best = point;
  return best;
}

/** The sides that cross a level of the distances, each as its nearer and its farther point, in connected cuts. */
function cutsAt({ corners }: Body, distances: Float64Array, level: number): number[][][] {
  const numbers = new Map<number, number>();
  const sides: number[][] = [];
  const inFaces: number[] = [];
  for (let corner = 0; corner < corners.length; corner++) {
    const from = corners[corner];
    const to = corners[nextCorner(corner)];
    if (distances[from] < level === distances[to] < level) continue;
    const side = distances[from] < level ? [from, to] : [to, from];
    const key = side[0] * distances.length + side[1];
    if (!numbers.has(key)) numbers.set(key, sides.push(side) - 1);
    inFaces.push(numbers.get(key) as number);
  }
  // A face that the level crosses has two such sides.
  const sets = new Sets(sides.length);
  for (let at = 0; at < inFaces.length; at += 2) sets.join(inFaces[at], inFaces[at + 1]);
  const { of, count } = sets.groups();
  const cuts = Array.from({ length: count }, (): number[][] => []);
  sides.forEach((side, at) => cuts[of[at]].push(side));
  return cuts;
}

/** The sides that open a hoop, or none if the body has ends. */
function openingOf(body: Body, distances: Float64Array, level: number, across: Vector3): number[][] {
  const cuts = cutsAt(body, distances, level);
  const middles = cuts.map((sides) => {
    const middle = Vector3.Zero();
    for (const [near, far] of sides) {
      const share = (level - distances[near]) / (distances[far] - distances[near]);
      middle.addInPlace(
        Vector3.Lerp(Vector3.FromArray(body.points, 3 * near), Vector3.FromArray(body.points, 3 * far), share),
      );
    }
    return middle.subtract(across.scale(middle.dot(across))).scale(1 / sides.length);
  });
  const nearFirst = cuts.filter((_, at) => Vector3.Distance(middles[at], middles[0]) < HOOP_GAP * level);
  return nearFirst.length < cuts.length ? nearFirst.flat() : [];
}

/** `across` is the way across a shell, or zero for a rod. A body that is not connected has no course. */
export function findCourse(body: Body, across: Vector3): Course | undefined {
  const distancesFrom = (point: number): Float64Array =>
    body.spread(body.unreached().fill(0, point, point + 1), across);
  const distances = distancesFrom(farthest(distancesFrom(0)));
  const level = distances[farthest(distances)] / 2;
  if (!(level > 0 && level < Infinity)) return undefined;
  const opening = openingOf(body, distances, level, across);
  if (opening.length === 0) return { along: distances, period: 0 };

  const [along, banks] = [body.unreached(), new Int8Array(body.count)];
  for (const [near, far] of opening) [banks[near], banks[far], along[far]] = [-1, 1, distances[far] - level];
  body.spread(along, across, banks);
  const period = opening.reduce((sum, [near]) => sum + along[near] + level - distances[near], 0) / opening.length;
  // Otherwise the body forks, and the opening has cut one branch off.
  return along.every(Number.isFinite) ? { along, period } : undefined;
}
