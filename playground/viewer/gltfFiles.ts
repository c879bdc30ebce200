import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { DracoDecoder } from "@babylonjs/core/Meshes/Compression/dracoDecoder.js";
import { MeshoptCompression } from "@babylonjs/core/Meshes/Compression/meshoptCompression.js";
import type { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/loaders/glTF/2.0/index.js";
import { registerSurfaceLoader } from "babylonjs-natural-materials/gltf";
import { showProgress } from "../status.js";
import { Product } from "./product.js";

// Babylon would fetch these decoders from its CDN.
DracoDecoder.DefaultConfiguration = {
  wasmUrl: new URL("@babylonjs/core/assets/Draco/draco_wasm_wrapper_gltf.js", import.meta.url).href,
  wasmBinaryUrl: new URL("@babylonjs/core/assets/Draco/draco_decoder_gltf.wasm", import.meta.url).href,
};
MeshoptCompression.Configuration = {
  decoder: { url: new URL("@babylonjs/core/assets/meshopt/meshopt_decoder.js", import.meta.url).href },
};

const GLB_MAGIC = 0x46546c67;
const GLB_HEADER_BYTES = 12;

/** Says in plain words what Babylon would report as a bad number or a bad length. */
async function checkBinary(file: File): Promise<void> {
  const header = new DataView(await file.slice(0, GLB_HEADER_BYTES).arrayBuffer());
  if (header.byteLength < GLB_HEADER_BYTES || header.getUint32(0, true) !== GLB_MAGIC) {
    throw new Error('it does not start with "glTF", as a .glb does.');
  }
  const length = header.getUint32(8, true);
  if (length > file.size) throw new Error(`it is cut short: it has ${file.size} of its ${length} bytes.`);
}

function reasonFor(cause: unknown): string {
  const reason = (cause instanceof Error ? cause.message : String(cause)).replace(/^.*?Unable to load from .*?: /, "");
  if (reason.includes("KHR_texture_basisu")) return "its textures are KTX2, which this viewer has no decoder for.";
  return cause instanceof SyntaxError || /JSON/.test(reason) ? `its JSON is broken: ${reason}` : reason;
}

/** Loads a .glb, or a .gltf with the files that it names, from the visitor's own files and nowhere else. */
export async function loadModel(
  main: File,
  files: readonly File[],
  scene: Scene,
  report: (problem: string) => void,
): Promise<Product> {
  const urls: string[] = [];
  const preprocessUrlAsync = async (url: string): Promise<string> => {
    const name =
      decodeURIComponent(url)
        .split(/[/\\:]/)
        .pop() ?? "";
    const file = files.find((each) => each.name.normalize().toLowerCase() === name.normalize().toLowerCase());
    if (!file) throw new Error(`it needs ${name}; choose that file along with it`);
    urls.push(URL.createObjectURL(file));
    return urls[urls.length - 1];
  };
  // A file's own recipes may split a mesh as it loads, so its first material is noted before that.
  const firstMaterials = new Map<AbstractMesh, Material | null>();
  const onMeshLoaded = (mesh: AbstractMesh): void => void firstMaterials.set(mesh, mesh.material);
  try {
    showProgress(0);
    if (/\.glb$/i.test(main.name)) await checkBinary(main);
    // Babylon would not say why broken JSON fails.
    else JSON.parse(await main.text());
    registerSurfaceLoader({ onError: ({ message }) => report(message) });
    const container = await LoadAssetContainerAsync(main, scene, {
      onProgress: ({ loaded, total }) => showProgress(total > 0 ? Math.min(loaded / total, 1) : 0),
      // The decoder for KTX2 comes from Babylon's CDN only.
      pluginOptions: {
        gltf: { preprocessUrlAsync, onMeshLoaded, extensionOptions: { KHR_texture_basisu: { enabled: false } } },
      },
    });
    container.addAllToScene();
    for (const light of container.lights) light.setEnabled(false);
    const meshes = container.meshes.filter((mesh) => mesh.getTotalVertices() > 0 && mesh.isVisible);
    const product = new Product(meshes, (mesh) => firstMaterials.get(mesh) ?? mesh.material);
    if (product.meshes.size === 0) throw new Error("it has no meshes.");
    return product;
  } catch (cause) {
    throw new Error(`Could not open ${main.name}: ${reasonFor(cause)}`, { cause });
  } finally {
    showProgress(null);
    urls.forEach((url) => URL.revokeObjectURL(url));
  }
}
