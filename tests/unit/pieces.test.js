import { readFileSync } from "node:fs";
import { LoadAssetContainerFromSerializedScene } from "@babylonjs/core/Loading/Plugins/babylonFileLoader.js";
import { SceneSerializer } from "@babylonjs/core/Misc/sceneSerializer.js";
import { applySurface, createCurtain } from "../../dist/index.js";
import { seedOf } from "../../dist/geometry/pieces.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();
const WOOD = { surface: "wood" };
const seeds = () => Object.fromEntries(world.scene.meshes.map((mesh) => [mesh.id, seedOf(mesh)]));
const load = (stored) => LoadAssetContainerFromSerializedScene(world.scene, stored, "").addAllToScene();

function reload(stored = SceneSerializer.Serialize(world.scene)) {
  const { meshes, materials, multiMaterials, geometries } = stored;
  const text = JSON.stringify({ meshes, materials, multiMaterials, geometries });
  for (const mesh of [...world.scene.meshes]) mesh.dispose();
  load(text);
}

test("meshes, instances and finished objects keep their seeds through a new name, a lost namesake and a file", () => {
  const legs = [0, 1, 2].map((at) => Object.assign(world.box("leg"), { id: `leg ${at}` }));
  applySurface(legs, WOOD);
  const pegs = [0, 1, 2].map((at) => Object.assign(legs[1].createInstance("peg"), { id: `peg ${at}` }));
  applySurface(pegs[2], { surface: "paper" });
  legs[2].metadata = "the program's own";
  createCurtain("curtain", { width: 0.2, height: 0.2 }, world.scene).mesh.name = "drape";
  legs[0].dispose();
  pegs[0].dispose();
  legs[1].name = "post";
  const stored = SceneSerializer.Serialize(world.scene);
  const before = seeds();
  reload(stored);
  expect(seeds()).toEqual(before);
  reload();
  expect(seeds()).toEqual(before);
  expect(world.scene.getMeshById("leg 2").metadata).toBe("the program's own");
});

test("a loaded piece's clones, instances and new namesakes are pieces of their own", () => {
  const leg = world.box("leg");
  applySurface(leg, WOOD);
  leg.createInstance("peg");
  const seed = seedOf(leg);
  reload(SceneSerializer.SerializeMesh(leg));
  const [loaded, peg] = world.scene.meshes;
  const all = [loaded, peg, loaded.clone("leg"), loaded.createInstance("leg"), peg.clone("peg"), world.box("leg")];
  expect(new Set(all.map(seedOf)).size).toBe(all.length);
  expect(seedOf(loaded)).toBe(seed);
});

test("the seeds that were first stored still open", () => {
  load(readFileSync("tests/fixtures/pieces-1.json", "utf8"));
  expect(seeds()).toEqual({ leg: 61245, peg: 24476 });
});
