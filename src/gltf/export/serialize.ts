// The one file that reaches into Babylon's serializer. It writes the scene with each surface's material bare.
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Node } from "@babylonjs/core/node.js";
import type { GLTFExporter } from "@babylonjs/serializers/glTF/2.0/glTFExporter.js";
import { describe } from "../../surface/describe.js";
import type { Job } from "../bake/job.js";
import type { Snapshot } from "../bake/snapshot.js";
import { PICTURE_SUFFIX, STATE, type CarriedTexture, type MaterialState } from "../extras.js";
import { Glb, type GltfMaterial, type GltfNode } from "./glb.js";
import type { Inventory } from "./inventory.js";
import { dequantize } from "./mend.js";
import { addMovedRoots, asIfUnmoved, findMovedRoots } from "./roots.js";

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

async function carry(exporter: GLTFExporter, role: string, texture: BaseTexture): Promise<CarriedTexture> {
  try {
    if (!texture.getScene() || !texture.isReady() || texture.loadingError) {
      throw new Error("it has been disposed, or has not loaded");
    }
    return { ...(await exporter._materialExporter.exportTextureAsync(texture)) } as CarriedTexture;
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`The ${role} ${describe(texture.name)} cannot be exported: ${reason}.`, { cause });
  }
}

/** A plain color, with the recipe, and every texture that the live surface uses. */
async function bareMaterial(exporter: GLTFExporter, surface: Snapshot, number: number): Promise<GltfMaterial> {
  const { material, recipe, color, tailoring, appearance, shape } = surface;
  const { name, ambientTexture, ambientTextureStrength: strength, emissiveColor, emissiveTexture } = material;
  const pictures: Record<string, CarriedTexture> = {};
  for (const [role, picture] of Object.entries(appearance.pictures)) {
    if (!picture) continue;
    const carried = await carry(exporter, role, picture);
    const image = exporter._images[exporter._textures[carried.index].source ?? -1]?.name;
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
      ? { ...(await carry(exporter, "occlusion map", ambientTexture)), strength }
      : undefined,
    normalTexture: shape
      ? { ...(await carry(exporter, "normal map", shape.texture)), scale: shape.texture.level }
      : undefined,
    emissiveFactor: glows ? emissiveColor.asArray().map((value) => Math.min(value, 1)) : undefined,
    doubleSided: !material.backFaceCulling,
    extras: { ...material.metadata?.gltf?.extras, naturalSurface: recipe, [STATE]: state },
  };
}

export async function serialize(
  job: Job,
  Exporter: typeof GLTFExporter,
  { shown, kept, surfaces }: Inventory,
): Promise<Serialized> {
  const exporter = new Exporter(job.scene, { shouldExportNode: (node) => kept.has(node), exportUnusedUVs: true });
  job.finally(() => exporter.dispose());
  exporter._shouldUseGlb = true;
  // It takes a material that is listed here as written, and leaves alone the old textures that the surface hides.
  for (const [number, surface] of surfaces.entries()) {
    const material = await job.wait(bareMaterial(exporter, surface, number));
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
  const movedRoots = findMovedRoots(kept);
  const writing = asIfUnmoved(movedRoots, () => exporter.generateGLBAsync("scene"));
  // It has listed every skeleton by now, and would warn of those whose meshes stay behind.
  const skins = exporter["_skinMap"] as Map<unknown, unknown>;
  const worn = new Set<unknown>([...shown].map((node) => Reflect.get(node, "skeleton")));
  for (const skeleton of skins.keys()) if (!worn.has(skeleton)) skins.delete(skeleton);
  const { files } = await job.wait(writing);
  const glb = new Glb(await (files["scene.glb"] as Blob).arrayBuffer());

  const numbers = exporter["_nodeMap"] as Map<Node, number>;
  dequantize(glb);
  addMovedRoots(glb, movedRoots, numbers);
  const nodes = new Map([...numbers].map(([node, number]) => [node, glb.json.nodes[number]]));
  for (const [node, written] of nodes) {
    const parent = node.parent && nodes.get(node.parent);
    if (parent && folded.has(node) && !written.children) parent.children = undefined;
    if (!shown.has(node)) Object.assign(written, { mesh: undefined, skin: undefined, extensions: undefined });
  }
  return { glb, nodes, materials: new Map(surfaces.map((surface, number) => [surface, glb.json.materials[number]])) };
}
