// Before an exported file loads, takes the bake out of its JSON. The maps are then never decoded, and the baked
// normals and occlusion do not lie on top of the live ones.
import type { IGLTF, IMaterial, IMeshPrimitive } from "@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js";
import { describe } from "../../basics/errors.js";
import {
  NORMAL_ATTRIBUTE,
  PRIMITIVE_STATE,
  readState,
  sourcesOf,
  type CarriedTexture,
  type MaterialState,
} from "../extras.js";

function checkTexture({ textures, images }: IGLTF, role: string, { index, image }: CarriedTexture): void {
  const texture = textures?.[index];
  // The first release noted no name for an image in an extension.
  const isUnnamed = image === undefined && texture?.source === undefined;
  if (!sourcesOf(texture).some((source) => isUnnamed || images?.[source]?.name === image)) {
    throw new RangeError(
      `its ${role} ${describe(image)} is no longer texture ${index}; another tool has rewritten the file.`,
    );
  }
}

function restoreAttributes(primitive: IMeshPrimitive, uvSets: readonly number[]): void {
  const { attributes } = primitive;
  const kept = Object.entries(attributes).filter(([name]) => !/^(TEXCOORD|TANGENT|COLOR)/.test(name));
  const own = uvSets.map((moved, set) => [`TEXCOORD_${set}`, attributes[`TEXCOORD_${moved}`]]);
  primitive.attributes = Object.fromEntries([...kept, ...own]);
  if (NORMAL_ATTRIBUTE in attributes) primitive.attributes.NORMAL = attributes[NORMAL_ATTRIBUTE];
}

/** Throws, with nothing changed, if the file no longer has what the live surface needs. */
export function unbake(
  gltf: IGLTF,
  material: IMaterial,
  { bare, pictures, tailoring, cutout }: MaterialState,
  primitives: readonly IMeshPrimitive[],
): void {
  const textures = Object.entries({
    ...pictures,
    ...(bare?.normalTexture && { normalTexture: bare.normalTexture }),
    ...(cutout && { cutout: cutout.texture }),
  });
  for (const [role, texture] of textures) checkTexture(gltf, role, texture);
  const uvSets = primitives.map((primitive) => readState(PRIMITIVE_STATE, primitive)?.uvSets);
  if (!bare) return;
  if ((tailoring || textures.length > 0) && uvSets.includes(undefined)) {
    throw new RangeError("its meshes no longer say where their own UVs are; another tool has rewritten the file.");
  }
  primitives.forEach((primitive, at) => uvSets[at] && restoreAttributes(primitive, uvSets[at]));
  Object.assign(material, {
    pbrMetallicRoughness: { baseColorFactor: bare.color, metallicFactor: 0 },
    normalTexture: bare.normalTexture,
    occlusionTexture: bare.hasOcclusion ? material.occlusionTexture : undefined,
    alphaMode: undefined,
    extensions: undefined,
  });
}
