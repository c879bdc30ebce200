import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinderVertexData } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateGroundVertexData } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreatePlaneVertexData } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { CreateSphereVertexData } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import fc from "fast-check";
import { clothOn, measureCloth } from "../support/fitting.js";
import { between, checkWith, three } from "../support/properties.js";
import { findParts } from "../../dist/fit/groups.js";
import { poseFrom } from "../../dist/fit/pose.js";
import { FLAT_FIT } from "../../dist/fit/flat/flatFit.js";
import { SOLID_FIT } from "../../dist/fit/solid/solidFit.js";
import { findThinParts } from "../../dist/fit/flat/thinness.js";
import { usesAsTile } from "../../dist/fit/tiling.js";
import { findFaces } from "../../dist/fit/triangles.js";

const check = checkWith({ seed: 2, numRuns: 60 });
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
    for (const { weft, warp } of clothOn(box))
      expect([weft.length(), warp.length(), 1 + weft.dot(warp)]).toEqual(Array(3).fill(expect.closeTo(1, 2)));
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
    for (const fit of [SOLID_FIT, FLAT_FIT]) {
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
  expect(findThinParts(findFaces(mesh), findParts(mesh))).toEqual([isThin]);
});

const ruinedUvs = fc.constantFrom(
  (uvs) => uvs,
  () => undefined,
  (uvs) => uvs.map(() => 0.5),
  (uvs) => uvs.map((value, at) => (at % 2 ? value : Math.abs(value - 0.5))),
  (uvs) => uvs.map((value, at) => (at % 2 ? value : value ** 3)),
  (uvs) => uvs.map((_, at) => (at % 2 ? uvs[at - 1] + 0.3 * uvs[at] : -7 * uvs[at + 1])),
);

test("a folded drape is true to size, upright and unmirrored, whatever its UVs", () => {
  check(between(0, 0.06), between(-3, 3), ruinedUvs, (depth, heading, ruin) => {
    const drape = CreateGroundVertexData({ subdivisionsX: 48, subdivisionsY: 6 });
    drape.positions = drape.positions.map((value, at, all) =>
      at % 3 === 1 ? depth * Math.sin(25 * all[at - 1]) : value,
    );
    drape.transform(Matrix.RotationYawPitchRoll(heading, -Math.PI / 2, 0));
    VertexData.ComputeNormals(drape.positions, drape.indices, drape.normals);
    drape.uvs = ruin(drape.uvs);
    const { trueToSize, upright, mirrored } = measureCloth(drape);
    expect(Math.min(trueToSize, upright)).toBeGreaterThan(0.92);
    expect(mirrored).toBe(0);
  });
});

test("the warp runs down a box's sides and front to back on its top, however its node turns and scales it", () => {
  const quarter = fc.integer({ min: 0, max: 3 }).map((turns) => (turns * Math.PI) / 2);
  check(three(quarter), three(between(0.1, 5)), ruinedUvs, (angles, scale, ruin) => {
    const box = CreateBoxVertexData({});
    box.uvs = ruin(box.uvs);
    const world = Matrix.Compose(Vector3.FromArray(scale), Quaternion.FromEulerAngles(...angles), Vector3.Zero());
    const { trueToSize, upright, mirrored } = measureCloth(box, poseFrom(world, false), world);
    expect(Math.min(trueToSize, upright)).toBeCloseTo(1);
    expect(mirrored).toBe(0);
  });
});

test.each([
  [
    [0.45, 0],
    [1, 0],
  ],
  [
    [-0.45, 0],
    [-1, 0],
  ],
  [
    [0, -0.45],
    [0, -1],
  ],
])("a seat's warp runs to its backrest at %j", ([x, z], expected) => {
  const backrest = CreateBoxVertexData({ width: x ? 0.1 : 1, depth: z ? 0.1 : 1 }).transform(
    Matrix.Translation(x, 0.6, z),
  );
  const chair = CreateGroundVertexData({}).merge(backrest);
  const [{ warp }] = clothOn(chair);
  expect([warp.x, warp.z]).toEqual(expected.map((part) => expect.closeTo(part)));
});

describe("in one welded part", () => {
  const grainAt = (data, vertex) => {
    const size = [...data.slice(12 * vertex + 8, 12 * vertex + 11)];
    return "xyz"[size.indexOf(Math.max(...size))];
  };

  test("legs that touch the corners of a top are members of their own", () => {
    const top = CreateBoxVertexData({ width: 2, height: 0.25, depth: 1 }).transform(Matrix.Translation(0, 0.125, 0));
    const legs = [-1, 1].map((side) =>
      CreateBoxVertexData({ size: 0.125, height: 1 }).transform(Matrix.Translation(side * 0.9375, -0.5, 0.4375)),
    );
    const table = top.merge(legs);
    const data = SOLID_FIT.compute(table);
    expect(findParts(table).count).toBe(1);
    expect([0, 24, 48].map((vertex) => [Math.floor(data[12 * vertex + 3]), grainAt(data, vertex)])).toEqual([
      [0, "x"],
      [1, "y"],
      [2, "y"],
    ]);
  });

  test.each([
    [
      "the ends of a carcass are boards",
      (normals, vertex) => normals[3 * vertex + 1] === 0 && normals[3 * vertex + 2] < 1 && normals[3 * vertex] < 1,
      "y",
    ],
    ["the ends of a block are end grain", () => true, "x"],
  ])("%s", (_, isKept, grain) => {
    const box = CreateBoxVertexData({ width: 2, height: 1, depth: 0.6 });
    box.indices = box.indices.filter((vertex) => isKept(box.normals, vertex));
    const end = box.indices.find((vertex) => box.normals[3 * vertex] === -1);
    expect(grainAt(SOLID_FIT.compute(box), end)).toBe(grain);
  });

  test("a leg that is pulled out of a top runs its own way", () => {
    const table = CreateBoxVertexData({ size: 0.125, height: 1 }).transform(Matrix.Translation(0, -0.5, 0));
    // In place of the leg's top face, the four quads round it and the rim above them.
    table.indices = table.indices.filter((vertex) => table.normals[3 * vertex + 1] < 1);
    const ring = (x, y, z) => [
      [-x, y, -z],
      [x, y, -z],
      [x, y, z],
      [-x, y, z],
    ];
    const rings = [ring(0.0625, 0, 0.0625), ring(1, 0, 0.5), ring(1, 0.1, 0.5)];
    for (const band of [0, 1]) {
      for (let side = 0; side < 4; side++) {
        const [near, far, next, first] = [rings[band], rings[band + 1], (side + 1) % 4, table.positions.length / 3];
        table.positions.push(...near[side], ...near[next], ...far[next], ...far[side]);
        table.indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => first + corner));
      }
    }
    VertexData.ComputeNormals(table.positions, table.indices, table.normals);
    const data = SOLID_FIT.compute(table);
    expect(findParts(table).count).toBe(1);
    expect([0, 24].map((vertex) => grainAt(data, vertex))).toEqual(["y", "x"]);
  });
});

test.each([
  ["an atlas", false, (value) => 0.1 + 0.4 * value],
  ["an atlas on the next tile", false, (value) => 1.1 + 0.4 * value],
  ["the whole texture", true, (value) => value],
  ["five repeats", true, (value) => 5 * value],
  ["a patch across the border", true, (value) => 0.8 + 0.4 * value],
])("UVs over %s tile: %s", (_, tiles, change) => {
  const box = CreateBoxVertexData({});
  expect(usesAsTile({ ...box, uvs: box.uvs.map(change) })).toBe(tiles);
});
