import { Sets } from "../groups.js";
import { distanceBetween, dotAt, nextCorner, type Faces } from "../triangles.js";

/** The cosine of the sharpest fold within a facet, 32°. */
const SHARPEST_FOLD = 0.85;

/** Stretches of surface with no sharp fold, whatever their normals and UVs say. */
export class Facets {
  /** The facet of each face. */
  readonly of: Uint32Array;
  readonly areas: Float64Array;
  readonly outlines: Float64Array;
  /** Three numbers each: the sum of its faces' normals, by area. */
  readonly normals: Float64Array;

  constructor(faces: Faces, across: Int32Array) {
    const { normals, positions, corners } = faces;
    const sets = new Sets(faces.count);
    for (let side = 0; side < across.length; side++) {
      const face = (side / 3) | 0;
      const other = (across[side] / 3) | 0;
      if (across[side] > side && dotAt(normals, face, normals, other) > SHARPEST_FOLD) sets.join(face, other);
    }
    const { of, count } = sets.groups();
    this.of = of;
    [this.areas, this.outlines, this.normals] = [1, 1, 3].map((size) => new Float64Array(size * count));
    for (let face = 0; face < faces.count; face++) {
      this.areas[of[face]] += faces.areas[face];
      for (let at = 0, side = 3 * face; at < 3; at++, side++) {
        this.normals[3 * of[face] + at] += faces.areas[face] * normals[side];
        if (across[side] < 0 || of[(across[side] / 3) | 0] !== of[face])
          this.outlines[of[face]] += distanceBetween(positions, corners[side], corners[nextCorner(side)]);
      }
    }
  }

  /** 1 for a plane, and less the more it turns. */
  flatness(facet: number): number {
    return Math.sqrt(dotAt(this.normals, facet, this.normals, facet)) / this.areas[facet];
  }

  /** That of a long strip with the same area and outline. */
  width(facet: number): number {
    return (2 * this.areas[facet]) / this.outlines[facet];
  }
}
