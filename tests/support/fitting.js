import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { UPRIGHT } from "../../dist/fit/pose.js";
import { FLAT_FIT } from "../../dist/fit/flat/flatFit.js";

/**
 * Shares of a mesh's area: laid flat; of that, within 15% of its size in every direction, and seen mirrored;
 * and of the steep faces, with the warp within 25° of vertical.
 */
export function measureCloth(mesh, pose = UPRIGHT, world = Matrix.Identity()) {
  const data = FLAT_FIT.compute(mesh, pose);
  const stretch = (x, y) =>
    Math.sqrt([x, y, 1 - x - y].reduce((sum, share, axis) => sum + share * pose.scale[axis] ** 2, 0));
  const areas = { all: 0, charted: 0, trueToSize: 0, mirrored: 0, steep: 0, upright: 0 };
  for (let first = 0; first < mesh.indices.length; first += 3) {
    const corners = [...mesh.indices.slice(first, first + 3)];
    const [a, b, c] = corners.map((vertex) =>
      Vector3.TransformCoordinates(Vector3.FromArray(mesh.positions, 3 * vertex), world),
    );
    const [toB, toC] = [b.subtract(a), c.subtract(a)];
    const area = toB.cross(toC).length();
    areas.all += area;
    if (!area || data[12 * corners[0] + 4] < 0) continue;
    areas.charted += area;
    const [[xB, xC], [yB, yC]] = [0, 1].map((axis) => {
      const [from, ...to] = corners.map(
        (vertex) =>
          data[12 * vertex + axis] * stretch(...data.slice(12 * vertex + 4 + 2 * axis, 12 * vertex + 6 + 2 * axis)),
      );
      return to.map((place) => place - from);
    });
    const weft = toB
      .scale(yC)
      .subtract(toC.scale(yB))
      .scale(1 / (xB * yC - xC * yB));
    const warp = toC
      .scale(xB)
      .subtract(toB.scale(xC))
      .scale(1 / (xB * yC - xC * yB));
    const lengths = [weft, warp, weft.add(warp).scale(Math.SQRT1_2), weft.subtract(warp).scale(Math.SQRT1_2)].map(
      (each) => each.length(),
    );
    if (lengths.every((length) => Math.abs(length - 1) < 0.15)) areas.trueToSize += area;
    const normal = Vector3.TransformNormal(Vector3.FromArray(mesh.normals, 3 * corners[0]), world).normalize();
    if (weft.cross(warp).dot(normal) > 0) areas.mirrored += area;
    if (Math.abs(normal.y) > 0.3) continue;
    areas.steep += area;
    if (Math.abs(warp.normalize().y) > Math.cos(0.44)) areas.upright += area;
  }
  const { all, charted, trueToSize, mirrored, steep, upright } = areas;
  return {
    charted: charted / all,
    trueToSize: trueToSize / charted,
    mirrored: mirrored / charted,
    upright: upright / steep,
  };
}
