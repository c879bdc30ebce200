import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

/** What the later releases of Babylon 9 add. */
interface CoverageEngine {
  readonly currentSampleCount?: number;
  setAlphaToCoverage?(enable: boolean): void;
}

/** Draws a blended mesh by alpha-to-coverage where there is MSAA, so that it sorts itself. Elsewhere it stays blended. */
export function useAlphaToCoverage(mesh: Mesh): void {
  const engine = mesh.getEngine();
  const coverage = engine as CoverageEngine;
  const { ALPHA_REPLACE_COLOR } = Constants as { ALPHA_REPLACE_COLOR?: number };
  let isOn = false;
  mesh.hasVertexAlpha = true;
  mesh.onBeforeDrawObservable.add(() => {
    if (!coverage.setAlphaToCoverage || !ALPHA_REPLACE_COLOR || (coverage.currentSampleCount ?? 1) < 2) return;
    coverage.setAlphaToCoverage((isOn = true));
    // This mode keeps the canvas's own alpha. Without it the page would show through the fibers.
    engine.setAlphaMode(ALPHA_REPLACE_COLOR);
    engine.setDepthWrite(true);
  });
  mesh.onAfterRenderObservable.add(() => {
    if (!isOn) return;
    coverage.setAlphaToCoverage?.((isOn = false));
    engine.setDepthWrite(false);
  });
}
