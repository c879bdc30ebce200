// A thin sheet that is bent one way: a seat that turns into a back, a curved door, the sides of a guitar.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Body } from "./body.js";
import { traceCenterLine, type Traced } from "./centerLine.js";
import { findCourse } from "./course.js";
import { extentOf, framesOf, fromJoint, offsetsOf, type Straightened } from "./straighten.js";
import type { Blank } from "../blanks.js";
import { principalAxes } from "../../principalAxes.js";
import type { Bulk } from "../bulk.js";
import type { Facets } from "../facets.js";
import { FORMS } from "../forms.js";
import { dotAt, type Faces } from "../../triangles.js";

/** Free edge squared over area: more than this is a single sheet, and not the skin of a body. A dome has 6. */
const SHEET_OPENNESS = 8;
/** A shell is thinner than this share of its width. Its blank is deeper than so many thicknesses, and this share of its length. */
const THICKEST = 0.12;
const DEPTH_IN_THICKNESSES = 2.5;
const SHALLOWEST = 0.03;
/** One facet has this share of its area, and is less flat than this. */
const SKIN_SHARE = 0.3;
const FLATTEST = 0.992;
/** The most that its faces lean across it, on average; and against their lean along it. A bowl has more. */
const MOST_DISH = 0.33;
const DISH_AGAINST_BEND = 0.7;
/** Against its length, the widest that a hoop and an open sheet are. Wider ones are tubes and moldings. */
const WIDEST_HOOP = 0.4;
const WIDEST_SHEET = 2.5;
/** The cosine of the least that it turns, 15°. */
const LEAST_TURN = 0.966;
/** The cosine within which a face is skin and not rim, and the share of the area that must be skin. */
const SKIN = 0.6;
const LEAST_SKIN = 0.7;
/** The share of its unrolled blank that it covers. A wavy rod, seen from its end, covers less. */
const LEAST_FILL = 0.33;
const SLICING = { count: 96, margin: 3 };

const isSheet = ({ freeEdge, area }: Bulk): boolean => freeEdge ** 2 > SHEET_OPENNESS * area;

const thicknessOf = (bulk: Bulk): number => (isSheet(bulk) ? 0 : (2 * Math.abs(bulk.volume)) / bulk.area);

export function isThinAndDeep(bulk: Bulk): boolean {
  const [depth, width, length] = bulk.blank.sortedSize;
  const thickness = thicknessOf(bulk);
  return thickness < THICKEST * width && depth > Math.max(DEPTH_IN_THICKNESSES * thickness, SHALLOWEST * length);
}

/** The way across a member along which it does not bend, if it is a shell. */
export function acrossShell({ normals, areas }: Faces, facets: Facets, bulk: Bulk): Vector3 | undefined {
  const { faces, area, blank } = bulk;
  const isSkin = (facet: number): boolean =>
    facets.areas[facet] > SKIN_SHARE * area && facets.flatness(facet) < FLATTEST;
  if (!faces.some((face) => isSkin(facets.of[face]))) return undefined;
  const moments = new Float64Array(9);
  for (const face of faces)
    for (let at = 0; at < 9; at++)
      moments[at] += areas[face] * normals[3 * face + (at % 3)] * normals[3 * face + ((at / 3) | 0)];
  const axes = Float64Array.from(principalAxes([...moments]));
  // The mean lean, and not its square, in which a narrow rim would outweigh a gentle bend.
  const leans = [0, 1, 2].map((axis) =>
    faces.reduce((sum, face) => sum + areas[face] * Math.abs(dotAt(axes, axis, normals, face)), 0),
  );
  const [least, next] = [...leans].sort((a, b) => a - b);
  if (least > MOST_DISH * area || least > DISH_AGAINST_BEND * next) return undefined;
  const across = Vector3.FromArray(axes, 3 * leans.indexOf(least));
  const isThin = thicknessOf(bulk) < THICKEST * widthOf(blank, across);
  return isThin ? across : undefined;
}

function widthOf({ axes, size }: Blank, direction: Vector3): number {
  return size.reduce((sum, side, axis) => sum + side * Math.abs(direction.dot(Vector3.FromArray(axes, 3 * axis))), 0);
}

/**
 * A shell is dished, so its depth is not measured from the line: each skin lies flat, and the rim runs between them.
 * Gives nothing if the faces do not follow the line.
 */
function depthsOf(body: Body, traced: Traced, frames: Vector3[][]): Float64Array | undefined {
  const { mesh, faces, corners } = body;
  const heights = offsetsOf(body, traced, frames, 1);
  const throughs = Float64Array.from(frames.flatMap(([, through]) => through.asArray()));
  const votes = new Float64Array(body.count);
  let [area, skin, balance, volume] = [0, 0, 0, 0];
  for (let corner = 0; corner < corners.length; corner++) {
    const point = corners[corner];
    const face = faces[(corner / 3) | 0];
    const facing = dotAt(throughs, traced.line.station(Math.round(traced.places[point])), mesh.normals, face);
    area += mesh.areas[face];
    volume += mesh.areas[face] * facing * heights[point];
    if (Math.abs(facing) < SKIN) continue;
    votes[point] += facing;
    skin += mesh.areas[face];
    balance += mesh.areas[face] * Math.sign(facing);
  }
  if (skin < LEAST_SKIN * area) return undefined;
  if (Math.abs(balance) > skin / 2) return votes.fill(0);
  const halfThickness = volume / skin;
  if (!votes.includes(0)) return votes.map((vote) => halfThickness * Math.sign(vote));
  const [toFront, toBack] = [1, -1].map((side) => body.spread(votes.map((vote) => (vote * side > 0 ? 0 : Infinity))));
  return toFront.map((front, point) => (halfThickness * (toBack[point] - front)) / (toBack[point] + front) || 0);
}

export function straightenShell(body: Body, bulk: Bulk, across: Vector3): Straightened | undefined {
  const course = findCourse(body, across);
  const traced = course && traceCenterLine(body, course, { ...SLICING, across });
  if (!traced) return undefined;
  const { line, places, period } = traced;
  if (line.tangents.every((tangent) => tangent.dot(line.tangents[0]) > LEAST_TURN)) return undefined;
  const frames = framesOf(line, across);
  const xs = offsetsOf(body, traced, frames, 0);
  const widest = period ? WIDEST_HOOP : isSheet(bulk) ? WIDEST_SHEET : Infinity;
  const width = extentOf(xs);
  const isFull = bulk.area > (isSheet(bulk) ? 1 : 2) * LEAST_FILL * width * line.length;
  const ys = isFull && width < widest * line.length && depthsOf(body, traced, frames);
  if (!ys) return undefined;
  const zs = fromJoint(traced, Vector3.FromArray(bulk.blank.axes, 3 * bulk.blank.longest));
  return { body, form: FORMS.bent + FORMS.shell, coordinates: [xs, ys, zs], frames, places, period };
}
