// Times the dressing of many meshes, at two counts, on a NullEngine. It needs no browser: `node bench/dressing.js`.
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import { applySurface, applySurfaces, removeSurface } from "../dist/index.js";
import { medianOf } from "../dist/swatch/numbers.js";

Logger.LogLevels = Logger.NoneLogLevel;
const COUNTS = [200, 2000];
const ROUNDS = 3;
const WOOD = { surface: "wood" };

function twoBoxes(scene, material) {
  const mesh = Object.assign(new Mesh("boxes", scene), { material });
  const second = CreateBoxVertexData({}).transform(Matrix.Translation(2, 0, 0));
  CreateBoxVertexData({}).merge(second).applyToMesh(mesh);
  return mesh;
}

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const oneByOne = (recipe) => (_scene, meshes) => meshes.map((mesh) => applySurface(mesh, recipe));

function sharing(scene, count) {
  const material = new PBRMaterial("shared", scene);
  return times(count, () => twoBoxes(scene, material));
}

function instances(scene, count) {
  const source = twoBoxes(scene, new PBRMaterial("source", scene));
  return times(count, () => source.createInstance("instance"));
}

function withOwnMaterials(scene, count) {
  scene.blockMaterialDirtyMechanism = true;
  const meshes = times(count, (at) => twoBoxes(scene, new PBRMaterial(`material ${at}`, scene)));
  scene._forceBlockMaterialDirtyMechanism(false);
  return meshes;
}

const CASES = {
  "meshes with no material": [(scene, count) => times(count, () => twoBoxes(scene, null)), oneByOne(WOOD)],
  "meshes of one material": [sharing, oneByOne(WOOD)],
  "a part of each": [sharing, oneByOne({ ...WOOD, parts: [0] })],
  instances: [instances, oneByOne(WOOD)],
  "applySurfaces, a material each": [withOwnMaterials, (scene) => [applySurfaces(scene, { "*": WOOD })]],
};

async function measure([make, dress], count) {
  const scene = new Scene(new NullEngine());
  new FreeCamera("camera", new Vector3(0, 0, -5), scene);
  const meshes = make(scene, count);
  const spent = {};
  const time = async (name, work) => {
    await new Promise((resolve) => setTimeout(resolve));
    const start = performance.now();
    const result = work();
    spent[name] = performance.now() - start;
    return result;
  };
  const applied = await time("dress", () => dress(scene, meshes));
  const materials = scene.materials.length;
  await time("first frame", () => scene.render());
  await time("undo", () => applied.forEach(({ undo }) => undo()));
  dress(scene, meshes);
  await time("removeSurface", () => meshes.forEach((mesh) => removeSurface(mesh)));
  scene.getEngine().dispose();
  return { spent, materials };
}

const table = {};
for (const [name, subject] of Object.entries(CASES)) {
  if (process.argv[2] && !name.includes(process.argv[2])) continue;
  await measure(subject, COUNTS[0]);
  const runs = COUNTS.map(() => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [at, count] of COUNTS.entries()) runs[at].push(await measure(subject, count));
  table[name] = { materials: runs[1][0].materials };
  for (const step of Object.keys(runs[0][0].spent)) {
    const [few, many] = runs.map((each) => medianOf(each.map(({ spent }) => spent[step])));
    table[name][step] = `${Math.round(many)} (${(many / few).toFixed(1)}×)`;
  }
}
console.log(`Milliseconds for ${COUNTS[1]}, and how many times those for ${COUNTS[0]}:`);
console.table(table);
process.exit();
