import { NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { SHARED } from "./lab.js";

/** Those of all the meshes of a model in the shared folder, as glTF-Transform reads them. */
export async function primitivesOf(model) {
  const document = await new NodeIO().registerExtensions(ALL_EXTENSIONS).read(`${SHARED}/models/${model}.glb`);
  return document
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives());
}
