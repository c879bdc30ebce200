// The textures that a live surface uses go into the file as they are.
import { InternalTextureSource, type InternalTexture } from "@babylonjs/core/Materials/Textures/internalTexture.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { GetTextureDataAsync } from "@babylonjs/core/Misc/textureTools.js";
import type { GLTFExporter } from "@babylonjs/serializers/glTF/2.0/glTFExporter.js";
import { describe } from "../../basics/errors.js";
import { encode } from "../bake/encode.js";
import type { Job } from "../bake/job.js";
import type { CarriedTexture } from "../extras.js";
import { always, standIn } from "../moment/standIn.js";
import { isFromFile } from "../moment/textures.js";

/**
 * The serializer copies the file of a texture that holds one as it is, and puts any other through a canvas. That may
 * spoil what is nearly clear, so such a texture is encoded here, and passed off as a file.
 */
async function asFile(job: Job, texture: BaseTexture): Promise<BaseTexture> {
  const internal = texture.getInternalTexture() as InternalTexture;
  if (isFromFile(internal) && !internal.invertY) return texture;
  const data = new Uint8ClampedArray(await job.wait(GetTextureDataAsync(texture)));
  const isJpeg = Reflect.get(texture, "mimeType") === "image/jpeg";
  const { bytes, mimeType } = await encode(job, { ...texture.getSize(), data }, isJpeg ? "image/jpeg" : "image/png");
  const file = standIn(internal, { source: InternalTextureSource.Url, invertY: false, _buffer: bytes });
  return standIn(texture, { mimeType, getInternalTexture: always(file) });
}

export async function carry(
  job: Job,
  exporter: GLTFExporter,
  role: string,
  texture: BaseTexture,
): Promise<CarriedTexture> {
  try {
    const { _materialExporter: materials } = exporter;
    return {
      ...(materials.getTextureInfo(texture) ?? (await materials.exportTextureAsync(await asFile(job, texture)))),
    } as CarriedTexture;
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message.replace(/\.$/, "") : String(cause);
    throw new Error(`The ${role} ${describe(texture.name)} cannot be exported: ${reason}.`, { cause });
  }
}
