import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import fc from "fast-check";
import { createBoard } from "../../dist/index.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();
const side = fc.integer({ min: 1, max: 4000 }).map((millimeters) => millimeters / 1000);

test("a board of any size is a rounded box with true normals, facing out", () => {
  const check = (length, thickness, width) => {
    const board = createBoard("board", { length, thickness, width }, world.scene);
    const { positions, normals, indices } = VertexData.ExtractFromMesh(board.mesh);
    const half = new Vector3(length, thickness, width).scale(0.5);
    const radius = 0.055 * Math.min(length, thickness, width);
    const core = half.subtractFromFloats(radius, radius, radius);
    const faceted = [];
    VertexData.ComputeNormals(positions, indices, faceted);
    expect(Vector3.Distance(board.mesh.getBoundingInfo().maximum, half)).toBeLessThan(1e-6);
    for (let at = 0; at < positions.length; at += 3) {
      const [point, normal] = [Vector3.FromArray(positions, at), Vector3.FromArray(normals, at)];
      const fromCore = point.subtract(Vector3.Clamp(point, core.negate(), core)).scale(1 / radius);
      if (Vector3.Distance(fromCore, normal) > 0.01 || normal.dot(Vector3.FromArray(faceted, at)) < 0.9) return false;
    }
    board.dispose();
  };
  fc.assert(fc.property(side, side, side, check), { seed: 3, numRuns: 30 });
});

test.each([0, -1, NaN, Infinity, "1"])("a size of %s is refused, and nothing is made or changed", (width) => {
  expect(() => createBoard("board", { width }, world.scene)).toThrow(
    /board: width is .*; it must be a number from 0.0001 to 1000 m/,
  );
  expect([world.scene.meshes.length, world.scene.materials.length]).toEqual([0, 0]);
  const board = createBoard("board", {}, world.scene);
  expect(() => board.set({ species: "ash", width })).toThrow(/width/);
  expect(() => board.set({ species: "balsa", width: 1 })).toThrow(/species/);
  board.set({});
  expect([board.plugin.species, board.mesh.getBoundingInfo().maximum.z]).toEqual(["keyaki", expect.closeTo(0.075)]);
});

test("set() changes the shape and the wood, and dispose() leaves nothing but what a clone uses", () => {
  const board = createBoard("board", {}, world.scene);
  board.set({ length: 2, species: "ash" });
  expect([board.plugin.species, board.mesh.getBoundingInfo().maximum.x]).toEqual(["ash", expect.closeTo(1)]);
  createBoard("other", {}, world.scene).dispose();
  const clone = board.mesh.clone("clone");
  board.dispose();
  expect(world.scene.materials.map(({ name }) => name)).toEqual([clone.material.name]);
});
