// Loaded only when WebGPU is chosen.
import "@babylonjs/core/Engines/WebGPU/Extensions/index.js";

export { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
