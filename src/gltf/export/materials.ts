import type { Material } from "@gltf-transform/core";
import type { MapName, MapSet } from "../bake/materialMaps.js";
import { STATE, type MaterialState } from "../extras.js";
import type { Glb, GltfMaterial } from "./glb.js";
import { arrangeUvSets } from "./primitives.js";

/** The set of UVs that a material's own occlusion is on, if it has any. */
export function occlusionSetOf({ occlusionTexture }: GltfMaterial): number | undefined {
  return occlusionTexture && (occlusionTexture.texCoord ?? 0);
}

function describeBare(
  glb: Glb,
  { pbrMetallicRoughness, normalTexture, occlusionTexture }: GltfMaterial,
): MaterialState["bare"] {
  return {
    color: pbrMetallicRoughness?.baseColorFactor ?? [],
    hasOcclusion: occlusionTexture !== undefined,
    normalTexture: normalTexture && { ...normalTexture, image: glb.imageNameOf(normalTexture.index) },
  };
}

/** Adds a baked material in place of a bare one. Its layouts have `uvCount` sets. */
export function addMaterial(
  glb: Glb,
  bare: GltfMaterial,
  { maps, factors, tileSize, isBlended, hasHoles }: MapSet,
  uvCount: number,
): Material {
  const { baked } = arrangeUvSets(uvCount, occlusionSetOf(bare));
  const textures: Partial<Record<MapName, { index: number; texCoord?: number }>> = {};
  for (const [name, { bytes, mimeType, layer }] of Object.entries(maps)) {
    const index = glb.addTexture(`${bare.name} ${name}`, bytes, mimeType, tileSize !== null && layer === 0);
    textures[name as MapName] = { index, ...(baked[layer] > 0 && { texCoord: baked[layer] }) };
  }
  const { specularFactor, specularColorFactor, anisotropyStrength, anisotropyRotation, clearcoatFactor } = factors;
  const { sheenColorFactor, sheenRoughnessFactor, diffuseTransmissionFactor } = factors;
  const extensions = {
    KHR_materials_specular: { specularFactor, specularColorFactor, specularColorTexture: textures.specularColor },
    ...(!!anisotropyStrength && {
      KHR_materials_anisotropy: { anisotropyStrength, anisotropyRotation, anisotropyTexture: textures.anisotropy },
    }),
    ...(!!clearcoatFactor && {
      KHR_materials_clearcoat: {
        clearcoatFactor,
        clearcoatTexture: textures.clearcoat,
        clearcoatRoughnessFactor: 1,
        clearcoatRoughnessTexture: textures.clearcoat,
        clearcoatNormalTexture: textures.clearcoatNormal,
      },
    }),
    ...(sheenColorFactor && {
      KHR_materials_sheen: { sheenColorFactor, sheenColorTexture: textures.sheenColor, sheenRoughnessFactor },
    }),
    ...(!!diffuseTransmissionFactor && {
      KHR_materials_diffuse_transmission: {
        diffuseTransmissionFactor,
        diffuseTransmissionColorTexture: textures.diffuseTransmissionColor,
      },
    }),
  };

  const material = structuredClone(bare);
  (material.extras?.[STATE] as MaterialState).bare = describeBare(glb, bare);
  material.pbrMetallicRoughness = {
    baseColorTexture: textures.baseColor,
    metallicFactor: factors.metallicFactor ?? 0,
    metallicRoughnessTexture: textures.orm,
  };
  material.normalTexture = textures.normal;
  material.occlusionTexture ??= textures.occlusion ?? textures.orm;
  if (isBlended || hasHoles) material.alphaMode = isBlended ? "BLEND" : "MASK";
  return glb.addMaterial({ ...material, extensions });
}
