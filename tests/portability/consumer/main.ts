// A user's program: deep imports, one plugin, a clone and a round trip through JSON.
import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { Material } from "@babylonjs/core/Materials/material.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Scene } from "@babylonjs/core/scene.js";
import { WoodPlugin, type WoodRecipe } from "babylonjs-natural-materials";

const SIDE = 96;
const engine = new Engine(Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE }));
const scene = new Scene(engine);
new ArcRotateCamera("camera", 0, 0.3, 0.12, Vector3.Zero(), scene).minZ = 0.01;
new HemisphericLight("sky", Vector3.Up(), scene);
const box = CreateBox("box", { width: 0.4, height: 0.04, depth: 0.3 }, scene);

async function draw(material: Material | null): Promise<number[]> {
  box.material = material;
  await scene.whenReadyAsync();
  scene.render();
  return [...((await engine.readPixels(0, 0, SIDE, SIDE)) as Uint8Array)];
}

async function drawAll(): Promise<number[][]> {
  const material = new PBRMaterial("wood", scene);
  const wood = new WoodPlugin(material, { species: "sugi" });
  wood.finish = "wax";
  wood.recipe satisfies WoodRecipe;
  // @ts-expect-error A species is one of the list.
  void (() => wood.set({ species: "balsa" }));
  const parsed = Material.Parse(JSON.parse(JSON.stringify(material.serialize())), scene, "");
  return [await draw(material), await draw(material.clone("clone")), await draw(parsed)];
}

Object.assign(window, { pictures: drawAll() });
