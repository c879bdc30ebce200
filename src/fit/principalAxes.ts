import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Face } from "./triangles.js";

const JACOBI_SWEEPS = 6;
const AXES = [Vector3.Right(), Vector3.Up(), Vector3.Forward()];

/** Gathers a surface's spread in space, to find the axes that it lies along. */
export class PrincipalAxes {
  private area = 0;
  private readonly first = [0, 0, 0];
  private readonly second = [0, 0, 0, 0, 0, 0, 0, 0, 0];

  add({ corners: [a, b, c], area }: Face): void {
    const sum = [a.x + b.x + c.x, a.y + b.y + c.y, a.z + b.z + c.z];
    this.area += area;
    for (let axis = 0; axis < 3; axis++) this.first[axis] += (area / 3) * sum[axis];
    // The exact second moment of a triangle, so that the result does not depend on the tessellation.
    for (const point of [a.asArray(), b.asArray(), c.asArray(), sum]) {
      for (let at = 0; at < 9; at++) this.second[at] += (area / 12) * point[Math.floor(at / 3)] * point[at % 3];
    }
  }

  /** The rotation that takes x, y and z to the principal axes, in no particular order. */
  rotation(): Quaternion {
    const rotation = Quaternion.Identity();
    if (this.area === 0) return rotation;
    const basis = new Matrix();
    for (let step = 0; step < 3 * JACOBI_SWEEPS; step++) {
      const { m } = rotation.toRotationMatrix(basis);
      const [p, q] = [1, 2].map((next) => Array.from(m).slice(4 * ((step + next) % 3)));
      const angle = Math.atan((2 * this.covariance(p, q)) / (this.covariance(p, p) - this.covariance(q, q))) / 2;
      if (angle) rotation.multiplyInPlace(Quaternion.RotationAxis(AXES[step % 3], angle));
    }
    return rotation.normalize();
  }

  private covariance(p: readonly number[], q: readonly number[]): number {
    return this.second.reduce((sum, moment, at) => {
      const [row, column] = [Math.floor(at / 3), at % 3];
      return sum + p[row] * q[column] * (moment - (this.first[row] * this.first[column]) / this.area);
    }, 0);
  }
}
