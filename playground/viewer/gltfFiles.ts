import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { DracoDecoder } from "@babylonjs/core/Meshes/Compression/dracoDecoder.js";
import { MeshoptCompression } from "@babylonjs/core/Meshes/Compression/meshoptCompression.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { KHR_materials_variants as Variants } from "@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_variants.js";
import "@babylonjs/loaders/glTF/2.0/index.js";
import { registerSurfaceLoader } from "babylonjs-natural-materials/gltf";
import { fileFor, fileNameIn, urisIn } from "../files/companions.js";
import { kindOf, PICTURE } from "../files/kinds.js";
import { listed } from "../state/link.js";
import { messageOf, showProgress } from "../status.js";
import type { Model } from "./product.js";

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

const DAMAGED = "its binary data is damaged or cut short";

/** Babylon takes whatever numbers it finds. */
function checkMeshes(meshes: readonly AbstractMesh[]): void {
  if (meshes.length === 0) throw new Error("it has no meshes.");
  let hasTriangle = false;
  for (const mesh of meshes) {
    const [positions, indices] = [mesh.getVerticesData("position") ?? [], mesh.getIndices() ?? []];
    if (!positions.every(Number.isFinite)) throw new Error(`${DAMAGED}: some of its points are not numbers.`);
    if (indices.some((index) => 3 * index >= positions.length))
      throw new Error(`${DAMAGED}: it uses points that it lacks.`);
    hasTriangle ||=
      positions.some((value, at) => value !== positions[at % 3]) && (indices.length === 0 || indices.some(Boolean));
  }
  if (!hasTriangle) throw new Error(`${DAMAGED}: all of its points are in one place.`);
}

function reasonFor(cause: unknown): string {
  const reason = messageOf(cause).replace(/^.*?Unable to load from .*?: /, "");
  if (reason.includes("KHR_texture_basisu")) return "its textures are KTX2, which this viewer has no decoder for.";
  if (cause instanceof SyntaxError || /JSON/.test(reason)) return `its JSON is broken: ${reason}`;
  if (/^(it|its) /.test(reason)) return reason;
  if (/^\/(textures|images)\//.test(reason)) return "one of its pictures is damaged.";
  const isOfBytes = /length|offset|bounds|range|buffer|accessor|draco|decod/i.test(reason);
  return isOfBytes ? `${DAMAGED}.` : `it is not valid glTF (${reason}).`;
}

function variantsOf(root: AbstractMesh): Pick<Model, "variants"> {
  const names = Variants.GetAvailableVariants(root as never);
  const select = (name?: string): void => {
    Variants.Reset(root as never);
    if (name !== undefined) Variants.SelectVariant(root as never, name);
  };
  return names.length > 0 ? { variants: { names, select } } : {};
}

/** Loads a .glb, or a .gltf with the files that it names, from the visitor's own files and nowhere else. */
export async function loadModel(
  main: File,
  files: readonly File[],
  scene: Scene,
  report: (problem: string) => void,
): Promise<Model> {
  const urls: string[] = [];
  const preprocessUrlAsync = async (url: string): Promise<string> => {
    const file = fileFor(url, files);
    if (!file) {
      const lacking = new Set([url, ...(await urisIn(main))].filter((uri) => !fileFor(uri, files)).map(fileNameIn));
      throw new Error(`it needs ${listed([...lacking].slice(0, 12))}; choose all of its files together`);
    }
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
    for (const picture of files.filter((file) => kindOf(file) === PICTURE))
      (
        await createImageBitmap(picture).catch(() =>
          Promise.reject(new Error(`its picture ${picture.name} is damaged.`)),
        )
      ).close();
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
    checkMeshes(meshes);
    return { meshes, materials: container.materials, firstMaterials, ...variantsOf(container.meshes[0]) };
  } catch (cause) {
    throw new Error(reasonFor(cause), { cause });
  } finally {
    showProgress(null);
    urls.forEach((url) => URL.revokeObjectURL(url));
  }
}
