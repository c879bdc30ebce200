// Babylon frees a program with its last user, so going back to a surface that was just shown would compile it again.
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { holdProgram } from "../babylon/internals.js";
import { remembered } from "../basics/remembered.js";

/** More than a configurator goes through. Past it, the oldest is left to its users. */
const MOST_KEPT = 32;

const keptBy = remembered((scene: Scene) => {
  const kept = new Set<Effect>();
  scene.onDisposeObservable.addOnce(() => kept.forEach((effect) => effect.dispose()));
  return kept;
});

/** Keeps a program until its scene is disposed, or many others have come after it. */
export function keepProgram(effect: Effect, scene: Scene): void {
  const kept = keptBy(scene);
  if (kept.has(effect)) return;
  holdProgram(effect);
  kept.add(effect);
  if (kept.size <= MOST_KEPT) return;
  const [oldest] = kept;
  kept.delete(oldest);
  oldest.dispose();
}
