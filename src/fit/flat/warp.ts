// Which way the warp runs on each flat panel: down the upright ones, and front to back on seats.
import type { Panels, Places } from "./panels.js";
import { sayOf } from "./patchwork.js";
import type { Stance } from "./stance.js";

/**
 * Where each sum is among an island's votes.
 * - `once`, `twice` and `fourfold` are of its faces' directions, as complex numbers to those powers.
 * - `side` is the direction on the chart of a side that it is cut square to, if it has one.
 * - `mirroring` is positive if the chart is seen mirrored from the front, in a left-handed space.
 * - `spreads` has, for each of the mesh's axes, the xx, xy and yy of its direction on the chart.
 */
const SUM = { once: 0, twice: 2, fourfold: 4, side: 6, say: 8, mirroring: 9, spreads: 10 };
const SUMS = 19;

const nearest = (angle: number, step: number, to: number): number => angle + step * Math.round((to - angle) / step);

/** What the faces of each island say of its warp. */
export class WarpVotes {
  private readonly sums: Float32Array;

  constructor(
    panels: Panels,
    places: Places,
    { fronts, pose, back }: Stance,
    sides?: ReadonlyMap<number, readonly number[]>,
  ) {
    const { faces, shapes } = panels;
    const { lies, sources } = panels.work;
    const { positions, corners } = faces;
    const sums = (this.sums = new Float32Array(SUMS * panels.islands.count));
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
      const side = sides?.get(panels.islandOf(face));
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
        if (side) sums[at + SUM.side] += area * side[axis] * x;
        if (side) sums[at + SUM.side + 1] += area * side[axis] * y;
        if (axis === vertical) this.add(at, pose.up * x, pose.up * y, area * (1 - levelness) * (1 - levelness));
        if (axis === level) this.add(at, back * x, back * y, area * levelness * levelness * levelness);
      }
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
    if (this.lengthAt(at + SUM.side) > 0) angle = nearest(this.angleAt(at + SUM.side), Math.PI / 2, angle);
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
