import { Constants } from "@babylonjs/core/Engines/constants.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { anisotropyOn } from "./drivers.js";
import { fillWithMipmaps, type Level } from "./mipmaps.js";
import type { TextureSource } from "./sharedTextures.js";

/** Bytes or half floats. Bytes with no mipmaps are read exactly, and all else is filtered. */
export interface Texels extends Level<Uint8Array | Uint16Array> {
  readonly hasMipmaps?: boolean;
  /** Samples that `textureGrad` may take along a slanted footprint. */
  readonly anisotropy?: number;
}

/** A texture that is filled on the CPU. Textures with one name and content key are shared. */
export function dataTexture(name: string, content: string, fill: () => Texels): TextureSource {
  return {
    key: `natural ${name} ${content}`,
    create(scene) {
      const { width, height, data, hasMipmaps = false, anisotropy = 1 } = fill();
      const isBytes = data instanceof Uint8Array;
      const filtered = hasMipmaps ? Constants.TEXTURE_TRILINEAR_SAMPLINGMODE : Constants.TEXTURE_BILINEAR_SAMPLINGMODE;
      const texture = RawTexture.CreateRGBATexture(
        isBytes && hasMipmaps ? null : data,
        width,
        height,
        scene,
        hasMipmaps,
        false,
        isBytes && !hasMipmaps ? Constants.TEXTURE_NEAREST_SAMPLINGMODE : filtered,
        isBytes ? Constants.TEXTURETYPE_UNSIGNED_BYTE : Constants.TEXTURETYPE_HALF_FLOAT,
      );
      texture.wrapU = texture.wrapV = Constants.TEXTURE_WRAP_ADDRESSMODE;
      texture.anisotropicFilteringLevel = anisotropyOn(scene.getEngine(), anisotropy);
      if (isBytes && hasMipmaps) fillWithMipmaps(texture, scene.getEngine(), { width, height, data });
      // Its data is there at once, but a NullEngine never reports it ready.
      return Object.assign(texture, { name: `natural ${name}`, isBlocking: false });
    },
  };
}

/** Stands in for a texture that the shader will not read. */
export const UNUSED: TextureSource = {
  ...dataTexture("unused", "", () => ({ width: 1, height: 1, data: new Uint8Array(4) })),
  isIdle: true,
};

const single = new Float32Array(1);
const singleBits = new Uint32Array(single.buffer);

/** The bits of the nearest half float. Babylon 9.0 has its own only beside its post-processes, which would be bundled. */
export function toHalf(value: number): number {
  const size = Math.abs(value);
  single[0] = size;
  const bits = size < 2 ** -14 ? Math.round(size * 2 ** 24) : ((singleBits[0] + 0x1000) >> 13) - (112 << 10);
  return value < 0 ? bits | 0x8000 : bits;
}
