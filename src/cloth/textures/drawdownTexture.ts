import type { TextureSource } from "../../gpu/sharedTextures.js";
import { dataTexture, type Texels } from "../../gpu/dataTexture.js";
import { bitAt, wrap, type Drawdown } from "../../drafts/drawdown.js";
import { ENDS_PER_TEXEL } from "../shaders/cloth.fragment.generated.js";

/** Up to this many picks, each has a row, and one read serves a pixel. Beyond, four share a row, and it takes two. */
const MOST_ROWS = 1024;

export function picksPerRow({ picks }: Drawdown): number {
  return picks > MOST_ROWS ? 4 : 1;
}

function texelsOf(weave: Drawdown): Texels {
  const { ends, picks, columns, kinds } = weave;
  const stride = picksPerRow(weave);
  const [width, height] = [Math.ceil(ends / ENDS_PER_TEXEL), Math.ceil(picks / stride) + 1];
  const texels = new Uint32Array(width * height);
  const kindAt = Uint16Array.from({ length: ENDS_PER_TEXEL * width + 3 }, (_, at) => kinds[wrap(at - 1, ends)]);
  const bits = new Uint32Array(columns.length);
  for (let row = 0; row < height; row++) {
    const [red, green, blue, alpha] = [-1, 0, 1, 2].map((above) => wrap(stride * row + above, picks));
    columns.forEach((column, kind) => {
      bits[kind] =
        bitAt(column, red) | (bitAt(column, green) << 8) | (bitAt(column, blue) << 16) | (bitAt(column, alpha) << 24);
    });
    for (let x = 0; x < width; x++) {
      let texel = 0;
      for (let bit = 0; bit < 8; bit++) texel |= bits[kindAt[ENDS_PER_TEXEL * x + bit]] << bit;
      texels[row * width + x] = texel;
    }
  }
  return { width, height, data: new Uint8Array(texels.buffer) };
}

/** The crossings, as shaders/crossings.glsl reads them: a channel is a pick and a bit is an end, from the one before. */
export function drawdownTexture(weave: Drawdown): TextureSource {
  return dataTexture("drawdown", weave.key, () => texelsOf(weave));
}
