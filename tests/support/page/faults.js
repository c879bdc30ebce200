// Ways to mistreat an engine, and to see what it still holds.
import * as B from "@babylonjs/core";
import { forgetFields } from "./keptFields.js";

/** Loses the WebGL context or the WebGPU device, and resolves once Babylon has another. */
export async function loseGpu(engine) {
  const restored = new Promise((resolve) => engine.onContextRestoredObservable.addOnce(resolve));
  const { Warn } = B.Logger;
  B.Logger.Warn = () => {};
  if (engine.isWebGPU) {
    // Babylon 9.29 does not recover, even with a stock material: it rebuilds before the new device is there, and
    // leaves out the geometry. This mends both, in order to see that the surfaces then come back.
    const { _rebuildGraphicsResources: rebuild, _flagContextRestored: announce, initAsync } = engine;
    engine._rebuildGraphicsResources = engine._flagContextRestored = () => {};
    engine.initAsync = async (...options) => {
      await initAsync.apply(engine, options);
      for (const scene of engine.scenes) scene._rebuildGeometries();
      rebuild.call(engine);
      announce.call(engine);
    };
    engine._device.destroy();
  } else {
    const switcher = engine._gl.getExtension("WEBGL_lose_context");
    engine.onContextLostObservable.addOnce(() => setTimeout(() => switcher.restoreContext()));
    switcher.loseContext();
  }
  await restored;
  B.Logger.Warn = Warn;
}

/** Babylon's OpenPBR and IBL shadows fetch a noise from its CDN. Until the stage goes, they get one clear pixel. */
export function withoutBlueNoise({ scene }) {
  const { PreprocessUrl } = B.Tools;
  const pixel = Object.assign(document.createElement("canvas"), { width: 1, height: 1 }).toDataURL();
  B.Tools.PreprocessUrl = (url) => (url.includes("blue_noise") ? pixel : PreprocessUrl(url));
  scene.onDisposeObservable.addOnce(() => (B.Tools.PreprocessUrl = PreprocessUrl));
}

function after(owner, method, listener, scene) {
  const original = owner[method];
  scene?.onDisposeObservable.addOnce(() => Reflect.deleteProperty(owner, method));
  owner[method] = function (...args) {
    const result = original.apply(this, args);
    listener(result, ...args);
    return result;
  };
}

const observersOf = (owner) =>
  Object.values(owner)
    .filter((value) => value instanceof B.Observable)
    .flatMap(({ observers }) => observers.filter((observer) => !observer._willBeUnregistered)).length;

/** Returns a function that counts the GPU's objects made from now on and not freed, and what the scene holds. */
export function watchHoldings({ engine, scene }) {
  forgetFields(engine);
  const { _gl: gl, _device: device } = engine;
  const kinds = device ? ["Buffer", "Texture"] : ["Buffer", "Texture", "Framebuffer", "VertexArray", "Program"];
  const alive = kinds.map((kind) => {
    const made = new Set();
    after(
      device ?? gl,
      `create${kind}`,
      (object) => {
        made.add(object);
        if (device) after(object, "destroy", () => made.delete(object));
      },
      scene,
    );
    if (!device) after(gl, `delete${kind}`, (_, object) => made.delete(object), scene);
    return made;
  });
  return () => ({
    ...Object.fromEntries(kinds.map((kind, at) => [kind, alive[at].size])),
    observers: [engine, scene, ...scene.materials, ...scene.meshes, ...scene.textures].map(observersOf),
    uniformBuffers: engine._uniformBuffers.map(({ name }) => name).sort(),
    lists: [
      engine.scenes,
      engine._renderTargetWrapperCache,
      engine.getLoadedTexturesCache(),
      scene.textures,
      scene._isReadyChecks,
      ...scene.materials.map(({ pluginManager }) => pluginManager._plugins),
    ].map(({ length }) => length),
  });
}
