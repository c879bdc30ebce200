import type { Blank, Members } from "./blanks.js";
import { FREE } from "../sides.js";
import { distanceBetween, listsOf, nextCorner, type Faces } from "../triangles.js";

/** A carcass fills less than this share of its blank, and is at least this deep against its length. */
const FULLEST = 0.4;
const SHALLOWEST = 0.15;
/** The cosine within which a face lies square to its blank. */
const SQUARE = 0.97;

/** How much there is of one member. */
export class Bulk {
  area = 0;
  /** Of the faces that lie square to the blank. */
  squareArea = 0;
  /** Negative where the faces' normals point inward. */
  volume = 0;
  /** The length of the sides that no other face has. */
  freeEdge = 0;

  constructor(
    readonly blank: Blank,
    readonly faces: Uint32Array,
  ) {}

  /** The share of its blank that it fills. */
  get fill(): number {
    const [x, y, z] = this.blank.size;
    return Math.abs(this.volume) / (x * y * z);
  }

  get isCarcass(): boolean {
    const { size } = this.blank;
    return this.fill < FULLEST && Math.min(...size) > SHALLOWEST * Math.max(...size);
  }
}

/** `across` is the side across each side. */
export function measureBulks(faces: Faces, across: Int32Array, { of, blanks }: Members): Bulk[] {
  const { count, corners, positions, normals, areas } = faces;
  const memberOf = new Uint32Array(count);
  for (let face = 0; face < count; face++) memberOf[face] = of[corners[3 * face]];
  const facesOf = listsOf(memberOf, blanks.length);
  const bulks = blanks.map((blank, member) => new Bulk(blank, facesOf(member)));
  for (let face = 0; face < count; face++) {
    const vertex = corners[3 * face];
    const bulk = bulks[of[vertex]];
    bulk.area += areas[face];
    for (let axis = 0; axis < 3; axis++) {
      const facing = bulk.blank.along(axis, normals, face);
      bulk.volume += (areas[face] / 3) * bulk.blank.fromCenter(axis, positions, vertex) * facing;
      if (Math.abs(facing) > SQUARE) bulk.squareArea += areas[face];
      const side = 3 * face + axis;
      if (across[side] === FREE) bulk.freeEdge += distanceBetween(positions, corners[side], corners[nextCorner(side)]);
    }
  }
  return bulks;
}
