import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { DracoDecoder } from "@babylonjs/core/Meshes/Compression/dracoDecoder.js";
import { MeshoptCompression } from "@babylonjs/core/Meshes/Compression/meshoptCompression.js";
import type { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/loaders/glTF/2.0/index.js";

// Babylon would fetch these decoders from its CDN.
DracoDecoder.DefaultConfiguration = {
  wasmUrl: new URL("@babylonjs/core/assets/Draco/draco_wasm_wrapper_gltf.js", import.meta.url).href,
  wasmBinaryUrl: new URL("@babylonjs/core/assets/Draco/draco_decoder_gltf.wasm", import.meta.url).href,
};
MeshoptCompression.Configuration = {
  decoder: { url: new URL("@babylonjs/core/assets/meshopt/meshopt_decoder.js", import.meta.url).href },
};

/** Loads a .glb, or a .gltf with the files that it names, from the visitor's own files and nowhere else. */
export async function loadModel(files: readonly File[], scene: Scene): Promise<AssetContainer> {
  const main = files.find(({ name }) => /\.gl(b|tf)$/i.test(name));
  if (!main) throw new Error(`${files[0].name} is not a model: choose a .glb, or a .gltf with its files.`);
  const urls: string[] = [];
  const preprocessUrlAsync = async (url: string): Promise<string> => {
    const name =
      decodeURIComponent(url)
        .split(/[/\\:]/)
        .pop() ?? "";
    const file = files.find((each) => each.name.toLowerCase() === name.toLowerCase());
    if (!file) throw new Error(`it needs ${name}; choose that file along with it`);
    urls.push(URL.createObjectURL(file));
    return urls[urls.length - 1];
  };
  try {
    return await LoadAssetContainerAsync(main, scene, { pluginOptions: { gltf: { preprocessUrlAsync } } });
  } catch (cause) {
    const reason = (cause instanceof Error ? cause.message : String(cause)).replace(/^Unable to load from [^ ]*: /, "");
    throw new Error(`Could not open ${main.name}: ${reason}`, { cause });
  } finally {
    urls.forEach((url) => URL.revokeObjectURL(url));
  }
}
