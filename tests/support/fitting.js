import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { UPRIGHT } from "../../dist/fit/pose.js";
import { FLAT_FIT } from "../../dist/fit/flat/flatFit.js";
import { layerAt, placeOf, STRIDE } from "../../dist/fit/flat/layers.js";

/**
 * Each triangle of a fitted mesh that has an area: its `points` in the world, their `places` on its panel, and how far
 * a unit of its `weft` and of its `warp` goes.
 */
export function clothOn(mesh, pose = UPRIGHT, world = Matrix.Identity()) {
  const data = FLAT_FIT.compute(mesh, pose);
  const read = (vertex, at) => data[STRIDE * vertex + at];
  const triangles = [];
  for (let first = 0; first < mesh.indices.length; first += 3) {
    const corners = [...mesh.indices.slice(first, first + 3)];
    const points = corners.map((vertex) =>
      Vector3.TransformCoordinates(Vector3.FromArray(mesh.positions, 3 * vertex), world),
    );
    const [toB, toC] = [1, 2].map((at) => points[at].subtract(points[0]));
    const area = toB.cross(toC).length();
    if (!(area > 1e-5 * (toB.lengthSquared() + toC.lengthSquared()))) continue;
    const layer = layerAt(read, corners);
    const places = corners.map((vertex) => placeOf(read, vertex, layer, pose.scale));
    const [[xB, xC], [yB, yC]] = [0, 1].map((axis) => [1, 2].map((at) => places[at][axis] - places[0][axis]));
    const along = (b, c) => toB.scale(b / (xB * yC - xC * yB)).add(toC.scale(c / (xB * yC - xC * yB)));
    const normal = mesh.normals
      ? Vector3.TransformNormal(Vector3.FromArray(mesh.normals, 3 * corners[0]), world)
      : toB.cross(toC).scale(pose.isRightHanded ? 1 : -1);
    const middle = points[0]
      .add(points[1])
      .add(points[2])
      .scale(1 / 3);
    triangles.push({
      points,
      places,
      area,
      middle,
      normal: normal.normalize(),
      weft: along(yC, -yB),
      warp: along(-xC, xB),
    });
  }
  return triangles;
}

const stretchesOf = ({ weft, warp }) =>
  [weft, warp, weft.add(warp).scale(Math.SQRT1_2), weft.subtract(warp).scale(Math.SQRT1_2)].map((each) =>
    each.length(),
  );

/**
 * Shares of a mesh's area: within 15% of its size in every direction, within a factor of 1.6, and seen mirrored;
 * and of the steep faces, with the warp within 25° of vertical.
 */
export function measureCloth(...args) {
  const all = clothOn(...args);
  const areaOf = (triangles) => triangles.reduce((sum, { area }) => sum + area, 0);
  const shareOf = (passes, among = all) => areaOf(among.filter(passes)) / areaOf(among);
  return {
    trueToSize: shareOf((each) => stretchesOf(each).every((length) => Math.abs(length - 1) < 0.15)),
    borne: shareOf((each) => stretchesOf(each).every((length) => length < 1.6 && length > 1 / 1.6)),
    mirrored: shareOf(({ weft, warp, normal }) => weft.cross(warp).dot(normal) > 0),
    upright: shareOf(
      ({ warp }) => Math.abs(warp.y) > Math.cos(0.44) * warp.length(),
      all.filter(({ normal }) => Math.abs(normal.y) <= 0.3),
    ),
  };
}

/** The edges across which the pattern jumps: each one's `middle`, its `length`, and the `jump` along weft and warp. */
export function seamsOf(triangles) {
  const nameOf = (point) => String(point.asArray().map((value) => Math.round(1e5 * value) + 0));
  const [known, seams] = [new Map(), []];
  for (const { points, places } of triangles) {
    for (let from = 0; from < 3; from++) {
      const to = (from + 1) % 3;
      const place = [0, 1].map((axis) => (places[from][axis] + places[to][axis]) / 2);
      const name = String([points[from], points[to]].map(nameOf).sort());
      const jump = known.get(name)?.map((other, axis) => Math.abs(other - place[axis]));
      const length = Vector3.Distance(points[from], points[to]);
      if (jump && Math.max(...jump) > 1e-3 * length)
        seams.push({ middle: Vector3.Center(points[from], points[to]), length, jump });
      known.set(name, place);
    }
  }
  return seams;
}
