// A model's normal map holds either its shape, such as carving and creases, or the texture of its old material.
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import { meshesUsing } from "../babylon/users.js";
import { remembered, valueIn } from "../basics/remembered.js";
import { usesAsTile } from "../fit/tiling.js";
import { readTriangles } from "./fittedGeometry.js";

export type NormalMapChoice = "auto" | "keep" | "drop";

const verdictsOn = remembered<Geometry, Map<string, boolean>>(() => new Map());

const uvKindOf = ({ coordinatesIndex: set }: BaseTexture): string => (set > 0 ? `uv${set + 1}` : "uv");

/** Where each vertex is in a texture. */
export function uvsIn(texture: BaseTexture, geometry: Geometry): Float32Array | null {
  const uvs = geometry.getVerticesData(uvKindOf(texture));
  const { m } = texture.getTextureMatrix();
  return (
    uvs && Float32Array.from(uvs, (_, at) => m[at & 1] * uvs[at & ~1] + m[4 + (at & 1)] * uvs[at | 1] + m[8 + (at & 1)])
  );
}

/** Changes when `uvsIn` would. */
export function keyOfMapping(texture: BaseTexture, geometry: Geometry): string {
  const kind = uvKindOf(texture);
  return `${kind} ${geometry.getVertexBuffer(kind)?.uniqueId} ${texture.getTextureMatrix().m.join()}`;
}

function isTiledOn(geometry: Geometry, texture: BaseTexture): boolean {
  return valueIn(verdictsOn(geometry), keyOfMapping(texture, geometry), () => {
    const uvs = uvsIn(texture, geometry);
    return !!uvs?.length && usesAsTile({ ...readTriangles(geometry), uvs });
  });
}

/** Whether a material's normal map stays under a surface. If it is tiled on one mesh, it holds the shape of none. */
export function keepsNormalMap(material: PBRMaterial, choice: NormalMapChoice): boolean {
  const texture = material.bumpTexture;
  if (!texture || choice !== "auto") return !!texture && choice === "keep";
  return !meshesUsing(material).some(({ geometry }) => geometry && isTiledOn(geometry, texture));
}
