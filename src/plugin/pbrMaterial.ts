// What a surface needs from a PBRMaterial that the plugin interface does not offer.
// Babylon cannot parse a PBRMaterial without this, and a bundler would leave it out.
import "@babylonjs/core/Materials/colorCurves.js";
import type { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { describe } from "../basics/errors.js";
import type { Blending } from "../surface/shaderInputs.js";
import { amongUsers } from "../babylon/users.js";

export function checkMaterial(material: unknown, subject: string): asserts material is PBRMaterial {
  if (!(material instanceof PBRMaterial)) {
    throw new TypeError(`${subject}: material is ${describe(material)}; it must be a PBRMaterial.`);
  }
  checkEngine(material.getScene().getEngine(), subject);
}

export function checkEngine(engine: AbstractEngine, subject: string): void {
  // A NullEngine gives the same version, but has no context.
  if ("_gl" in engine && engine._gl && engine.version < 2) {
    throw new Error(`${subject}: the engine is WebGL1; it must be WebGL2 or WebGPU.`);
  }
}

/**
 * Whether `material.dispose()` is under way. Nothing need be put right then, and Babylon's ways to do it would give
 * a scene that is being disposed a new default material, which it never frees.
 */
function isGoing(material: PBRMaterial): boolean {
  return "forceDisposeTextures" in Reflect.get(material, "_eventInfo");
}

/** Has Babylon ask again whether the material is ready, however it or its meshes are frozen. */
export function askAgain(material: PBRMaterial, { recompile = false } = {}): void {
  if (isGoing(material)) return;
  amongUsers(material, () => {
    material.markDirty(recompile);
    // Under ScenePerformancePriority.Aggressive, a mesh would wait for an answer without ever asking.
    for (const mesh of material.getScene().meshes) {
      const known = Reflect.get(mesh, "_internalMeshDataInfo") as { _effectiveMaterial: unknown } | undefined;
      if (known?._effectiveMaterial === material) known._effectiveMaterial = null;
    }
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
      material.emissiveTexture && material.getScene()._isInIntermediateRendering()
        ? 0
        : Reflect.get(inherited, name, material),
    set: (value: unknown) => Reflect.set(inherited, name, value, material),
  });
  return () => Reflect.deleteProperty(material, name);
}

/** Hides the material's own alpha and glow until the returned function is called. A mesh's visibility still fades it. */
export function hideOldSurface(material: PBRMaterial, blending: () => Blending): () => void {
  // These decide the render pass, which no define can. They are hidden on the instance, so nothing is serialized.
  const overrides = {
    needAlphaBlending: (): boolean => blending() === "all",
    needAlphaBlendingForMesh: (mesh: AbstractMesh): boolean =>
      blending() === "all" || (blending() === "marked" && mesh.hasVertexAlpha) || mesh.visibility < 1,
    needAlphaTesting: (): boolean => false,
    needAlphaTestingForMesh: (): boolean => false,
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

/** Has the draw that is being bound use its index buffer, although the material asked for vertex pulling. */
export function drawIndexed(material: PBRMaterial): void {
  if (material.useVertexPulling && material._materialContext) material._materialContext.useVertexPulling = false;
}

const PLUGIN_LISTS = ["_plugins", "_activePlugins", "_activePluginsForExtraEvents"] as const;

/** Takes a plugin off its material, which Babylon's manager has no method for. */
export function removePlugin(material: PBRMaterial, plugin: MaterialPluginBase): void {
  const manager = material.pluginManager;
  if (!manager) return;
  // New arrays, because the manager is walking the old ones when the whole material is disposed.
  const lists = manager as unknown as Record<(typeof PLUGIN_LISTS)[number], MaterialPluginBase[]>;
  for (const list of PLUGIN_LISTS) lists[list] = lists[list].filter((other) => other !== plugin);
  if (isGoing(material)) return;
  // Adding a plugin is what makes the manager lay out its defines and uniforms again.
  const last = manager._plugins.pop();
  if (last) amongUsers(material, () => manager._addPlugin(last));
}
