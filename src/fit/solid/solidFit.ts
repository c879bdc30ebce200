import { Matrix, Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { withBoards } from "./carcass.js";
import type { Fit } from "../fit.js";
import { findParts } from "../groups.js";
import { findMembers } from "./members.js";
import { findFaces, type Triangles } from "../triangles.js";

const STRIDE = 12;

function rotationOf([a, b, c, d, e, f, g, h, i]: number[], scratch: Matrix): number[] {
  Matrix.FromValuesToRef(a, b, c, 0, d, e, f, 0, g, h, i, 0, 0, 0, 0, 1, scratch);
  return Quaternion.FromRotationMatrix(scratch).asArray();
}

function fitSolid(triangles: Triangles): Float32Array {
  const [faces, parts] = [findFaces(triangles), findParts(triangles)];
  const { of, blanks } = withBoards(findMembers(faces, parts, triangles), faces, parts, triangles);
  const scratch = new Matrix();
  const shared = blanks.map((blank, member) => [member, ...rotationOf(blank.axes, scratch), ...blank.size]);
  const data = new Float32Array(STRIDE * of.length);
  for (let vertex = 0, at = 0; at < data.length; vertex++, at += STRIDE) {
    const blank = blanks[of[vertex]];
    for (let axis = 0; axis < 3; axis++) {
      data[at + axis] = blank.fromCenter(axis, triangles.positions, vertex);
    }
    for (let offset = 0; offset < 8; offset++) data[at + 3 + offset] = shared[of[vertex]][offset];
  }
  return data;
}

/**
 * For a pattern that fills space. A vertex gets its position in its member's blank with the member's id,
 * the blank's rotation as a quaternion, and the blank's size, all in the mesh's own units.
 */
export const SOLID_FIT: Fit = { attributes: ["nmBlankPoint", "nmBlankRotation", "nmBlankSize"], compute: fitSolid };
