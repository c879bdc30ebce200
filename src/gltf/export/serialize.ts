// Has Babylon's serializer write the scene with each surface's material bare.
import type { Node } from "@babylonjs/core/node.js";
import type { GLTFExporter } from "@babylonjs/serializers/glTF/2.0/glTFExporter.js";
import type { Job } from "../bake/job.js";
import type { Snapshot } from "../bake/capturedSurface.js";
import { PICTURE_SUFFIX, sourcesOf, STATE, type CarriedTexture, type MaterialState } from "../extras.js";
import { carry } from "./carry.js";
import { Glb, type GltfMaterial, type GltfNode } from "./glb.js";
import type { Inventory } from "./inventory.js";
import { dequantize } from "./mend.js";
import { findRootsToHang, unmirror, withRootsHung } from "./roots.js";

export interface Serialized {
  readonly glb: Glb;
  readonly nodes: ReadonlyMap<Node, GltfNode>;
  readonly materials: ReadonlyMap<Snapshot, GltfMaterial>;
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
  exporter: GLTFExporter,
  surface: Snapshot,
  number: number,
): Promise<GltfMaterial> {
  const { material, recipe, color, tailoring, appearance, shape } = surface;
  const { name, ambientTexture, ambientTextureStrength: strength, emissiveColor, emissiveTexture } = material;
  const pictures: Record<string, CarriedTexture> = {};
  for (const [role, picture] of Object.entries(appearance.pictures)) {
    if (!picture) continue;
    const carried = await carry(job, exporter, role, picture);
    const image = exporter._images[sourcesOf(exporter._textures[carried.index])[0]]?.name;
    const isColor = picture.gammaSpace || picture.getInternalTexture()?._useSRGBBuffer;
    pictures[role + PICTURE_SUFFIX] = { ...carried, image, nonColorData: !isColor };
  }
  const { enableSpecularAntiAliasing, useRadianceOverAlpha, useSpecularOverAlpha } = material;
  const settings = { enableSpecularAntiAliasing, useRadianceOverAlpha, useSpecularOverAlpha };
  const state: MaterialState = {
    surface: number,
    settings,
    tailoring,
    pictures: surface.hasPictures ? pictures : undefined,
  };

  const glows = !emissiveTexture && emissiveColor.toLuminance() > 0;
  return {
    name,
    pbrMetallicRoughness: {
      baseColorFactor: [...color.asArray(), 1],
      metallicFactor: 0,
    },
    occlusionTexture: ambientTexture
      ? { ...(await carry(job, exporter, "occlusion map", ambientTexture)), strength }
      : undefined,
    normalTexture: shape
      ? { ...(await carry(job, exporter, "normal map", shape.texture)), scale: shape.texture.level }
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
  exporter._shouldUseGlb = true;
  // It takes a material that is listed here as written, and leaves alone the old textures that the surface hides.
  for (const [number, surface] of surfaces.entries()) {
    const material = await job.wait(bareMaterial(job, exporter, surface, number));
    exporter._materialMap.set(surface.material, exporter._materials.push(material as never) - 1);
  }
  // It folds a light into the node that holds it, and would then warn that the light has been left out.
  const folded = new Set<Node>();
  const extend = exporter._extensionsPostExportNodeAsync.bind(exporter);
  exporter._extensionsPostExportNodeAsync = async (context, written, node, ...rest) => {
    const extended = await extend(context, written, node, ...rest);
    if (!extended) folded.add(node);
    return extended ?? written;
  };
  const { files } = await job.wait(exporter.generateGLBAsync("scene"));
  const glb = new Glb(await (files["scene.glb"] as Blob).arrayBuffer());

  const numbers = exporter["_nodeMap"] as Map<Node, number>;
  dequantize(glb);
  if (!job.scene.useRightHandedSystem) for (const root of roots) unmirror(glb, root, numbers.get(root) as number);
  const writtenOf = (node: Node | null): GltfNode | undefined => glb.json.nodes[(node && numbers.get(node)) ?? -1];
  const nodes = new Map<Node, GltfNode>();
  for (const [live, node] of moment.nodes) {
    const [written, parent] = [node, node.parent].map(writtenOf);
    if (!written) continue;
    nodes.set(live, written);
    if (parent && folded.has(node) && !written.children) parent.children = undefined;
    if (!shown.has(live)) written.extensions = undefined;
  }
  return { glb, nodes, materials: new Map(surfaces.map((surface, number) => [surface, glb.json.materials[number]])) };
}
