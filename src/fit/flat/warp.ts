// Which way the warp runs on each flat panel: down the upright ones, and front to back on seats.
import type { Panels, Places } from "./panels.js";
import { sayOf } from "./patchwork.js";
import type { Axis, Pose } from "../pose.js";
import { FREE } from "../sides.js";
import { nextCorner, type Faces } from "../triangles.js";

/** The top of a chair, as a share of its height, is its backrest if it lies this far off center, and to one side only. */
const BACKREST = { height: 0.3, offset: 0.12, sideways: 0.4 };

/** How nearly a panel's outline must run in two directions, for the cloth to be cut square to it. A circle has 0. */
const SQUARENESS = 0.3;

/** The level axis that points to the back: toward a backrest, or else away from a viewer in the usual place. */
export function findBack({ count, corners, positions, areas }: Faces, { up, isRightHanded }: Pose): Axis {
  const vertical = Math.abs(up) - 1;
  const [low, high] = [Infinity, -Infinity].map((start) => new Float64Array(3).fill(start));
  for (let corner = 0; corner < corners.length; corner++) {
    for (let axis = 0; axis < 3; axis++) {
      const place = positions[3 * corners[corner] + axis];
      if (place < low[axis]) low[axis] = place;
      if (place > high[axis]) high[axis] = place;
    }
  }
  const offsetOf = (face: number, axis: number): number => {
    let sum = 0;
    for (let corner = 3 * face; corner < 3 * face + 3; corner++) sum += positions[3 * corners[corner] + axis];
    return (sum / 3 - low[axis]) / (high[axis] - low[axis]) - 0.5;
  };
  const usual = vertical === 2 ? 1 : 2;
  const other = 3 - vertical - usual;
  const top = { area: 0, usual: 0, other: 0 };
  for (let face = 0; face < count; face++) {
    if (!(Math.sign(up) * offsetOf(face, vertical) > 0.5 - BACKREST.height)) continue;
    top.area += areas[face];
    top.usual += areas[face] * offsetOf(face, usual);
    top.other += areas[face] * offsetOf(face, other);
  }
  const isBackrest = (along: number, sideways: number): boolean =>
    Math.abs(along) > BACKREST.offset * top.area && Math.abs(sideways) < BACKREST.sideways * Math.abs(along);
  if (isBackrest(top.other, top.usual)) return Math.sign(top.other) * (other + 1);
  if (isBackrest(top.usual, top.other)) return Math.sign(top.usual) * (usual + 1);
  return vertical === 2 ? 2 : isRightHanded ? -3 : 3;
}

/**
 * Where each sum is among an island's votes.
 * - `once`, `twice` and `fourfold` are of its faces' directions, as complex numbers to those powers.
 * - `outline` is the last of those for its edge, and then the edge's length.
 * - `mirroring` is positive if the chart is seen mirrored from the front, in a left-handed space.
 * - `spreads` has, for each of the mesh's axes, the xx, xy and yy of its direction on the chart.
 */
const SUM = { once: 0, twice: 2, fourfold: 4, outline: 6, say: 9, mirroring: 10, spreads: 11 };
const SUMS = 20;

const nearest = (angle: number, step: number, to: number): number => angle + step * Math.round((to - angle) / step);

/** What the faces of each island say of its warp. */
export class WarpVotes {
  private readonly sums: Float64Array;

  /** `fronts` has 1 for each of the mesh's faces whose normal points to its front, or else -1. */
  constructor(panels: Panels, places: Places, fronts: Int8Array, pose: Pose, back: Axis) {
    const { faces, shapes } = panels;
    const { lies, sources } = panels.work;
    const { positions, corners } = faces;
    const sums = (this.sums = new Float64Array(SUMS * panels.islands.count));
    const vertical = Math.abs(pose.up) - 1;
    const level = Math.abs(back) - 1;
    const map = new Float64Array(4);
    for (let face = 0; face < faces.count; face++) {
      const at = SUMS * panels.islandOf(face);
      const area = faces.areas[face] * (lies ? sayOf(faces, face, lies[panels.islandOf(face)]) + 1e-6 : 1);
      const spread = panels.mapOf(face, places, map);
      if (!Number.isFinite(spread)) continue;
      sums[at + SUM.say] += area;
      sums[at + SUM.mirroring] += area * Math.sign(spread) * fronts[sources[face]];
      const levelness = faces.normals[3 * face + vertical] ** 2;
      for (let axis = 0; axis < 3; axis++) {
        const origin = positions[3 * corners[3 * face] + axis];
        const alongBase = (positions[3 * corners[3 * face + 1] + axis] - origin) / shapes[6 * face + 2];
        const toApex = positions[3 * corners[3 * face + 2] + axis] - origin;
        const alongHeight = (toApex - alongBase * shapes[6 * face + 4]) / shapes[6 * face + 5];
        const x = map[0] * alongBase + map[2] * alongHeight;
        const y = map[1] * alongBase + map[3] * alongHeight;
        sums[at + SUM.spreads + 3 * axis] += area * x * x;
        sums[at + SUM.spreads + 3 * axis + 1] += area * x * y;
        sums[at + SUM.spreads + 3 * axis + 2] += area * y * y;
        if (axis === vertical) this.add(at, pose.up * x, pose.up * y, area * (1 - levelness) * (1 - levelness));
        if (axis === level) this.add(at, back * x, back * y, area * levelness * levelness * levelness);
      }
    }
  }

  /** The whole face of a cushion is cut square to its edges, however it leans. */
  addOutlines(panels: Panels, places: Places): void {
    const { across, corners, work } = panels;
    for (let side = across.indexOf(FREE); side >= 0; side = across.indexOf(FREE, side + 1)) {
      const island = panels.islandOf((side / 3) | 0);
      if (!work.lies?.[island].isCap) continue;
      const [x, y] = [0, 1].map(
        (axis) => places[2 * corners[nextCorner(side)] + axis] - places[2 * corners[side] + axis],
      );
      const [length, angle] = [Math.hypot(x, y), 4 * Math.atan2(y, x)];
      [Math.cos(angle), Math.sin(angle), 1].forEach(
        (part, at) => (this.sums[SUMS * island + SUM.outline + at] += length * part),
      );
    }
  }

  isMirrored(island: number): boolean {
    return this.sums[SUMS * island + SUM.mirroring] > 0;
  }

  /** The angle of the warp on the chart. */
  angleOf(island: number): number {
    const at = SUMS * island;
    let angle = this.angleAt(at + SUM.twice) / 2;
    // A cover that wraps round a cushion has faces that vote at right angles, and must not be cut on the bias.
    if (this.lengthAt(at + SUM.fourfold) > this.lengthAt(at + SUM.twice))
      angle = nearest(this.angleAt(at + SUM.fourfold) / 4, Math.PI / 2, angle);
    if (this.lengthAt(at + SUM.outline) > SQUARENESS * this.sums[at + SUM.outline + 2])
      angle = nearest(this.angleAt(at + SUM.outline) / 4, Math.PI / 2, angle);
    return nearest(angle, Math.PI, this.angleAt(at + SUM.once));
  }

  /** The mean square of how far a unit along one of the mesh's axes goes in a direction on the chart. */
  shareAlong(island: number, axis: number, x: number, y: number): number {
    const { sums } = this;
    const at = SUMS * island + SUM.spreads + 3 * axis;
    return (
      Math.max(sums[at] * x * x + 2 * sums[at + 1] * x * y + sums[at + 2] * y * y, 0) / sums[SUMS * island + SUM.say]
    );
  }

  private add(at: number, towardX: number, towardY: number, weight: number): void {
    const length = Math.sqrt(towardX * towardX + towardY * towardY);
    if (!(length > 0 && length < Infinity)) return;
    const { sums } = this;
    const x = towardX / length;
    const y = towardY / length;
    sums[at + SUM.once] += weight * x;
    sums[at + SUM.once + 1] += weight * y;
    sums[at + SUM.twice] += weight * (x * x - y * y);
    sums[at + SUM.twice + 1] += weight * 2 * x * y;
    sums[at + SUM.fourfold] += weight * (1 - 8 * x * x * y * y);
    sums[at + SUM.fourfold + 1] += weight * 4 * x * y * (x * x - y * y);
  }

  private angleAt(at: number): number {
    return Math.atan2(this.sums[at + 1], this.sums[at]);
  }

  private lengthAt(at: number): number {
    return Math.sqrt(this.sums[at] ** 2 + this.sums[at + 1] ** 2);
  }
}
