// The page that rendering tests run in. Their scripts see Babylon as B, the library as N and G, and the
// modules `examples`, `faults`, `measure` and `mixes`.
import * as B from "@babylonjs/core";
import * as N from "babylonjs-natural-materials";
import * as examples from "./examples.js";
import * as faults from "./faults.js";
import * as measure from "./measure.js";
import * as mixes from "./mixes.js";
import { createEngine, Stage } from "./stage.js";

const engines = {};

async function withStage(name, script) {
  if (WITH_LOADERS) {
    await import("@babylonjs/loaders/glTF/index.js");
    globalThis.G = await import("babylonjs-natural-materials/gltf");
  }
  const stage = new Stage((engines[name] ??= await createEngine(name)));
  try {
    const result = await script(stage);
    const glError = stage.engine.getError();
    if (glError) throw new Error(`WebGL error ${glError}`);
    // WebGPU reports its errors once the work is done.
    await stage.engine._device?.queue.onSubmittedWorkDone();
    return result;
  } finally {
    for (const scene of [...stage.engine.scenes]) scene.dispose();
    // Takes off any loader that the script has registered.
    if (WITH_LOADERS) G.registerSurfaceLoader()();
  }
}

// Programs outlive their scenes, so that each is compiled once for a test file.
B.Effect.PersistentMode = true;
Object.assign(globalThis, { B, N, examples, faults, measure, mixes, withStage });
