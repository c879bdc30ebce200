// An upholsterer matches a stripe across a seam: from a seat to its front, and between panels that lie side by side.
import { valueIn } from "../../basics/remembered.js";
import type { Laid, Stance } from "./laying.js";
import { islandOf, sampleOf } from "./patchwork.js";
import { dotAt, type Faces } from "../triangles.js";

/** The cosines within which a panel is a seat or a front, and within which two lie side by side. */
const FACING = 0.6;
const ALONGSIDE = 0.7;
/** Along their seam, two panels' places may differ from one shift by this share of the seam's own spread. */
const MISMATCH = 0.15;
/** The most panels that are remembered at a point. */
const MEETING = 3;
/** A mesh with more is no piece of upholstery, and is spared the time. */
const MOST_PANELS = 20_000;

/** Where two panels meet. */
class Seam {
  count = 0;
  /** Across and then along: the sums of the shifts that would match them, and of their squares; then the same of the places. */
  private readonly sums = [0, 0, 0, 0, 0, 0, 0, 0];

  constructor(
    readonly leader: number,
    readonly follower: number,
    readonly isAlongside: boolean,
  ) {}

  add(set: number, leading: number, following: number): void {
    const { sums } = this;
    this.count += 0.5;
    sums[4 * set] += leading - following;
    sums[4 * set + 1] += (leading - following) ** 2;
    sums[4 * set + 2] += leading;
    sums[4 * set + 3] += leading * leading;
  }

  /** The square of its length, give or take a factor. */
  get spread(): number {
    return this.varianceAt(2) + this.varianceAt(6);
  }

  /** What the follower must move by, or null if the stripes would not meet. Over an edge, only the warp's can. */
  get shift(): number[] | null {
    const fits = (set: number): boolean => this.varianceAt(4 * set) < MISMATCH ** 2 * this.spread;
    if (this.count < 2 || !fits(0)) return null;
    return [this.sums[0] / this.count, this.isAlongside && fits(1) ? this.sums[4] / this.count : NaN];
  }

  private varianceAt(at: number): number {
    return this.sums[at + 1] / this.count - (this.sums[at] / this.count) ** 2;
  }
}

/** The area of every panel, and the way that it faces, in the order of the laids. */
function measurePanels(laids: readonly Laid[], starts: readonly number[], { fronts }: Stance) {
  const count = starts[laids.length];
  const [areas, facings] = [new Float64Array(count), new Float64Array(3 * count)];
  laids.forEach(({ work: whole, isKept }, index) => {
    const work = sampleOf(whole);
    const { faces, sources, lies } = work;
    for (let face = 0; face < faces.count; face++) {
      const island = islandOf(work, face);
      if (!isKept(island)) continue;
      const panel = starts[index] + island;
      areas[panel] += faces.areas[face];
      for (let axis = 0; axis < 3; axis++)
        facings[3 * panel + axis] +=
          faces.areas[face] * fronts[sources[face]] * (lies?.[island].facing[axis] ?? faces.normals[3 * face + axis]);
    }
  });
  // That of a border, which faces every way, is left short.
  const lengthOf = (panel: number): number =>
    Math.max(Math.sqrt(dotAt(facings, panel, facings, panel)), 0.3 * areas[panel]);
  return { areas, facings: facings.map((sum, at) => sum / lengthOf(Math.floor(at / 3))) };
}

function findSeams(
  laids: readonly Laid[],
  starts: readonly number[],
  mesh: Faces,
  points: Uint32Array,
  stance: Stance,
) {
  const { areas, facings } = measurePanels(laids, starts, stance);
  const toward = (panel: number, axis: number): number => Math.sign(axis) * facings[3 * panel + Math.abs(axis) - 1];
  const isSeatAndFront = (seat: number, front: number): boolean =>
    toward(seat, stance.pose.up) > FACING && toward(front, -stance.back) > FACING;
  const seams = new Map<number, Seam>();
  const seamOf = (first: number, second: number): Seam | null => {
    const isAlongside = dotAt(facings, first, facings, second) > ALONGSIDE;
    if (!isAlongside && !isSeatAndFront(first, second) && !isSeatAndFront(second, first)) return null;
    const leads = isAlongside ? (areas[first] - areas[second] || second - first) > 0 : isSeatAndFront(first, second);
    const [leader, follower] = leads ? [first, second] : [second, first];
    return valueIn(seams, leader * areas.length + follower, () => new Seam(leader, follower, isAlongside));
  };

  const panelsAt = new Int32Array(MEETING * points.length).fill(-1);
  const placesAt = new Float32Array(2 * panelsAt.length);
  laids.forEach(({ work, places }, index) => {
    const isMet = new Uint8Array(work.islands.of.length);
    for (let corner = 0; corner < 3 * work.faces.count; corner++) {
      const vertex = work.faces.corners[corner];
      if (isMet[vertex]) continue;
      isMet[vertex] = 1;
      const panel = starts[index] + work.islands.of[vertex];
      const first = MEETING * points[mesh.corners[3 * work.sources[(corner / 3) | 0] + (corner % 3)]];
      let free = first;
      while (free < first + MEETING && panelsAt[free] >= 0 && panelsAt[free] !== panel) free++;
      if (areas[panel] === 0 || free === first + MEETING || panelsAt[free] === panel) continue;
      panelsAt[free] = panel;
      for (let set = 0; set < 2; set++) placesAt[2 * free + set] = places[2 * vertex + set];
      for (let other = first; other < free; other++) {
        const seam = seamOf(panelsAt[other], panel);
        const [leading, following] = seam?.leader === panel ? [free, other] : [other, free];
        for (let set = 0; seam && set < 2; set++)
          seam.add(set, placesAt[2 * leading + set], placesAt[2 * following + set]);
      }
    }
  });
  return [...seams.values()];
}

/** Shifts panels. `points` gives one number to all of the mesh's vertices that are in one place. */
export function matchPanels(laids: readonly Laid[], mesh: Faces, points: Uint32Array, stance: Stance): void {
  const starts = [0];
  for (const { work } of laids) starts.push(starts[starts.length - 1] + work.islands.count);
  if (starts[laids.length] < 2 || starts[laids.length] > MOST_PANELS) return;
  // Each panel follows one other, along its longest seam, so long as that makes no ring.
  const leaders = new Int32Array(starts[laids.length]).map((_, panel) => panel);
  const shifts = new Float64Array(2 * leaders.length);
  /** The panel that one follows in the end. Its shift is made to count from that. */
  const headOf = (panel: number): number => {
    while (leaders[leaders[panel]] !== leaders[panel]) {
      for (let set = 0; set < 2; set++) shifts[2 * panel + set] += shifts[2 * leaders[panel] + set];
      leaders[panel] = leaders[leaders[panel]];
    }
    return leaders[panel];
  };
  for (const { leader, follower, shift } of findSeams(laids, starts, mesh, points, stance).sort(
    (a, b) => b.spread - a.spread,
  )) {
    if (!shift || leaders[follower] !== follower || headOf(leader) === follower) continue;
    leaders[follower] = headOf(leader);
    shift.forEach((step, set) => (shifts[2 * follower + set] = step + shifts[2 * leader + set] || 0));
  }
  leaders.forEach((_, panel) => headOf(panel));
  laids.forEach(({ work, places }, index) => {
    for (let at = 0; at < places.length; at++)
      places[at] += shifts[2 * (starts[index] + work.islands.of[at >> 1]) + (at & 1)];
  });
}
