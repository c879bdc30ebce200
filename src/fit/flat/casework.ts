// A box, a book or a panelled headboard is flat faces at right angles, with no vertex but on their edges. Those are
// often chamfered, so there is no sharp edge to part it at. Each face is covered from the side that it looks to.
import { Sets } from "../groups.js";
import { islandsOf, recut, sampleOf, weldedCorners, type Patchwork } from "./patchwork.js";
import { dotAt, numbersBelow, numbersWhere, type Faces } from "../triangles.js";

/** Cosines: within which a face is square to an axis, and beyond which it has turned off a flat. */
const SQUARE = 0.998;
const TURNED = 0.94;
/** The share of what looks along each axis that must be square to it, and of all that has no vertex but on edges. */
const LEAST_SQUARE = 0.5;
const LEAST_BARE = 0.35;
/** So that a chamfer goes with one of its faces, whatever the rounding. */
const PREFERENCES = [1.04, 1.02, 1];
const SIDES = 6;

/** Nine numbers for each island: the normal of its largest face, of the largest that is square to that, and a third. */
function framesOf(work: Patchwork): Float32Array {
  const { normals, areas, count } = work.faces;
  const of = islandsOf(work);
  const frames = new Float32Array(9 * work.islands.count);
  for (let axis = 0; axis < 2; axis++) {
    const largest = new Float64Array(work.islands.count);
    for (let face = 0; face < count; face++) {
      if (areas[face] <= largest[of[face]] || (axis && Math.abs(dotAt(frames, 3 * of[face], normals, face)) > 0.01))
        continue;
      largest[of[face]] = areas[face];
      for (let at = 0; at < 3; at++) frames[9 * of[face] + 3 * axis + at] = normals[3 * face + at];
    }
  }
  for (let first = 0; first < frames.length; first += 9) {
    for (let at = 0; at < 3; at++) {
      const [next, last] = [first + ((at + 1) % 3), first + ((at + 2) % 3)];
      frames[first + 6 + at] = frames[next] * frames[last + 3] - frames[last] * frames[next + 3];
    }
  }
  return frames;
}

export class Casework {
  /** For each island, 1 if it is such a thing. */
  readonly isCase: Uint8Array;
  private readonly frames: Float32Array;

  /** `isTrinket` names islands that are covered so whatever their shape. */
  constructor(work: Patchwork, isTrinket: (island: number) => boolean) {
    this.frames = framesOf(sampleOf(work));
    this.isCase = this.findSquare(sampleOf(work));
    if (this.isCase.includes(1)) this.keepBare(work);
    for (const island of numbersWhere(this.isCase.length, (each) => !this.isCase[each] && isTrinket(each))) {
      this.isCase[island] = 1;
      this.frames.set([1, 0, 0, 0, 1, 0, 0, 0, 1], 9 * island);
    }
  }

  /** A panel for each side of each island of these, and its chart. */
  cover(work: Patchwork): { cut: Patchwork; places: Float64Array } {
    const { faces } = work;
    const [of, corners] = [islandsOf(work), weldedCorners(work)];
    const numbers = new Uint32Array(SIDES * work.islands.twin.length);
    const panels: number[] = [];
    const sides = new Uint8Array(faces.count);
    for (let face = 0; face < faces.count; face++) {
      const side = (sides[face] = this.sideOf(faces, face, of[face]));
      for (let at = 3 * face; at < 3 * face + 3; at++)
        corners[at] = (numbers[SIDES * corners[at] + side] ||= panels.push(SIDES * of[face] + side)) - 1;
    }
    const cut = recut(work, numbersBelow(faces.count), corners, panels.length);
    const [sets, firsts] = [new Sets(panels.length), new Uint32Array(SIDES * work.islands.count)];
    const places = new Float64Array(2 * panels.length);
    panels.forEach((panel, vertex) => {
      sets.join(vertex, (firsts[panel] ||= vertex + 1) - 1);
      for (let set = 0; set < 2; set++) {
        const axis = (((panel % SIDES) >> 1) + 1 + set) % 3;
        places[2 * vertex + set] = dotAt(
          this.frames,
          3 * Math.floor(panel / SIDES) + axis,
          cut.faces.positions,
          vertex,
        );
      }
    });
    return { cut: { ...cut, sides, islands: { ...cut.islands, ...sets.groups() } }, places };
  }

  /** Twice the axis that a face looks along, plus 1 if it looks backward. */
  private sideOf({ normals }: Faces, face: number, island: number): number {
    let [side, best] = [0, 0];
    for (let axis = 0; axis < 3; axis++) {
      const cosine = PREFERENCES[axis] * dotAt(this.frames, 3 * island + axis, normals, face);
      if (Math.abs(cosine) <= best) continue;
      best = Math.abs(cosine);
      side = 2 * axis + Number(cosine < 0);
    }
    return side;
  }

  private cosineOf({ normals }: Faces, face: number, island: number, side: number): number {
    return Math.abs(dotAt(this.frames, 3 * island + (side >> 1), normals, face));
  }

  private findSquare(work: Patchwork): Uint8Array {
    const { faces, islands } = work;
    const of = islandsOf(work);
    const balances = new Float64Array(3 * islands.count);
    for (let face = 0; face < faces.count; face++) {
      const side = this.sideOf(faces, face, of[face]);
      const isSquare = this.cosineOf(faces, face, of[face], side) > SQUARE;
      balances[3 * of[face] + (side >> 1)] += faces.areas[face] * (Number(isSquare) - LEAST_SQUARE);
    }
    return new Uint8Array(islands.count).map((_, at) =>
      Number(balances[3 * at] > 0 && balances[3 * at + 1] > 0 && balances[3 * at + 2] >= 0),
    );
  }

  private keepBare(work: Patchwork): void {
    const { faces, islands } = work;
    const [of, corners] = [islandsOf(work), weldedCorners(work)];
    // A bit for each side that a vertex is on, or all of them if it is on none.
    const sides = new Uint8Array(islands.twin.length);
    for (let face = 0; face < faces.count; face++) {
      const side = this.sideOf(faces, face, of[face]);
      const bits = this.cosineOf(faces, face, of[face], side) > TURNED ? 1 << side : 255;
      for (let at = 3 * face; at < 3 * face + 3; at++) sides[corners[at]] |= bits;
    }
    const isOnEdge = (corner: number): boolean => (sides[corners[corner]] & (sides[corners[corner]] - 1)) > 0;
    const balances = new Float64Array(islands.count);
    for (let face = 0; face < faces.count; face++) {
      const isBare = isOnEdge(3 * face) && isOnEdge(3 * face + 1) && isOnEdge(3 * face + 2);
      balances[of[face]] += faces.areas[face] * (Number(isBare) - LEAST_BARE);
    }
    balances.forEach((balance, island) => (this.isCase[island] &= Number(balance > 0)));
  }
}
