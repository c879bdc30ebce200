// An upholsterer matches a stripe across a seam: from a seat to its front, and between panels that lie side by side.
import { valueIn } from "../../basics/remembered.js";
import type { Laid } from "./laying.js";
import type { Stance } from "./stance.js";
import { islandOf, sampleOf } from "./patchwork.js";
import { dotAt, numbersBelow, type Faces } from "../triangles.js";

/** The cosines within which a panel is a seat or a front, and within which two lie side by side. */
const FACING = 0.6;
const ALONGSIDE = 0.7;
/** Along their seam, two panels' places may differ from one shift by this share of the seam's own spread. */
const MISMATCH = 0.15;
/** The share by which a border that we cut may be stretched or shrunk to fit its seat. */
const MOST_EASING = 0.1;
/** The tangent within which a face of a border is at its front. */
const AT_FRONT = 0.4;
/** The most panels that are remembered at a point. */
const MEETING = 3;
/** A mesh with more is no piece of upholstery, and is spared the time. */
const MOST_PANELS = 20_000;

/** Where two panels meet. */
class Seam {
  private count = 0;
  /** Across and then along: the sums of the leader's places, of the follower's, and of their three products. */
  private readonly sums = new Float64Array(10);

  constructor(
    readonly leader: number,
    readonly follower: number,
    readonly isAlongside: boolean,
    private readonly mayEase: boolean,
  ) {}

  add(set: number, leading: number, following: number): void {
    const terms = [leading, following, leading * leading, leading * following, following * following];
    terms.forEach((term, at) => (this.sums[5 * set + at] += term));
    this.count += 1 - set;
  }

  /** The square of its length, give or take a factor. */
  get spread(): number {
    return this.covariance(0, 0, 0) + this.covariance(1, 0, 0);
  }

  /** The scale and the shift that take the follower's places to the leader's; or null if the stripes would not meet. */
  match(set: number): readonly number[] | null {
    const [leading, mixed, following] = [
      this.covariance(set, 0, 0),
      this.covariance(set, 0, 1),
      this.covariance(set, 1, 1),
    ];
    // Over an edge only the warp runs on.
    if (this.count < 2 || (set > 0 && !this.isAlongside)) return null;
    const scale = this.mayEase && Math.abs(mixed / following - 1) < MOST_EASING ? mixed / following : 1;
    const misfit = leading - 2 * scale * mixed + scale * scale * following;
    if (!(misfit < MISMATCH ** 2 * this.spread)) return null;
    return [scale, (this.sums[5 * set] - scale * this.sums[5 * set + 1]) / this.count];
  }

  /** `first` and `second` are 0 for the leader and 1 for the follower. */
  private covariance(set: number, first: number, second: number): number {
    const meanAt = (at: number): number => this.sums[5 * set + at] / this.count;
    return meanAt(2 + first + second) - meanAt(first) * meanAt(second);
  }
}

/** The area of every panel, and the way that it faces, in the order of the laids. */
function measurePanels(
  laids: readonly Laid[],
  starts: readonly number[],
  { fronts }: Stance,
): { areas: Float64Array; facings: Float64Array } {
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
): Seam[] {
  const { areas, facings } = measurePanels(laids, starts, stance);
  const toward = (panel: number, axis: number): number => Math.sign(axis) * facings[3 * panel + Math.abs(axis) - 1];
  const isSeatAndFront = (seat: number, front: number): boolean =>
    toward(seat, stance.pose.up) > FACING && toward(front, -stance.back) > FACING;
  const firstCut = starts[laids.findIndex(({ work }) => work.lies)] ?? Infinity;
  const seams = new Map<number, Seam>();
  const seamOf = (first: number, second: number): Seam | null => {
    const isAlongside = dotAt(facings, first, facings, second) > ALONGSIDE;
    if (!isAlongside && !isSeatAndFront(first, second) && !isSeatAndFront(second, first)) return null;
    const leads = isAlongside ? (areas[first] - areas[second] || second - first) > 0 : isSeatAndFront(first, second);
    const [leader, follower] = leads ? [first, second] : [second, first];
    return valueIn(
      seams,
      leader * areas.length + follower,
      () => new Seam(leader, follower, isAlongside, !isAlongside && follower >= firstCut),
    );
  };

  const panelsAt = new Int32Array(MEETING * points.length).fill(-1);
  const placesAt = new Float32Array(2 * panelsAt.length);
  const isAtFront = new Uint8Array(panelsAt.length);
  const level = Math.abs(stance.back) - 1;
  const sideways = 4 - level - Math.abs(stance.pose.up);
  const facesFront = (face: number): boolean =>
    -Math.sign(stance.back) * stance.fronts[face] * mesh.normals[3 * face + level] * AT_FRONT >
    Math.abs(mesh.normals[3 * face + sideways]);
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
      isAtFront[free] = Number(facesFront(work.sources[(corner / 3) | 0]));
      for (let set = 0; set < 2; set++) placesAt[2 * free + set] = places[2 * vertex + set];
      for (let other = first; other < free; other++) {
        const seam = seamOf(panelsAt[other], panel);
        const [leading, following] = seam?.leader === panel ? [free, other] : [other, free];
        if (!seam || !(seam.isAlongside || isAtFront[following])) continue;
        for (let set = 0; set < 2; set++) seam.add(set, placesAt[2 * leading + set], placesAt[2 * following + set]);
      }
    }
  });
  return [...seams.values()].filter(({ spread }) => spread > 0);
}

/** Moves panels. `points` gives one number to all of the mesh's vertices that are in one place. */
export function matchPanels(laids: readonly Laid[], mesh: Faces, points: Uint32Array, stance: Stance): void {
  const starts = [0];
  for (const { work } of laids) starts.push(starts[starts.length - 1] + work.islands.count);
  if (starts[laids.length] < 2 || starts[laids.length] > MOST_PANELS) return;
  // Each panel follows one other, along its longest seam, so long as that makes no ring.
  const leaders = numbersBelow(starts[laids.length]);
  const scales = new Float64Array(2 * leaders.length).fill(1);
  const shifts = new Float64Array(2 * leaders.length);
  /** The panel that one follows in the end. Its scale and its shift are made to count from that. */
  const headOf = (panel: number): number => {
    for (let leader = leaders[panel]; leaders[leader] !== leader; leader = leaders[panel] = leaders[leader]) {
      for (let set = 0; set < 2; set++) {
        shifts[2 * panel + set] = scales[2 * leader + set] * shifts[2 * panel + set] + shifts[2 * leader + set];
        scales[2 * panel + set] *= scales[2 * leader + set];
      }
    }
    return leaders[panel];
  };
  for (const seam of findSeams(laids, starts, mesh, points, stance).sort((a, b) => b.spread - a.spread)) {
    const { leader, follower } = seam;
    if (!seam.match(0) || leaders[follower] !== follower || headOf(leader) === follower) continue;
    leaders[follower] = leader;
    for (let set = 0; set < 2; set++)
      [scales[2 * follower + set], shifts[2 * follower + set]] = seam.match(set) ?? [1, 0];
  }
  leaders.forEach((_, panel) => headOf(panel));
  laids.forEach(({ work, places }, index) => {
    for (let at = 0; at < places.length; at++) {
      const own = 2 * (starts[index] + work.islands.of[at >> 1]) + (at & 1);
      places[at] = scales[own] * places[at] + shifts[own];
    }
  });
}
