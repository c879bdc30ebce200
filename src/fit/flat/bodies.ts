// How an upholsterer would cover a surface that will not lie flat, judged from the way that its faces face.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { principalAxes } from "../principalAxes.js";
import type { Faces } from "../triangles.js";

/** A face is part of a wall where the cosine to the axis is below this, and of a cap where it is above that. */
const WALL = 0.3;
const CAP = 0.85;
/** The mean square of that cosine: a third on a ball, over this on a cushion, and over that on any slab. */
const CUSHION = 0.42;
const SLAB = 0.56;
/** A cushion has a border if its walls are so many times the shoulders between them and its caps. */
const BOXY = 1.6;
/** The share of a plump body that faces away from its middle. */
const PLUMP = 0.88;
/** The most that the cosine varies on a tube, and on one that is rolled from a flat sheet. */
const TUBE_VARIANCE = 0.06;
const ROLLED_VARIANCE = 0.01;
/** A tube's walls are at least so steep, and their normals cancel but for this share. */
const FLATTEST_TUBE = 0.3;
const TUBE_GAP = 0.12;
/** The share of the area that makes it a body with ends. */
const SMALLEST_ENDS = 0.003;
/** The mean of a normal's part that runs round the axis, on a shape that a lathe could turn. */
const TURNED = 0.2;
/** On a thin ring, about as much faces in as out, and the mean normal of the two walls is at least this long. */
const LINED = { imbalance: 0.3, walls: 0.93 };
/** What an axis gains for being one of the mesh's own, and for being vertical, so that rounding never decides. */
const OWN_AXIS = 0.01;
const VERTICAL = 0.15;

/** Up and to the front, in the mesh. */
export interface Bearings {
  readonly up: Vector3;
  readonly front: Vector3;
}

/**
 * - `pair` is a front and a back.
 * - `tube` is one panel, with a seam at the back.
 * - `lined` is that and a second inside it, as on a lampshade that is modeled with both its sides.
 * - `boxed` and `hollow` are those two, with caps.
 * - `sides` is a panel for each of six directions.
 */
export type Cover = "pair" | "tube" | "lined" | "boxed" | "hollow" | "sides";

export interface Body {
  readonly cover: Cover;
  readonly center: Vector3;
  /** Three directions at right angles. Caps face along the first. */
  readonly axis: Vector3;
  readonly front: Vector3;
  readonly right: Vector3;
  /** 1 if the faces' normals point out of it, and -1 if they point in. */
  readonly outward: number;
  /** Whether its shape leaves no doubt where the seams go, whatever its UVs say. */
  readonly isPlain: boolean;
}

function middleOf(positions: ArrayLike<number>, corners: Uint32Array, face: number, axis: number): number {
  const at = 3 * face;
  return (
    (positions[3 * corners[at] + axis] +
      positions[3 * corners[at + 1] + axis] +
      positions[3 * corners[at + 2] + axis]) /
    3
  );
}

/** Means by area, over some faces. */
function momentsOf(
  { corners, positions, normals, areas }: Faces,
  list: Uint32Array,
): { area: number; center: Vector3; mean: Vector3; squares: number[] } {
  const [center, normal, squares] = [3, 3, 9].map((length) => new Float64Array(length));
  let area = 0;
  for (const face of list) {
    area += areas[face];
    for (let row = 0, at = 3 * face; row < 3; row++) {
      center[row] += areas[face] * middleOf(positions, corners, face, row);
      normal[row] += areas[face] * normals[at + row];
      for (let column = 0; column < 3; column++)
        squares[3 * row + column] += areas[face] * normals[at + row] * normals[at + column];
    }
  }
  const [middle, mean] = [center, normal].map((sum) => Vector3.FromArray(sum).scaleInPlace(1 / area));
  return { area, center: middle, mean, squares: Array.from(squares, (sum) => sum / area) };
}

/** Seven numbers for each face: its share of the area, its normal, and its offset from the center. */
function facingsOf(
  { corners, positions, normals, areas }: Faces,
  list: Uint32Array,
  area: number,
  center: Vector3,
): Float64Array {
  const sample = new Float64Array(7 * list.length);
  const middle = center.asArray();
  list.forEach((face, index) => {
    sample[7 * index] = areas[face] / area;
    for (let axis = 0; axis < 3; axis++) {
      sample[7 * index + 1 + axis] = normals[3 * face + axis];
      sample[7 * index + 4 + axis] = middleOf(positions, corners, face, axis) - middle[axis];
    }
  });
  return sample;
}

/** A body as it lies about one axis. All are means by area. */
class View {
  square = 0;
  caps = 0;
  walls = 0;
  /** The normals' parts that run round the axis, and straight away from it. */
  round = 0;
  away = 0;
  /** The sign of that last part, and that times the part along the axis. */
  awaySign = 0;
  slope = 0;
  /** The sign of the normals' parts that run away from the center. */
  outSign = 0;
  /** Those parts times the distance, which has the sign of the volume. */
  volume = 0;

  constructor(
    readonly axis: Vector3,
    readonly preference: number,
    sample: Float64Array,
  ) {
    const { x, y, z } = axis;
    for (let at = 0; at < sample.length; at += 7) {
      const share = sample[at];
      const cosine = x * sample[at + 1] + y * sample[at + 2] + z * sample[at + 3];
      const height = x * sample[at + 4] + y * sample[at + 5] + z * sample[at + 6];
      const out = sample[at + 1] * sample[at + 4] + sample[at + 2] * sample[at + 5] + sample[at + 3] * sample[at + 6];
      const radius = Math.sqrt(sample[at + 4] ** 2 + sample[at + 5] ** 2 + sample[at + 6] ** 2 - height * height);
      const away = (out - cosine * height) / radius || 0;
      this.square += share * cosine * cosine;
      if (Math.abs(cosine) > CAP) this.caps += share;
      if (Math.abs(cosine) < WALL) this.walls += share;
      this.round += share * (Math.sqrt(1 - cosine * cosine - away * away) || 0);
      this.away += share * Math.min(Math.abs(away), 1);
      this.awaySign += share * Math.sign(away);
      this.slope += share * Math.sign(away) * cosine;
      this.outSign += share * Math.sign(out);
      this.volume += share * out;
    }
  }
}

const best = (views: readonly View[], merit: (view: View) => number): View =>
  views.reduce((leader, view) => (merit(view) > merit(leader) ? view : leader));

/** A direction as near to the front as the axis lets it be. On a body that points to the front, the seam is below. */
function frontOf(axis: Vector3, { up, front }: Bearings): Vector3 {
  const wanted = Math.abs(axis.dot(front)) < Math.SQRT1_2 ? front : up;
  return wanted.subtract(axis.scale(axis.dot(wanted))).normalize();
}

export function judgeBody(faces: Faces, list: Uint32Array, bearings: Bearings): Body {
  const { area, center, mean, squares } = momentsOf(faces, list);
  const sample = facingsOf(faces, list, area, center);
  const axesOf = (matrix: number[]): Vector3[] => {
    const axes = principalAxes(matrix);
    return [0, 3, 6].map((at) => Vector3.FromArray(axes, at));
  };
  const own = [bearings.up, bearings.front, bearings.up.cross(bearings.front)];
  const bodyWith = (cover: Cover, { axis }: View, sign: number, isPlain: boolean): Body => {
    const front = frontOf(axis, bearings);
    return { cover, center, axis, front, right: axis.cross(front), outward: sign < 0 ? -1 : 1, isPlain };
  };

  const means = mean.asArray();
  const variances = squares.map((square, at) => square - means[at % 3] * means[Math.floor(at / 3)]);
  const steadiest = axesOf(variances);
  const least = [0, 1, 2].reduce((leader, at) => (variances[4 * at] < variances[4 * leader] ? at : leader));
  if (variances[4 * least] < TUBE_VARIANCE) {
    const tube = new View(steadiest[least], 0, sample);
    const goesRound = mean.cross(tube.axis).length() < TUBE_GAP * tube.away && Math.abs(tube.awaySign) > 2 * PLUMP - 1;
    // On a shallow cone the walls face along the axis too.
    const hasEnds = tube.caps > SMALLEST_ENDS && tube.caps < 0.5;
    if (goesRound && !hasEnds && tube.away > FLATTEST_TUBE)
      return bodyWith("tube", tube, tube.awaySign, variances[4 * least] < ROLLED_VARIANCE);
  }

  const views = [
    ...own.map((axis, at) => new View(axis, at === 0 ? 2 * OWN_AXIS : OWN_AXIS, sample)),
    ...axesOf(squares).map((axis) => new View(axis, 0, sample)),
  ];
  const vertical = ({ axis }: View): number => VERTICAL * Math.abs(axis.dot(bearings.up));
  const broadest = best(views, (view) => view.square + view.preference);
  const { outSign, volume } = broadest;
  const isPlump = Math.abs(outSign) > 2 * PLUMP - 1;
  const isPlain = isPlump && mean.length() < TUBE_GAP;
  const turned = best(views, (view) => view.preference - view.round);
  const isLined = Math.abs(turned.awaySign) < LINED.imbalance && Math.hypot(turned.slope, turned.away) > LINED.walls;
  if (turned.round < TURNED && isLined) return bodyWith("lined", turned, volume, true);
  // A bolster is as broad one way as another.
  const isBolster = turned.round < TURNED / 2 && turned.square < 1 / 3;
  if (!isBolster && broadest.square > (isPlump ? CUSHION : SLAB)) {
    const shoulders = 1 - broadest.caps - broadest.walls;
    return bodyWith(broadest.walls > BOXY * shoulders ? "boxed" : "pair", broadest, volume, isPlain);
  }
  if (isPlump) {
    const boxiest = best(views, (view) => 1.1 * view.caps + view.walls + view.preference + vertical(view));
    return bodyWith("boxed", boxiest, volume, isPlain);
  }
  return turned.round < TURNED ? bodyWith("hollow", turned, volume, false) : bodyWith("sides", views[0], 1, false);
}
