import type { Draw, Rig } from "./stage.js";

/**
 * Browsers and drivers keep compiled shaders, even between visits. Until the returned function is called, every
 * fragment shader gets a line that does nothing and that none has had before, so that no cache knows it.
 */
function defeatShaderCaches(): () => void {
  const salt = `${Math.floor(1e6 * Math.random()) + 2}.0`;
  const gl = WebGL2RenderingContext.prototype;
  const gpu = "GPUDevice" in globalThis ? GPUDevice.prototype : undefined;
  const [shaderSource, createShaderModule] = [gl.shaderSource, gpu?.createShaderModule];
  gl.shaderSource = function (shader, source) {
    const isFragment = this.getShaderParameter(shader, this.SHADER_TYPE) === this.FRAGMENT_SHADER;
    const line = isFragment ? `if (gl_FragCoord.x < -${salt}) discard;` : "";
    shaderSource.call(this, shader, source.replace(/void main\s*\([^)]*\)\s*\{/, `$&${line}`));
  };
  if (gpu && createShaderModule) {
    gpu.createShaderModule = function (module) {
      const code = module.code.replace(/@fragment[^{]*\{/, `$&if (dpdx(${salt}) > 1.0) { discard; }`);
      return createShaderModule.call(this, { ...module, code });
    };
  }
  return () => {
    gl.shaderSource = shaderSource;
    if (gpu) Object.assign(gpu, { createShaderModule });
  };
}

/** Milliseconds from a new canvas to its first finished frame, with the scripts already loaded. */
export async function coldStart(open: () => Promise<Rig>, dress: (rig: Rig) => Promise<Draw>): Promise<number> {
  const restore = defeatShaderCaches();
  try {
    const start = performance.now();
    const rig = await open();
    (await dress(rig))();
    await rig.finish();
    const elapsed = performance.now() - start;
    rig.dispose();
    return elapsed;
  } finally {
    restore();
  }
}
