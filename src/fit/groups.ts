import { dotAt, numbersBelow, numbersWhere, type Triangles } from "./triangles.js";

/** Vertices sorted into groups. */
export interface Groups {
  readonly count: number;
  /** The group of each vertex. Groups are numbered in the order of their first vertices, so ids survive a reload. */
  readonly of: Uint32Array;
}

/** Groups of vertices that triangles connect. */
export interface WeldedGroups extends Groups {
  /** For each vertex, the first vertex that it was welded to. */
  readonly twin: Uint32Array;
}

const POSITION_STEPS = 2 ** 17;
const UV_STEP = 2 ** -14;
const GOLDEN_HASH = 0x9e3779b1;

/** The cosine of the sharpest fold that cloth runs on over, 32°. At a sharper one it is sewn. */
const SHARPEST_FOLD = 0.85;
/** A vertex is compared with no more than this many others at the same point, which keeps a fan linear. */
const MOST_FOLDS = 12;

/** Vertices that are joined into sets, a pair at a time. */
export class Sets {
  private readonly parent: Uint32Array;

  constructor(vertexCount: number) {
    this.parent = numbersBelow(vertexCount);
  }

  join(first: number, second: number): void {
    if (first >= this.parent.length || second >= this.parent.length) return;
    const a = this.root(first);
    const b = this.root(second);
    this.parent[Math.max(a, b)] = Math.min(a, b);
  }

  joinTriangles(indices: ArrayLike<number>): this {
    for (let first = 0; first + 2 < indices.length; first += 3) {
      this.join(indices[first], indices[first + 1]);
      this.join(indices[first], indices[first + 2]);
    }
    return this;
  }

  groups(): Groups {
    const of = new Uint32Array(this.parent.length);
    let count = 0;
    for (let vertex = 0; vertex < of.length; vertex++) {
      const first = this.root(vertex);
      of[vertex] = first === vertex ? count++ : of[first];
    }
    return { count, of };
  }

  /** The first vertex of its set. */
  root(vertex: number): number {
    const { parent } = this;
    while (parent[vertex] !== vertex) vertex = parent[vertex] = parent[parent[vertex]];
    return vertex;
  }
}

/** Parts are triangles that touch, whatever their normals and UVs. */
export function findParts({ positions, indices }: Triangles): WeldedGroups {
  let reach = Number.MIN_VALUE;
  for (let at = 0; at < positions.length; at++) {
    const distance = Math.abs(positions[at] - positions[at % 3]);
    if (distance > reach && distance < Infinity) reach = distance;
  }
  const keys = new Int32Array(positions.length);
  for (let at = 0; at < keys.length; at++) keys[at] = Math.floor((positions[at] / reach) * POSITION_STEPS + 0.5);
  return connect(indices, weld(keys));
}

/** Islands also end at every UV seam and sharp fold: they are the panels that the modeler cut. */
export function findIslands(
  { indices, uvs, normals }: Triangles,
  parts: WeldedGroups,
  sharpest = SHARPEST_FOLD,
): WeldedGroups {
  const twin = uvs ? partedByUvs(parts.twin, uvs) : parts.twin;
  return rewelded(indices, normals ? partedAtFolds(twin, normals, sharpest) : twin, parts);
}

/** Gives the same groups if they have no such seam. */
export function partAtUvSeams(indices: ArrayLike<number>, uvs: ArrayLike<number>, groups: WeldedGroups): WeldedGroups {
  return rewelded(indices, partedByUvs(groups.twin, uvs), groups);
}

function rewelded(indices: ArrayLike<number>, twin: Uint32Array, before: WeldedGroups): WeldedGroups {
  for (let vertex = 0; vertex < twin.length; vertex++)
    if (twin[vertex] !== before.twin[vertex]) return connect(indices, twin);
  return before;
}

function partedByUvs(twin: Uint32Array, uvs: ArrayLike<number>): Uint32Array {
  const keyAt = (at: number): number => Math.floor(uvs[at] / UV_STEP + 0.5) | 0;
  const agrees = (vertex: number): boolean =>
    keyAt(2 * vertex) === keyAt(2 * twin[vertex]) && keyAt(2 * vertex + 1) === keyAt(2 * twin[vertex] + 1);
  // Most vertices have no seam, and need no search.
  const apart = numbersWhere(twin.length, (vertex) => twin[vertex] !== vertex && !agrees(vertex));
  const keys = new Int32Array(3 * apart.length);
  apart.forEach((vertex, at) => {
    keys[3 * at] = twin[vertex];
    keys[3 * at + 1] = keyAt(2 * vertex);
    keys[3 * at + 2] = keyAt(2 * vertex + 1);
  });
  const parted = twin.slice();
  weld(keys).forEach((first, at) => (parted[apart[at]] = apart[first]));
  return parted;
}

/** Groups in which some pieces stand apart, and what is left of each whole stays together. */
export function regroup(
  wholes: Groups,
  pieces: Groups,
  standsApart: (piece: number, whole: number) => boolean,
): Groups {
  const [unknown, stays] = [-1, -2];
  const [groupOfPiece, restOfWhole] = [pieces, wholes].map(({ count }) => new Int32Array(count).fill(unknown));
  let count = 0;
  const of = pieces.of.map((piece, vertex) => {
    const whole = wholes.of[vertex];
    if (groupOfPiece[piece] === unknown) groupOfPiece[piece] = standsApart(piece, whole) ? count++ : stays;
    if (groupOfPiece[piece] !== stays) return groupOfPiece[piece];
    if (restOfWhole[whole] === unknown) restOfWhole[whole] = count++;
    return restOfWhole[whole];
  });
  return { count, of };
}

function partedAtFolds(twin: Uint32Array, normals: ArrayLike<number>, sharpest: number): Uint32Array {
  const parted = new Uint32Array(twin.length);
  // Each point has a chain of vertices, one for each way that the surface faces there.
  const next = new Uint32Array(twin.length);
  const isSmooth = (a: number, b: number): boolean =>
    dotAt(normals, a, normals, b) >=
    sharpest * Math.sqrt(dotAt(normals, a, normals, a) * dotAt(normals, b, normals, b));
  for (let vertex = 0; vertex < twin.length; vertex++) {
    let other = twin[vertex];
    for (let tries = 0; other !== vertex && !isSmooth(other, vertex); tries++) {
      other = tries < MOST_FOLDS ? (next[other] ||= vertex) : vertex;
    }
    parted[vertex] = other;
  }
  return parted;
}

/** For each vertex, the first with the same three keys. */
function weld(keys: Int32Array): Uint32Array {
  const twin = new Uint32Array(keys.length / 3);
  const bits = Math.ceil(Math.log2(2 * twin.length + 2));
  const table = new Int32Array(1 << bits).fill(-1);
  for (let vertex = 0; vertex < twin.length; vertex++) {
    const at = 3 * vertex;
    let hash = 0;
    for (let key = at; key < at + 3; key++) hash = Math.imul(hash ^ (hash >>> 15) ^ keys[key], GOLDEN_HASH);
    let slot = hash >>> (32 - bits);
    for (; table[slot] >= 0; slot = (slot + 1) & (table.length - 1)) {
      const other = 3 * table[slot];
      if (keys[other] === keys[at] && keys[other + 1] === keys[at + 1] && keys[other + 2] === keys[at + 2]) break;
    }
    if (table[slot] < 0) table[slot] = vertex;
    twin[vertex] = table[slot];
  }
  return twin;
}

/** The groups that triangles make, once each vertex is welded to its twin. */
export function connect(indices: ArrayLike<number>, twin: Uint32Array): WeldedGroups {
  const sets = new Sets(twin.length).joinTriangles(indices);
  for (let vertex = 0; vertex < twin.length; vertex++) if (twin[vertex] !== vertex) sets.join(vertex, twin[vertex]);
  return { ...sets.groups(), twin };
}
