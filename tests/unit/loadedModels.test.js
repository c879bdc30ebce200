import { readFileSync } from "node:fs";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_texture_transform.js";
import { KHR_materials_variants as Variants } from "@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_variants.js";
import { KHRMaterialsVariants } from "@gltf-transform/extensions";
import { NodeIO } from "@gltf-transform/core";
import { jest } from "@jest/globals";
import { registerSurfaceLoader } from "../../dist/gltf/load/loader.js";
import { applySurface, applySurfaces, getSurface, listParts, WoodPlugin } from "../../dist/index.js";
import { boxesDocument } from "../support/gltfFiles.js";
import { hasShared, SHARED } from "../support/lab.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();
const [WOOD, CLOTH] = [{ surface: "wood" }, { surface: "cloth" }];
const surfacesOf = (mesh) => listParts(mesh).map(({ material }) => getSurface(material)?.recipe.surface ?? "none");
const write = (document) => new NodeIO().registerExtensions([KHRMaterialsVariants]).writeBinary(document);
afterEach(() => jest.restoreAllMocks());

async function load(bytes, gltf = {}) {
  return (await ImportMeshAsync(bytes, world.scene, { pluginExtension: ".glb", pluginOptions: { gltf } })).meshes;
}

describe("variants", () => {
  async function loadVariants({ extras = {}, ...options } = {}) {
    const document = boxesDocument({ "fabric red": extras });
    const extension = document.createExtension(KHRMaterialsVariants);
    const [primitive] = document.getRoot().listMeshes()[0].listPrimitives();
    const list = extension.createMappingList();
    const materials = { red: primitive.getMaterial(), blue: document.createMaterial("fabric blue").setExtras(extras) };
    for (const [name, material] of Object.entries(materials))
      list.addMapping(extension.createMapping().setMaterial(material).addVariant(extension.createVariant(name)));
    primitive.setExtension("KHR_materials_variants", list);
    const [root, mesh] = await load(await write(document), options);
    const tour = (model = root, shown = mesh) =>
      ["blue", "red", "red", "blue", null].map((name) => {
        if (name) Variants.SelectVariant(model, name);
        else Variants.Reset(model);
        return surfacesOf(shown).join();
      });
    return { root, mesh, tour };
  }
  const [BARE, SPLIT] = ["none,none,none", "cloth,wood,cloth"];
  const RECIPES = [CLOTH, { ...WOOD, parts: [1] }];

  test.each([false, true])("all get their parts, and lose them to an undo (useOpenPBR: %s)", async (useOpenPBR) => {
    const { root, mesh, tour } = await loadVariants({ useOpenPBR });
    const state = () => [world.scene.materials.length, world.scene.multiMaterials.length, mesh.getIndices().join()];
    const before = state();
    const applied = applySurfaces(world.scene, { "fabric*": RECIPES });
    expect(applied).toHaveLength(4);
    expect(tour()).toEqual(Array(5).fill(SPLIT));
    Variants.SelectVariant(root, "blue");
    applied.undo();
    expect(mesh.material.name).toBe("fabric blue");
    expect(tour()).toEqual(Array(5).fill(BARE));
    expect(state()).toEqual(before);
  });

  test("each keeps its own, whether it was selected or not, and they go with the mesh", async () => {
    const { mesh, tour } = await loadVariants();
    applySurface(mesh, { ...WOOD, parts: [0] });
    applySurfaces(world.scene, { "fabric blue": { ...CLOTH, parts: [2] } });
    const [red, blue] = ["wood,none,none", "none,none,cloth"];
    expect(tour()).toEqual([blue, red, red, blue, red]);
    mesh.dispose();
    expect([world.scene.materials.filter(getSurface).length, world.scene.multiMaterials.length]).toEqual([0, 0]);
  });

  test("keep their parts on a clone of the model, and on the model once an instance has been dressed", async () => {
    const { root, mesh, tour } = await loadVariants();
    applySurface(mesh, { ...WOOD, parts: [0] });
    applySurfaces(world.scene, { "fabric blue": { ...CLOTH, parts: [2] } });
    const [red, blue] = ["wood,none,none", "none,none,cloth"];
    const clone = root.clone("clone");
    const [copy] = clone.getChildMeshes();
    expect(surfacesOf(copy).join()).toBe(red);
    expect(tour(clone, copy)).toEqual([blue, red, red, blue, red]);
    applySurface(mesh.createInstance("instance"), CLOTH);
    expect(tour()).toEqual([blue, red, red, blue, red]);
  });

  test("get their parts from the loader", async () => {
    const unregister = registerSurfaceLoader();
    const { tour } = await loadVariants({ extras: { naturalSurface: RECIPES } }).finally(unregister);
    expect(tour()).toEqual(Array(5).fill(SPLIT));
  });

  (hasShared ? test : test.skip)("of the chair keep their parts", async () => {
    const [root, ...meshes] = await load(new Uint8Array(readFileSync(`${SHARED}/models/sheen-chair.glb`)));
    const frame = meshes.find(({ material }) => material.name === "wood Brown");
    applySurfaces(world.scene, { "wood*": [WOOD, { ...CLOTH, parts: [0] }] });
    const expected = surfacesOf(frame);
    expect(expected.slice(0, 2)).toEqual(["cloth", "wood"]);
    for (const name of Variants.GetAvailableVariants(root).reverse()) {
      Variants.SelectVariant(root, name);
      expect(surfacesOf(frame)).toEqual(expected);
    }
  });
});

describe("the warning about units", () => {
  /** A model of 0.32 by 0.41 by 0.1, times a scale. */
  async function warningsFor(scale, dress, extras = {}) {
    const document = boxesDocument({ seat: extras, legs: extras });
    for (const node of document.getRoot().listNodes()) node.setScale(scale);
    const warn = jest.spyOn(Logger, "Warn");
    const [root] = await load(await write(document));
    dress(root);
    for (let frame = 0; frame < 2; frame++) await world.scene.whenReadyAsync();
    return warn.mock.calls.flat();
  }
  const CHAIR = [200, 200, 500];
  const WARNING = [expect.stringMatching(/measures 64 × 82 × 50 m.*Set unitsPerMeter to 100/)];

  test.each([
    ["applySurface", (root) => applySurface(root, WOOD)],
    ["applySurfaces", () => applySurfaces(world.scene, { "*": CLOTH })],
    ["a plugin", () => new WoodPlugin(world.scene.getMaterialByName("legs"))],
  ])("comes once through %s", async (_, dress) => {
    expect(await warningsFor(CHAIR, dress)).toEqual(WARNING);
  });

  test("comes once through the loader", async () => {
    const unregister = registerSurfaceLoader();
    expect(await warningsFor(CHAIR, unregister, { naturalSurface: WOOD })).toEqual(WARNING);
  });

  test.each([
    ["a chair in meters", [2, 2, 5], (root) => applySurface(root, WOOD)],
    ["a hall of 64 by 12 by 50 m", [200, 30, 500], (root) => applySurface(root, WOOD)],
    ["units that are given", CHAIR, (root) => applySurface(root, { ...WOOD, unitsPerMeter: 1 })],
    [
      "units that are set next",
      CHAIR,
      (root) => applySurface(root, WOOD).forEach((wood) => (wood.unitsPerMeter = 100)),
    ],
    ["a model that is scaled next", CHAIR, (root) => applySurface(root, WOOD) && root.scaling.scaleInPlace(0.01)],
    ["a mesh made in code", CHAIR, () => applySurface(CreateBox("block", { size: 100 }, world.scene), WOOD)],
  ])("does not come for %s", async (_, scale, dress) => {
    expect(await warningsFor(scale, dress)).toEqual([]);
  });
});
