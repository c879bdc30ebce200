import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinderVertexData } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateSphereVertexData } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { CreateTorusVertexData } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import fc from "fast-check";
import { FORM_COUNT, FORMS } from "../../dist/fit/solid/forms.js";
import * as shader from "../../dist/wood/shaders/wood.vertex.generated.js";
import { roundedBox } from "../../dist/wood/roundedBox.js";
import { circle, fittedFaces, loft, shareOf, sweep, tangentOf, unwelded } from "../support/bends.js";
import { hasShared } from "../support/lab.js";
import { between, checkWith, three } from "../support/properties.js";
import { primitivesOf } from "../support/sharedModels.js";

const check = checkWith({ seed: 3, numRuns: 20 });
const count = (min, max) => fc.integer({ min, max });
const pose = fc
  .tuple(three(between(-3, 3)), three(between(-2, 2)), fc.constantFrom(1, 100))
  .map(([angles, place, scale]) =>
    Matrix.Compose(Vector3.One().scale(scale), Quaternion.FromEulerAngles(...angles), Vector3.FromArray(place)),
  );
const { cos, sin, PI } = Math;

function posed(mesh, matrix) {
  const positions = Array.from({ length: mesh.positions.length / 3 }, (_, vertex) =>
    Vector3.TransformCoordinates(Vector3.FromArray(mesh.positions, 3 * vertex), matrix).asArray(),
  );
  return { positions: positions.flat(), indices: mesh.indices, uvs: mesh.uvs };
}

/** The faces of a mesh that was swept along a curve and then posed, each with the curve's nearest tangent. */
function alongCurve(mesh, curve, matrix) {
  const inPose = (t) => Vector3.TransformCoordinates(curve(t), matrix);
  const samples = Array.from({ length: 201 }, (_, at) => inPose(at / 200));
  return fittedFaces(posed(mesh, matrix)).map((face) => {
    const distances = samples.map((sample) => Vector3.DistanceSquared(sample, face.middle));
    const t = distances.indexOf(Math.min(...distances)) / 200;
    const tangent = tangentOf(inPose, t);
    return { ...face, t, tangent, isEnd: Math.abs(face.facing.dot(tangent)) > 0.9 };
  });
}

const follows = ({ grain, tangent }) => Math.abs(grain.normalizeToNew().dot(tangent)) > cos((20 * PI) / 180);
const isEndGrain = ({ facingInBlank }) => Math.abs(facingInBlank.z) > 0.7;
const isTrueToSize = ({ grain, across }) => [grain, across].every((each) => Math.abs(each.length() - 1) < 0.15);

test("the shader and the fit agree on the forms", () => {
  for (const [name, value] of Object.entries(FORMS)) expect(shader[name.toUpperCase()]).toBe(value);
  expect(shader.FORM_COUNT).toBe(FORM_COUNT);
});

const RODS = {
  "an S": (bend) => (t) => new Vector3(t, 0.2 * bend * sin(2 * PI * t), 0),
  "an arch": (bend) => (t) => new Vector3(0.4 * cos(5 * bend * t), 0.4 * sin(5 * bend * t), 0),
  "a coil": (bend) => (t) => new Vector3(0.2 * cos(14 * bend * t), 0.2 * sin(14 * bend * t), 0.4 * t),
  "a cane": (bend) => (t) => new Vector3(t, 0.5 * bend * t ** 6, 0),
};

test.each(Object.keys(RODS))("grain follows %s, and ends only at its ends", (name) => {
  check(
    between(0.4, 1),
    between(0.008, 0.03),
    count(4, 12),
    count(24, 60),
    fc.boolean(),
    fc.boolean(),
    pose,
    (bend, radius, sides, steps, isOpen, isSplit, matrix) => {
      const curve = RODS[name](bend);
      const rod = sweep(curve, () => circle(radius, sides), steps, { isOpen });
      const faces = alongCurve(isSplit ? unwelded(rod) : rod, curve, matrix);
      const flanks = faces.filter(({ isEnd }) => !isEnd);
      expect(shareOf(flanks, follows)).toBeGreaterThan(0.95);
      expect(faces.every((face) => isEndGrain(face) === face.isEnd)).toBe(true);
      expect(new Set(faces.map(({ id }) => id)).size).toBe(1);
    },
  );
});

test("grain follows a cabriole leg", () => {
  check(between(0.035, 0.07), count(6, 14), count(14, 40), pose, (bow, sides, steps, matrix) => {
    const curve = (t) => new Vector3(0.5 * t, bow * sin(6.5 * t + 0.4), 0);
    const leg = sweep(curve, (t) => circle(0.014 + 0.024 * (1 - t) ** 2 + 0.01 * t ** 8, sides), steps);
    const flanks = alongCurve(leg, curve, matrix).filter(({ isEnd }) => !isEnd);
    expect(flanks.filter(follows).length / flanks.length).toBeGreaterThan(0.9);
  });
});

test("a hoop has one joint, whether or not its mesh has a seam", () => {
  check(
    between(0.5, 1),
    between(0.008, 0.05),
    count(4, 10),
    count(12, 48),
    fc.boolean(),
    pose,
    (oval, radius, sides, steps, isSplit, matrix) => {
      const curve = (t) => new Vector3(0.3 * cos(2 * PI * t), 0.3 * oval * sin(2 * PI * t), 0);
      const hoop = sweep(curve, () => circle(radius, sides), steps, { isHoop: true });
      const faces = alongCurve(isSplit ? unwelded(hoop) : hoop, curve, matrix);
      expect(faces[0].form).toBe(FORMS.bent + FORMS.hoop);
      expect(shareOf(faces, follows)).toBeGreaterThan(0.95);
      expect(faces.some(isEndGrain)).toBe(false);
      const joint = faces.filter(({ isAtJoint }) => isAtJoint).map(({ t }) => t);
      expect(Math.max(...joint.map((t) => Math.abs(sin(PI * (t - joint[0])))))).toBeLessThan((2.5 * PI) / steps);
    },
  );
});

test("Babylon's own torus is a hoop", () => {
  expect(fittedFaces(CreateTorusVertexData({}))[0].form).toBe(FORMS.bent + FORMS.hoop);
});

/** Two straights and a bend between them, a meter in all. */
const seatAndBack = (angle, radius) => (t) => {
  const turned = Math.min(Math.max((t - 0.45) / radius, 0), angle);
  const beyond = t - 0.45 - radius * turned;
  return new Vector3(radius * sin(turned) + beyond * cos(turned), radius * (1 - cos(turned)) + beyond * sin(turned), 0);
};

/** The outline of a dished plate, or of one that has no thickness. */
function plate(width, thickness, dish) {
  const skin = (y) => Array.from({ length: 7 }, (_, at) => [width * (at / 6 - 0.5), y + dish * (at / 3 - 1) ** 2]);
  return [...skin(thickness / 2), ...skin(-thickness / 2).reverse()];
}

test("a bent shell is unrolled true to size, with its skins at its thickness", () => {
  check(
    between(0.6, 1.9),
    between(0.12, 0.25),
    between(0.3, 0.8),
    between(0.004, 0.02),
    between(-0.012, 0.012),
    fc.boolean(),
    pose,
    (angle, radius, width, thickness, dish, isSplit, matrix) => {
      const curve = seatAndBack(angle, radius);
      const shell = sweep(curve, () => plate(width, thickness, dish), 40, { isOpen: true });
      const faces = alongCurve(isSplit ? unwelded(shell) : shell, curve, matrix);
      const skins = faces.filter(({ facingInBlank }) => Math.abs(facingInBlank.y) > 0.999);
      expect(faces[0].form).toBe(FORMS.bent + FORMS.shell);
      expect(skins.length).toBe(40 * 24);
      expect(shareOf(skins, (face) => follows(face) && isTrueToSize(face))).toBeGreaterThan(0.95);
      expect(faces[0].size.y / faces[0].size.x / (thickness / width)).toBeCloseTo(1, 1);
    },
  );
});

const lathe = (profile, options) =>
  loft(
    profile.map(([radius, y]) => circle(radius, 16).map(([x, z]) => new Vector3(x, y, z))),
    options,
  );

const flatArc = sweep((t) => new Vector3(cos(2 * t), sin(2 * t), 0), () => [[0, 0], [0.015, 0], [0.015, 0.12], [0, 0.12]], 20); // prettier-ignore

// prettier-ignore
test.each([
  ["a box", CreateBoxVertexData({ width: 2, height: 0.04 })],
  ["a board with rounded arrises", roundedBox([0.2, 0.05, 0.12], 0.01)],
  ["a dowel", CreateCylinderVertexData({ diameter: 0.1 })],
  ["a tube with no ends", CreateCylinderVertexData({ diameter: 0.1, cap: 0 })],
  ["a tapered leg", CreateCylinderVertexData({ diameterTop: 0.2, diameterBottom: 0.05 })],
  ["a round top", CreateCylinderVertexData({ height: 0.03 })],
  ["a wheel", CreateCylinderVertexData({ height: 0.3 })],
  ["a ball", CreateSphereVertexData({ segments: 8 })],
  ["a baluster", lathe(Array.from({ length: 30 }, (_, at) => [0.02 + 0.012 * sin(0.9 * at), at / 40]))],
  ["a bowl", lathe([1, 0.95].flatMap((radius, side) => Array.from({ length: 8 }, (_, at) => (side ? 8 - at : at + 1) / 5.2).map((angle) => [radius * sin(angle), -radius * cos(angle)])))],
  ["a curve that is sawn from a panel", flatArc],
])("%s stays straight", (_, mesh) => {
  check(pose, (matrix) => {
    const faces = fittedFaces(posed(mesh, matrix));
    expect(faces.some(({ form }) => form & FORMS.bent)).toBe(false);
    expect(new Set(faces.map(({ id }) => id)).size).toBe(1);
  });
});

test("panels that are welded into one surface are plates, each with its own thickness", () => {
  check(between(0.009, 0.03), between(0.3, 0.6), pose, (thickness, depth, matrix) => {
    // The outline of a stool, whose top overhangs its two sides, and the rectangles that fill it.
    const [xs, ys] = [[0, 0.1, 0.1 + thickness, 0.6 - thickness, 0.6, 0.7], [0, 0.4, 0.4 + thickness]]; // prettier-ignore
    const isFilled = (column, row) =>
      (row === 1 && column >= 0 && column < 5) || (row === 0 && [1, 3].includes(column));
    const stool = { positions: [], indices: [] };
    for (let cell = 0; cell < 10; cell++) {
      const [column, row] = [cell >> 1, cell & 1];
      if (!isFilled(column, row)) continue;
      const box = CreateBoxVertexData({ width: xs[column + 1] - xs[column], height: ys[row + 1] - ys[row], depth });
      box.transform(Matrix.Translation((xs[column + 1] + xs[column]) / 2, (ys[row + 1] + ys[row]) / 2, 0));
      const isHidden = (vertex) =>
        !box.normals[3 * vertex + 2] && isFilled(column + box.normals[3 * vertex], row + box.normals[3 * vertex + 1]);
      stool.indices.push(
        ...box.indices.filter((vertex) => !isHidden(vertex)).map((vertex) => vertex + stool.positions.length / 3),
      );
      stool.positions.push(...box.positions);
    }
    const faces = fittedFaces(posed(unwelded(stool), matrix));
    const scale = Math.cbrt(matrix.determinant());
    const isPlate = ({ size }) => Math.abs(Math.min(...size.asArray()) / scale / thickness - 1) < 0.02;
    expect(new Set(faces.filter(isPlate).map(({ id }) => id)).size).toBeGreaterThanOrEqual(3);
    expect(shareOf(faces, isPlate)).toBeGreaterThan(0.99);
  });
});

(hasShared ? describe : describe.skip)("real models", () => {
  async function facesOf(model, name) {
    const primitives = await primitivesOf(model);
    return primitives
      .filter((each) => name.test(each.getMaterial()?.getName()))
      .flatMap((primitive) => {
        const [positions, normals, uvs] = ["POSITION", "NORMAL", "TEXCOORD_0"].map((kind) =>
          primitive.getAttribute(kind)?.getArray(),
        );
        const indices = primitive.getIndices()?.getArray() ?? [...Array(positions.length / 3).keys()];
        return fittedFaces({ positions, normals, uvs, indices });
      });
  }
  const thatAre = (form, faces) => faces.filter((face) => face.form & form);

  test("the bentwood chair has three bent rods, with next to no end grain", async () => {
    const bent = thatAre(FORMS.bent, await facesOf("bentwood-chair", /Tube/));
    expect(new Set(bent.map(({ size }) => size.z)).size).toBe(3);
    expect(Math.max(...bent.flatMap(({ size }) => [size.x, size.y]))).toBeLessThan(2.5);
    expect(shareOf(bent, isEndGrain)).toBeLessThan(0.01);
  });

  test.each([
    ["shell-chair", /./, 0.6],
    ["guitar", /Guitar.MAT$/, 0.2],
  ])("the shell of %s is true to size", async (model, name, share) => {
    const faces = await facesOf(model, name);
    const skins = thatAre(FORMS.shell, faces).filter(({ facingInBlank }) => Math.abs(facingInBlank.y) > 0.9);
    expect(shareOf(faces, (face) => skins.includes(face))).toBeGreaterThan(share);
    expect(shareOf(skins, isTrueToSize)).toBeGreaterThan(0.85);
  });

  test("the desk is plates of 15 mm", async () => {
    const faces = await facesOf("plywood-desk-mm", /./);
    expect(shareOf(faces, ({ size }) => Math.abs(Math.min(...size.asArray()) - 15) < 0.5)).toBeGreaterThan(0.97);
  });
});
