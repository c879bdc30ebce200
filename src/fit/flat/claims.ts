// How strongly each of a cover's six panels claims each vertex of a body. A seam lies where two claims are equal, so
// it is as smooth as the body, and need not follow the mesh's edges.
import type { Body, Cover } from "./bodies.js";
import { Sets } from "../groups.js";
import { weldedCorners, type Patchwork } from "./patchwork.js";
import { dotAt, nextCorner } from "../triangles.js";

/** Two caps; then the right and the left half of a tube, and of an inner one; or else four more sides. */
export const PANELS = 6;
export const FIRST_HALF = 2;
export const INNER_HALF = 4;

/** What each cover is made of. */
export const MAKEUP: Record<Cover, { readonly capPairs: number; readonly tubes: number }> = {
  pair: { capPairs: 1, tubes: 0 },
  tube: { capPairs: 0, tubes: 1 },
  lined: { capPairs: 0, tubes: 2 },
  boxed: { capPairs: 1, tubes: 1 },
  hollow: { capPairs: 1, tubes: 2 },
  sides: { capPairs: 3, tubes: 0 },
};

const NO_CLAIM = -4;
/** The most times that normals are smoothed, and the most visits to a face that this may take. */
const MOST_SMOOTHINGS = 16;
const MOST_VISITS = 4e5;
/** A patch on less of the body than this goes to its neighbor, unless it is all that its panel has. */
const SMALLEST_PATCH = 0.02;
const SMALLEST_PANEL = 0.002;

export class Claims {
  /** Six numbers a vertex, of which the greatest is 0. */
  readonly of: Float32Array;
  /** Whether a vertex is in front of its body's axis. A tube's seam is behind that, and an inner one's before it. */
  readonly isInFront: Uint8Array;
  /** The faces' corners, welded. */
  readonly corners: Uint32Array;
  private readonly normals: Float32Array;
  private readonly sums: Float32Array;
  private readonly leaders: Uint8Array;
  private readonly patches: Sets;
  /** At the root of each. */
  private readonly patchAreas: Float32Array;

  constructor(private readonly work: Patchwork) {
    const { twin } = work.islands;
    this.corners = weldedCorners(work);
    this.of = new Float32Array(PANELS * twin.length);
    [this.normals, this.sums] = [0, 1].map(() => new Float32Array(3 * twin.length));
    [this.isInFront, this.leaders] = [0, 1].map(() => new Uint8Array(twin.length));
    this.patches = new Sets(twin.length);
    this.patchAreas = new Float32Array(twin.length);
  }

  /** Works out those on one body, which has these faces and these vertices. */
  stake(body: Body, faces: Uint32Array, vertices: Uint32Array): void {
    this.smoothNormals(faces, vertices);
    this.claimByFacing(body, vertices);
    this.mergePatches(body, faces, vertices);
    if (body.cover === "tube") this.keepSeamToEdge(faces, vertices);
  }

  private smoothNormals(faces: Uint32Array, vertices: Uint32Array): void {
    const { corners, normals, sums } = this;
    const { areas, normals: ofFaces, count } = this.work.faces;
    const smoothings = Math.min(Math.floor(Math.sqrt(faces.length) / 12), MOST_SMOOTHINGS, MOST_VISITS / count);
    for (let round = 0; round <= smoothings; round++) {
      for (let index = 0; index < faces.length; index++) {
        const face = faces[index];
        const a = 3 * corners[3 * face];
        const b = 3 * corners[3 * face + 1];
        const c = 3 * corners[3 * face + 2];
        for (let axis = 0; axis < 3; axis++) {
          const part =
            round === 0
              ? areas[face] * ofFaces[3 * face + axis]
              : normals[a + axis] + normals[b + axis] + normals[c + axis];
          sums[a + axis] += part;
          sums[b + axis] += part;
          sums[c + axis] += part;
        }
      }
      for (let index = 0; index < vertices.length; index++) {
        const vertex = vertices[index];
        const length = Math.sqrt(dotAt(sums, vertex, sums, vertex)) || 1;
        for (let at = 3 * vertex; at < 3 * vertex + 3; at++) {
          normals[at] = sums[at] / length;
          sums[at] = 0;
        }
      }
    }
  }

  private claimByFacing(body: Body, vertices: Uint32Array): void {
    const { of, normals } = this;
    const { cover, center, axis, right, front, outward } = body;
    const frame = [...axis.asArray(), ...right.asArray(), ...front.asArray()];
    const middle = [center.dot(right), center.dot(front)];
    const { capPairs, tubes } = MAKEUP[cover];
    for (let index = 0; index < vertices.length; index++) {
      const vertex = vertices[index];
      const at = PANELS * vertex;
      for (let panel = 0; panel < PANELS; panel++) of[at + panel] = NO_CLAIM;
      for (let direction = 0; direction < capPairs; direction++) {
        of[at + 2 * direction] = outward * dotAt(normals, vertex, frame, direction);
        of[at + 2 * direction + 1] = -of[at + 2 * direction];
      }
      if (tubes > 0) this.claimForTubes(vertex, tubes, outward, frame, middle);
      this.settle(vertex);
    }
  }

  private claimForTubes(vertex: number, tubes: number, outward: number, frame: number[], middle: number[]): void {
    const { of, normals } = this;
    const { positions } = this.work.faces;
    const across = dotAt(positions, vertex, frame, 1) - middle[0];
    const depth = dotAt(positions, vertex, frame, 2) - middle[1];
    const toRight = dotAt(normals, vertex, frame, 1);
    const toFront = dotAt(normals, vertex, frame, 2);
    const radius = Math.sqrt(across * across + depth * depth) || 1;
    const away = (outward * (toRight * across + toFront * depth)) / radius;
    for (let tube = 0, at = PANELS * vertex + FIRST_HALF; tube < tubes; tube++, at += 2) {
      const claim = tubes > 1 ? (tube ? -away : away) : Math.sqrt(toRight * toRight + toFront * toFront);
      of[at] = claim + Math.min(across / radius, 0);
      of[at + 1] = claim - Math.max(across / radius, 0);
    }
    this.isInFront[vertex] = Number(depth > 0);
  }

  /**
   * Where a tube's vertices are all on its rims, its caps may share them. The pixel could then take a cap for the
   * panel, unless one half of the tube has the whole of each face.
   */
  private keepSeamToEdge(faces: Uint32Array, vertices: Uint32Array): void {
    const { corners, of, leaders, isInFront } = this;
    const { twin } = this.work.islands;
    if (faces.length > vertices.reduce((count, vertex) => count + Number(twin[vertex] === vertex), 0)) return;
    for (const face of faces) {
      const behind = corners.subarray(3 * face, 3 * face + 3).filter((vertex) => !isInFront[vertex]);
      const isOnLeft = (vertex: number): boolean => leaders[vertex] > FIRST_HALF;
      if (behind.every(isOnLeft)) continue;
      for (const vertex of behind.filter(isOnLeft)) of[PANELS * vertex + FIRST_HALF] = 0;
    }
  }

  private settle(vertex: number): void {
    const { of } = this;
    const first = PANELS * vertex;
    let leader = 0;
    for (let panel = 1; panel < PANELS; panel++) if (of[first + panel] > of[first + leader]) leader = panel;
    const greatest = of[first + leader];
    for (let at = first; at < first + PANELS; at++) of[at] -= greatest;
    this.leaders[vertex] = leader;
  }

  /** A wrinkle or a button's dimple faces another way than the cloth around it, but is not a panel. */
  private mergePatches({ cover }: Body, faces: Uint32Array, vertices: Uint32Array): void {
    const { corners, leaders, patches } = this;
    const borders: number[] = [];
    for (let index = 0; index < faces.length; index++) {
      const face = faces[index];
      for (let side = 3 * face; side < 3 * face + 3; side++) {
        const from = corners[side];
        const to = corners[nextCorner(side)];
        if (leaders[from] === leaders[to]) patches.join(from, to);
        else borders.push(from, to);
      }
    }
    const areas = this.patchAreas;
    let whole = 0;
    for (let index = 0; index < faces.length; index++) {
      const face = faces[index];
      whole += 3 * this.work.faces.areas[face];
      for (let at = 3 * face; at < 3 * face + 3; at++) areas[patches.root(corners[at])] += this.work.faces.areas[face];
    }
    const roots = borders.map((vertex) => patches.root(vertex));
    const largest = new Float32Array(PANELS);
    for (const root of roots) largest[leaders[root]] = Math.max(largest[leaders[root]], areas[root]);
    const heirs = new Map<number, number>();
    roots.forEach((root, at) => {
      const isAll = cover !== "sides" && areas[root] === largest[leaders[root]];
      if (areas[root] > whole * (isAll ? SMALLEST_PANEL : SMALLEST_PATCH)) return;
      // A wall goes to the next wall if it can, since the stripes of a top would lie level on it.
      const rankOf = (patch: number): number =>
        areas[patch] + whole * Number(leaders[patch] < FIRST_HALF === leaders[root] < FIRST_HALF);
      const [neighbor, heir] = [roots[at ^ 1], heirs.get(root)];
      if (areas[neighbor] > areas[root] && (heir === undefined || rankOf(neighbor) > rankOf(heir)))
        heirs.set(root, neighbor);
    });
    if (heirs.size === 0) return;
    for (let index = 0; index < vertices.length; index++) {
      const vertex = vertices[index];
      let heir = heirs.get(patches.root(vertex));
      if (heir === undefined) continue;
      while (heirs.has(heir)) heir = heirs.get(heir) as number;
      const first = PANELS * vertex;
      this.of[first + leaders[heir]] = Math.max(-this.of[first + leaders[heir]], 0.1);
      this.settle(vertex);
    }
  }
}
