// The loose and the spun fibers of every cloth, as shaders/hairs.glsl reads them.
import { seededRandom } from "../../basics/seed.js";
import type { Texels } from "../../gpu/dataTexture.js";
import {
  blend,
  blurred,
  fiberField,
  meanOf,
  prominence,
  slopesOf,
  standardized,
  texelsOf,
  type Channel,
} from "../../surface/fibers/channels.js";
import { Mat, normalFrom, wander, type Lie, type Random } from "../../surface/fibers/mat.js";
import { HAIR_TEXELS } from "../shaders/cloth.fragment.generated.js";

const IN_YARN: Lie = { length: 150, spread: 0.09, curl: 0.004, wave: 30 };
const IN_NAP: Lie = { length: 20, spread: 0.33, curl: 0.04, wave: 8 };
const ADRIFT: Lie = { length: 70, spread: 3, curl: 0.055, wave: 13 };

/** `density` is the length of fiber in each texel. The wider fibers stand for bundles. `lift` is their mean height. */
function matOf(random: Random, lie: Lie, density: number, widest: number, lift: number): Mat {
  const mat = new Mat(HAIR_TEXELS);
  for (let laid = 0; laid < density * HAIR_TEXELS ** 2; laid += lie.length) {
    const [radius, tone] = [1.2 + (widest - 1.2) * random() ** 5, normalFrom(random)];
    wander(random, HAIR_TEXELS, lie, (x, y, taper) => mat.drape(x, y, radius, taper * (lift + tone), taper * tone));
  }
  return mat;
}

const lightOf = ({ heights, tones }: Mat, broadest: number): Channel =>
  standardized(prominence(blend([1, standardized(heights)], [0.5, standardized(tones)]), broadest));

function draw(): Texels {
  const random = seededRandom(1);
  const spun = lightOf(matOf(random, IN_YARN, 0.4, 4, 0.5), 8);
  const nap = lightOf(matOf(random, IN_NAP, 1.1, 2.4, 0.4), 6);
  const hairs = matOf(random, ADRIFT, 0.05, 1.4, 1.2).heights.map((height) => Math.min(Math.abs(height), 3));
  const mean = meanOf(hairs);
  return texelsOf([spun, slopesOf(blurred(spun, 1), 2)[1], nap, hairs.map((value) => value - mean)]);
}

export const HAIR_FIELD = fiberField("hair", draw);
