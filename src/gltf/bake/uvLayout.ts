import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { valueIn } from "../../basics/remembered.js";
import { inMeters, metersOf, type Patch } from "./patch.js";

/** A patch with its vertices split wherever its new UVs have a seam. */
export interface UvLayout {
  /** The patch's vertex that each one is a copy of. */
  readonly sources: Uint32Array;
  readonly indices: Uint32Array;
  /** The set that the maps are on, and after a tile's, that of any map which cannot repeat. */
  readonly uvs: readonly Float32Array[];
  /** The frame that normals and highlights are baked in. */
  readonly tangents: Float32Array;
  /** On a finished curtain: each vertex's tone, and its rumpled normal. */
  readonly colors?: Float32Array;
  readonly normals?: Float32Array;
}

/** Scales that differ by less than this share are one. */
const EVEN_SCALE = 1.01;

/** Babylon skews a file's tangents under an uneven scale, so there it is left to viewers to follow the UVs. */
export function takesTangents(patch: Patch): boolean {
  const meters = metersOf(patch);
  return Math.max(...meters) <= EVEN_SCALE * Math.min(...meters);
}

function addTo(sums: Float32Array, vertex: number, { x, y, z }: Vector3): void {
  sums.set([sums[3 * vertex] + x, sums[3 * vertex + 1] + y, sums[3 * vertex + 2] + z], 3 * vertex);
}

/** glTF's tangents: along u, with a sign that turns them to the top of the map. */
function tangentsOf(
  patch: Patch,
  { sources, indices }: Pick<UvLayout, "sources" | "indices">,
  uvs: Float32Array,
): Float32Array {
  const { positions, normals } = inMeters(patch);
  const [rights, ups] = [0, 1].map(() => new Float32Array(3 * sources.length));
  const [origin, first, second, right, up, normal] = Array.from({ length: 6 }, () => new Vector3());
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = indices.subarray(at, at + 3);
    origin.fromArray(positions, 3 * sources[a]);
    first.fromArray(positions, 3 * sources[b]).subtractInPlace(origin);
    second.fromArray(positions, 3 * sources[c]).subtractInPlace(origin);
    const [u1, v1] = [uvs[2 * b] - uvs[2 * a], uvs[2 * b + 1] - uvs[2 * a + 1]];
    const [u2, v2] = [uvs[2 * c] - uvs[2 * a], uvs[2 * c + 1] - uvs[2 * a + 1]];
    // Not divided by the area in the map, so that a sliver has little say.
    const turn = Math.sign(u1 * v2 - u2 * v1) || 0;
    second.scaleAndAddToRef(-turn * v1, first.scaleToRef(turn * v2, right));
    second.scaleAndAddToRef(-turn * u1, first.scaleToRef(turn * u2, up));
    for (const vertex of [a, b, c]) {
      addTo(rights, vertex, right);
      addTo(ups, vertex, up);
    }
  }
  const tangents = new Float32Array(4 * sources.length);
  sources.forEach((source, vertex) => {
    normal.fromArray(normals, 3 * source);
    Vector3.CrossToRef(normal, right.fromArray(rights, 3 * vertex), first);
    if (!(first.length() > 0))
      Vector3.CrossToRef(normal, Math.abs(normal.x) < 0.9 ? Vector3.RightReadOnly : Vector3.UpReadOnly, first);
    Vector3.CrossToRef(first.normalize(), normal, second)
      .normalize()
      .toArray(tangents, 4 * vertex);
    tangents[4 * vertex + 3] = first.dot(up.fromArray(ups, 3 * vertex)) < 0 ? -1 : 1;
  });
  return tangents;
}

/** Lays out a patch from one or two sets of UVs that are given for every corner of its triangles. */
export function layOut(patch: Patch, cornerUvs: readonly Float32Array[]): UvLayout {
  const corners: number[] = [];
  const copies = new Map<number, number[]>();
  const isSame = (a: number, b: number): boolean =>
    cornerUvs.every((uvs) => uvs[2 * a] === uvs[2 * b] && uvs[2 * a + 1] === uvs[2 * b + 1]);
  const indices = patch.indices.map((source, corner) => {
    const known = valueIn(copies, source, () => []);
    const copy = known.find((vertex) => isSame(corners[vertex], corner));
    if (copy !== undefined) return copy;
    known.push(corners.length);
    return corners.push(corner) - 1;
  });
  const sources = Uint32Array.from([...corners.map((corner) => patch.indices[corner]), ...patch.spare]);
  const uvs = cornerUvs.map((set) =>
    new Float32Array(2 * sources.length).map((_, at) => set[2 * corners[at >> 1] + (at & 1)] || 0),
  );
  const followed = patch.surface.shape && !takesTangents(patch) ? uvs[uvs.length - 1] : uvs[0];
  return { sources, indices, uvs, tangents: tangentsOf(patch, { sources, indices }, followed) };
}
