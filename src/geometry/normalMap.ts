// A model's normal map holds either its shape, such as carving and creases, or the texture of its old material.
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import { usesAsTile } from "../fit/tiling.js";
import { readTriangles } from "./fittedGeometry.js";
import { meshesUsing } from "../babylon/users.js";

export type NormalMapChoice = "auto" | "keep" | "drop";

const verdicts = new WeakMap<Geometry, Map<string, boolean>>();

function isTiledOn(geometry: Geometry, texture: BaseTexture): boolean {
  const { m } = texture.getTextureMatrix();
  const kind = texture.coordinatesIndex > 0 ? `uv${texture.coordinatesIndex + 1}` : "uv";
  const key = `${kind} ${geometry.getVertexBuffer(kind)?.uniqueId} ${m.join()}`;
  const known = verdicts.get(geometry) ?? new Map<string, boolean>();
  verdicts.set(geometry, known);
  if (!known.has(key)) {
    const raw = geometry.getVerticesData(kind) ?? [];
    const uvs = Float32Array.from(
      raw,
      (_, at) => m[at & 1] * raw[at & ~1] + m[4 + (at & 1)] * raw[at | 1] + m[8 + (at & 1)],
    );
    known.set(key, uvs.length > 0 && usesAsTile({ ...readTriangles(geometry), uvs }));
  }
  return known.get(key) === true;
}

/** Whether a material's normal map stays under a surface. If it is tiled on one mesh, it holds the shape of none. */
export function keepsNormalMap(material: PBRMaterial, choice: NormalMapChoice): boolean {
  const texture = material.bumpTexture;
  if (!texture || choice !== "auto") return !!texture && choice === "keep";
  return !meshesUsing(material).some(({ geometry }) => geometry && isTiledOn(geometry, texture));
}
