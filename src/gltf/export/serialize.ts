// Has Babylon's serializer write the scene with each surface's material bare.
import type { Node } from "@babylonjs/core/node.js";
import type { GLTFExporter } from "@babylonjs/serializers/glTF/2.0/glTFExporter.js";
import { isStoredAsSrgb } from "../../babylon/internals.js";
import type { CapturedSurface } from "../bake/capturedSurface.js";
import type { Job } from "../bake/job.js";
import { PICTURE_SUFFIX, STATE, type CarriedTexture, type MaterialState } from "../extras.js";
import { Serializer } from "../internals.js";
import { carry } from "./carry.js";
import { Glb, type GltfMaterial, type GltfNode } from "./glb.js";
import type { Inventory } from "./inventory.js";
import { dequantize } from "./primitives.js";
import { findRootsToHang, unmirror, withRootsHung } from "./roots.js";

export interface Serialized {
  readonly glb: Glb;
  readonly nodes: ReadonlyMap<Node, GltfNode>;
  readonly materials: ReadonlyMap<CapturedSurface, GltfMaterial>;
}

/** Loaded on demand, and in a `try`, so that bundlers let a program that never exports do without the package. */
export async function loadSerializer(): Promise<typeof GLTFExporter> {
  try {
    await import("@babylonjs/serializers/glTF/2.0/Extensions/index.js");
    return (await import("@babylonjs/serializers/glTF/2.0/glTFExporter.js")).GLTFExporter;
  } catch (cause) {
    throw new Error("Exporting needs the package @babylonjs/serializers, which could not be loaded.", { cause });
  }
}

/** A plain color, with the recipe, and every texture that the live surface uses. */
async function bareMaterial(
  job: Job,
  serializer: Serializer,
  surface: CapturedSurface,
  number: number,
): Promise<GltfMaterial> {
  const { material, recipe, baking, objectUniforms, appearance, shape, cutout } = surface;
  const { name, ambientTexture, ambientTextureStrength: strength, emissiveColor, emissiveTexture } = material;
  const pictures: Record<string, CarriedTexture> = {};
  for (const [role, picture] of Object.entries(appearance.pictures)) {
    if (!picture) continue;
    const carried = await carry(job, serializer, role, picture);
    const image = serializer.imageNameOf(carried.index);
    const isColor = picture.gammaSpace || isStoredAsSrgb(picture);
    pictures[role + PICTURE_SUFFIX] = { ...carried, image, nonColorData: !isColor };
  }
  const { enableSpecularAntiAliasing, useRadianceOverAlpha, useSpecularOverAlpha } = material;
  const settings = { enableSpecularAntiAliasing, useRadianceOverAlpha, useSpecularOverAlpha };
  const holes = cutout && (await carry(job, serializer, "cut-out", cutout.texture));
  const state: MaterialState = {
    surface: number,
    settings,
    tailoring: objectUniforms,
    pictures: appearance.hasPictures ? pictures : undefined,
    cutout: holes ? { ...cutout, texture: { ...holes, image: serializer.imageNameOf(holes.index) } } : undefined,
  };

  const glows = !emissiveTexture && emissiveColor.toLuminance() > 0;
  return {
    name,
    pbrMetallicRoughness: { baseColorFactor: [...baking.color, 1], metallicFactor: 0 },
    occlusionTexture: ambientTexture
      ? { ...(await carry(job, serializer, "occlusion map", ambientTexture)), strength }
      : undefined,
    normalTexture: shape
      ? { ...(await carry(job, serializer, "normal map", shape.texture)), scale: shape.texture.level }
      : undefined,
    emissiveFactor: glows ? emissiveColor.asArray().map((value) => Math.min(value, 1)) : undefined,
    doubleSided: !material.backFaceCulling,
    extras: { ...material.metadata?.gltf?.extras, naturalSurface: recipe, [STATE]: state },
  };
}

export async function serialize(
  job: Job,
  Exporter: typeof GLTFExporter,
  { shown, moment, surfaces }: Inventory,
): Promise<Serialized> {
  const roots = findRootsToHang(moment.scene);
  const exporter = new Exporter(withRootsHung(moment.scene, roots), { exportUnusedUVs: true });
  job.finally(() => exporter.dispose());
  const serializer = new Serializer(exporter);
  for (const [number, surface] of surfaces.entries())
    serializer.addMaterial(surface.material, await job.wait(bareMaterial(job, serializer, surface, number)));
  const { files } = await job.wait(exporter.generateGLBAsync("scene"));
  const glb = await job.wait((Object.values(files)[0] as Blob).arrayBuffer().then(Glb.open));

  const [all, materials] = [[...glb.nodeExtensions.keys()], [...glb.materials.values()]];
  for (const mesh of glb.document.getRoot().listMeshes()) mesh.listPrimitives().forEach(dequantize);
  if (!job.scene.useRightHandedSystem) for (const root of roots) unmirror(glb, root, all[serializer.numberOf(root)]);
  const nodes = new Map<Node, GltfNode>();
  for (const [live, node] of moment.nodes) {
    const written: GltfNode | undefined = all[serializer.numberOf(node)];
    if (!written) continue;
    nodes.set(live, written);
    if (serializer.folded.has(node) && written.listChildren().length === 0)
      written.getParentNode()?.removeChild(written);
    if (!shown.has(live)) glb.nodeExtensions.delete(written);
  }
  return { glb, nodes, materials: new Map(surfaces.map((surface, number) => [surface, materials[number]])) };
}
