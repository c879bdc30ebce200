import type { Triangles } from "./triangles.js";

/** Vertices sorted into connected groups. */
export interface Groups {
  readonly count: number;
  /** The group of each vertex. Groups are numbered in the order of their first vertices, so ids survive a reload. */
  readonly of: Uint32Array;
  /** For each vertex, the first vertex that it was welded to. */
  readonly twin: Uint32Array;
}

interface Channel {
  readonly values: ArrayLike<number>;
  readonly size: number;
  /** Values that round to the same multiple of this are equal. */
  readonly step: number;
}

const POSITION_STEPS = 2 ** 17;
const UV_STEP = 2 ** -14;
const NORMAL_STEP = 2 ** -4;
const GOLDEN_HASH = 0x9e3779b1;

/** Parts are triangles that touch, whatever their normals and UVs. */
export function findParts(triangles: Triangles): Groups {
  return connect(triangles, [positionChannel(triangles)]);
}

/** Islands also end at every UV seam and hard edge. */
export function findIslands(triangles: Triangles): Groups {
  const channels = [positionChannel(triangles)];
  if (triangles.uvs) channels.push({ values: triangles.uvs, size: 2, step: UV_STEP });
  if (triangles.normals) channels.push({ values: triangles.normals, size: 3, step: NORMAL_STEP });
  return connect(triangles, channels);
}

function positionChannel({ positions }: Triangles): Channel {
  let reach = Number.MIN_VALUE;
  for (let at = 0; at < positions.length; at++) {
    const distance = Math.abs(positions[at] - positions[at % 3]);
    if (distance > reach && distance < Infinity) reach = distance;
  }
  return { values: positions, size: 3, step: reach / POSITION_STEPS };
}

function weld(vertexCount: number, channels: readonly Channel[]): Uint32Array {
  const width = channels.reduce((sum, { size }) => sum + size, 0);
  const keys = new Int32Array(vertexCount * width);
  const bits = Math.ceil(Math.log2(2 * vertexCount + 2));
  const table = new Int32Array(2 ** bits).fill(-1);
  const twin = new Uint32Array(vertexCount);
  const sameKey = (a: number, b: number): boolean => {
    for (let at = 0; at < width; at++) if (keys[a * width + at] !== keys[b * width + at]) return false;
    return true;
  };
  for (let vertex = 0, next = 0; vertex < vertexCount; vertex++) {
    let hash = 0;
    for (const { values, size, step } of channels) {
      for (let at = 0; at < size; at++, next++) {
        keys[next] = Math.round(values[vertex * size + at] / step);
        hash = Math.imul(hash ^ (hash >>> 15) ^ keys[next], GOLDEN_HASH);
      }
    }
    let slot = hash >>> (32 - bits);
    while (table[slot] >= 0 && !sameKey(table[slot], vertex)) slot = (slot + 1) % table.length;
    if (table[slot] < 0) table[slot] = vertex;
    twin[vertex] = table[slot];
  }
  return twin;
}

function connect({ positions, indices }: Triangles, channels: readonly Channel[]): Groups {
  const vertexCount = positions.length / 3;
  const twin = weld(vertexCount, channels);
  const parent = twin.slice();
  const root = (vertex: number): number => {
    while (parent[vertex] !== vertex) vertex = parent[vertex] = parent[parent[vertex]];
    return vertex;
  };
  for (let at = 0; at < indices.length; at++) {
    const first = indices[at - (at % 3)];
    if (first >= vertexCount || indices[at] >= vertexCount) continue;
    const a = root(first);
    const b = root(indices[at]);
    parent[Math.max(a, b)] = Math.min(a, b);
  }
  const of = new Uint32Array(vertexCount);
  let count = 0;
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const first = root(vertex);
    of[vertex] = first === vertex ? count++ : of[first];
  }
  return { count, of, twin };
}
