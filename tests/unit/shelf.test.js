import "@babylonjs/core/Materials/standardMaterial.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { SceneSerializer } from "@babylonjs/core/Misc/sceneSerializer.js";
import * as N from "../../dist/index.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();
const WOOD = { surface: "wood", species: "ash" };
const speciesOf = (mesh) => N.listParts(mesh).map(({ material }) => N.getSurface(material)?.species);

function holdings() {
  const { scene } = world;
  const lists = ["meshes", "materials", "multiMaterials", "geometries", "textures"].map((list) => scene[list].length);
  return [...lists, scene.imageProcessingConfiguration.onUpdateParameters.observers.length];
}

const MAKERS = {
  "boxes with no material": () => {
    const boxes = [world.box("a"), world.box("b")];
    N.applySurface(boxes, WOOD);
    return boxes;
  },
  boards: () => ["a", "b"].map((name) => N.createBoard(name, WOOD, world.scene).mesh),
};

describe.each(Object.entries(MAKERS))("%s", (_, make) => {
  test.each([false, true])("keep their surface when merged (multiMultiMaterials: %s)", (isMulti) => {
    const meshes = make();
    meshes[1].position.x = 3;
    const merged = Mesh.MergeMeshes(meshes, true, false, undefined, false, isMulti);
    expect(speciesOf(merged)).toEqual(["ash", "ash"]);
    const stored = SceneSerializer.Serialize(world.scene).materials.map(({ uniqueId }) => uniqueId);
    for (const { material } of N.listParts(merged)) expect(stored).toContain(material.uniqueId);
    merged.dispose();
    expect(world.scene.materials.filter(N.getSurface)).toHaveLength(0);
  });

  test("leave a material that is out of the scene until another mesh takes it", () => {
    const meshes = make();
    const plugin = N.getSurface(meshes[0].material);
    for (const mesh of meshes) mesh.dispose();
    plugin.species = "pine";
    expect([world.scene.materials.length, world.fields().length]).toEqual([0, 0]);
    const heir = world.box("heir", meshes[0].material);
    expect(speciesOf(heir)).toEqual(["pine"]);
    expect(world.scene.materials.map(N.getSurface).map((each) => each === plugin)).toEqual([true]);
    expect(world.fields()).toHaveLength(4);
  });
});

test("a shelved material in a MultiMaterial comes back when it is to be drawn, and a disposed one never", () => {
  const [kept, gone] = ["kept", "gone"].map((name) => {
    const { mesh } = N.createBoard(name, {}, world.scene);
    mesh.dispose();
    return mesh.material;
  });
  gone.dispose();
  world.box("heir", Object.assign(new MultiMaterial("multi", world.scene), { subMaterials: [kept] })).isReady(true);
  world.box("other", gone).dispose();
  expect(world.scene.materials.map(({ name }) => name)).toEqual(["kept"]);
});

test.each([
  ["an instance", (source) => source.createInstance("piece"), WOOD],
  ["a part of an instance", (source) => source.createInstance("piece"), { ...WOOD, parts: [1] }],
  ["a clone", (source) => source.clone("piece"), WOOD],
])("%s that is made, dressed, copied and disposed many times leaves nothing", (_, make, recipe) => {
  const source = world.row("source", world.material());
  const before = holdings();
  for (let round = 0; round < 50; round++) {
    const piece = make(source);
    N.applySurface(piece, recipe);
    const copy = piece.clone("copy");
    piece.dispose();
    expect(speciesOf(copy)[1]).toBe("ash");
    copy.dispose();
  }
  expect(holdings()).toEqual(before);
});

test("a source takes its dressed instances with it", () => {
  const source = world.box("source");
  N.applySurface(source.createInstance("instance"), WOOD);
  source.dispose();
  expect([world.scene.meshes.length, world.scene.materials.length]).toEqual([0, 0]);
});

describe("an undo gives back the plugin that the program holds", () => {
  const CHANGES = {
    removeSurface: (mesh) => N.removeSurface(mesh),
    "another surface": (mesh, { surface }) => N.applySurface(mesh, { surface: surface === "wood" ? "paper" : "wood" }),
  };

  describe.each(Object.entries(CHANGES))("after %s", (_, change) => {
    test.each([
      ["createBoard", { length: 2 }],
      ["createCurtain", { width: 2, fullness: 0, wind: 0 }],
      ["createSheet", { width: 2 }],
    ])("of %s", (create, shape) => {
      const object = N[create]("it", create === "createBoard" ? {} : { width: 0.3, height: 0.3 }, world.scene);
      change(object.mesh, object.plugin.recipe).undo();
      object.set({ ...shape, seed: 7 });
      expect(object.mesh.getBoundingInfo().maximum.x).toBeCloseTo(1, 1);
      expect(N.getSurface(object.mesh.material) === object.plugin).toBe(true);
      expect(object.plugin).toMatchObject({ seed: 7, isEnabled: true });
    });

    test.each([[undefined], [[1]]])("of a copy, on the parts %j", (parts) => {
      const mesh = world.row("row", null);
      const [wood] = N.applySurface(mesh, { ...WOOD, parts });
      change(mesh, WOOD).undo();
      wood.species = "pine";
      expect(speciesOf(mesh)[1]).toBe("pine");
    });
  });

  test("and a finished object gets its own back from a recipe too", () => {
    const sheet = N.createSheet("sheet", {}, world.scene);
    N.removeSurface(sheet.mesh);
    const [paper] = N.applySurface(sheet.mesh, { surface: "paper", stock: "kraft" });
    expect(paper === sheet.plugin).toBe(true);
    expect(paper.serialize().tailoring.sheet).toEqual([0.21, 0.297]);
  });
});

test("a disposed picture stops no clone, no undo and no serializing", () => {
  const artwork = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, world.scene);
  const box = world.box();
  const [paper] = N.applySurface(box, { surface: "paper", stock: "kraft", artwork });
  const applied = N.applySurface(box, WOOD);
  artwork.dispose();
  applied.undo();
  const clone = box.material.clone("clone");
  expect([box.material, clone].map((material) => N.getSurface(material).stock)).toEqual(["kraft", "kraft"]);
  expect(JSON.parse(JSON.stringify(paper.serialize())).pictures).toEqual({});
});

test("a finished object that refuses parts is not made, or not changed", () => {
  expect(() => N.createBoard("board", { parts: [0] }, world.scene)).toThrow("board: parts is [0]; only applySurface");
  expect([world.scene.meshes.length, world.scene.materials.length]).toEqual([0, 0]);
  const board = N.createBoard("board", {}, world.scene);
  expect(() => board.set({ length: 2, parts: [0] })).toThrow("only applySurface can choose parts");
  expect(board.dimensions).toEqual({});
});

test("a surface on a curtain, or on its clone, passes the rod by, unless the rod is the target", () => {
  const curtain = N.createCurtain("curtain", { width: 0.3, height: 0.3 }, world.scene);
  const rodOf = (mesh) => mesh.getChildMeshes().find(({ name }) => name.endsWith("rod"));
  const plugins = N.applySurface(curtain.mesh, { surface: "cloth", fabric: "denim" });
  expect(plugins.map((plugin) => plugin === curtain.plugin)).toEqual([true]);
  expect(N.applySurface(curtain.plugin.material, { surface: "cloth" })).toHaveLength(1);
  N.applySurface(curtain.mesh.clone("clone"), { surface: "cloth" });
  expect(N.getSurface(rodOf(curtain.mesh).material)).toBeNull();
  expect(N.getSurface(rodOf(world.scene.getMeshByName("clone")).material)).toBeNull();
  N.applySurface(rodOf(curtain.mesh), WOOD);
  expect(speciesOf(rodOf(curtain.mesh))[0]).toBe("ash");
});
