import type { WeldedGroups } from "../groups.js";
import type { Faces } from "../triangles.js";

/** Two numbers a vertex: where it lies on the flat sheet. A vertex that was welded has its place at its twin. */
export type Places = Float64Array;

/** A mesh's islands, to be laid flat. */
export class Panels {
  /** The faces' corners, welded. */
  readonly corners: Uint32Array;
  /** Six numbers a face: the x and y of each corner, with the first at the origin and the second on the x axis. */
  readonly shapes: Float32Array;
  readonly areas: Float64Array;

  constructor(
    readonly faces: Faces,
    readonly islands: WeldedGroups,
  ) {
    const { positions, corners, count } = faces;
    this.corners = new Uint32Array(corners.length);
    this.shapes = new Float32Array(6 * count);
    this.areas = new Float64Array(islands.count);
    for (let at = 0; at < corners.length; at++) this.corners[at] = islands.twin[corners[at]];
    for (let face = 0; face < count; face++) {
      let squared = 0;
      let along = 0;
      for (let axis = 0; axis < 3; axis++) {
        const origin = positions[3 * corners[3 * face] + axis];
        const base = positions[3 * corners[3 * face + 1] + axis] - origin;
        squared += base * base;
        along += base * (positions[3 * corners[3 * face + 2] + axis] - origin);
      }
      const length = Math.sqrt(squared);
      this.shapes[6 * face + 2] = length;
      this.shapes[6 * face + 4] = along / length;
      this.shapes[6 * face + 5] = (2 * faces.areas[face]) / length;
      this.areas[this.islandOf(face)] += faces.areas[face];
    }
  }

  islandOf(face: number): number {
    return this.islands.of[this.corners[3 * face]];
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
