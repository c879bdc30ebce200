// What sheet.vertex.glsl and pointOn in sheet.glsl do, for the corners of triangles: a file's UVs need it as numbers.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { metersOf, type Patch } from "./patch.js";

const PANEL_ANGLE = Math.PI / 4;
const PANEL_BIAS = 0.49;

const snapped = (angle: number): number => PANEL_ANGLE * Math.floor(angle / PANEL_ANGLE + PANEL_BIAS);

/** The direction of an axis, as fit/pose.ts numbers them. */
const axisOf = (number: number): Vector3 =>
  Vector3.FromArray([1, 2, 3].map((axis) => (Math.abs(number) === axis ? Math.sign(number) : 0)));

/** A triangle with no chart lies on the flat panel that its middle faces. Live, each pixel chooses for itself. */
function projected({ fit, normals, isMirrored }: Patch, vertices: number[], scale: Vector3, right: number): number[] {
  const [up, back] = [1, 2].map((at) => axisOf(fit[1][4 * vertices[0] + at]));
  const upright = ({ x, y, z }: Vector3): Vector3 => {
    const vector = new Vector3(x, y, z);
    return new Vector3(right * up.cross(back).dot(vector), up.dot(vector), -back.dot(vector));
  };
  const facing = vertices.reduce(
    (sum, vertex) => sum.addInPlace(Vector3.FromArray(normals, 3 * vertex)),
    Vector3.Zero(),
  );
  const normal = upright(facing.multiplyByFloats(isMirrored ? -1 : 1, 1, 1).divideInPlace(scale)).normalize();
  const elevation = snapped(Math.asin(Math.min(Math.max(normal.y, -1), 1)));
  const heading = Math.abs(elevation) < 1.5 * PANEL_ANGLE ? snapped(Math.atan2(normal.x, normal.z + 1e-9)) : 0;
  const sideways = new Vector3(Math.cos(heading), 0, -Math.sin(heading));
  const upward = new Vector3(sideways.z * Math.sin(elevation), Math.cos(elevation), -sideways.x * Math.sin(elevation));
  return vertices.flatMap((vertex) => {
    const place = upright(Vector3.FromArray(fit[0], 4 * vertex).multiplyInPlace(scale));
    return [place.dot(sideways), place.dot(upward)];
  });
}

/** Where each corner of a patch is on the cloth, in meters, before the pattern's rotation. */
export function placesOf(patch: Patch): Float32Array {
  const {
    fit: [points, shares, uvs],
    indices,
    surface,
    world,
  } = patch;
  const { metersPerUv, unitsPerMeter } = surface.appearance.uniforms as {
    metersPerUv: number[];
    unitsPerMeter: number;
  };
  const scale = metersOf(patch);
  const right = world.determinant() < 0 === surface.material.getScene().useRightHandedSystem ? 1 : -1;
  const stretchOf = (x: number, y: number): number =>
    Math.sqrt(x * scale[0] ** 2 + y * scale[1] ** 2 + Math.max(1 - x - y, 0) * scale[2] ** 2);
  const places = new Float32Array(2 * indices.length).map((_, at) => {
    const [start, axis] = [4 * indices[at >> 1], at & 1];
    if (metersPerUv[1] > 0) return uvs[start + axis] * metersPerUv[axis] * scale[axis] * unitsPerMeter;
    return (
      (axis ? 1 : right) * points[start + axis] * stretchOf(shares[start + 2 * axis], shares[start + 2 * axis + 1])
    );
  });
  for (let first = 0; metersPerUv[1] === 0 && first < indices.length; first += 3) {
    if (shares[4 * indices[first]] >= 0) continue;
    places.set(projected(patch, [...indices.subarray(first, first + 3)], Vector3.FromArray(scale), right), 2 * first);
  }
  return places;
}

/** Whether light may pass through the part that a vertex is on. */
export function isThinAt({ fit, surface: { appearance } }: Patch, vertex: number): boolean {
  const transmission = appearance.uniforms.transmission as number;
  return transmission < 0 ? appearance.isTailored || fit[0][4 * vertex + 3] % 2 === 1 : transmission > 0;
}
