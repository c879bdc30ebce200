// Yarn in loops, as shaders/loops.glsl reads it: openness, slope, and a number of each one's own.
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { seededRandom } from "../../basics/seed.js";
import type { Texels } from "../../gpu/dataTexture.js";
import {
  blend,
  blurred,
  fiberField,
  slopesOf,
  standardized,
  texelsOf,
  type Channel,
} from "../../surface/fibers/channels.js";
import { Mat, TURN } from "../../surface/fibers/mat.js";
import { KNIT_REPEAT, LOOP_TEXELS, STITCH_TEXELS } from "../shaders/cloth.fragment.generated.js";
import { layYarn, opennessOf, type Place } from "./yarn.js";

const CURLS = 250;
/** In texels. */
const CURL_YARN = 6.5;
const KNIT_YARN = 14;
/** In radii of the yarn. */
const TORQUE = 0.08;
/** Samples that a read may take along a slanted footprint. */
const ANISOTROPY = 8;

const texelsFor = (mat: Mat, openness: Channel, own: Channel): Texels => ({
  ...texelsOf([openness, ...slopesOf(blend([0.7, blurred(mat.heights, 3)], [0.3, mat.heights]), 1), own]),
  anisotropy: ANISOTROPY,
});

/** Its own number is the coverage. */
function drawBoucle(): Texels {
  const random = seededRandom(2);
  const mat = new Mat(LOOP_TEXELS);
  for (let curl = 0; curl < CURLS; curl++) {
    const [x, y, heading, top] = [LOOP_TEXELS * random(), LOOP_TEXELS * random(), TURN * random(), 14 + 22 * random()];
    const [size, narrowing, sweep] = [11 + 13 * random(), 0.6 + 0.4 * random(), TURN * (0.65 + 0.4 * random())];
    // It rises from the cloth, turns about once, and sinks again.
    const path = (share: number): Place => {
      const angle = sweep * (share - 0.5);
      const [along, across] = [size * Math.cos(angle), size * narrowing * Math.sin(angle)];
      const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
      const height = top * Math.sin(Math.PI * share) - CURL_YARN + 6 * share;
      return [x + cos * along - sin * across, y + sin * along + cos * across, height];
    };
    layYarn(mat, random, { path, length: sweep * (size + CURL_YARN), radius: CURL_YARN * (0.85 + 0.5 * random()) });
  }
  // A curl is loose enough for light to get under it, and for its fibers to show apart.
  const shade = blend(
    [0.55, blurred(opennessOf(mat, CURL_YARN), 3)],
    [0.35, opennessOf(mat, CURL_YARN)],
    [0.6, mat.tones],
  );
  const openness = standardized(shade.map((value) => Math.tanh(value / 2)));
  return texelsFor(
    mat,
    openness,
    mat.heights.map((height) => Math.min(height / CURL_YARN, 1)),
  );
}

/**
 * One side of a knit. `facingAt` is 1 on a wale that shows the legs of its loops, and -1 on one that shows their
 * heads. `rib` is how far those two stand apart. `evening` softens the steps from each loop of a wale to the
 * next, as a close knit's fuzz does. Its own number is the courses to the middle of the yarn's course.
 */
function drawKnit(facingAt: (wales: number) => number, rib: number, evening = 0): Texels {
  const random = seededRandom(3);
  const mat = new Mat(KNIT_REPEAT * STITCH_TEXELS);
  // Fuzz fills the deepest holes.
  mat.heights.fill(2.7 * KNIT_YARN);
  for (let course = 0; course < KNIT_REPEAT; course++) {
    const [phase, middle] = [TURN * random(), course + 0.5];
    // The curve of Crane, "A simple parametric model of plain-knit yarns" (2023), a little uneven.
    const path = (share: number): Place => {
      const angle = TURN * KNIT_REPEAT * share;
      const uneven = Math.sin(3 * TURN * share + phase);
      const wales = (angle + (1.35 + 0.15 * rib + 0.1 * uneven) * Math.sin(2 * angle)) / TURN;
      // The wales in front spread over those behind.
      const x = wales + 0.15 * rib * Math.sin(Math.PI * wales) + 0.5;
      // The yarn's twist lifts one leg of each loop, and sinks the other.
      const height = 3 + rib + facingAt(angle / TURN) * (rib - 1.05 * Math.cos(2 * angle)) + TORQUE * Math.sin(angle);
      return [
        STITCH_TEXELS * x,
        STITCH_TEXELS * (middle - (0.88 + 0.04 * uneven) * Math.cos(angle)),
        KNIT_YARN * height,
      ];
    };
    const markAt = (y: number): number => middle - y / STITCH_TEXELS;
    layYarn(mat, random, { path, length: 7 * mat.side, radius: KNIT_YARN, markAt });
  }
  const { heights, side } = mat;
  for (let column = 0; column < side; column++) {
    let sum = 0;
    for (let at = column; at < heights.length; at += side) sum += heights[at];
    for (let at = column; at < heights.length; at += side) heights[at] += (evening * sum) / side;
  }
  return texelsFor(mat, opennessOf(mat, KNIT_YARN), mat.marks);
}

/** The face and the back side by side, each twice, so that a read in the middle of either wraps. */
function bothSides(face: Texels, back: Texels): Texels {
  const row = 4 * face.width;
  const data = new Uint8Array(4 * face.data.length);
  for (let at = 0; at < 4 * face.height; at++)
    data.set((at & 2 ? back : face).data.subarray(row * (at >> 2), row * ((at >> 2) + 1)), row * at);
  return { ...face, width: 4 * face.width, data };
}

function drawRib(): Texels {
  const side = drawKnit((wales) => Clamp(2.5 * Math.cos(Math.PI * wales), -1, 1), 1.2);
  return bothSides(side, side);
}

export const BOUCLE_FIELD = fiberField("boucle", drawBoucle);
export const KNIT_FIELDS = {
  none: undefined,
  jersey: fiberField("jersey", () =>
    bothSides(
      drawKnit(() => 1, 0, 0.35),
      drawKnit(() => -1, 0),
    ),
  ),
  rib: fiberField("rib", drawRib),
};
