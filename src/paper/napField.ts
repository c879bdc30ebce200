// The top few layers of a sheet, fiber by fiber, as shaders/pulp.glsl reads them.
import { remembered } from "../basics/remembered.js";
import { hashText, seededRandom } from "../basics/seed.js";
import type { Texels } from "../gpu/dataTexture.js";
import {
  blend,
  fiberField,
  prominence,
  slopesOf,
  standardized,
  texelsOf,
  type Channel,
} from "../surface/fibers/channels.js";
import { Mat, normalFrom, wander, type Random } from "../surface/fibers/mat.js";
import { NAP_TEXELS } from "./shaders/paper.fragment.generated.js";

/** The fibers that a stock is made of. Lengths are in texels. */
export interface Furnish {
  readonly length: number;
  readonly curl: number;
  /** The deviation of their headings, in radians: a machine lines them up. */
  readonly spread: number;
  /** The share that lie in bundles. */
  readonly bundles: number;
  /** How many are beaten to crumbs, from 0 to 1. */
  readonly fines: number;
  /** How far they clump into flocs, about 1. */
  readonly flocs: number;
}

/** The length of fiber in each texel of the tile. */
const DENSITY = 1;
const [CRUMBS, FLOCS] = [25_000, 3000];
/** In texels. Anything broader than the broadest would show the tile. */
const [SHORTEST_FIBER, SMALLEST_FLOC, BROADEST_FLOC] = [6, 5, 20];

function fibersOf(random: Random, { length, curl, spread, bundles, fines }: Furnish): Mat {
  const mat = new Mat(NAP_TEXELS);
  for (let laid = 0; laid < DENSITY * NAP_TEXELS ** 2;) {
    const isBundle = random() < bundles;
    // Most single ones show only for a short way, between those that cross them.
    const shown = SHORTEST_FIBER + length * (isBundle ? 0.5 + random() : random() ** 5);
    const radius = isBundle ? 2 + 3.5 * random() ** 2 : 1.1 + 0.7 * random();
    laid += shown;
    // Some press a furrow into the sheet, and others stand on it.
    const thickness = Math.sqrt(radius) * normalFrom(random) * (SHORTEST_FIBER / shown) ** 0.3;
    const tone = normalFrom(random) / radius;
    wander(random, NAP_TEXELS, { length: shown, spread, curl, wave: length / 4 }, (x, y, taper) =>
      mat.drape(x, y, radius, taper * thickness, taper * tone),
    );
  }
  // Fines fill the mat between the rest.
  for (let crumb = 0; crumb < fines * CRUMBS; crumb++) {
    const [x, y, radius] = [NAP_TEXELS * random(), NAP_TEXELS * random(), 2 + 3 * random()];
    mat.drape(x, y, radius, 2.4 * radius * normalFrom(random), 0.35 * normalFrom(random));
  }
  return mat;
}

/** Flocs overlap like scales: each ends in a sharp edge, which the fibers fray, and sinks gently behind it. */
function flocsOver(random: Random, fibers: Channel, spread: number): Channel {
  const heights = new Float32Array(fibers.length);
  for (let floc = 0; floc < FLOCS; floc++) {
    const radius = SMALLEST_FLOC + 1.5 * BROADEST_FLOC * random() ** 3.5;
    const [x, y, heading] = [NAP_TEXELS * random(), NAP_TEXELS * random(), (0.4 + spread) * normalFrom(random)];
    const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
    const [rise, bow, swerve] = [normalFrom(random), 0.4 * normalFrom(random), 0.5 * normalFrom(random)];
    for (let row = Math.ceil(y - radius); row < y + radius; row++) {
      for (let column = Math.ceil(x - radius); column < x + radius; column++) {
        const at = (row & (NAP_TEXELS - 1)) * NAP_TEXELS + (column & (NAP_TEXELS - 1));
        const along = (cos * (column - x) + sin * (row - y)) / radius;
        const across = (cos * (row - y) - sin * (column - x)) / radius;
        const depth = 1 - along * along - across * across;
        if (depth <= 0) continue;
        const pastEdge = radius * (across - along * along * (bow + swerve * along)) + 1.1 * fibers[at];
        heights[at] += (rise * depth * depth * pastEdge) / (2.2 + Math.abs(pastEdge) + 0.05 * pastEdge * pastEdge);
      }
    }
  }
  return standardized(heights);
}

function draw(furnish: Furnish): Texels {
  const random = seededRandom(furnish.length);
  const mat = fibersOf(random, furnish);
  const [tones, fibers] = [mat.tones, mat.heights].map((values) => standardized(prominence(values, BROADEST_FLOC)));
  const heights = standardized(blend([1, fibers], [2 * furnish.flocs, flocsOver(random, fibers, furnish.spread)]));
  const slopes = slopesOf(heights, 3);
  // Light bounces out of all but the narrow hollows, at the foot of a steep edge.
  const steepness = slopes[0].map((slope, at) => Math.hypot(slope, slopes[1][at]));
  const openness = standardized(blend([1, prominence(heights, 3)], [-0.4, prominence(steepness, BROADEST_FLOC)]));
  return texelsOf([tones, ...slopes, openness]);
}

export const napField = remembered((furnish: Furnish) =>
  fiberField(`nap ${hashText(JSON.stringify(furnish))}`, () => draw(furnish)),
);
