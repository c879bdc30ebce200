import { Ray } from "@babylonjs/core/Culling/ray.js";
import { SceneSerializer } from "@babylonjs/core/Misc/sceneSerializer.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import fc from "fast-check";
import {
  applySurface,
  applySurfaces,
  getSurface,
  listParts,
  partAt,
  removeSurface,
  WoodPlugin,
} from "../../dist/index.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();
const WOOD = { surface: "wood" };
const CLOTH = { surface: "cloth" };

const { row } = world;

const surfacesOf = (mesh) => listParts(mesh).map(({ material }) => getSurface(material)?.recipe.surface ?? "none");

test("parts are listed with their places, and picked, before and after a split", () => {
  const mesh = row("row", world.material());
  mesh.scaling.y = 3;
  const pick = (x) => partAt(world.scene.pickWithRay(new Ray(new Vector3(x, 0.1, -5), Vector3.Forward())));
  for (const parts of [[2], [0, 3]]) {
    const listed = listParts(mesh).map(({ id, triangles, center, size }) => [id, triangles, center.x, size.y]);
    expect(listed).toEqual([0, 1, 2, 3].map((id) => [id, 12, 2 * id, 3]));
    expect([0, 2, 4, 6, 1].map(pick)).toEqual([0, 1, 2, 3, null]);
    applySurface(mesh, { ...WOOD, parts });
  }
});

test("the choice of parts is in each recipe, and the recipes make the same mesh again", () => {
  const mesh = row("row", world.material());
  const [cloth] = applySurface(mesh, CLOTH);
  const [wood] = applySurface(mesh, { ...WOOD, parts: [3, 1, 1] });
  removeSurface(mesh, { parts: [2] });
  expect([cloth.recipe.parts, wood.recipe.parts]).toEqual([[0], [1, 3]]);
  expect(mesh.subMeshes).toHaveLength(3);
  const again = row("again", world.material("again"));
  applySurfaces(world.scene, { again: [wood.recipe, cloth.recipe] });
  for (const each of [mesh, again]) expect(surfacesOf(each)).toEqual(["cloth", "wood", "none", "wood"]);
  expect(applySurface(mesh, { ...wood.recipe, species: "ash" })[0]).toBe(wood);

  const stored = SceneSerializer.Serialize(world.scene);
  expect(new Set(stored.materials.map(({ id }) => id)).size).toBe(stored.materials.length);
  expect(JSON.stringify(stored)).toContain('"parts":[1,3]');
});

test.each([
  [[4], 'parts is [4]; "row" has no part 4. It has 4, with ids up to 3.'],
  [[], "parts is []; it must be an array of 1 to 100000 ids"],
  [[0.5], "parts is [0.5]; it must be an array"],
  ["1", 'parts is "1"; it must be an array'],
])("the parts %j are refused, and nothing changes", (parts, message) => {
  const mesh = row("row", null);
  expect(() => applySurface(mesh, { ...WOOD, parts })).toThrow(message);
  expect(mesh.material).toBeNull();
});

test("parts are refused where they would be ambiguous, or could not be honored", () => {
  expect(() => applySurface([row("row"), world.box()], { ...WOOD, parts: [0] })).toThrow(
    'choose one, such as "row" or "box"',
  );
  expect(() => applySurface(world.material(), { ...WOOD, parts: [0] })).toThrow("the target is on no mesh");
  expect(() => new WoodPlugin(world.material(), { parts: [0] })).toThrow("only applySurface can choose parts");
});

test("a copy shares the material's textures, and goes with its mesh", () => {
  const material = world.material();
  material.ambientTexture = material.sheen.texture = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, world.scene);
  material.ambientTexture.isBlocking = false;
  const [mesh] = [row("row", material), row("other", material)];
  const counts = () => ["materials", "multiMaterials", "textures"].map((list) => world.scene[list].length);
  const before = counts();
  const [{ material: copy }] = applySurface(mesh, { ...WOOD, parts: [0] });
  expect([copy.ambientTexture, copy.sheen.texture].map((texture) => texture === material.ambientTexture)).toEqual([
    true,
    true,
  ]);
  mesh.dispose();
  expect(counts()).toEqual(before);
});

test("the other parts of a mesh with no material are still drawn", () => {
  const mesh = row("row", null);
  applySurface(mesh, { ...WOOD, parts: [0] });
  expect(listParts(mesh)[1].material === world.scene.defaultMaterial).toBe(true);
});

test("an instance changes alone, and follows its source unless a file made it", () => {
  const source = row("source", world.material());
  const [own, loaded] = ["own", "loaded"].map((name) => source.createInstance(name));
  loaded._internalMetadata = { gltf: {} };
  const seen = () => [source, own, loaded].map((mesh) => surfacesOf(mesh)[0]);
  const ofInstance = applySurface(own, CLOTH);
  expect(seen()).toEqual(["none", "cloth", "none"]);
  ofInstance.undo();
  applySurface(source, WOOD);
  expect(seen()).toEqual(["wood", "wood", "none"]);
});

test("an instance stays apart when its source takes the material that it used to have", () => {
  const source = row("source", world.material());
  const instance = source.createInstance("instance");
  applySurface(instance, CLOTH);
  const own = world.material("own");
  [source.material, instance.sourceMesh.material] = [instance.material, own];
  applySurface(source, { ...CLOTH, fabric: "silk" });
  expect(instance.material.name).toBe("own");
});

describe("applySurfaces", () => {
  const names = (plugins) => plugins.map(({ material, recipe }) => `${material.name}: ${recipe.surface}`).sort();

  test("goes by name, an exact one before a pattern, and reaches materials on no mesh", () => {
    for (const name of ["fabric red", "fabric (blue)", "legs"]) world.material(name);
    const box = world.box("box", new StandardMaterial("old fabric", world.scene));
    const applied = applySurfaces(world.scene, { "fabric (blue)": WOOD, "*fabric*": CLOTH });
    expect(names(applied)).toEqual(["fabric (blue): wood", "fabric red: cloth", "old fabric: cloth"]);
    applied.undo();
    expect(world.scene.materials.filter(getSurface)).toHaveLength(0);
    expect(box.material).toBeInstanceOf(StandardMaterial);
  });

  test.each([
    [{ seat: WOOD, lgs: WOOD }, 'no material is named "lgs"; the names are "seat", "legs".'],
    [{ seat: WOOD, legs: { ...WOOD, species: "oak" } }, 'for "legs": wood: species is "oak"'],
    [[WOOD], "surfaces is [an object]; it must be an object of recipes"],
  ])("refuses %j whole", (surfaces, message) => {
    const materials = ["seat", "legs"].map((name) => world.material(name));
    expect(() => applySurfaces(world.scene, surfaces)).toThrow(message);
    expect(materials.map(getSurface)).toEqual([null, null]);
  });
});

test("any run of changes reaches its targets alone, and is undone exactly, step by step", () => {
  const { scene } = world;
  const shared = world.material("shared");
  const multi = Object.assign(new MultiMaterial("multi", scene), { subMaterials: [shared, world.material("other")] });
  const pieces = [
    row("plain", shared),
    row("multi", multi),
    row("standard", new StandardMaterial("old", scene)),
    row("bare", null),
  ];
  pieces[1].releaseSubMeshes();
  for (const half of [0, 1]) SubMesh.CreateFromIndices(half, 72 * half, 72, pieces[1]);
  pieces.push(pieces[0].clone("clone"), row("unindexed", shared).convertToUnIndexedMesh());
  for (const name of ["first", "second"])
    pieces.push(Object.assign(pieces[0].createInstance(name), { _internalMetadata: { gltf: {} } }));
  const state = () => ({
    counts: ["meshes", "materials", "multiMaterials", "geometries"].map((list) => scene[list].length),
    pieces: pieces.map((piece) => [
      [piece.material, piece.geometry, piece.sourceMesh].map((each) => each?.uniqueId),
      piece.getIndices().join(),
      piece.subMeshes.map(({ materialIndex, indexStart, indexCount }) => [materialIndex, indexStart, indexCount]),
    ]),
  });
  expect(scene.defaultMaterial).not.toBeNull();
  const first = state();
  const change = fc.record({
    targets: fc.subarray([...pieces.keys()], { minLength: 1 }),
    parts: fc.option(fc.subarray([0, 1, 2, 3], { minLength: 1 }), { nil: undefined }),
    surface: fc.constantFrom("wood", "paper", "none"),
  });
  const property = fc.property(fc.array(change, { maxLength: 5 }), (changes) => {
    const history = [];
    try {
      for (const { targets: all, parts, surface } of changes) {
        const targets = parts && all.length > 1 ? all.filter((at) => pieces[at].name !== "unindexed") : all;
        const before = pieces.map(surfacesOf);
        const target = targets.map((at) => pieces[at]);
        history.unshift({
          before,
          done: surface === "none" ? removeSurface(target, { parts }) : applySurface(target, { surface, parts }),
        });
        const isHit = (piece, part) => targets.includes(piece) && (parts?.includes(part) ?? true);
        expect(pieces.map(surfacesOf)).toEqual(
          before.map((old, piece) => old.map((was, part) => (isHit(piece, part) ? surface : was))),
        );
      }
      for (const { before, done } of history) {
        done.undo();
        expect(pieces.map(surfacesOf)).toEqual(before);
      }
      expect(state()).toEqual(first);
    } finally {
      for (const { done } of history) done.undo();
    }
  });
  fc.assert(property, { seed: 6, numRuns: 60, endOnFailure: true });
});

test("the parts of a mesh are its own, and not its child's", () => {
  const [base, lid] = ["base", "lid"].map((name) => CreateBox(name, {}, world.scene));
  lid.parent = base;
  applySurface(base, { surface: "paper", parts: [0] });
  expect([base, lid].map(({ material }) => getSurface(material)?.recipe.surface)).toEqual(["paper", undefined]);
});
