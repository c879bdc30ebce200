import { Material } from "@babylonjs/core/Materials/material.js";
import * as N from "../../dist/index.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();
afterEach(() => (N.SurfacePlugin.defaultQuality = "full"));

describe.each([N.WoodPlugin, N.ClothPlugin, N.PaperPlugin])("%p", (Plugin) => {
  test("quality is full until it is set, and no part of the recipe", () => {
    const plugin = new Plugin(world.material());
    const { recipe } = plugin;
    expect(plugin.quality).toBe("full");
    plugin.quality = "low";
    expect(plugin.recipe).toEqual(recipe);
    N.applySurface(plugin.material, { ...recipe, seed: 2 });
    expect(plugin.quality).toBe("low");
    plugin.set({ quality: undefined });
    expect(plugin.quality).toBe("full");
  });

  test("a bad quality is refused, and changes nothing", () => {
    const plugin = new Plugin(world.material(), { quality: "low" });
    expect(() => plugin.set({ seed: 2, quality: "high" })).toThrow('quality is "high"; it must be one of full, low.');
    expect([plugin.quality, plugin.seed]).toEqual(["low", 0]);
  });
});

test("a quality that was set is cloned and serialized; the default is the loading device's", () => {
  const stored = (options) => JSON.stringify(new N.WoodPlugin(world.material(), options).material.serialize());
  const loaded = (text) => N.getSurface(Material.Parse(JSON.parse(text), world.scene, "")).quality;
  const [unset, full] = [stored({}), stored({ quality: "full" })];
  const earlier = new N.WoodPlugin(world.material());
  expect(N.getSurface(new N.WoodPlugin(world.material(), { quality: "low" }).material.clone("c")).quality).toBe("low");
  N.SurfacePlugin.defaultQuality = "low";
  expect([loaded(unset), loaded(full), earlier.quality]).toEqual(["low", "full", "full"]);
  expect(N.createSheet("sheet", {}, world.scene).plugin.quality).toBe("low");
  expect(() => (N.SurfacePlugin.defaultQuality = 0)).toThrow("quality is 0; it must be one of full, low.");
});
