import { remembered } from "../../basics/remembered.js";
import type { WeldedGroups } from "../groups.js";
import { islandsOf, sampleOf, weldedCorners, type Patchwork } from "./patchwork.js";
import { matchSides } from "../sides.js";
import type { Faces } from "../triangles.js";

/** Two numbers a vertex: where it lies on the flat sheet. A vertex that was welded has its place at its twin. */
export type Places = Float64Array;

/** Cosines: a face of a border that is nearer to its axis than this, or one of a cap that is farther, has no guide. */
const FLATTEST_BORDER = 0.9;
const FARTHEST_TURNED = -0.3;
/** The square of the least height of a face, over a side. Rounding could make it 0. */
const THINNEST = 1e-14;

/** A mesh's islands, to be laid flat. */
export class Panels {
  /** The faces' corners, welded. */
  readonly corners: Uint32Array;
  /** Six numbers a face: the x and y of each corner, with the first at the origin and the second on the x axis. */
  readonly shapes: Float32Array;
  readonly areas: Float64Array;

  readonly faces: Faces;
  readonly islands: WeldedGroups;
  private readonly islandOfFace: Uint32Array;
  private knownSides: Int32Array | undefined;

  constructor(readonly work: Patchwork) {
    const { faces, islands } = work;
    [this.faces, this.islands] = [faces, islands];
    const { positions, corners, count } = faces;
    this.corners = weldedCorners(work);
    this.islandOfFace = islandsOf(work);
    this.shapes = new Float32Array(6 * count);
    this.areas = new Float64Array(islands.count);
    for (let face = 0; face < count; face++) {
      let squared = 0;
      let along = 0;
      let toApex = 0;
      for (let axis = 0; axis < 3; axis++) {
        const origin = positions[3 * corners[3 * face] + axis];
        const base = positions[3 * corners[3 * face + 1] + axis] - origin;
        const apex = positions[3 * corners[3 * face + 2] + axis] - origin;
        squared += base * base;
        along += base * apex;
        toApex += apex * apex;
      }
      const length = Math.sqrt(squared);
      this.shapes[6 * face + 2] = length;
      this.shapes[6 * face + 4] = along / length;
      this.shapes[6 * face + 5] = Math.sqrt(Math.max(toApex - (along * along) / squared, THINNEST * toApex));
      this.areas[this.islandOf(face)] += faces.areas[face];
    }
  }

  /** For each side, the one across it; see matchSides. */
  get across(): Int32Array {
    return (this.knownSides ??= matchSides(this.corners, this.islands.twin));
  }

  /**
   * On a panel that we cut, fills in the cosine and the sine of the turn that a face should have on the sheet. That of
   * a straight border keeps it level; any other is as if it were bent flat the shortest way. False where it has none.
   */
  guide(face: number, turns: Float64Array, at: number): boolean {
    const lie = this.work.lies?.[this.islandOf(face)];
    if (!lie?.upward) return false;
    const { facing, upward, isBorder } = lie;
    const { shapes } = this;
    const { corners, positions, normals } = this.faces;
    const cosine =
      facing[0] * normals[3 * face] + facing[1] * normals[3 * face + 1] + facing[2] * normals[3 * face + 2];
    const rise = upward[0] * normals[3 * face] + upward[1] * normals[3 * face + 1] + upward[2] * normals[3 * face + 2];
    if (isBorder ? Math.abs(rise) > FLATTEST_BORDER : cosine < FARTHEST_TURNED) return false;
    const lean = isBorder ? 0 : rise / (1 + cosine);
    const upX = upward[0] - lean * facing[0];
    const upY = upward[1] - lean * facing[1];
    const upZ = upward[2] - lean * facing[2];
    const a = 3 * corners[3 * face];
    const b = 3 * corners[3 * face + 1];
    const c = 3 * corners[3 * face + 2];
    const origin = upX * positions[a] + upY * positions[a + 1] + upZ * positions[a + 2];
    const x = (upX * positions[b] + upY * positions[b + 1] + upZ * positions[b + 2] - origin) / shapes[6 * face + 2];
    const toApex = upX * positions[c] + upY * positions[c + 1] + upZ * positions[c + 2] - origin;
    const y = (toApex - x * shapes[6 * face + 4]) / shapes[6 * face + 5];
    const length = Math.sqrt(x * x + y * y) || 1;
    turns[at] = y / length;
    turns[at + 1] = x / length;
    return true;
  }

  islandOf(face: number): number {
    return this.islandOfFace[face];
  }

  /** Fills in where a face's own x axis goes on the sheet, and then its y axis. Returns the signed change of area. */
  mapOf(face: number, places: ArrayLike<number>, map: Float64Array): number {
    const { corners, shapes } = this;
    for (let axis = 0; axis < 2; axis++) {
      const origin = places[2 * corners[3 * face] + axis];
      map[axis] = (places[2 * corners[3 * face + 1] + axis] - origin) / shapes[6 * face + 2];
      const toApex = places[2 * corners[3 * face + 2] + axis] - origin;
      map[2 + axis] = (toApex - map[axis] * shapes[6 * face + 4]) / shapes[6 * face + 5];
    }
    return map[0] * map[3] - map[1] * map[2];
  }
}

export const panelsOf = remembered((work: Patchwork) => new Panels(work));

export const sampledPanelsOf = (work: Patchwork): Panels => panelsOf(sampleOf(work));
