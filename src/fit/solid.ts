import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Fit } from "./fit.js";
import { findParts } from "./groups.js";
import { PrincipalAxes } from "./principalAxes.js";
import { forEachFace, type Triangles } from "./triangles.js";

const STRIDE = 12;

/** A part leans only when a leaning box fits it this much better, so cubes and balls keep the mesh's axes. */
const LEANING_GAIN = 0.95;

/** The blank that a part is cut from: a box at some rotation. */
class Blank {
  private readonly min = new Vector3(Infinity, Infinity, Infinity);
  private readonly max = new Vector3(-Infinity, -Infinity, -Infinity);
  private readonly inverse: Quaternion;

  constructor(readonly rotation: Quaternion) {
    this.inverse = rotation.conjugate();
  }

  include(point: Vector3, scratch: Vector3): void {
    point.applyRotationQuaternionToRef(this.inverse, scratch);
    this.min.minimizeInPlace(scratch);
    this.max.maximizeInPlace(scratch);
  }

  get size(): Vector3 {
    return this.max.subtract(this.min);
  }

  get area(): number {
    const { x, y, z } = this.size;
    return x * y + y * z + z * x;
  }

  fromCenter(point: Vector3): Vector3 {
    return point.applyRotationQuaternion(this.inverse).subtractInPlace(Vector3.Center(this.min, this.max));
  }
}

function fitSolid(triangles: Triangles): Float32Array {
  const parts = findParts(triangles);
  const axes = Array.from({ length: parts.count }, () => new PrincipalAxes());
  forEachFace(triangles, (face) => axes[parts.of[face.vertices[0]]].add(face));

  const candidates = axes.map((part) => [new Blank(Quaternion.Identity()), new Blank(part.rotation())]);
  const point = new Vector3();
  const scratch = new Vector3();
  parts.of.forEach((part, vertex) => {
    Vector3.FromArrayToRef(triangles.positions, 3 * vertex, point);
    for (const blank of candidates[part]) blank.include(point, scratch);
  });
  const blanks = candidates.map(([upright, leaning]) =>
    leaning.area < LEANING_GAIN * upright.area ? leaning : upright,
  );

  const data = new Float32Array(STRIDE * parts.of.length);
  parts.of.forEach((part, vertex) => {
    const blank = blanks[part];
    const at = STRIDE * vertex;
    blank.fromCenter(Vector3.FromArrayToRef(triangles.positions, 3 * vertex, point)).toArray(data, at);
    data[at + 3] = part;
    blank.rotation.toArray(data, at + 4);
    blank.size.toArray(data, at + 8);
  });
  return data;
}

/**
 * For a pattern that fills space. A vertex gets its position in its part's blank with the part's id,
 * the blank's rotation as a quaternion, and the blank's size, all in the mesh's own units.
 */
export const SOLID_FIT: Fit = { attributes: ["nmBlankPoint", "nmBlankRotation", "nmBlankSize"], compute: fitSolid };
