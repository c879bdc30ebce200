// The figures that are counted and not timed, so that the tests can hold them too. Each needs an empty scene.
import { SceneInstrumentation } from "@babylonjs/core/Instrumentation/sceneInstrumentation.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { applySurface, createBoard, type SurfaceRecipe } from "babylonjs-natural-materials";
import type { BabylonRig } from "./babylonRig.js";
import { gpuBytes, heapBytes } from "./memory.js";
import { median } from "./timing.js";

/** Enough to drown the few bytes that looking at the heap takes. */
const CALLS = 5000;

/** New programs, and bytes. */
interface Growth {
  readonly programs: number;
  readonly gpu: number;
  readonly heap: number;
}

async function settle(rig: BabylonRig): Promise<void> {
  await rig.ready();
  rig.draw();
  await rig.finish();
}

/** Small, so that many are quick to draw. */
function smallBoard(rig: BabylonRig): Mesh {
  const board = rig.board();
  board.scaling.setAll(0.02);
  return board;
}

/** What 90 materials add, each on a box of its own, once one of each kind has been drawn. */
async function ninetyMore(rig: BabylonRig, kinds: number, dress: (board: Mesh, at: number) => void): Promise<Growth> {
  for (let at = 0; at < kinds; at++) dress(smallBoard(rig), at);
  await settle(rig);
  const boards = Array.from({ length: 90 }, () => smallBoard(rig));
  const [gpu, heap] = [gpuBytes(rig.scene), heapBytes()];
  let programs = 0;
  const observer = rig.engine.onBeforeShaderCompilationObservable.add(() => programs++);
  boards.forEach(dress);
  await settle(rig);
  observer.remove();
  return { programs, gpu: gpuBytes(rig.scene) - gpu, heap: heapBytes() - heap };
}

export function moreSurfaces(rig: BabylonRig, recipes: readonly SurfaceRecipe[]): Promise<Growth> {
  return ninetyMore(rig, recipes.length, (board, seed) =>
    applySurface(board, { ...recipes[seed % recipes.length], seed }),
  );
}

export function moreStockMaterials(rig: BabylonRig): Promise<Growth> {
  return ninetyMore(rig, 1, (board) => (board.material = new PBRMaterial("stock", rig.scene)));
}

/** Dresses one board in the first recipe, the last and another kind of surface, and then in them all again. */
export async function programsToGoBack(rig: BabylonRig, recipes: readonly SurfaceRecipe[]): Promise<number> {
  const board = smallBoard(rig);
  const other = { surface: recipes[0].surface === "paper" ? "wood" : "paper" } as const;
  let programs = 0;
  rig.engine.onBeforeShaderCompilationObservable.add(() => programs++);
  for (let round = 0; round < 2; round++) {
    programs = 0;
    for (const recipe of [recipes[0], recipes[recipes.length - 1], other]) {
      applySurface(board, recipe);
      await settle(rig);
    }
  }
  return programs;
}

export async function drawCallsOfInstances(rig: BabylonRig): Promise<number> {
  const { mesh } = createBoard("board", { length: 0.005, width: 0.001, thickness: 0.001 }, rig.scene);
  for (let at = 1; at < 1000; at++) {
    mesh.createInstance("board").position.set(0.006 * (at % 20) - 0.06, 0, 0.0015 * Math.floor(at / 20) - 0.04);
  }
  const counters = new SceneInstrumentation(rig.scene);
  await settle(rig);
  return counters.drawCallsCounter.current;
}

/** The bakes in ten frames with nothing changed, and the bytes allocated by all that Babylon asks of a plugin in one. */
export async function idleFrame(
  rig: BabylonRig,
  recipes: readonly SurfaceRecipe[],
): Promise<{ bakes: number; bytes: number }> {
  const { scene, engine } = rig;
  const plugins = recipes.flatMap((recipe) => applySurface(smallBoard(rig), recipe));
  await settle(rig);
  let bakes = 0;
  // The rig draws straight to its canvas, so any other target is a bake's.
  const { bindFramebuffer } = engine;
  engine.bindFramebuffer = (...target) => (bakes++, bindFramebuffer.apply(engine, target));
  for (let frame = 0; frame < 10; frame++) await settle(rig);
  engine.bindFramebuffer = bindFramebuffer;

  const [plugin] = plugins;
  const { material } = plugin;
  const [mesh] = material.getBindedMeshes();
  const [subMesh] = mesh.subMeshes;
  const defines = subMesh.materialDefines;
  if (!defines) throw new Error("The board was not drawn.");
  // What Babylon then does with the values, it does for any material.
  const uniforms = { updateVector4(): void {}, setTexture(): void {} } as unknown as UniformBuffer;
  const callHooks = (frames: number): void => {
    for (let frame = 0; frame < frames; frame++) {
      material.needAlphaBlendingForMesh(mesh);
      plugin.isReadyForSubMesh(defines, scene, engine, subMesh);
      plugin.prepareDefines(defines, scene, mesh);
      plugin.hardBindForSubMesh(uniforms, scene, engine, subMesh);
    }
  };
  // Until the compiler has optimized a function, it allocates even the numbers in it.
  const rounds = [];
  for (let round = 0; round < 30; round++) {
    const before = heapBytes({ withGarbage: true });
    callHooks(CALLS);
    rounds.push(Math.floor((heapBytes({ withGarbage: true }) - before) / CALLS));
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  return { bakes, bytes: median(rounds.slice(-9)) };
}
