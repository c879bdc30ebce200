import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { AnySurfacePlugin } from "../../apply/surfaces.js";
import type { SurfaceProgram, Tailoring } from "../../surface/definition.js";
import type { Appearance } from "../../surface/shaderInputs.js";
import type { SurfacePlugin } from "../../plugin/surfacePlugin.js";
import { materialNow } from "../moment/materials.js";
import type { HeldTextures } from "../moment/textures.js";

/** A surface as it was when the export began. The user may go on changing the live one. */
export interface Snapshot {
  /** A stand-in for it. */
  readonly material: PBRMaterial;
  readonly recipe: object;
  /** One color that stands for all of it. */
  readonly color: Color3;
  readonly tailoring: Tailoring | undefined;
  readonly program: SurfaceProgram;
  readonly appearance: Appearance;
  readonly hasPictures: boolean;
  /** The model's own normal map, where the surface keeps it, and how far it leans along its u and its v. */
  readonly shape: { readonly texture: BaseTexture; readonly strength: readonly [number, number] } | null;
}

function shapeOf(material: PBRMaterial): Snapshot["shape"] {
  const { bumpTexture: texture, invertNormalMapX, invertNormalMapY } = material;
  if (!texture) return null;
  const level = material.getScene().useRightHandedSystem ? texture.level : -texture.level;
  return { texture, strength: [invertNormalMapX ? -level : level, invertNormalMapY ? -level : level] };
}

function colorOf(plugin: AnySurfacePlugin): Color3 {
  return "warpColor" in plugin ? Color3.Lerp(plugin.warpColor, plugin.weftColor, 0.5) : plugin.color;
}

/** The same appearance, drawn from copies of its pictures. */
function appearanceOf(plugin: SurfacePlugin, textures: HeldTextures): Appearance {
  const live = plugin.appearance as Appearance;
  const pictures = Object.fromEntries(
    Object.entries(live.pictures).map(([role, picture]) => [
      role,
      picture && textures.hold(picture, role, plugin.material.name),
    ]),
  );
  return { ...live, pictures, textures: plugin["definition"].textures(plugin["values"], pictures) };
}

export function snapshotOf(plugin: AnySurfacePlugin, textures: HeldTextures): Snapshot {
  const { recipe, keepsNormalMap } = plugin;
  const appearance = appearanceOf(plugin as unknown as SurfacePlugin, textures);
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
    material,
    // Each part becomes a primitive, with a material of its own.
    recipe: { ...recipe, parts: undefined },
    color: colorOf(plugin),
    tailoring: plugin.serialize().tailoring,
    program: plugin.program,
    appearance,
    hasPictures: Object.values(appearance.pictures).some(Boolean),
    shape: keepsNormalMap ? shapeOf(material) : null,
  };
}
