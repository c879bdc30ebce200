import { Constants } from "@babylonjs/core/Engines/constants.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import type { TextureSource } from "../../surface/sharedTextures.js";
import type { Drawdown } from "./drawdown.js";

/** A texel for each crossing: red is 1 where the warp is on top. */
export function drawdownTexture({ key, ends, picks, warpUp }: Drawdown): TextureSource {
  return {
    key: `natural drawdown ${key}`,
    create(scene) {
      const texels = warpUp.map((up) => 255 * up);
      const texture = RawTexture.CreateRTexture(
        texels,
        ends,
        picks,
        scene,
        false,
        false,
        Constants.TEXTURE_BILINEAR_SAMPLINGMODE,
        Constants.TEXTURETYPE_UNSIGNED_BYTE,
      );
      texture.name = this.key;
      texture.wrapU = texture.wrapV = Constants.TEXTURE_WRAP_ADDRESSMODE;
      texture.anisotropicFilteringLevel = 1;
      // Its data is there at once, but a NullEngine never reports it ready.
      texture.isBlocking = false;
      return texture;
    },
  };
}
