// A model's alpha holds either its shape, as on a fringe or a lace, or the look of its old material, such as glass.
import { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import { meshesUsing } from "../babylon/users.js";
import { remembered, valueIn } from "../basics/remembered.js";
import { isCards, repeatsBothWays } from "../fit/tiling.js";
import { readTriangles } from "./fittedGeometry.js";
import { keyOfMapping, uvsIn } from "./normalMap.js";

export type CutoutChoice = "auto" | "keep" | "drop";

export interface Cutout {
  readonly texture: BaseTexture;
  /** What is low in the holes. `black` is for a JPEG, whose alpha was lost when it was saved. */
  readonly channel: "alpha" | "gray" | "black";
  /** The alpha that a test cuts at; or 0 where the material was blended. */
  readonly cutoff: number;
}

/** The picture that the material itself takes its alpha from, as Babylon decides it. */
function ownCutoutOf(material: PBRMaterial): Cutout | null {
  const { albedoTexture, opacityTexture, transparencyMode: mode } = material;
  if (mode === Material.MATERIAL_OPAQUE) return null;
  const cutoff = mode === Material.MATERIAL_ALPHATEST ? material.alphaCutOff : 0;
  if (opacityTexture)
    return { texture: opacityTexture, channel: opacityTexture.getAlphaFromRGB ? "gray" : "alpha", cutoff };
  if (!albedoTexture?.hasAlpha) return null;
  const channel = Reflect.get(albedoTexture, "mimeType") === "image/jpeg" ? "black" : "alpha";
  const isTested = mode === null && !material.useAlphaFromAlbedoTexture;
  return { texture: albedoTexture, channel, cutoff: isTested ? material.alphaCutOff : cutoff };
}

/** Sets a material up so that this is its own. */
export function giveCutout(material: PBRMaterial, { texture, channel, cutoff }: Cutout): void {
  if (channel === "gray") material.opacityTexture = Object.assign(texture, { getAlphaFromRGB: true });
  else material.albedoTexture = Object.assign(texture, { hasAlpha: true });
  material.transparencyMode = cutoff > 0 ? Material.MATERIAL_ALPHATEST : Material.MATERIAL_ALPHABLEND;
  if (cutoff > 0) material.alphaCutOff = cutoff;
}

const verdictsOn = remembered<Geometry, Map<string, boolean>>(() => new Map());

/** One that repeats both ways is the old material's own weave. Black is taken for a hole on narrow cards only. */
function holdsShapeOf(geometry: Geometry, { texture, channel }: Cutout): boolean {
  return valueIn(verdictsOn(geometry), `${channel} ${keyOfMapping(texture, geometry)}`, () => {
    const uvs = uvsIn(texture, geometry);
    if (!uvs?.length) return false;
    const triangles = { ...readTriangles(geometry), uvs };
    return !repeatsBothWays(triangles) && (channel !== "black" || isCards(triangles));
  });
}

/** The cut-out that stays under a surface, if any. */
export function cutoutOf(material: PBRMaterial, choice: CutoutChoice): Cutout | null {
  const cutout = choice === "drop" ? null : ownCutoutOf(material);
  if (!cutout || choice === "keep") return cutout;
  return meshesUsing(material).every(({ geometry }) => !geometry || holdsShapeOf(geometry, cutout)) ? cutout : null;
}
