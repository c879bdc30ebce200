// Babylon's USDZ serializer writes a scene's meshes as they are. So the baked file is loaded into a hidden scene.
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/EXT_mesh_gpu_instancing.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/EXT_texture_webp.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_clearcoat.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_texture_transform.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { GLTFLoaderAnimationStartMode } from "@babylonjs/loaders/glTF/glTFFileLoader.js";
import { strToU8, zipSync, type Zippable } from "fflate";
import { lease } from "../../gpu/sharedTextures.js";
import type { Job } from "../bake/job.js";
import { flatten } from "./flatten.js";

/** Digits that keep a tenth of a millimeter in a room, and a thread's place on a tile that repeats a hundred times. */
const PRECISION = 6;

/**
 * USD reads a normal map's bytes as 0 to 1 unless it is told their range, which Babylon leaves out. It also runs its
 * header into the next line, which some readers cannot take.
 */
function mended(model: Uint8Array): Uint8Array {
  const range = "\n        float4 inputs:scale = (2, 2, 2, 1)\n        float4 inputs:bias = (-1, -1, -1, 0)";
  const text = new TextDecoder().decode(model).replace(")def ", ")\ndef ");
  return strToU8(text.replace(/def Shader "Texture_\d+_normal"\s*\{/g, `$&${range}`));
}

/** Each file of a USDZ starts at a multiple of 64 bytes. */
function pack(files: Record<string, Uint8Array | [Uint8Array, object]>): Uint8Array {
  const aligned: Zippable = {};
  let offset = 0;
  Object.entries(files).forEach(([name, entry], at) => {
    const given = Array.isArray(entry) ? entry[0] : entry;
    const bytes = at === 0 ? mended(given) : given;
    // A header, its name, and the four bytes that begin an extra field.
    const header = offset + 30 + name.length + 4;
    const padding = new Uint8Array(-header & 63);
    aligned[name] = [bytes, { extra: { 12345: padding } }];
    offset = header + padding.length + bytes.length;
  });
  return zipSync(aligned, { level: 0 });
}

/** The serializer looks for a global `fflate`, and would download one. It is lent ours while it runs. */
function lendZipper(): { dispose(): void } {
  const before = Object.getOwnPropertyDescriptor(globalThis, "fflate");
  const own = Reflect.get(globalThis, "fflate") as { zipSync: typeof zipSync } | undefined;
  // The page may have one that it goes on using meanwhile.
  const zip = (files: Parameters<typeof pack>[0], options?: object): Uint8Array =>
    own && !("model.usda" in files) ? own.zipSync(files, options) : pack(files);
  Reflect.set(globalThis, "fflate", { ...own, strToU8, zipSync: zip });
  return {
    dispose: () =>
      void (before ? Reflect.set(globalThis, "fflate", own) : Reflect.deleteProperty(globalThis, "fflate")),
  };
}

export async function convert(job: Job, glb: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const scene = Object.assign(new Scene(job.scene.getEngine(), { virtual: true }), { useRightHandedSystem: true });
  scene.detachControl();
  job.finally(() => scene.dispose());
  const gltf = { createInstances: false, useSRGBBuffers: false, animationStartMode: GLTFLoaderAnimationStartMode.NONE };
  const loaded = await job.wait(
    LoadAssetContainerAsync(glb, scene, { pluginExtension: ".glb", pluginOptions: { gltf } }),
  );
  job.finally(() => loaded.dispose());
  for (const mesh of loaded.meshes) {
    await job.yieldToPage();
    if (mesh instanceof Mesh && mesh.getTotalVertices() > 0) flatten(mesh, scene);
  }
  const { USDZExportAsync } = await job.wait(import("@babylonjs/serializers/USDZ/usdzExporter.js"));
  // It is held until the serializer has done, even if the export is canceled.
  const { release } = lease(globalThis, "fflate", lendZipper);
  return (await job.wait(USDZExportAsync(scene, { precision: PRECISION }).finally(release))) as Uint8Array<ArrayBuffer>;
}
