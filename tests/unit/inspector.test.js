import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { applySurface, inspectSurfaces, removeSurface, WOOD_PARAMETERS } from "../../dist/index.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();

test("the Inspector's rows read and write a surface's options, follow a change of surface, and can be taken off", () => {
  const { scene } = world;
  const own = { label: "Mine", propertyName: "alpha", type: 1 };
  const material = Object.assign(world.material(), { inspectableCustomProperties: [own] });
  const [wood] = applySurface(material, { surface: "wood", species: "ash" });
  const stop = inspectSurfaces(scene);
  const rowOf = (name) => material.inspectableCustomProperties.find(({ label }) => label.split(" ")[0] === name);
  const edit = (name, value) => (material[rowOf(name).propertyName] = value);
  expect(Object.keys(WOOD_PARAMETERS).filter((name) => !rowOf(name))).toEqual([]);
  expect([rowOf("ringWidth").label, material[rowOf("ringWidth").propertyName]]).toEqual(["ringWidth (mm)", 5.5]);
  edit("ringWidth", 20);
  edit("species", rowOf("species").options.find(({ label }) => label === "teak").value);
  edit("seed", "12");
  edit("stain", Color3.FromHexString("#804020"));
  expect(wood.recipe).toMatchObject({ ringWidth: 0.02, species: "teak", seed: 12 });
  expect(wood.stain.toGammaSpace(true).toHexString()).toBe("#804020");
  expect(JSON.stringify(material.serialize())).not.toContain("natural_");

  applySurface(material, { surface: "cloth" });
  scene.onBeforeRenderObservable.notifyObservers(scene);
  expect([rowOf("species"), rowOf("weave").options.length > 6]).toEqual([undefined, true]);
  removeSurface(material);
  stop();
  expect(material.inspectableCustomProperties).toEqual([own]);
});
