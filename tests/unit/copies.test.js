import { jest } from "@jest/globals";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import { RegisterMaterialPlugin, UnregisterMaterialPlugin } from "@babylonjs/core/Materials/materialPluginManager.js";
import { OpenPBRMaterial } from "@babylonjs/core/Materials/PBR/openpbrMaterial.js";
import { PBRMetallicRoughnessMaterial } from "@babylonjs/core/Materials/PBR/pbrMetallicRoughnessMaterial.js";
import { PBRSpecularGlossinessMaterial } from "@babylonjs/core/Materials/PBR/pbrSpecularGlossinessMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { applySurface, getSurface } from "../../dist/index.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();
const WOOD = { surface: "wood" };
const texture = () =>
  Object.assign(RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, world.scene), { isBlocking: false });
afterEach(() => jest.restoreAllMocks());

describe("a shared material's other plugins", () => {
  class Tint extends MaterialPluginBase {
    constructor(material, color) {
      super(material, "Tint", 200);
      this.color = color;
      if (color) this._enable(true);
    }
  }

  function dressOneOfTwo(material) {
    const [mesh] = [world.box("dressed", material), world.box("other", material)];
    applySurface(mesh, WOOD);
    expect(world.scene.materials.map((each) => getSurface(each)?.name)).toEqual([undefined, "WoodPlugin"]);
    return mesh.material;
  }

  test("are copied with their settings, registered or not", () => {
    const material = world.material();
    const { color } = new Tint(material, Color3.Red());
    const copy = dressOneOfTwo(material);
    const tint = copy.pluginManager.getPlugin("Tint");
    expect(tint).toBeInstanceOf(Tint);
    expect([tint.color.asArray(), tint.color === color, tint._material === copy]).toEqual([[1, 0, 0], false, true]);
    expect(copy.pluginManager._activePlugins.includes(tint)).toBe(true);
  });

  test("are not doubled where every material gets one", () => {
    RegisterMaterialPlugin("Tint", (material) => new Tint(material));
    try {
      const material = world.material();
      material.pluginManager.getPlugin("Tint").color = Color3.Blue();
      const tints = dressOneOfTwo(material).pluginManager._plugins.filter((plugin) => plugin instanceof Tint);
      expect(tints.map(({ color }) => color.b)).toEqual([1]);
    } finally {
      UnregisterMaterialPlugin("Tint");
    }
  });

  test("are left out by name where they cannot be made again", () => {
    class Needy extends MaterialPluginBase {
      constructor(material, options) {
        super(material, "Needy", 200);
        this.size = options.size;
      }
    }
    const warn = jest.spyOn(Logger, "Warn");
    const material = world.material();
    new Needy(material, { size: 1 });
    expect(dressOneOfTwo(material).pluginManager.getPlugin("Needy")).toBeNull();
    expect(warn.mock.calls).toEqual([[expect.stringContaining('The plugin "Needy" could not be copied')]]);
  });
});

test("a StandardMaterial that glows only to be unlit gives a lit surface", () => {
  const old = new StandardMaterial("old", world.scene);
  Object.assign(old, { disableLighting: true, emissiveColor: Color3.White() });
  const [{ material }] = applySurface(world.box("box", old), WOOD);
  expect([material.disableLighting, material.emissiveColor.r]).toEqual([false, 0]);
});

test.each([
  ["StandardMaterial", StandardMaterial, "bumpTexture", "ambientTexture"],
  ["PBRMetallicRoughnessMaterial", PBRMetallicRoughnessMaterial, "normalTexture", "occlusionTexture"],
  ["PBRSpecularGlossinessMaterial", PBRSpecularGlossinessMaterial, "normalTexture", "occlusionTexture"],
  ["OpenPBRMaterial", OpenPBRMaterial, "geometryNormalTexture", "ambientOcclusionTexture"],
])("what a surface keeps is carried over from a %s", (name, Class, normalKey, occlusionKey) => {
  const [normals, occlusion, lightmap] = [texture(), texture(), texture()];
  const settings = { invertNormalMapX: true, invertNormalMapY: true, maxSimultaneousLights: 6, zOffset: 1 };
  const isOpen = name === "OpenPBRMaterial";
  const old = Object.assign(new Class("old", world.scene), settings, {
    [normalKey]: normals,
    [occlusionKey]: occlusion,
  });
  old[isOpen ? "emissionColor" : "emissiveColor"] = Color3.Red();
  if (!isOpen) old.lightmapTexture = lightmap;
  if ("doubleSided" in old) Object.assign(old, { doubleSided: true, occlusionStrength: 0.5 });
  else Object.assign(old, { backFaceCulling: false, twoSidedLighting: true });
  const [{ material: copy }] = applySurface(world.box("box", old), WOOD);
  for (const [key, value] of Object.entries({ ...settings, backFaceCulling: false, twoSidedLighting: true }))
    expect([key, copy[key]]).toEqual([key, value]);
  expect([copy.bumpTexture, copy.ambientTexture, copy.lightmapTexture].map((each) => each?.uniqueId)).toEqual(
    [normals, occlusion, isOpen ? null : lightmap].map((each) => each?.uniqueId),
  );
  expect(copy.emissiveColor.asArray()).toEqual([1, 0, 0]);
  expect(copy.ambientTextureStrength).toBe("doubleSided" in old ? 0.5 : 1);
  expect(copy.useAmbientInGrayScale).toBe(name !== "StandardMaterial");
});
