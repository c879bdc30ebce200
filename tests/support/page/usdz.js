// Reads a USDZ with three.js, which shares no code with its writer, and stands it on a stage as plain Babylon meshes.
import * as B from "@babylonjs/core";
import { USDLoader } from "three/addons/loaders/USDLoader.js";

async function textureOf(map, scene) {
  if (!map) return null;
  while (!map.image?.width) await new Promise((resolve) => setTimeout(resolve, 10));
  const { width, height } = map.image;
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  pen.drawImage(map.image, 0, 0);
  const texture = B.RawTexture.CreateRGBATexture(
    pen.getImageData(0, 0, width, height).data,
    width,
    height,
    scene,
    true,
    true,
  );
  return Object.assign(texture, {
    wrapU: B.Texture.WRAP_ADDRESSMODE,
    wrapV: B.Texture.WRAP_ADDRESSMODE,
    coordinatesIndex: map.channel,
  });
}

/** With no more than Quick Look has: no second side, and no lobe but a coat. Gives the root. */
export async function open(stage, bytes) {
  const { scene } = stage;
  const group = await new USDLoader().parse(bytes.slice().buffer);
  const parts = [];
  group.updateMatrixWorld(true);
  group.traverse((node) => node.isMesh && parts.push(node));
  for (const node of scene.rootNodes) if (node instanceof B.TransformNode) node.setEnabled(false);
  const root = new B.TransformNode("usdz", scene);
  root.scaling.x = -1;
  const materials = new Map();
  for (const { geometry, material: own, matrixWorld } of parts) {
    if (!materials.has(own)) {
      const maps = await Promise.all(
        [own.map, own.normalMap, own.roughnessMap, own.aoMap].map((map) => textureOf(map, scene)),
      );
      const [albedoTexture, bumpTexture, metallicTexture, ambientTexture] = maps;
      const channels = {
        useRoughnessFromMetallicTextureGreen: true,
        useRoughnessFromMetallicTextureAlpha: false,
        useMetallnessFromMetallicTextureBlue: true,
        useAmbientInGrayScale: true,
      };
      if (albedoTexture) albedoTexture.hasAlpha = own.transparent || own.alphaTest > 0;
      const factors = {
        albedoColor: B.Color3.FromArray(own.color.toArray()),
        roughness: own.roughness,
        metallic: own.metalness,
        useAlphaFromAlbedoTexture: own.transparent,
      };
      materials.set(
        own,
        stage.material({ albedoTexture, bumpTexture, metallicTexture, ambientTexture, ...channels, ...factors }),
      );
    }
    const { position, normal, uv, uv1 } = geometry.clone().applyMatrix4(matrixWorld).attributes;
    const indices = geometry.index?.array ?? Array.from({ length: position.count }, (_, at) => at);
    const mesh = Object.assign(new B.Mesh("part", scene), {
      parent: root,
      material: materials.get(own),
      sideOrientation: B.Material.ClockWiseSideOrientation,
    });
    Object.assign(new B.VertexData(), {
      positions: position.array,
      normals: normal.array,
      uvs: uv?.array,
      uvs2: uv1?.array,
      indices,
    }).applyToMesh(mesh);
  }
  return root;
}
