// A bent rod, a hoop or a cabriole leg.
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { sumOf } from "../../../basics/sums.js";
import type { Body } from "./body.js";
import { traceCenterLine, type CenterLine } from "./centerLine.js";
import { findCourse } from "./course.js";
import { extentOf, framesOf, fromJoint, offsetsOf, type Straightened } from "./straighten.js";
import type { Bulk } from "../bulk.js";
import { FORMS } from "../forms.js";

/** A bent rod fills less than this share of its blank. A straight dowel fills 0.79. */
const FULLEST = 0.65;
/** Area³ over volume² is about 50 times a rod's length in diameters, and 113 for a ball. */
const STOUTEST = 220;
/** In diameters: the shortest rod with two ends, the cap at each end, and the least that a bent one strays from straight. */
const SHORTEST = 4;
const CAP = 0.6;
const LEAST_SAG = 0.3;
const SLICES_A_DIAMETER = 2.5;
const FACES_A_SLICE = 6;
const SLICES = { fewest: 16, most: 512 };
/** The share of its slices that must be one outline. */
const LEAST_COMPACT = 0.85;
/** It is bent if this share of its length leaves its blank's axis by more than the angle of this cosine, 12°. */
const BENT_SHARE = 0.08;
const PARALLEL = 0.978;
/** No wood bends edgewise once it is this many times as wide as it is thick. Such a curve is sawn from a panel. */
const SAWN = 2.5;
/** But a hoop this many times as long as it is wide is a frame, joined from lengths. */
const FRAME = 12;
/** A section has a wide side once its two moments differ by this share. */
const OBLONG = 0.2;

export function couldBeRod({ fill, area, volume }: Bulk): boolean {
  return fill < FULLEST && area ** 3 > STOUTEST * volume ** 2;
}

function isBent({ tangents, stations }: CenterLine, axis: Vector3, diameter: number): boolean {
  const astray = tangents.filter((tangent) => Math.abs(tangent.dot(axis)) < PARALLEL);
  const chord = stations[stations.length - 1].subtract(stations[0]).normalize();
  const sag = Math.max(...stations.map((station) => station.subtract(stations[0]).cross(chord).length()));
  return astray.length > BENT_SHARE * tangents.length && sag > LEAST_SAG * diameter;
}

/** The angle from x to a section's wide side. */
function wideAngle(xs: Float64Array, ys: Float64Array): number {
  let [difference, product, sum] = [0, 0, 0];
  xs.forEach((x, point) => {
    difference += x * x - ys[point] ** 2;
    product += 2 * x * ys[point];
    sum += x * x + ys[point] ** 2;
  });
  return Math.hypot(difference, product) > OBLONG * sum ? Math.atan2(product, difference) / 2 : 0;
}

/** How much more a line turns toward the x of its frames than toward the y. */
function edgewiseTurn(frames: Vector3[][]): number {
  const turns = frames
    .slice(1)
    .map(([, , next], at) => Math.abs(next.dot(frames[at][0])) - Math.abs(next.dot(frames[at][1])));
  return sumOf(turns);
}

export function straightenRod(body: Body, { area, blank }: Bulk): Straightened | undefined {
  const course = findCourse(body, Vector3.Zero());
  if (!course) return undefined;
  const length = course.period || extentOf(course.along);
  const diameter = area / (Math.PI * length);
  if (!course.period && length < SHORTEST * diameter) return undefined;
  const most = Clamp(body.faces.length / FACES_A_SLICE, SLICES.fewest, SLICES.most);
  const count = Math.round(Clamp((SLICES_A_DIAMETER * length) / diameter, SLICES.fewest, most));
  const margin = Math.ceil((CAP * diameter * count) / length);
  const traced = traceCenterLine(body, course, { across: Vector3.Zero(), count, margin });
  const [long, thin] = [blank.longest, blank.thinnest].map((axis) => Vector3.FromArray(blank.axes, 3 * axis));
  if (!traced || traced.compactness < LEAST_COMPACT || !isBent(traced.line, long, diameter)) return undefined;

  const { line, places, period } = traced;
  const sectionsIn = (frames: Vector3[][]): Float64Array[] =>
    [0, 1].map((axis) => offsetsOf(body, traced, frames, axis));
  let frames = framesOf(line, Math.abs(thin.dot(line.tangents[0])) < Math.SQRT1_2 ? thin : long);
  let [xs, ys] = sectionsIn(frames);
  const angle = wideAngle(xs, ys);
  if (angle !== 0) {
    frames = framesOf(line, frames[0][0].scale(Math.cos(angle)).add(frames[0][1].scale(Math.sin(angle))));
    [xs, ys] = sectionsIn(frames);
  }
  const width = extentOf(xs);
  if (width > SAWN * extentOf(ys) && edgewiseTurn(frames) > 0 && period < FRAME * width) return undefined;
  return { body, form: FORMS.bent, coordinates: [xs, ys, fromJoint(traced, long)], frames, places, period };
}
