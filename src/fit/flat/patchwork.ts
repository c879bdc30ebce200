import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { remembered } from "../../basics/remembered.js";
import { Sets, type WeldedGroups } from "../groups.js";
import { dotAt, listsOf, numbersBelow, numbersWhere, someFaces, type Faces } from "../triangles.js";

/** About so many faces stand for an island: its share of those for all, by area, within two limits. */
const SAMPLE = { all: 50_000, fewest: 16, most: 5000 };

/** How a panel that we cut lies on its body. */
export interface Lie {
  /** It is true to size, and upright, where it faces this way. */
  readonly facing: readonly number[];
  /** Whether it is a whole face of the body, and so has the outline that the cloth is cut square to. */
  readonly isCap: boolean;
  /** Square to that, and the same way all over it. A cone has none. */
  readonly upward: readonly number[] | null;
  /** Whether it is a straight strip round that direction. */
  readonly isBorder: boolean;
}

/** How nearly a face faces its panel's way: the cosine, to the power 16. */
export function sayOf({ normals }: Faces, face: number, { facing }: Lie): number {
  const cosine = dotAt(facing, 0, normals, face);
  return cosine > 0 ? (((cosine ** 2) ** 2) ** 2) ** 2 : 0;
}

/** Some of a mesh's faces, as islands. Where a seam crosses a face, that is in the islands on both sides of it. */
export interface Patchwork {
  readonly faces: Faces;
  readonly islands: WeldedGroups;
  /** The mesh's face that each one is. */
  readonly sources: Uint32Array;
  /** For each corner, 0 where its island shows and less beyond a seam. Without these, all are 0. */
  readonly weights?: Float32Array;
  /** For each face, 1 if it is on a strip where the two ends of its island meet, and so needs a layer of its own. */
  readonly laps?: Uint8Array;
  /** For each face of a case, twice the axis that it looks along, plus 1 if it looks backward. */
  readonly sides?: Uint8Array;
  readonly lies?: readonly Lie[] | undefined;
}

export const islandOf = ({ faces, islands }: Patchwork, face: number): number => islands.of[faces.corners[3 * face]];

/** For each face, its island. */
export const islandsOf = remembered(({ faces, islands }: Patchwork): Uint32Array => {
  const of = new Uint32Array(faces.count);
  for (let face = 0; face < faces.count; face++) of[face] = islands.of[faces.corners[3 * face]];
  return of;
});

export function weldedCorners({ faces: { corners }, islands: { twin } }: Patchwork): Uint32Array {
  const welded = new Uint32Array(corners.length);
  for (let at = 0; at < corners.length; at++) welded[at] = twin[corners[at]];
  return welded;
}

export const facesByIsland = remembered((work: Patchwork) => listsOf(islandsOf(work), work.islands.count));

/** Enough faces to take means over: all the large ones, and some that have the area of those left out between them. */
export const sampleOf = remembered((work: Patchwork): Patchwork => {
  const { faces, islands, lies } = work;
  if (faces.count < 2 * SAMPLE.most) return work;
  const of = islandsOf(work);
  const [totals, counts, owed] = [0, 1, 2].map(() => new Float64Array(islands.count));
  for (let face = 0; face < faces.count; face++) {
    totals[of[face]] += faces.areas[face];
    counts[of[face]]++;
  }
  const whole = faces.count > 2 * SAMPLE.all ? totals.reduce((sum, total) => sum + total) : 0;
  const wanted = totals.map((total) => Clamp((SAMPLE.all * total) / whole, SAMPLE.fewest, SAMPLE.most));
  if (counts.every((count, island) => !(count >= 2 * wanted[island]))) return work;
  const [chosen, areas]: number[][] = [[], []];
  const left = counts.slice();
  for (let face = 0; face < faces.count; face++) {
    const island = of[face];
    owed[island] += faces.areas[face];
    // Uneven steps do not fall in with the rows of a grid.
    const step = 0.5 + (Math.imul(--left[island], 0x9e3779b1) >>> 24) / 256;
    if (counts[island] >= 2 * wanted[island] && owed[island] * wanted[island] < step * totals[island]) continue;
    chosen.push(face);
    areas.push(owed[island]);
    owed[island] = 0;
  }
  const sources = Uint32Array.from(chosen, (face) => work.sources[face]);
  return { faces: { ...someFaces(faces, chosen), areas: Float64Array.from(areas) }, islands, sources, lies };
});

/** For each island, the length of its mean normal: 1 on a plane, and 0 on a tube or a closed body. */
export function flatnessOf(whole: Patchwork): Float64Array {
  const work = sampleOf(whole);
  const { normals, areas, count } = work.faces;
  const sums = new Float64Array(4 * work.islands.count);
  for (let face = 0; face < count; face++) {
    const at = 4 * islandOf(work, face);
    for (let axis = 0; axis < 3; axis++) sums[at + axis] += areas[face] * normals[3 * face + axis];
    sums[at + 3] += areas[face];
  }
  return new Float64Array(work.islands.count).map(
    (_, island) =>
      Math.sqrt(sums[4 * island] ** 2 + sums[4 * island + 1] ** 2 + sums[4 * island + 2] ** 2) / sums[4 * island + 3],
  );
}

/** Only some of its islands, which keep their numbers. It must have no seam within a face. */
export function someIslands(work: Patchwork, isKept: (island: number) => boolean): Patchwork {
  const of = islandsOf(work);
  const keeps = new Uint8Array(work.islands.count).map((_, island) => Number(isKept(island)));
  if (keeps.every(Boolean)) return work;
  const kept = keeps.some(Boolean) ? numbersWhere(of.length, (face) => keeps[of[face]] > 0) : new Uint32Array();
  if (kept.length === of.length) return work;
  return { faces: someFaces(work.faces, kept), islands: work.islands, sources: kept.map((face) => work.sources[face]) };
}

/** The chosen faces on new vertices, which `corners` numbers from 0 to `count`. */
export function recut(work: Patchwork, chosen: Uint32Array, corners: Uint32Array, count: number): Patchwork {
  const faces = someFaces(work.faces, chosen);
  const positions = new Float64Array(3 * count);
  for (let at = 0; at < corners.length; at++)
    for (let axis = 0; axis < 3; axis++)
      positions[3 * corners[at] + axis] = faces.positions[3 * faces.corners[at] + axis];
  const groups = new Sets(count).joinTriangles(corners).groups();
  const sources = new Uint32Array(chosen.length);
  for (let face = 0; face < chosen.length; face++) sources[face] = work.sources[chosen[face]];
  return { faces: { ...faces, corners, positions }, islands: { ...groups, twin: numbersBelow(count) }, sources };
}
