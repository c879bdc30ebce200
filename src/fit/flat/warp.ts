// Which way the warp runs on each flat panel: down the upright ones, and front to back on seats.
import type { Panels, Places } from "./panels.js";
import type { Axis, Pose } from "../pose.js";
import { frontOf, type Faces, type Triangles } from "../triangles.js";

/** The top of a chair, as a share of its height, is its backrest if it lies this far off center, and to one side only. */
const BACKREST = { height: 0.3, offset: 0.12, sideways: 0.4 };

/** The level axis that points to the back: toward a backrest, or else away from a viewer in the usual place. */
export function findBack({ count, corners, positions, areas }: Faces, { up, isRightHanded }: Pose): Axis {
  const vertical = Math.abs(up) - 1;
  const [low, high] = [Infinity, -Infinity].map((start) => new Float64Array(3).fill(start));
  for (let at = 0; at < positions.length; at++) {
    if (positions[at] < low[at % 3]) low[at % 3] = positions[at];
    if (positions[at] > high[at % 3]) high[at % 3] = positions[at];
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

/** What an island's faces say of its warp. */
export class WarpVotes {
  /** Sums of their directions, as complex numbers to the powers 1, 2 and 4. */
  private x1 = 0;
  private y1 = 0;
  private x2 = 0;
  private y2 = 0;
  private x4 = 0;
  private y4 = 0;
  /** Positive if the chart is seen mirrored from the front, in a left-handed space. */
  mirroring = 0;
  /** For each of the mesh's axes, the xx, xy and yy of its direction on the chart. */
  readonly spreads = [0, 0, 0, 0, 0, 0, 0, 0, 0];

  add(towardX: number, towardY: number, weight: number): void {
    const length = Math.sqrt(towardX * towardX + towardY * towardY);
    if (!(length > 0 && length < Infinity)) return;
    const x = towardX / length;
    const y = towardY / length;
    this.x1 += weight * x;
    this.y1 += weight * y;
    this.x2 += weight * (x * x - y * y);
    this.y2 += weight * 2 * x * y;
    this.x4 += weight * (1 - 8 * x * x * y * y);
    this.y4 += weight * 4 * x * y * (x * x - y * y);
  }

  /** The angle of the warp on the chart. */
  get angle(): number {
    const { x1, y1, x2, y2, x4, y4 } = this;
    const nearest = (angle: number, step: number, to: number): number => angle + step * Math.round((to - angle) / step);
    let angle = Math.atan2(y2, x2) / 2;
    // A cover that wraps round a cushion has faces that vote at right angles, and must not be cut on the bias.
    if (x4 * x4 + y4 * y4 > x2 * x2 + y2 * y2) angle = nearest(Math.atan2(y4, x4) / 4, Math.PI / 2, angle);
    return nearest(angle, Math.PI, Math.atan2(y1, x1));
  }

  /** How much of a direction on the chart runs along one of the mesh's axes, squared. */
  shareAlong(axis: number, x: number, y: number): number {
    const { spreads } = this;
    return Math.max(spreads[3 * axis] * x * x + 2 * spreads[3 * axis + 1] * x * y + spreads[3 * axis + 2] * y * y, 0);
  }
}

/** The votes of each island. */
export function voteOnWarp(
  panels: Panels,
  places: Places,
  { normals }: Triangles,
  pose: Pose,
  back: Axis,
): WarpVotes[] {
  const { faces, shapes } = panels;
  const { positions, corners } = faces;
  const islands = Array.from({ length: panels.islands.count }, () => new WarpVotes());
  const vertical = Math.abs(pose.up) - 1;
  const level = Math.abs(back) - 1;
  const map = new Float64Array(4);
  for (let face = 0; face < faces.count; face++) {
    const votes = islands[panels.islandOf(face)];
    const area = faces.areas[face];
    const spread = panels.mapOf(face, places, map);
    if (!Number.isFinite(spread)) continue;
    votes.mirroring += area * Math.sign(spread) * (frontOf(faces, face, normals) || (pose.isRightHanded ? 1 : -1));
    const levelness = faces.normals[3 * face + vertical] ** 2;
    for (let axis = 0; axis < 3; axis++) {
      const origin = positions[3 * corners[3 * face] + axis];
      const alongBase = (positions[3 * corners[3 * face + 1] + axis] - origin) / shapes[6 * face + 2];
      const toApex = positions[3 * corners[3 * face + 2] + axis] - origin;
      const alongHeight = (toApex - alongBase * shapes[6 * face + 4]) / shapes[6 * face + 5];
      const x = map[0] * alongBase + map[2] * alongHeight;
      const y = map[1] * alongBase + map[3] * alongHeight;
      votes.spreads[3 * axis] += area * x * x;
      votes.spreads[3 * axis + 1] += area * x * y;
      votes.spreads[3 * axis + 2] += area * y * y;
      if (axis === vertical) votes.add(pose.up * x, pose.up * y, area * (1 - levelness) * (1 - levelness));
      if (axis === level) votes.add(back * x, back * y, area * levelness * levelness * levelness);
    }
  }
  return islands;
}
