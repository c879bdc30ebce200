import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { CubeTexture } from "@babylonjs/core/Materials/Textures/cubeTexture.js";
import { HDRCubeTexture } from "@babylonjs/core/Materials/Textures/hdrCubeTexture.js";
import { GetEnvInfo } from "@babylonjs/core/Misc/environmentTextureTools.js";
import { RGBE_ReadHeader, RGBE_ReadPixels } from "@babylonjs/core/Misc/HighDynamicRange/hdr.js";
import type { Scene } from "@babylonjs/core/scene.js";

const FACE_TEXELS = 128;

/** Babylon's loaders throw outside any promise on a bad file, so it is read once here. */
function check(bytes: Uint8Array, isHdr: boolean): void {
  if (isHdr) return void RGBE_ReadPixels(bytes, RGBE_ReadHeader(bytes));
  const info = GetEnvInfo(bytes);
  if (!info) throw new Error("it is not one of Babylon's .env files.");
  const ends =
    info.specular?.mipmaps.map(({ position, length }) => (info.binaryDataPosition ?? 0) + position + length) ?? [];
  if (Math.max(...ends) > bytes.length) throw new Error("it is cut short.");
}

/** Lights a scene with an .hdr or an .env file. If that fails, its light stays as it was. */
export async function loadEnvironment(file: File, scene: Scene): Promise<void> {
  const url = URL.createObjectURL(file);
  const isHdr = /\.hdr$/i.test(file.name);
  let texture: BaseTexture | undefined;
  try {
    check(new Uint8Array(await file.arrayBuffer()), isHdr);
    await new Promise<void>((onLoad, reject) => {
      const onError = (message?: string): void => reject(new Error(message));
      texture = isHdr
        ? new HDRCubeTexture(url, scene, FACE_TEXELS, false, true, false, true, onLoad, onError)
        : new CubeTexture(url, scene, { prefiltered: true, forcedExtension: ".env", onLoad, onError });
    });
  } catch (cause) {
    texture?.dispose();
    throw new Error(`Could not open ${file.name}: ${cause instanceof Error ? cause.message : String(cause)}`, {
      cause,
    });
  } finally {
    URL.revokeObjectURL(url);
  }
  scene.environmentTexture?.dispose();
  scene.environmentTexture = texture ?? null;
}
