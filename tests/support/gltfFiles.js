// Small models for the tests to open.
import { CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { Document, NodeIO } from "@gltf-transform/core";
import { EXTMeshoptCompression, KHRDracoMeshCompression } from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { MeshoptEncoder } from "meshoptimizer";

/** For each material's name and extras, a blue mesh of three boxes side by side. The first is at the origin. */
export function boxesDocument(materials) {
  const document = new Document();
  const buffer = document.createBuffer().setURI("my%20boxes.bin");
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const scene = document.createScene();
  Object.entries(materials).forEach(([name, extras], row) => {
    const [first, ...others] = [0, -0.11, 0.11].map((x) =>
      CreateBoxVertexData({ size: 0.1, height: 0.2 }).transform(Matrix.Translation(x, -0.21 * row, 0)),
    );
    const { positions, normals, indices } = first.merge(others);
    const primitive = document
      .createPrimitive()
      .setAttribute("POSITION", accessor("VEC3", Float32Array.from(positions)))
      .setAttribute("NORMAL", accessor("VEC3", Float32Array.from(normals)))
      .setIndices(accessor("SCALAR", Uint16Array.from(indices).reverse()))
      .setMaterial(
        document.createMaterial(name).setBaseColorFactor([0, 0, 1, 1]).setMetallicFactor(0).setExtras(extras),
      );
    scene.addChild(document.createNode(`boxes ${row}`).setMesh(document.createMesh().addPrimitive(primitive)));
  });
  return document;
}

/** A document as a .glb: plain, or compressed with "draco" or "meshopt". */
export async function toGlb(document, compression) {
  await MeshoptEncoder.ready;
  const Extension = { draco: KHRDracoMeshCompression, meshopt: EXTMeshoptCompression }[compression];
  const io = new NodeIO();
  if (Extension) {
    document.createExtension(Extension).setRequired(true);
    io.registerExtensions([Extension]).registerDependencies({
      "draco3d.encoder": await draco.createEncoderModule(),
      "meshopt.encoder": MeshoptEncoder,
    });
  }
  return io.writeBinary(document);
}

/** A document as the text of a .gltf, and the bytes of "my boxes.bin". */
export async function toGltf(document) {
  const { json, resources } = await new NodeIO().writeJSON(document);
  return [JSON.stringify(json), Object.values(resources)[0]];
}
