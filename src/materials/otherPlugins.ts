// Babylon's clone throws on a plugin whose class it cannot find or copy, or silently leaves it out.
import type { Material } from "@babylonjs/core/Materials/material.js";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { ThinTexture } from "@babylonjs/core/Materials/Textures/thinTexture.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { activatePlugin, activePluginsOf, pipelinesOf, pluginsOf, shadowReceiversOf } from "../babylon/internals.js";
import { describe } from "../basics/errors.js";
import { removePlugin } from "../plugin/pbrMaterial.js";
import { SurfacePlugin } from "../plugin/surfacePlugin.js";
import { watchPresence } from "./shelf.js";

/** The pipeline or the frame graph's task that casts IBL shadows. It keeps its receivers' plugins up to date. */
interface ShadowCaster {
  addShadowReceivingMaterial(material: Material): void;
}

/** Clones a material as its class does, and then gives the clone each of its plugins. */
export function cloneWithPlugins(old: PBRMaterial): PBRMaterial {
  const manager = old.pluginManager;
  let copy: PBRMaterial;
  old.pluginManager = undefined;
  try {
    copy = old.clone(old.name);
  } finally {
    old.pluginManager = manager;
  }
  for (const plugin of pluginsOf(old)) {
    const before = new Set(pluginsOf(copy));
    try {
      copyPlugin(plugin, copy, activePluginsOf(old).includes(plugin));
    } catch (error) {
      for (const added of pluginsOf(copy).filter((each) => !before.has(each))) removePlugin(copy, added);
      Logger.Warn(
        `The plugin ${describe(plugin.name)} could not be copied from ${describe(old.name)}: ${String(error)}`,
      );
    }
  }
  return copy;
}

function copyPlugin(plugin: MaterialPluginBase, copy: PBRMaterial, isActive: boolean): void {
  const Class = plugin.constructor as new (material: Material) => MaterialPluginBase;
  const target = copy.pluginManager?.getPlugin(plugin.name) ?? new Class(copy);
  // Babylon's own are properties of the material.
  if (plugin instanceof SurfacePlugin || Object.values(copy).includes(target)) return plugin.copyTo(target);
  const { parse, copyTo } = MaterialPluginBase.prototype;
  if (plugin.copyTo !== copyTo) plugin.copyTo(target);
  else if (plugin.parse !== parse) target.parse(plugin.serialize(), copy.getScene(), "");
  else copyFields(plugin, target);
  if (isActive) activatePlugin(copy, target);
}

/** A plugin's settings, as far as they can be told from its machinery, which the target has its own of. */
function copyFields(plugin: MaterialPluginBase, target: MaterialPluginBase): void {
  // Those that it marks as serialized may be accessors, with no field to be seen.
  for (const key of new Set([...Object.keys(plugin), ...Object.keys(plugin.serialize() as object)])) {
    const [value, own] = [plugin, target].map((each) => Reflect.get(each, key) as unknown);
    if (isTensor(value)) Reflect.set(target, key, value.clone());
    else if (key in plugin && !isMachinery(own)) Reflect.set(target, key, value);
  }
}

/** A function, or an object of a class other than a texture, such as the material. */
function isMachinery(value: unknown): boolean {
  if (Object(value) !== value || Array.isArray(value) || value instanceof ThinTexture) return false;
  return Object.getPrototypeOf(value) !== Object.prototype;
}

/** A color, a vector or a matrix. */
function isTensor(value: unknown): value is { clone(): unknown } {
  return typeof value === "object" && value !== null && "asArray" in value && "clone" in value;
}

/** Has a copy receive IBL shadows, while it is in the scene, if the material that it was made from does. */
export function receiveShadowsLike(copy: PBRMaterial, old: Material): void {
  const scene = copy.getScene();
  const candidates = [...pipelinesOf(scene), ...scene.frameGraphs.flatMap(({ tasks }) => tasks)];
  for (const caster of candidates as ShadowCaster[]) {
    if (!shadowReceiversOf(caster).includes(old)) continue;
    caster.addShadowReceivingMaterial(copy);
    watchPresence(copy, (isPresent) => {
      // Not by its method, which throws on a disposed material.
      const at = shadowReceiversOf(caster).indexOf(copy);
      if (isPresent) caster.addShadowReceivingMaterial(copy);
      else if (at >= 0) shadowReceiversOf(caster).splice(at, 1);
    });
  }
}
