import { readFileSync } from "node:fs";
import { Material } from "@babylonjs/core/Materials/material.js";
import { OpenPBRMaterial } from "@babylonjs/core/Materials/PBR/openpbrMaterial.js";
import { PBRMetallicRoughnessMaterial } from "@babylonjs/core/Materials/PBR/pbrMetallicRoughnessMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import fc from "fast-check";
import * as N from "../../dist/index.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();
const throughJson = (value) => JSON.parse(JSON.stringify(value));

const TABLES = [
  ["WoodPlugin", N.WOOD_PARAMETERS],
  ["ClothPlugin", N.CLOTH_PARAMETERS],
  ["PaperPlugin", N.PAPER_PARAMETERS],
];

function anyValue(parameter) {
  const between = (min, max) => fc.double({ min, max, noNaN: true }).map((value) => value + 0);
  if (parameter.kind === "number") return between(parameter.min, parameter.max);
  if (parameter.kind === "flag") return fc.boolean();
  if (parameter.choices) return fc.constantFrom(...parameter.choices);
  if (parameter.default === null) return fc.option(fc.tuple(between(-9, 9), between(-9, 9), between(-9, 9)));
  if (parameter.kind === "data") return fc.array(fc.tuple(anyValue({ kind: "color" }), fc.integer({ min: 1, max: 9 })));
  return fc.oneof(fc.stringMatching(/^#[0-9a-fA-F]{6}$/), fc.tuple(between(0, 1), between(0, 1), between(0, 1)));
}

describe.each(TABLES)("%s", (name, table) => {
  test("any options survive a clone and JSON, and give finite uniforms", () => {
    const model = Object.fromEntries(Object.entries(table).map(([key, parameter]) => [key, anyValue(parameter)]));
    const check = (options) => {
      const plugin = new N[name](world.material(), options);
      expect(plugin.recipe).toMatchObject(options);
      expect(N.getSurface(plugin.material.clone("clone")).recipe).toEqual(plugin.recipe);
      expect(N.getSurface(Material.Parse(throughJson(plugin.material.serialize()), world.scene, "")).recipe).toEqual(
        plugin.recipe,
      );
      const bound = [];
      const uniforms = { updateVector4: (_, vector) => bound.push(...vector.asArray()), setTexture() {} };
      plugin.hardBindForSubMesh(uniforms, world.scene, null, world.box().subMeshes[0]);
      expect(bound.filter((value) => !Number.isFinite(value))).toEqual([]);
    };
    fc.assert(fc.property(fc.record(model, { requiredKeys: [] }), check), { seed: 1, numRuns: 40 });
  });

  test("every preset's own values are within range", () => {
    const [presetKey, { choices }] = Object.entries(table)[0];
    for (const preset of choices) {
      const plugin = new N[name](world.material(), { [presetKey]: preset });
      const values = Object.fromEntries(Object.keys(table).map((key) => [key, plugin[key]]));
      expect(() => plugin.set(values)).not.toThrow();
    }
  });

  test("renders on a NullEngine", async () => {
    const plugin = new N[name](world.box("box", world.material()).material, { seed: 4 });
    await world.scene.whenReadyAsync();
    world.scene.render();
    expect(world.scene.getActiveMeshes()).toHaveLength(1);
    expect(plugin.recipe.seed).toBe(4);
  });
});

test("a recipe is the preset and what was set by name", () => {
  const wood = new N.WoodPlugin(world.material(), { species: "keyaki", finish: "oil", seed: 3 });
  wood.set({ species: "sugi", ringWidth: 0.007 });
  wood.finish = "wax";
  wood.species = "kuri";
  expect(wood.ringWidth).toBe(0.007);
  wood.set({ ringWidth: undefined });
  expect(wood.ringWidth).toBe(new N.WoodPlugin(world.material(), { species: "kuri" }).ringWidth);
  expect(wood.recipe).toEqual({ version: 1, surface: "wood", species: "kuri", finish: "wax", seed: 3 });
  expect(new N.PaperPlugin(world.material()).recipe).toEqual({ version: 1, surface: "paper", stock: "washi" });
});

test("a string is sRGB, a Color3 is linear, and neither is shared with the caller", () => {
  const dye = new Color3(0.5, 0.25, 0);
  const cloth = new N.ClothPlugin(world.material(), { warpColor: "#808080", weftColor: dye });
  dye.r = 1;
  cloth.recipe.weftColor[1] = 1;
  expect(cloth.warpColor.r).toBeCloseTo(0.2159, 4);
  expect(cloth.weftColor).toEqual(new Color3(0.5, 0.25, 0));
});

test("a switched-off plugin is cloned switched off", () => {
  const wood = new N.WoodPlugin(world.material());
  wood.isEnabled = false;
  expect(N.getSurface(wood.material.clone("clone")).isEnabled).toBe(false);
});

describe("bad input is refused, and changes nothing", () => {
  test.each([
    [{ species: "balsa" }, /species is "balsa"; it must be one of keyaki, sugi/],
    [{ species: "constructor" }, /species is "constructor"/],
    [{ ringwidth: 0.003 }, /no option "ringwidth"; the options are species, .*ringWidth/],
    [JSON.parse('{"__proto__": {"polluted": 1}}'), /no option "__proto__"/],
    [{ ringWidth: NaN }, /ringWidth is NaN; it must be a number from 0.0005 to 0.02 m/],
    [{ ringWidth: 3 }, /ringWidth is 3; it must be a number from/],
    [{ ringWidth: "0.003" }, /ringWidth is "0.003"/],
    [{ seed: Infinity }, /seed is Infinity/],
    [{ knots: null }, /knots is null/],
    [{ color: "brown" }, /color is "brown"; it must be a "#rrggbb" or "#rgb" string, or a Color3/],
    [{ color: new Color3(2, 0, NaN) }, /color is \(2, 0, NaN\)/],
    [{ color: [1, 1] }, /color is \[1, 1\]/],
    [{ surface: "cloth" }, /surface is "cloth"; it must be "wood"/],
    [{ version: 2, novelty: 1 }, /version is 2; .* reads version 1. A newer release wrote it/],
  ])("%j", (bad, message) => {
    const wood = new N.WoodPlugin(world.material(), { species: "sugi" });
    const state = () =>
      JSON.stringify([wood.material.serialize(), world.scene.textures.length, world.scene.materials.length]);
    const box = world.box();
    const before = state();
    expect(() => wood.set({ finish: "wax", ...bad })).toThrow(message);
    expect(() => new N.WoodPlugin(wood.material, bad)).toThrow(message);
    expect(() => N.createBoard("board", bad, world.scene)).toThrow(
      bad.version ? /version is 2/ : message.source.includes("options are") ? /ringwidth/ : message,
    );
    if (!bad.surface) expect(() => N.applySurface(box, { surface: "wood", ...bad })).toThrow(message);
    expect(state()).toBe(before);
    expect(N.getSurface(wood.material)).toBe(wood);
  });

  test.each([StandardMaterial, PBRMetallicRoughnessMaterial, OpenPBRMaterial])(
    "a material of another class",
    (Class) => {
      const material = new Class("other", world.scene);
      const plugins = material.pluginManager?._plugins.length;
      expect(() => new N.ClothPlugin(material)).toThrow(
        `material is ${material.getClassName()}; it must be a PBRMaterial`,
      );
      expect(material.pluginManager?._plugins.length).toBe(plugins);
    },
  );

  test("no material, options that are no object, and a flag that is no boolean", () => {
    expect(() => new N.WoodPlugin(null)).toThrow("material is null; it must be a PBRMaterial");
    expect(() => new N.WoodPlugin(world.material(), "sugi")).toThrow('the recipe is "sugi"; it must be an object');
    expect(() => (new N.WoodPlugin(world.material()).isEnabled = "no")).toThrow(
      'isEnabled is "no"; it must be true or false',
    );
  });

  test("a serialized material from a newer release", () => {
    const stored = throughJson(new N.WoodPlugin(world.material()).material.serialize());
    stored.plugins.WoodPlugin.recipe.version = 2;
    expect(() => Material.Parse(stored, world.scene, "")).toThrow(/version is 2/);
  });
});

test("what format version 1 stored still opens whole", () => {
  const stored = JSON.parse(readFileSync("tests/fixtures/format-1.json", "utf8"));
  for (const recipe of stored.recipes) expect(N.applySurface(world.material(), recipe)[0].recipe).toEqual(recipe);
  for (const material of stored.materials) {
    const plugin = N.getSurface(Material.Parse(material, world.scene, ""));
    expect(throughJson(plugin.serialize())).toMatchObject(material.plugins[plugin.name]);
  }
});
