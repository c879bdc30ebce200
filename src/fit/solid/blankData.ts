// The vertex data that wood's vertex shader reads.
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { rangeOf } from "./bends/centerLine.js";
import type { Straightened } from "./bends/straighten.js";
import type { Blank } from "./blanks.js";
import { FORM_COUNT, FORMS } from "./forms.js";

const STRIDE = 12;
const AT = { id: 3, rotation: 4, size: 8, shares: 11, walls: 11 };
/** The largest of the whole numbers that a share is kept as, four to a float. */
const WHOLE_SHARE = 63;

const scratch = /* @__PURE__ */ new Matrix();

function rotationOf([a, b, c, d, e, f, g, h, i]: readonly number[]): number[] {
  Matrix.FromValuesToRef(a, b, c, 0, d, e, f, 0, g, h, i, 0, 0, 0, 0, 1, scratch);
  return Quaternion.FromRotationMatrix(scratch).asArray();
}

/** The squared shares of a bent member's x and z that run along the mesh's x and y. They tell how a scaling stretches it. */
function sharesOf(frames: readonly (readonly Vector3[])[]): number {
  const mean = (axis: number, along: "x" | "y"): number =>
    frames.reduce((sum, frame) => sum + frame[axis][along] ** 2, 0) / frames.length;
  const shares = [mean(2, "y"), mean(2, "x"), mean(0, "y"), mean(0, "x")];
  return shares.reduce((packed, share) => (WHOLE_SHARE + 1) * packed + Math.round(WHOLE_SHARE * share), 0);
}

/**
 * A vertex gets its position in its member's blank, with the member's id and in the fraction its form; the blank's
 * rotation there, as a quaternion; and the blank's size, with a bent one's shares or a carcass's walls. All is in the mesh's own units.
 */
export class BlankData {
  readonly data: Float32Array;

  constructor(private readonly positions: ArrayLike<number>) {
    this.data = new Float32Array(STRIDE * Math.floor(positions.length / 3));
  }

  /** `of` is each vertex's member. */
  setStraight(of: ArrayLike<number>, members: readonly { blank: Blank; form: number }[]): void {
    const { data, positions } = this;
    const shared = members.map(({ blank, form }, id) =>
      Float32Array.of(id + form / FORM_COUNT, ...rotationOf(blank.axes), ...blank.size),
    );
    for (let vertex = 0, at = 0; at < data.length; vertex++, at += STRIDE) {
      const { blank } = members[of[vertex]];
      const own = shared[of[vertex]];
      for (let axis = 0; axis < 3; axis++) data[at + axis] = blank.fromCenter(axis, positions, vertex);
      for (let offset = 0; offset < 8; offset++) data[at + AT.id + offset] = own[offset];
    }
  }

  setWalls(walls: Uint16Array): void {
    for (let vertex = 0; vertex < walls.length; vertex++) this.data[STRIDE * vertex + AT.walls] = walls[vertex];
  }

  setBent({ body, form, coordinates, frames, places, period }: Straightened, id: number): void {
    const { data } = this;
    const ranges = coordinates.map(rangeOf);
    if (period) ranges[2] = [0, period];
    const middles = ranges.map(([low, high]) => (low + high) / 2);
    const sizes = ranges.map(([low, high]) => high - low);
    const rotations = frames.map(([x, y, z]) =>
      Quaternion.RotationQuaternionFromAxisToRef(x, y, z, new Quaternion()).asArray(),
    );
    const [tag, shares] = [id + (form + (period && FORMS.hoop)) / FORM_COUNT, sharesOf(frames)];
    for (let corner = 0; corner < body.corners.length; corner++) {
      const point = body.corners[corner];
      const at = STRIDE * body.vertexAt(corner);
      const rotation = rotations[Math.round(places[point]) % rotations.length];
      for (let axis = 0; axis < 3; axis++) {
        data[at + axis] = coordinates[axis][point] - middles[axis];
        data[at + AT.size + axis] = sizes[axis];
      }
      for (let offset = 0; offset < 4; offset++) data[at + AT.rotation + offset] = rotation[offset];
      data[at + AT.id] = tag;
      data[at + AT.shares] = shares;
    }
  }
}

/**
 * No member of a fit is wider than this across its grain, under a transform. A shell counts as infinitely wide.
 * `hasGrainAxis` says that the grain may run along any side, and not only the longest.
 */
export function widestMemberOf(data: Float32Array, world: Matrix, hasGrainAxis: boolean): number {
  const [rotation, side] = [new Quaternion(), new Vector3()];
  const axes = [Vector3.RightReadOnly, Vector3.UpReadOnly, Vector3.LeftHandedForwardReadOnly];
  const scaleAlong = (axis: Vector3): number => Vector3.TransformNormalToRef(axis, world, side).length();
  const greatestScale = Math.max(...axes.map(scaleAlong));
  let widest = 0;
  for (let at = 0; at < data.length; at += STRIDE) {
    if (data[at + AT.id] === data[at - STRIDE + AT.id] && data[at + AT.size] === data[at - STRIDE + AT.size]) continue;
    const form = Math.round((data[at + AT.id] % 1) * FORM_COUNT);
    if (form & FORMS.shell) return Infinity;
    Quaternion.FromArrayToRef(data, at + AT.rotation, rotation);
    const sizes = axes.map((axis, index) => {
      const scale = form & FORMS.bent ? greatestScale : scaleAlong(axis.applyRotationQuaternionToRef(rotation, side));
      return scale * data[at + AT.size + index];
    });
    const isAnySide = hasGrainAxis || (form & FORMS.hoop && sizes[2] < Math.max(...sizes));
    widest = Math.max(widest, sizes.sort((a, b) => b - a)[isAnySide ? 0 : 1]);
  }
  return widest;
}
