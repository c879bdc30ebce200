import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinderVertexData } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreatePlaneVertexData } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { CreateSphereVertexData } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import fc from "fast-check";
import { findParts } from "../../dist/fit/groups.js";
import { SHEET_FIT } from "../../dist/fit/sheet.js";
import { SOLID_FIT } from "../../dist/fit/solid.js";
import { findThinParts } from "../../dist/fit/thinness.js";

const check = (...args) => fc.assert(fc.property(...args), { seed: 2, numRuns: 60 });
const between = (min, max) => fc.integer({ min: 0, max: 1000 }).map((step) => min + ((max - min) * step) / 1000);
const three = (value) => fc.tuple(value, value, value);
const pose = fc.tuple(three(between(-3, 3)), three(between(-2, 2))).map(([angles, place]) => {
  return Matrix.Compose(Vector3.One(), Quaternion.FromEulerAngles(...angles), Vector3.FromArray(place));
});

test("a leg's blank lies along it however it leans", () => {
  check(between(0.3, 2), between(0.02, 0.1), between(0.02, 0.1), pose, (height, width, depth, matrix) => {
    const data = SOLID_FIT.compute(CreateBoxVertexData({ width, height, depth }).transform(matrix));
    const size = [...data.slice(8, 11)];
    const longest = Vector3.FromArray(size.map((side) => Number(side === Math.max(...size))));
    const along = longest.applyRotationQuaternion(Quaternion.FromArray(data, 4));
    expect(Math.abs(along.dot(Vector3.TransformNormal(Vector3.Up(), matrix)))).toBeGreaterThan(0.999);
    expect(Math.max(...size) / height).toBeCloseTo(1, 1);
  });
});

test("parts are the pieces that do not touch, numbered in order", () => {
  check(fc.integer({ min: 2, max: 9 }), (count) => {
    const boxes = Array.from({ length: count }, (_, at) =>
      CreateBoxVertexData({}).transform(Matrix.Translation(2 * at, 0, 0)),
    );
    const parts = findParts(boxes[0].merge(boxes.slice(1)));
    expect([...parts.of]).toEqual(Array.from({ length: 24 * count }, (_, vertex) => Math.floor(vertex / 24)));
  });
});

test("a chart keeps lengths whatever the UVs' scale, shear or mirroring", () => {
  const uvMap = fc.tuple(between(0.1, 30), between(0.1, 30), between(-1, 1), fc.constantFrom(-1, 1));
  check(three(between(0.05, 3)), pose, uvMap, ([width, height, depth], matrix, [uScale, vScale, shear, mirror]) => {
    const box = CreateBoxVertexData({ width, height, depth }).transform(matrix);
    box.uvs = box.uvs.map((value, at, uvs) =>
      at % 2 ? value * vScale : mirror * uScale * (value + shear * uvs[at + 1]),
    );
    const data = SHEET_FIT.compute(box);
    box.indices.forEach((from, at) => {
      const to = box.indices[at % 3 === 2 ? at - 2 : at + 1];
      const onMesh = Vector3.Distance(
        Vector3.FromArray(box.positions, 3 * from),
        Vector3.FromArray(box.positions, 3 * to),
      );
      expect(data[12 * from + 4]).toBeGreaterThanOrEqual(0);
      expect(Math.hypot(data[12 * from] - data[12 * to], data[12 * from + 1] - data[12 * to + 1]) / onMesh).toBeCloseTo(
        1,
        2,
      );
    });
  });
});

test("any soup of triangles, however degenerate, gives finite data", () => {
  const coordinate = fc.oneof(fc.constantFrom(0, 1), between(-5, 5));
  const soup = fc.array(fc.tuple(three(coordinate), fc.tuple(coordinate, coordinate)), { maxLength: 12 });
  check(soup, fc.array(fc.nat(), { maxLength: 30 }), (vertices, picks) => {
    const triangles = {
      positions: vertices.flatMap(([position]) => position),
      uvs: vertices.flatMap(([, uv]) => uv),
      indices: vertices.length > 0 ? picks.map((pick) => pick % vertices.length) : [],
    };
    for (const fit of [SOLID_FIT, SHEET_FIT]) {
      const data = fit.compute(triangles);
      expect(data).toHaveLength(4 * fit.attributes.length * vertices.length);
      expect(data.every(Number.isFinite)).toBe(true);
    }
  });
});

test.each([
  ["a plane", true, CreatePlaneVertexData({})],
  ["a plane with two sides", true, CreatePlaneVertexData({ sideOrientation: 2 })],
  ["a lampshade", true, CreateCylinderVertexData({ height: 0.2, diameter: 0.3, cap: 0 })],
  ["a box", false, CreateBoxVertexData({ height: 0.05 })],
  ["a ball", false, CreateSphereVertexData({})],
  ["a cushion with no base", false, CreateSphereVertexData({ slice: 0.5, diameterY: 0.5 })],
])("%s is thin: %s", (_, isThin, mesh) => {
  expect(findThinParts(mesh, findParts(mesh))).toEqual([isThin]);
});
