// The panels of a carcass cannot have blanks of their own where they share vertices. Plywood must still tell their
// edges from their faces. So each vertex is told which walls it is in, and a triangle within one wall is its edge.
import type { Bulk } from "./bulk.js";
import type { Faces } from "../triangles.js";

/** The steps along each side of a blank, at which walls may begin and end. */
const STEPS = 2048;
/** Against the carcass's width, the thickest that a wall is; and against its area, the least that a wall has. */
const THICKEST = 0.065;
const SMALLEST = 0.002;
/** The cosines within which a face is the side of a wall, and within which it leans toward one, as a chamfer does. */
const SQUARE = 0.97;
const LEANING = 0.1;
/** Walls are numbered from 1 to this, and round again. Three bits hold that. */
const MOST_WALLS = 7;

/** For each step along an axis, the number of the wall that is there, or 0. */
function numberWalls(backs: Float64Array, fronts: Float64Array, reach: number, leastArea: number): Uint8Array {
  const numbers = new Uint8Array(STEPS + 1);
  let number = 0;
  backs.forEach((area, back) => {
    let depth = area < leastArea ? 0 : reach;
    while (depth > 0 && !(fronts[back + depth] > leastArea)) depth--;
    if (depth === 0) return;
    if (!numbers[back]) number = (number % MOST_WALLS) + 1;
    numbers.fill(number, back, back + depth + 1);
  });
  return numbers;
}

/** Three bits for each axis of a blank: the wall that a vertex is in. And one: whether a face there leans that way. */
interface Marks {
  readonly walls: Uint16Array;
  readonly leanings: Uint8Array;
}

function markWalls(
  { corners, positions, normals, areas }: Faces,
  twin: Uint32Array,
  carcass: Bulk,
  marks: Marks,
): void {
  const { blank, faces, volume, area } = carcass;
  const { size, min } = blank;
  const [, width] = blank.sortedSize;
  for (let axis = 0; axis < 3; axis++) {
    const stepOf = (vertex: number): number =>
      Math.round((STEPS * (blank.along(axis, positions, vertex) - min[axis])) / size[axis]);
    const [backs, fronts] = [0, 1].map(() => new Float64Array(STEPS + 1));
    for (const face of faces) {
      const facing = Math.sign(volume) * blank.along(axis, normals, face);
      if (Math.abs(facing) < LEANING) continue;
      for (let at = 3 * face; at < 3 * face + 3; at++) marks.leanings[twin[corners[at]]] |= 1 << axis;
      if (Math.abs(facing) > SQUARE) (facing > 0 ? fronts : backs)[stepOf(corners[3 * face])] += areas[face];
    }
    const reach = Math.ceil((STEPS * THICKEST * width) / size[axis]);
    const numbers = numberWalls(backs, fronts, reach, SMALLEST * area);
    for (const face of faces) {
      for (let at = 3 * face; at < 3 * face + 3; at++) {
        const step = stepOf(corners[at]);
        // A side may be cut in strips at the height of a shelf that does not come through it.
        const isInWall = marks.leanings[twin[corners[at]]] & (1 << axis) || (numbers[step - 1] && numbers[step + 1]);
        if (isInWall) marks.walls[corners[at]] |= numbers[step] << (3 * axis);
      }
    }
  }
}

/** The walls of each vertex of some carcasses. `twin` gives one vertex for all that are in one place. */
export function findWalls(faces: Faces, twin: Uint32Array, carcasses: readonly Bulk[]): Uint16Array {
  const count = carcasses.length > 0 ? twin.length : 0;
  const marks = { walls: new Uint16Array(count), leanings: new Uint8Array(count) };
  for (const carcass of carcasses) markWalls(faces, twin, carcass, marks);
  return marks.walls;
}
