// The page that rendering tests run in. Their scripts see Babylon as B, the library as N, G and S, and the
// modules `color`, `examples`, `faults`, `likeness`, `measure`, `mixes`, `stripes`, `swatches` and `usdz`.
import * as B from "@babylonjs/core";
import "@babylonjs/loaders/glTF/index.js";
import * as N from "babylonjs-natural-materials";
import * as G from "babylonjs-natural-materials/gltf";
import * as S from "babylonjs-natural-materials/swatch";
import * as color from "./color.js";
import * as examples from "./examples.js";
import * as faults from "./faults.js";
import { keepFields } from "./keptFields.js";
import * as likeness from "./likeness.js";
import * as measure from "./measure.js";
import * as mixes from "./mixes.js";
import * as stripes from "./stripes.js";
import * as swatches from "./swatches.js";
import * as usdz from "./usdz.js";
import { createEngine, Stage } from "./stage.js";

const engines = {};

async function withStage(name, script) {
  const stage = new Stage((engines[name] ??= await createEngine(name)));
  try {
    const result = await script(stage);
    const glError = stage.engine.getError();
    if (glError) throw new Error(`WebGL error ${glError}`);
    // WebGPU reports its errors once the work is done.
    await stage.engine._device?.queue.onSubmittedWorkDone();
    return result;
  } finally {
    keepFields(stage.engine);
    for (const scene of [...stage.engine.scenes]) scene.dispose();
    // Takes off any loader that the script has registered.
    G.registerSurfaceLoader()();
  }
}

// Or each scene would start the browser polling for them.
delete Navigator.prototype.getGamepads;
// Programs outlive their scenes, so that each is compiled once for a run.
B.Effect.PersistentMode = true;
Object.assign(globalThis, {
  B,
  N,
  G,
  S,
  color,
  examples,
  faults,
  likeness,
  measure,
  mixes,
  stripes,
  swatches,
  usdz,
  withStage,
});
