import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { AnySurfacePlugin } from "../../apply/surfaces.js";
import type { Cutout } from "../../geometry/cutout.js";
import type { Uniforms } from "../../gpu/shader.js";
import type { Baking } from "../../surface/baking.js";
import type { SurfaceProgram } from "../../surface/definition.js";
import type { Appearance } from "../../surface/shaderInputs.js";
import { materialNow } from "../moment/materials.js";
import type { HeldTextures } from "../moment/textures.js";

/** A surface as it was when the export began. The user may go on changing the live one. */
export interface CapturedSurface {
  /** A stand-in for it. */
  readonly material: PBRMaterial;
  readonly recipe: object;
  readonly objectUniforms: Uniforms | undefined;
  readonly program: SurfaceProgram;
  readonly appearance: Appearance;
  readonly baking: Baking;
  /** The model's own normal map, where the surface keeps it, and how far it leans along its u and its v. */
  readonly shape: { readonly texture: BaseTexture; readonly strength: readonly [number, number] } | null;
  readonly cutout: Cutout | null;
}

function shapeOf(material: PBRMaterial): CapturedSurface["shape"] {
  const { bumpTexture: texture, invertNormalMapX, invertNormalMapY } = material;
  if (!texture) return null;
  const level = material.getScene().useRightHandedSystem ? texture.level : -texture.level;
  return { texture, strength: [invertNormalMapX ? -level : level, invertNormalMapY ? -level : level] };
}

export function captureSurface(plugin: AnySurfacePlugin, textures: HeldTextures): CapturedSurface {
  const { recipe, keepsNormalMap, keptCutout: cutout } = plugin;
  const captured = plugin.capture((picture, role) => textures.hold(picture, role, plugin.material.name));
  // The surface hides the material's other textures.
  const roles: Record<string, string | false> = {
    ambientTexture: "occlusion map",
    bumpTexture: keepsNormalMap && "normal map",
  };
  const material = materialNow(plugin.material, (texture, property) => {
    const role = roles[property];
    return role ? textures.hold(texture, role, plugin.material.name) : texture;
  });
  return {
    ...captured,
    material,
    // Each part becomes a primitive, with a material of its own.
    recipe: { ...recipe, parts: undefined },
    objectUniforms: plugin.serialize().tailoring,
    program: plugin.program,
    shape: keepsNormalMap ? shapeOf(material) : null,
    cutout: cutout && { ...cutout, texture: textures.hold(cutout.texture, "cut-out", plugin.material.name) },
  };
}
