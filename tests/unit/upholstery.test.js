import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinderVertexData } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateGroundVertexData } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateIcoSphereVertexData } from "@babylonjs/core/Meshes/Builders/icoSphereBuilder.js";
import { CreateSphereVertexData } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { CreateTorusVertexData } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import fc from "fast-check";
import { FLAT_FIT } from "../../dist/fit/flat/flatFit.js";
import { findParts } from "../../dist/fit/groups.js";
import { clothOn, measureCloth, seamsOf } from "../support/fitting.js";
import { poseFrom } from "../../dist/fit/pose.js";
import { hasShared } from "../support/lab.js";
import { between, checkWith } from "../support/properties.js";
import { primitivesOf } from "../support/sharedModels.js";

const check = checkWith({ seed: 5, numRuns: 12 });

/** With no UVs or normals, and each point one vertex. */
function welded(mesh) {
  const { twin } = findParts(mesh);
  return { positions: mesh.positions, indices: Array.from(mesh.indices, (vertex) => twin[vertex]) };
}

/** A ball at a `power` of 2, and the more a box the higher that is. */
function cushion(power, size, ball = CreateSphereVertexData({ segments: 16 })) {
  const positions = Array.from(ball.positions, (value, at) => {
    const point = ball.positions.slice(at - (at % 3), at - (at % 3) + 3);
    return (size[at % 3] * value) / 2 / point.reduce((sum, each) => sum + Math.abs(each) ** power, 0) ** (1 / power);
  });
  return welded({ positions, indices: ball.indices });
}

/** Every triangle is half of a quad with UVs from 0 to 1. */
function shredded({ positions, indices }) {
  return {
    positions: Array.from(indices, (vertex) => positions.slice(3 * vertex, 3 * vertex + 3)).flat(),
    indices: Array.from(indices, (_, at) => at),
    uvs: Array.from({ length: 2 * indices.length }, (_, at) => [0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1][at % 12]),
  };
}

const lengthOf = (seams) => seams.reduce((sum, { length }) => sum + length, 0);

test("a cushion is a front and a back, square to its edges however it leans, and whatever its mesh and UVs", () => {
  const balls = fc.constantFrom(undefined, CreateIcoSphereVertexData({ subdivisions: 8 }));
  const turn = fc.tuple(between(-3, 3), between(-3, 3), between(-3, 3));
  check(between(2.6, 3), between(0.1, 0.2), turn, balls, fc.boolean(), (power, depth, angles, ball, isShredded) => {
    const matrix = Matrix.Compose(Vector3.One(), Quaternion.FromEulerAngles(...angles), Vector3.Zero());
    const mesh = cushion(power, [0.6, 0.45, depth], ball);
    for (let at = 0; at < mesh.positions.length; at += 3)
      Vector3.TransformCoordinates(Vector3.FromArray(mesh.positions, at), matrix).toArray(mesh.positions, at);
    const args = [isShredded ? shredded(mesh) : mesh, undefined, Matrix.Invert(matrix)];
    const triangles = clothOn(...args);
    for (const { middle } of seamsOf(triangles)) expect(Math.abs(middle.z)).toBeLessThan(0.2 * depth);
    for (const { warp } of triangles.filter(({ middle }) => Math.hypot(middle.x, middle.y) < 0.1))
      expect(Math.max(Math.abs(warp.x), Math.abs(warp.y)) / Math.hypot(warp.x, warp.y)).toBeGreaterThan(0.995);
    const { borne, mirrored } = measureCloth(...args);
    expect([borne, mirrored]).toEqual([expect.closeTo(1, 1), expect.closeTo(0, 2)]);
  });
});

test("a mattress is a top, a bottom and a border, and its stripes run on over the front edge", () => {
  check(between(14, 30), between(0.15, 0.4), between(0.9, 1.6), (power, height, width) => {
    const triangles = clothOn(cushion(power, [width, height, 2], CreateSphereVertexData({ segments: 40 })));
    const seams = seamsOf(triangles);
    for (const { middle } of seams.filter(({ middle }) => Math.abs(middle.y) < 0.25 * height))
      expect([Math.abs(middle.x) < 0.05, middle.z > 0.9]).toEqual([true, true]);
    expect(lengthOf(seams)).toBeLessThan(1.4 * 4 * (width + 2));
    const atFront = seams.filter(({ middle: { x, y, z } }) => y > 0 && z < -0.8 && Math.abs(x) < 0.3 * width);
    expect(atFront.length).toBeGreaterThan(0);
    for (const { jump } of atFront) expect(jump[0]).toBeLessThan(0.005);
  });
});

test("a drum or a cone is one true panel with one seam, at the back", () => {
  const forms = fc.constantFrom((mesh) => mesh, welded, shredded);
  check(
    between(0.3, 1),
    fc.integer({ min: 12, max: 60 }),
    fc.integer({ min: 1, max: 4 }),
    forms,
    (top, tessellation, subdivisions, form) => {
      const shade = form(
        CreateCylinderVertexData({ diameterTop: top, height: 0.7, tessellation, subdivisions, cap: 0 }),
      );
      const seams = seamsOf(clothOn(shade));
      expect(lengthOf(seams) / Math.hypot(0.7, (1 - top) / 2)).toBeLessThan(1.6);
      for (const { middle } of seams) expect(Math.abs(Math.atan2(middle.x, middle.z))).toBeLessThan(7 / tessellation);
      expect(measureCloth(shade)).toMatchObject({ trueToSize: 1, mirrored: 0 });
    },
  );
});

test.each([
  ["a cube", CreateBoxVertexData({})],
  ["a drum", CreateCylinderVertexData({})],
  ["a prism", CreateCylinderVertexData({ tessellation: 5 })],
  ["a tapered stool", CreateCylinderVertexData({ diameterTop: 0.5, height: 0.7, tessellation: 15 })],
])("%s whose sharp edges share their vertices is true on every face", (_, mesh) => {
  expect(measureCloth(welded(mesh))).toMatchObject({ trueToSize: 1, mirrored: 0 });
});

test("a chamfered box with no vertex but on its edges is true and upright on its faces, however it is turned", () => {
  check(between(0.005, 0.04), between(-3, 3), (chamfer, heading) => {
    const box = CreateBoxVertexData({});
    const half = [0.3, 0.2, 0.25];
    const faceOf = (vertex) => box.normals.slice(3 * vertex, 3 * vertex + 3).findIndex(Boolean);
    const cornerOf = (vertex) => box.positions.slice(3 * vertex, 3 * vertex + 3).map(Math.sign);
    const positions = box.positions.map(
      (value, at) => Math.sign(value) * (half[at % 3] - (faceOf(Math.floor(at / 3)) === at % 3 ? 0 : chamfer)),
    );
    const at = (corner, axis) =>
      Array.from({ length: 24 }).findIndex(
        (_, each) => faceOf(each) === axis && String(cornerOf(each)) === String(corner),
      );
    const indices = [...box.indices];
    for (let first = 0; first < 36; first += 6) {
      // The four edges of each quad, each chamfered from the face with the lower axis.
      const quad = [0, 1, 2, 5].map((corner) => box.indices[first + corner]);
      quad.forEach((from, side) => {
        const to = quad[(side + 1) % 4];
        const other = cornerOf(from).findIndex((sign, axis) => axis !== faceOf(from) && sign === cornerOf(to)[axis]);
        const [farFrom, farTo] = [from, to].map((vertex) => at(cornerOf(vertex), other));
        if (other > faceOf(from)) indices.push(to, from, farFrom, to, farFrom, farTo);
      });
    }
    for (let first = 0; first < positions.length; first += 3)
      Vector3.TransformCoordinates(Vector3.FromArray(positions, first), Matrix.RotationY(heading)).toArray(
        positions,
        first,
      );
    const faces = clothOn({ positions, indices }).slice(0, 12);
    for (const { weft, warp, normal } of faces) {
      expect([weft.length(), warp.length()]).toEqual([expect.closeTo(1), expect.closeTo(1)]);
      if (Math.abs(normal.y) < 0.5) expect(warp.y).toBeCloseTo(1);
    }
  });
});

test("a box with UVs but no normals is upright on every side", () => {
  expect(measureCloth({ ...CreateBoxVertexData({}), normals: null })).toMatchObject({ upright: 1, mirrored: 0 });
});

test("a sheet has no seam where its UVs have: round every quad, or down its middle", () => {
  check(between(0, 0.15), fc.integer({ min: 2, max: 12 }), (rise, subdivisions) => {
    const sheet = CreateGroundVertexData({ subdivisions: 2 * subdivisions });
    sheet.positions = sheet.positions.map((value, at, all) =>
      at % 3 === 1 ? rise * Math.cos(3 * all[at - 1]) : value,
    );
    const quads = shredded(sheet);
    const isLeft = (first) => [0, 3, 6].some((at) => quads.positions[first + at] < -1e-6);
    const uvs = quads.indices.flatMap((at) => [
      quads.positions[3 * at] + Number(isLeft(3 * (at - (at % 3)))),
      quads.positions[3 * at + 2],
    ]);
    for (const mesh of [quads, { ...quads, uvs }]) expect(seamsOf(clothOn(mesh))).toEqual([]);
  });
});

test("a dome whose quads have their UVs turned at random is one piece", () => {
  check(fc.array(fc.integer({ min: 0, max: 3 }), { minLength: 144, maxLength: 144 }), (turns) => {
    const sheet = CreateGroundVertexData({ subdivisions: 12 });
    const positions = sheet.positions.map((value, at, all) =>
      at % 3 === 1 ? -(all[at - 1] ** 2) - all[at + 1] ** 2 : value,
    );
    const quads = shredded({ positions, indices: sheet.indices });
    const uvs = quads.indices.flatMap((at) => {
      const corner = [0, 1, 2, 3, 0, 2][at % 6];
      return [[0, 0], [1, 0], [1, 1], [0, 1]][(corner + turns[Math.floor(at / 6)]) % 4]; // prettier-ignore
    });
    expect(seamsOf(clothOn({ ...quads, uvs }))).toEqual([]);
  });
});

test("a ring keeps its own UVs, and so has no seam that they lack", () => {
  check(between(0.05, 0.5), (thickness) => {
    const seams = seamsOf(clothOn(CreateTorusVertexData({ thickness, tessellation: 24 })));
    expect(lengthOf(seams)).toBeLessThan(Math.PI * (1 + 2 * thickness));
  });
});

test("like cushions in one mesh have the same pattern, centered on each", () => {
  const one = cushion(3, [0.5, 0.5, 0.15]);
  const count = one.positions.length / 3;
  const triangles = clothOn({
    positions: [...one.positions, ...one.positions.map((value, at) => value + [2, 0.25, 0][at % 3])],
    indices: [...one.indices, ...one.indices.map((vertex) => vertex + count)],
  });
  for (const center of [new Vector3(0, 0, -0.075), new Vector3(2, 0.25, -0.075)]) {
    const near = triangles.filter(({ middle }) => Vector3.Distance(middle, center) < 0.07);
    expect(near.length).toBeGreaterThan(10);
    for (const { points, places } of near) {
      const { x, y } = points[0].subtract(center);
      expect(Math.hypot(places[0][0] - x, places[0][1] - y)).toBeLessThan(0.003);
    }
  }
});

test("a ball has the same cover at any size", () => {
  const placesAt = (diameter) =>
    clothOn(CreateSphereVertexData({ diameter, segments: 12 })).flatMap(({ places }) =>
      places[0].map((at) => at / diameter),
    );
  const usual = placesAt(1);
  for (const diameter of [0.001, 0.37, 800])
    expect(Math.max(...placesAt(diameter).map((place, at) => Math.abs(place - usual[at])))).toBeLessThan(1e-3);
});

test("a closed body, however crumpled or holed, gives finite data and leaves the mesh alone", () => {
  const dents = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, -0.3, 1e-9, 40, NaN)), { maxLength: 20 });
  check(dents, fc.array(fc.nat(), { maxLength: 12 }), (dents, picks) => {
    const mesh = cushion(3, [1, 0.4, 1], CreateSphereVertexData({ segments: 4 }));
    for (const [at, value] of dents) mesh.positions[at % mesh.positions.length] = value;
    for (const pick of picks) mesh.indices[pick % mesh.indices.length] = pick % (mesh.positions.length / 3);
    const before = structuredClone(mesh);
    expect(FLAT_FIT.compute(mesh).every(Number.isFinite)).toBe(true);
    expect(mesh).toEqual({ positions: [...before.positions], indices: [...before.indices] });
  });
});

(hasShared ? test : test.skip).each([
  ["sofa-03", "sofa_03"],
  ["glam-velvet-sofa", "GlamVelvetSofa_fabric_navy"],
])("with no UVs, the stripes down the front of %s still stand upright", async (model, material) => {
  const primitives = await primitivesOf(model);
  const primitive = primitives.find((each) => each.getMaterial().getName() === material);
  const [positions, normals] = ["POSITION", "NORMAL"].map((name) => primitive.getAttribute(name).getArray());
  const front = clothOn({ positions, normals, indices: primitive.getIndices().getArray() }).filter(
    ({ middle, points: [a, b, c] }) =>
      middle.y > 0.12 &&
      middle.y < 0.32 &&
      middle.z > 0 &&
      Math.abs(b.subtract(a).cross(c.subtract(a)).normalize().y) < 0.2,
  );
  const areaOf = (triangles) => triangles.reduce((sum, { area }) => sum + area, 0);
  expect(areaOf(front.filter(({ warp }) => Math.abs(warp.y) > 0.85 * warp.length())) / areaOf(front)).toBeGreaterThan(
    0.97,
  );
});

(hasShared ? test : test.skip).each(["its UVs", "no UVs"])(
  "with %s, stripes run on over a sofa's curved front, wherever that faces the room",
  async (has) => {
    const primitives = await primitivesOf("glam-velvet-sofa");
    const fabric = primitives.find((each) => /fabric/.test(each.getMaterial().getName()));
    const [positions, normals, uvs] = ["POSITION", "NORMAL", "TEXCOORD_0"].map((name) =>
      fabric.getAttribute(name).getArray(),
    );
    const pose = poseFrom(Matrix.Identity(), true);
    const triangles = clothOn(
      { positions, normals, uvs: has === "its UVs" ? uvs : null, indices: fabric.getIndices().getArray() },
      pose,
    );
    // Between these, its edge turns 60° aside.
    const facesRoom = (x) => (x > -0.9 && x < -0.4) || (x > -0.25 && x < 0.75);
    const edge = seamsOf(triangles).filter(
      ({ middle: { x, y, z } }) => facesRoom(x) && Math.abs(y - 0.4) < 0.03 && z > -0.02,
    );
    expect(lengthOf(edge)).toBeGreaterThan(1.3);
    for (const { jump } of edge) expect(jump[0]).toBeLessThan(0.003);
  },
);
