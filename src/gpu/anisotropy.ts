import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { Engine } from "@babylonjs/core/Engines/engine.js";

/**
 * The samples that a read may take along a slanted footprint. Mesa's llvmpipe visits every texel under one instead,
 * which blurs it, and can make a frame so long that the browser takes the context away.
 */
export function anisotropyOn(engine: AbstractEngine, wanted: number): number {
  return String((engine as Engine).getInfo().renderer).includes("llvmpipe") ? 1 : wanted;
}
