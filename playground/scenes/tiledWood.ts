import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import type { Scene } from "@babylonjs/core/scene.js";

const TEXELS = 128;
const TILES_PER_METER = 9;
const [PALE, DARK] = [
  [176, 124, 70],
  [104, 62, 30],
];

/** Wood as it is often done: one small picture, tiled over the UVs, with one roughness and no relief. */
export function tiledWood(scene: Scene): PBRMaterial {
  const texels = Uint8Array.from({ length: 4 * TEXELS ** 2 }, (_, at) => {
    const [u, v] = [(at >> 2) % TEXELS, Math.floor((at >> 2) / TEXELS)].map((texel) => (2 * Math.PI * texel) / TEXELS);
    const ring = (0.5 + 0.5 * Math.sin(9 * u + 2.5 * Math.sin(v + Math.sin(u)) + 2 * Math.sin(2 * u))) ** 3;
    return at % 4 === 3 ? 255 : PALE[at % 4] + ring * (DARK[at % 4] - PALE[at % 4]);
  });
  const texture = RawTexture.CreateRGBATexture(texels, TEXELS, TEXELS, scene);
  texture.wrapU = texture.wrapV = Texture.WRAP_ADDRESSMODE;
  texture.uScale = texture.vScale = TILES_PER_METER;
  return Object.assign(new PBRMaterial("tiled picture", scene), {
    albedoTexture: texture,
    metallic: 0,
    roughness: 0.3,
  });
}
