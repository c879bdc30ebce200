// What two software renderers are very slow at.
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { Engine } from "@babylonjs/core/Engines/engine.js";

const isOn = (engine: AbstractEngine, renderer: RegExp): boolean =>
  renderer.test((engine as Engine).getInfo().renderer);

/**
 * The samples that a read may take along a slanted footprint. Mesa's llvmpipe visits every texel under one instead,
 * which blurs it, and can make a frame so long that the browser takes the context away.
 */
export function anisotropyOn(engine: AbstractEngine, wanted: number): number {
  return isOn(engine, /llvmpipe/) ? 1 : wanted;
}

/**
 * Some drivers round a filtered byte to a byte, which puts stairs into a smooth field, so that is kept in half floats.
 * SwiftShader does not, and takes twice as long over half floats.
 */
export const needsHalfFloats = (engine: AbstractEngine): boolean => !isOn(engine, /swiftshader/i);
