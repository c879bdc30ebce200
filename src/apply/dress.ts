import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { SurfacePlugin } from "../plugin/surfacePlugin.js";
import { getSurface, setSurface, type SurfaceRecipe } from "./surfaces.js";

/** A surface to give to materials, or the lack of one. */
export interface Dress {
  /** The same for those that do the same. */
  readonly key: string;
  /** Whether it goes back to something. Its key is then the look of the result, so a material may have it already. */
  readonly isReturn: boolean;
  /** The material that had it, if it was remembered. */
  readonly wearer?: Material | null;
  putOn(material: PBRMaterial): void;
}

/** Text that is the same for equal values, with the very same textures. */
export function keyOf(value: unknown): string {
  return JSON.stringify(value, (_key, each: unknown) => (each instanceof BaseTexture ? each.uniqueId : each));
}

/** The same for materials whose surfaces are alike, whichever parts they are on. */
export function surfaceKeyOf(material: Material | null): string {
  const plugin = getSurface(material);
  if (!plugin) return "";
  const stored = plugin.serialize();
  return keyOf({ ...stored, recipe: { ...stored.recipe, parts: 0 }, pictures: plugin.appearance.pictures });
}

export const BARE: Dress = { key: "", isReturn: true, putOn: (material) => getSurface(material)?.dispose() };

export function dressOf(recipe: SurfaceRecipe): Dress {
  const key = keyOf([recipe, SurfacePlugin.defaultQuality]);
  return { key, isReturn: false, putOn: (material) => setSurface(material, recipe) };
}

/** How to dress a material as this one is now. This one gets back the very plugin, which the program may hold. */
export function remember(wearer: Material | null): Dress {
  const plugin = getSurface(wearer);
  if (!plugin) return { ...BARE, wearer };
  const stored = plugin.serialize();
  const putOn = (material: PBRMaterial): void => {
    if (material === wearer) plugin.reinstate();
    setSurface(material, stored.recipe as SurfaceRecipe).parse(stored as never);
  };
  return { key: surfaceKeyOf(wearer), isReturn: true, wearer, putOn };
}
