/** A triangle list, as plain arrays. */
export interface Triangles {
  readonly positions: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
  readonly normals?: ArrayLike<number> | null;
  readonly uvs?: ArrayLike<number> | null;
  readonly uvs2?: ArrayLike<number> | null;
}

/** The triangles that have an area. A model may have a million, so they are columns of numbers, not objects. */
export interface Faces {
  readonly count: number;
  readonly positions: ArrayLike<number>;
  /** Three vertices each. */
  readonly corners: Uint32Array;
  /** The unit cross product of the first two sides. The mesh's front may be either way. */
  readonly normals: Float32Array;
  readonly areas: Float64Array;
}

export function findFaces({ positions, indices }: Triangles): Faces {
  const corners = new Uint32Array(indices.length);
  const normals = new Float32Array(indices.length);
  const areas = new Float64Array(Math.floor(indices.length / 3));
  let count = 0;
  for (let first = 0; first + 2 < indices.length; first += 3) {
    const a = 3 * indices[first];
    const b = 3 * indices[first + 1];
    const c = 3 * indices[first + 2];
    const bx = positions[b] - positions[a];
    const by = positions[b + 1] - positions[a + 1];
    const bz = positions[b + 2] - positions[a + 2];
    const cx = positions[c] - positions[a];
    const cy = positions[c + 1] - positions[a + 1];
    const cz = positions[c + 2] - positions[a + 2];
    const x = by * cz - bz * cy;
    const y = bz * cx - bx * cz;
    const z = bx * cy - by * cx;
    const length = Math.sqrt(x * x + y * y + z * z);
    if (!(length > 0 && length < Infinity)) continue;
    for (let corner = 0; corner < 3; corner++) corners[3 * count + corner] = indices[first + corner];
    normals[3 * count] = x / length;
    normals[3 * count + 1] = y / length;
    normals[3 * count + 2] = z / length;
    areas[count++] = length / 2;
  }
  return { count, positions, corners: corners.subarray(0, 3 * count), normals, areas };
}

/** The corner after this one, in the same triangle. A side is known by the corner that it starts from. */
export function nextCorner(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}

/** The dot product of two vectors, each the `index`th in a list of them. */
export function dotAt(first: ArrayLike<number>, index: number, second: ArrayLike<number>, otherIndex: number): number {
  const a = 3 * index;
  const b = 3 * otherIndex;
  return first[a] * second[b] + first[a + 1] * second[b + 1] + first[a + 2] * second[b + 2];
}

export function distanceBetween(positions: ArrayLike<number>, from: number, to: number): number {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) squared += (positions[3 * to + axis] - positions[3 * from + axis]) ** 2;
  return Math.sqrt(squared);
}

/** 1 for a face whose normal points to the mesh's front, −1 for one that points back, and 0 with no normals to tell. */
export function frontOf(faces: Faces, face: number, normals: Triangles["normals"]): number {
  return normals ? Math.sign(dotAt(faces.normals, face, normals, faces.corners[3 * face])) || 0 : 0;
}

/** The area of each group of vertices. */
export function areasOf({ count, corners, areas }: Faces, groups: { count: number; of: Uint32Array }): Float64Array {
  const totals = new Float64Array(groups.count);
  for (let face = 0; face < count; face++) totals[groups.of[corners[3 * face]]] += areas[face];
  return totals;
}

/** Some of the faces, in the order given. */
export function someFaces(faces: Faces, chosen: ArrayLike<number>): Faces {
  const count = chosen.length;
  const [corners, normals, areas] = [new Uint32Array(3 * count), new Float32Array(3 * count), new Float64Array(count)];
  for (let face = 0; face < count; face++) {
    areas[face] = faces.areas[chosen[face]];
    for (let at = 0; at < 3; at++) {
      corners[3 * face + at] = faces.corners[3 * chosen[face] + at];
      normals[3 * face + at] = faces.normals[3 * chosen[face] + at];
    }
  }
  return { count, positions: faces.positions, corners, normals, areas };
}

/** The numbers below `count` that pass a test. */
export function numbersWhere(count: number, passes: (number: number) => boolean): Uint32Array {
  const numbers = new Uint32Array(count);
  let found = 0;
  for (let number = 0; number < count; number++) if (passes(number)) numbers[found++] = number;
  return numbers.subarray(0, found);
}

export function numbersBelow(count: number): Uint32Array {
  const numbers = new Uint32Array(count);
  for (let number = 0; number < count; number++) numbers[number] = number;
  return numbers;
}

/** From the group of each of some things, a way to list those of any one group. */
export function listsOf(of: Uint32Array, groupCount: number): (group: number) => Uint32Array {
  const starts = new Uint32Array(groupCount + 2);
  for (let number = 0; number < of.length; number++) starts[of[number] + 2]++;
  for (let at = 2; at < starts.length; at++) starts[at] += starts[at - 1];
  const sorted = new Uint32Array(of.length);
  for (let number = 0; number < of.length; number++) sorted[starts[of[number] + 1]++] = number;
  return (group) => sorted.subarray(starts[group], starts[group + 1]);
}
