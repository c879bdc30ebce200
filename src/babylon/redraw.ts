// Some programs do not draw every frame afresh. WebGPU's snapshot rendering replays the draws of one frame, with the
// programs, textures and uniforms that they had then, and <babylon-viewer> draws nothing while it knows of no change.
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { valueIn } from "../basics/remembered.js";

/** Babylon allocates a draw's buffers in its first frame, so a snapshot must come from a later one. */
const CALM_FRAMES = 2;

const recorders = new WeakMap<AbstractEngine, (scene: Scene) => void>();

function dropSnapshot(engine: AbstractEngine): void {
  if (engine.snapshotRendering) (engine as WebGPUEngine).snapshotRenderingReset();
}

/**
 * Has every frame recorded anew, until one has been drawn in which the changed scenes were ready and nothing changed.
 * It never switches snapshots off, since it could not tell whether the program still wants them afterwards.
 */
function startRecording(engine: AbstractEngine): (scene: Scene) => void {
  const changed = new WeakSet<Scene>();
  let [hasChanged, wasReady, calmFrames, drawn] = [true, false, 0, 0];
  const observer = engine.onBeginFrameObservable.add(() => {
    const drawnBefore = drawn;
    drawn = engine.scenes.reduce((frames, scene) => frames + scene.getFrameId(), 0);
    if (hasChanged || !wasReady) calmFrames = 0;
    else if (drawn !== drawnBefore) calmFrames++;
    if (calmFrames === CALM_FRAMES) {
      observer.remove();
      recorders.delete(engine);
      return;
    }
    wasReady = !hasChanged && (wasReady || engine.scenes.every((scene) => !changed.has(scene) || scene.isReady()));
    hasChanged = false;
    dropSnapshot(engine);
  });
  return (scene) => {
    changed.add(scene);
    hasChanged = true;
  };
}

function recordAgain(scene: Scene): void {
  const engine = scene.getEngine();
  // Babylon's helper sets the mode some frames before it switches snapshots on.
  if (!engine.snapshotRendering && engine.snapshotRenderingMode !== Constants.SNAPSHOTRENDERING_FAST) return;
  valueIn(recorders, engine, () => startRecording(engine))(scene);
}

/** Makes a change to a surface show. */
export function redraw(scene: Scene): void {
  recordAgain(scene);
  // The one event of a scene that wakes Babylon's viewer, and that means nothing else when the color is the same.
  scene.onClearColorChangedObservable.notifyObservers(scene.clearColor);
}

/** Call before a draw that is no part of every frame, such as a bake. A replay would skip it. */
export function leaveSnapshot(scene: Scene): void {
  dropSnapshot(scene.getEngine());
  recordAgain(scene);
}
