import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";

export const ENGINES = new Map([
  ["webgl2", "WebGL2"],
  ["webgpu", "WebGPU"],
]);

/** The engine asked for, or WebGL2 where the browser has no WebGPU. */
export async function createEngine(name: string | null, canvas: HTMLCanvasElement): Promise<AbstractEngine> {
  if (name === "webgpu") {
    const { WebGPUEngine } = await import("./webgpu.js");
    if (await WebGPUEngine.IsSupportedAsync) return WebGPUEngine.CreateAsync(canvas, { antialias: true });
  }
  return new Engine(canvas, true);
}
