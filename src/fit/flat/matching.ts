// An upholsterer matches a stripe across a seam: from a seat to its front, and between panels that lie side by side.
import { meanOf } from "../../basics/sums.js";
import { valueIn } from "../../basics/remembered.js";
import { easingOf, type Easing } from "./easing.js";
import type { Laid } from "./laying.js";
import type { Stance } from "./stance.js";
import { islandOf, sampleOf } from "./patchwork.js";
import { dotAt, numbersBelow, type Faces } from "../triangles.js";

/** The cosines within which a panel is a seat or a front, and within which two lie side by side. */
const FACING = 0.6;
const ALONGSIDE = 0.7;
/** Along their seam, two panels' places may differ from one shift by this share of the seam's own spread. */
const MISMATCH = 0.15;
/** A front is eased if its mean normal is shorter than this, and its seat is so many times as deep as it is high. */
const CURVED = 0.995;
const DEEP_SEAT = 1.5;
/** The tangent within which a face of a border is at its front. */
const AT_FRONT = 1;
/** The most panels that are remembered at a point. */
const MEETING = 3;
/** A mesh with more is no piece of upholstery, and is spared the time. */
const MOST_PANELS = 20_000;

function varianceOf(values: readonly number[]): number {
  const mean = meanOf(values);
  return meanOf(values.map((value) => (value - mean) ** 2));
}

/** Where two panels meet. */
interface Seam {
  readonly leader: number;
  readonly follower: number;
  readonly isAlongside: boolean;
  readonly mayEase: boolean;
  /** The places of its points on either panel: across, and then along. */
  readonly leading: number[][];
  readonly following: number[][];
}

/** The square of its length, give or take a factor. */
const spreadOf = ({ leading }: Seam): number => varianceOf(leading[0]) + varianceOf(leading[1]);

/** The shift that takes one panel's places along a seam to the other's; or null if the stripes would not meet. */
function shiftBetween(following: readonly number[], leading: readonly number[], spread: number): number | null {
  const gaps = leading.map((place, at) => place - following[at]);
  return varianceOf(gaps) < MISMATCH ** 2 * spread ? meanOf(gaps) : null;
}

/** The area of every panel, the way that it faces and half its length, in the order of the laids. */
function measurePanels(
  laids: readonly Laid[],
  starts: readonly number[],
  { fronts }: Stance,
): { areas: Float64Array; facings: Float64Array; reaches: Float64Array; isCurved: (panel: number) => boolean } {
  const count = starts[laids.length];
  const [areas, facings, normals, reaches] = [1, 3, 3, 1].map((size) => new Float64Array(size * count));
  laids.forEach(({ work: whole, isKept, places }, index) => {
    for (let corner = 0; corner < 3 * whole.faces.count; corner++) {
      const vertex = whole.faces.corners[corner];
      const panel = starts[index] + whole.islands.of[vertex];
      if (!whole.weights?.[corner]) reaches[panel] = Math.max(reaches[panel], Math.abs(places[2 * vertex + 1]));
    }
    const work = sampleOf(whole);
    const { faces, sources, lies } = work;
    for (let face = 0; face < faces.count; face++) {
      const island = islandOf(work, face);
      if (!isKept(island)) continue;
      const panel = starts[index] + island;
      areas[panel] += faces.areas[face];
      for (let axis = 0; axis < 3; axis++) {
        normals[3 * panel + axis] += faces.areas[face] * faces.normals[3 * face + axis];
        facings[3 * panel + axis] +=
          faces.areas[face] * fronts[sources[face]] * (lies?.[island].facing[axis] ?? faces.normals[3 * face + axis]);
      }
    }
  });
  // That of a border, which faces every way, is left short.
  const lengthOf = (panel: number): number =>
    Math.max(Math.sqrt(dotAt(facings, panel, facings, panel)), 0.3 * areas[panel]);
  const isCurved = (panel: number): boolean => Math.sqrt(dotAt(normals, panel, normals, panel)) < CURVED * areas[panel];
  return { areas, reaches, isCurved, facings: facings.map((sum, at) => sum / lengthOf(Math.floor(at / 3))) };
}

function findSeams(
  laids: readonly Laid[],
  starts: readonly number[],
  mesh: Faces,
  points: Uint32Array,
  stance: Stance,
): Seam[] {
  const { areas, facings, reaches, isCurved } = measurePanels(laids, starts, stance);
  const toward = (panel: number, axis: number): number => Math.sign(axis) * facings[3 * panel + Math.abs(axis) - 1];
  const isSeatAndFront = (seat: number, front: number): boolean =>
    toward(seat, stance.pose.up) > FACING && toward(front, -stance.back) > FACING;
  const seams = new Map<number, Seam>();
  const seamOf = (first: number, second: number): Seam | null => {
    const isAlongside = dotAt(facings, first, facings, second) > ALONGSIDE;
    if (!isAlongside && !isSeatAndFront(first, second) && !isSeatAndFront(second, first)) return null;
    const leads = isAlongside ? (areas[first] - areas[second] || second - first) > 0 : isSeatAndFront(first, second);
    const [leader, follower] = leads ? [first, second] : [second, first];
    const mayEase = !isAlongside && isCurved(follower) && reaches[leader] > DEEP_SEAT * reaches[follower];
    return valueIn(seams, leader * areas.length + follower, () => ({
      leader,
      follower,
      isAlongside,
      mayEase,
      leading: [[], []],
      following: [[], []],
    }));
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
        for (let set = 0; set < 2; set++) {
          seam.leading[set].push(placesAt[2 * leading + set]);
          seam.following[set].push(placesAt[2 * following + set]);
        }
      }
    }
  });
  return [...seams.values()].filter(({ leading }) => leading[0].length > 1);
}

/** Moves panels. `points` gives one number to all of the mesh's vertices that are in one place. */
export function matchPanels(laids: readonly Laid[], mesh: Faces, points: Uint32Array, stance: Stance): void {
  const starts = [0];
  for (const { work } of laids) starts.push(starts[starts.length - 1] + work.islands.count);
  if (starts[laids.length] < 2 || starts[laids.length] > MOST_PANELS) return;
  // Each panel follows one other, along its longest seam, so long as that makes no ring.
  const leaders = numbersBelow(starts[laids.length]);
  const shifts = new Float64Array(2 * leaders.length);
  const easings = new Array<Easing | null | undefined>(leaders.length);
  /** The panel that one follows in the end. Its shift is made to count from that. */
  const headOf = (panel: number): number => {
    for (let leader = leaders[panel]; leaders[leader] !== leader; leader = leaders[panel] = leaders[leader])
      for (let set = 0; set < 2; set++) shifts[2 * panel + set] += shifts[2 * leader + set];
    return leaders[panel];
  };
  // Fronts come first, since what lies beside one follows it as it is eased.
  const seams = findSeams(laids, starts, mesh, points, stance)
    .map((seam) => ({ ...seam, spread: spreadOf(seam) }))
    .sort((a, b) => Number(a.isAlongside) - Number(b.isAlongside) || b.spread - a.spread);
  for (const { leader, follower, isAlongside, mayEase, leading, following, spread } of seams) {
    if (leaders[follower] !== follower || headOf(leader) === follower) continue;
    const across = leading[0].map((place) => easings[leader]?.(place) ?? place);
    if (mayEase) easings[follower] = easingOf(following[0], across);
    const shift = easings[follower] ? 0 : shiftBetween(following[0], across, spread);
    if (shift === null) continue;
    leaders[follower] = leader;
    shifts[2 * follower] = shift;
    // Over an edge only the warp runs on.
    if (isAlongside) shifts[2 * follower + 1] = shiftBetween(following[1], leading[1], spread) ?? 0;
  }
  leaders.forEach((_, panel) => headOf(panel));
  laids.forEach(({ work, places }, index) => {
    for (let at = 0; at < places.length; at += 2) {
      const panel = starts[index] + work.islands.of[at >> 1];
      places[at] = (easings[panel]?.(places[at]) ?? places[at]) + shifts[2 * panel];
      places[at + 1] += shifts[2 * panel + 1];
    }
  });
}
