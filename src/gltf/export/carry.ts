// The textures that a live surface uses go into the file as they are.
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { InternalTextureSource, type InternalTexture } from "@babylonjs/core/Materials/Textures/internalTexture.js";
import { GetTextureDataAsync } from "@babylonjs/core/Misc/textureTools.js";
import { encode } from "../bake/encode.js";
import type { Job } from "../bake/job.js";
import type { CarriedTexture } from "../extras.js";
import { fieldsForFile, type Serializer } from "../internals.js";
import { always, standIn } from "../moment/standIn.js";
import { cannotExport, isFromUrl } from "../moment/textures.js";

/**
 * The serializer copies the file of a texture that holds one as it is, and puts any other through a canvas. That may
 * spoil what is nearly clear, so such a texture is encoded here, and passed off as a file.
 */
async function asFile(job: Job, texture: BaseTexture): Promise<BaseTexture> {
  const internal = texture.getInternalTexture() as InternalTexture;
  if (isFromUrl(internal) && !internal.invertY) return texture;
  const data = new Uint8ClampedArray(await job.wait(GetTextureDataAsync(texture)));
  const isJpeg = Reflect.get(texture, "mimeType") === "image/jpeg";
  const { bytes, mimeType } = await encode(job, { ...texture.getSize(), data }, isJpeg ? "image/jpeg" : "image/png");
  const file = standIn(internal, { source: InternalTextureSource.Url, invertY: false, ...fieldsForFile(bytes) });
  return standIn(texture, { mimeType, getInternalTexture: always(file) });
}

export async function carry(
  job: Job,
  serializer: Serializer,
  role: string,
  texture: BaseTexture,
): Promise<CarriedTexture> {
  try {
    return await serializer.addTexture(texture, () => asFile(job, texture));
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message.replace(/\.$/, "") : String(cause);
    throw new Error(cannotExport(role, texture, reason), { cause });
  }
}
