import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { CubeTexture } from "@babylonjs/core/Materials/Textures/cubeTexture.js";
import { HDRCubeTexture } from "@babylonjs/core/Materials/Textures/hdrCubeTexture.js";
import { GetEnvInfo } from "@babylonjs/core/Misc/environmentTextureTools.js";
import { RGBE_ReadHeader, RGBE_ReadPixels } from "@babylonjs/core/Misc/HighDynamicRange/hdr.js";
import type { Scene } from "@babylonjs/core/scene.js";

const FACE_TEXELS = 128;
const [RUN_MARK, LONGEST_RUN] = [2, 128];

/** Where the rows of a Radiance picture end. Babylon reads on past the end of a file, and makes a black light of it. */
function endOfRows(bytes: Uint8Array, { width, height, dataPosition }: ReturnType<typeof RGBE_ReadHeader>): number {
  let at = dataPosition;
  if (bytes[at] !== RUN_MARK || bytes[at + 1] !== RUN_MARK) return at + 4 * width * height;
  for (let row = 0; row < height && at <= bytes.length; row++) {
    at += 4;
    for (let left = 4 * width; left > 0 && at <= bytes.length;) {
      const count = bytes[at] || 1;
      left -= count > LONGEST_RUN ? count - LONGEST_RUN : count;
      at += count > LONGEST_RUN ? 2 : 1 + count;
    }
  }
  return at;
}

/** Babylon's loaders throw outside any promise on a bad file, so it is read once here. */
function check(bytes: Uint8Array, isHdr: boolean): void {
  if (isHdr) {
    if (String.fromCharCode(bytes[0], bytes[1]) !== "#?")
      throw new Error("it is not a Radiance picture, as an .hdr is.");
    if (endOfRows(bytes, RGBE_ReadHeader(bytes)) > bytes.length) throw new Error("it is cut short.");
    if (!RGBE_ReadPixels(bytes, RGBE_ReadHeader(bytes)).some((light) => light > 0)) throw new Error("it is all black.");
    return;
  }
  const info = GetEnvInfo(bytes);
  if (!info) throw new Error("it is not one of Babylon's .env files.");
  const ends =
    info.specular?.mipmaps.map(({ position, length }) => (info.binaryDataPosition ?? 0) + position + length) ?? [];
  if (Math.max(...ends) > bytes.length) throw new Error("it is cut short.");
}

/** The light in an .hdr or an .env file. */
export async function loadEnvironment(file: File, scene: Scene): Promise<BaseTexture> {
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
    return texture as BaseTexture;
  } catch (error) {
    texture?.dispose();
    throw error;
  } finally {
    URL.revokeObjectURL(url);
  }
}
