// What a surface needs from a PBRMaterial that the plugin interface does not offer.
// Babylon cannot parse a PBRMaterial without this, and a bundler would leave it out.
import "@babylonjs/core/Materials/colorCurves.js";
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { Engine } from "@babylonjs/core/Engines/engine.js";
import type { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import {
  addPlugin,
  forgetDrawnMaterial,
  glOf,
  isInLayerPass,
  isMaterialGoing,
  pluginsOf,
  unlistPlugin,
} from "../babylon/internals.js";
import { amongUsers } from "../babylon/users.js";
import { refuse } from "../basics/errors.js";
import type { Blending } from "../surface/shaderInputs.js";

export function checkMaterial(material: unknown, subject: string): asserts material is PBRMaterial {
  if (!(material instanceof PBRMaterial)) refuse(`${subject}: material`, material, "a PBRMaterial", TypeError);
  checkEngine(material.getScene().getEngine(), subject);
}

export function checkEngine(engine: AbstractEngine, subject: string): void {
  // A NullEngine gives the same version, but has no context.
  if (glOf(engine) && (engine as Engine).version < 2) {
    throw new Error(`${subject}: the engine is WebGL1; it must be WebGL2 or WebGPU.`);
  }
}

/** Has Babylon ask again whether the material is ready, however it or its meshes are frozen. */
export function askAgain(material: PBRMaterial, { recompile = false } = {}): void {
  // Babylon would give a scene that is being disposed a new default material, which it never frees.
  if (isMaterialGoing(material)) return;
  amongUsers(material, () => {
    material.markDirty(recompile);
    // Under ScenePerformancePriority.Aggressive, a mesh would wait for an answer without ever asking.
    for (const mesh of material.getScene().meshes) forgetDrawnMaterial(mesh, material);
  });
}

/**
 * A glow layer has a shader of its own, and reads the material's properties while it draws. For that long, an emissive
 * texture that the surface hides has no intensity. Anyone else, such as the serializer, reads the true one.
 */
function hideGlow(material: PBRMaterial): () => void {
  const [name, inherited] = ["emissiveIntensity", Object.getPrototypeOf(material) as object];
  Object.defineProperty(material, name, {
    configurable: true,
    get: (): unknown =>
      material.emissiveTexture && isInLayerPass(material.getScene()) ? 0 : Reflect.get(inherited, name, material),
    set: (value: unknown) => Reflect.set(inherited, name, value, material),
  });
  return () => Reflect.deleteProperty(material, name);
}

/** Hides the material's own alpha and glow until the returned function is called. A mesh's visibility still fades it. */
export function hideOldSurface(material: PBRMaterial, blending: () => Blending, isTested: () => boolean): () => void {
  // These decide the render pass, which no define can. They are hidden on the instance, so nothing is serialized.
  const overrides = {
    needAlphaBlending: (): boolean => blending() === "all",
    needAlphaBlendingForMesh: (mesh: AbstractMesh): boolean =>
      blending() === "all" || (blending() === "marked" && mesh.hasVertexAlpha) || mesh.visibility < 1,
    needAlphaTesting: isTested,
    needAlphaTestingForMesh: isTested,
  };
  const methods = Object.keys(overrides) as (keyof typeof overrides)[];
  const usersOwn = methods.filter((name) => Object.hasOwn(material, name)).map((name) => [name, material[name]]);
  Object.assign(material, overrides);
  const showGlow = hideGlow(material);
  return () => {
    showGlow();
    for (const name of methods) Reflect.deleteProperty(material, name);
    Object.assign(material, Object.fromEntries(usersOwn));
  };
}

/** Takes a plugin off its material, which Babylon's manager has no method for. */
export function removePlugin(material: PBRMaterial, plugin: MaterialPluginBase): void {
  unlistPlugin(material, plugin);
  // Adding the last one again is what makes the manager lay out its defines and uniforms.
  const last = !isMaterialGoing(material) && pluginsOf(material).pop();
  if (last) amongUsers(material, () => addPlugin(material, last));
}
