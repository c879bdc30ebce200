import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { applySurface, ClothPlugin, getSurface } from "../../dist/index.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();
const WOOD = { surface: "wood" };
const ids = (materials) => materials.map(({ uniqueId }) => uniqueId);

test("a node's descendants get one plugin for each material", () => {
  const root = new TransformNode("root", world.scene);
  const shared = world.material();
  const meshes = [shared, shared, world.material()].map((material) =>
    Object.assign(world.box("box", material), { parent: root }),
  );
  const plugins = applySurface(root, WOOD);
  expect(ids(plugins.map(({ material }) => material))).toEqual(ids([shared, meshes[2].material]));
});

test("a mesh outside the target keeps its material as it was", () => {
  const shared = world.material();
  const [chosen, other] = [world.box("chosen", shared), world.box("other", shared)];
  const [plugin] = applySurface(chosen, WOOD);
  expect(getSurface(chosen.material)).toBe(plugin);
  expect(other.material).toBe(shared);
  expect(getSurface(shared)).toBeNull();
});

test("a mesh with no material, or one of another class, gets a PBRMaterial", () => {
  const old = Object.assign(new StandardMaterial("old", world.scene), { backFaceCulling: false });
  const meshes = [world.box("bare"), world.box("standard", old)];
  expect(applySurface(meshes, WOOD)).toHaveLength(2);
  expect(meshes.map(({ material }) => [material.getClassName(), material.backFaceCulling])).toEqual([
    ["PBRMaterial", true],
    ["PBRMaterial", false],
  ]);
});

test("every part of a MultiMaterial gets the surface", () => {
  const multi = new MultiMaterial("multi", world.scene);
  multi.subMaterials = [world.material(), world.material()];
  const box = world.box("box", multi);
  expect(ids(applySurface(box, WOOD).map(({ material }) => material))).toEqual(ids(multi.subMaterials));
  expect(box.material).toBe(multi);
});

test("a recipe replaces the last one whole", () => {
  const material = world.material();
  const [first] = applySurface(material, { ...WOOD, knots: 1 });
  expect(applySurface(material, { ...WOOD, species: "sugi" })[0]).toBe(first);
  expect(first.recipe).toEqual({ version: 1, surface: "wood", species: "sugi" });
  expect(applySurface(material, { surface: "cloth" })[0]).toBeInstanceOf(ClothPlugin);
  expect(first.isEnabled).toBe(false);
});

test("a bad target or surface is refused before anything changes", () => {
  const box = world.box();
  expect(() => applySurface([box, undefined], WOOD)).toThrow("target is undefined; it must be a mesh");
  expect(() => applySurface([box, new StandardMaterial("old", world.scene)], WOOD)).toThrow(
    "material is StandardMaterial",
  );
  expect(() => applySurface(box, { surface: "metal" })).toThrow(
    'surface is "metal"; it must be one of wood, cloth, paper',
  );
  expect(() => applySurface(box, {})).toThrow("surface is undefined");
  expect(box.material).toBeNull();
});
