import { Constants } from "@babylonjs/core/Engines/constants.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import type { TextureSource } from "../../surface/sharedTextures.js";
import { crossingAt, type Drawdown } from "./drawdown.js";

/**
 * A texel for each crossing, holding the 4 × 4 crossings from the one before it, so that one read serves a pixel:
 * a channel is a pick, and a bit is an end.
 */
export function drawdownTexture(weave: Drawdown): TextureSource {
  const { ends, picks } = weave;
  const key = `natural drawdown ${weave.key}`;
  return {
    key,
    create(scene) {
      const texels = Uint8Array.from({ length: 4 * ends * picks }, (_, at) => {
        const end = (at >> 2) % ends;
        const pick = Math.floor((at >> 2) / ends) + (at & 3) - 1;
        return [0, 1, 2, 3].reduce((bits, bit) => bits | (crossingAt(weave, end + bit - 1, pick) << bit), 0);
      });
      const texture = RawTexture.CreateRGBATexture(
        texels,
        ends,
        picks,
        scene,
        false,
        false,
        Constants.TEXTURE_NEAREST_SAMPLINGMODE,
      );
      // Its data is there at once, but a NullEngine never reports it ready.
      return Object.assign(texture, { name: key, isBlocking: false });
    },
  };
}
