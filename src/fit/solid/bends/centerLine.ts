// The line through the middles of a body's slices. Slicing square to that line gives a better one.
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Body } from "./body.js";
import type { Course } from "./course.js";

const ROUNDS = 3;
const SMOOTHINGS = 2;
const FEWEST_STATIONS = 4;
/** A slice is one compact outline if that is this many times as long as its mean radius. A circle has 6.3. */
const COMPACT = 4.5;

/** How a body is sliced. */
export interface Slicing {
  /** The way across a shell, which its line keeps square to; or zero for a rod. */
  readonly across: Vector3;
  readonly count: number;
  /** The slices at each end that are left out, since they cut through its cap. */
  readonly margin: number;
}

/** For each slice: the length of its outline, and the three first moments and the second moment of that. */
const SUMS = 5;

function sliceSums(
  { corners, points }: Body,
  { along, period }: Course,
  low: number,
  step: number,
  count: number,
): Float64Array {
  const sums = new Float64Array(SUMS * count);
  const middle = new Float64Array(3);
  const levels = along.map((length) => (length - low) / step - 0.5);
  const levelOf = (point: number, near: number): number =>
    levels[point] - (period && count * Math.round((levels[point] - levels[near]) / count));
  for (let first = 0; first < corners.length; first += 3) {
    const own = corners[first];
    const second = levelOf(corners[first + 1], own);
    const third = levelOf(corners[first + 2], own);
    const atA = Math.min(levels[own], second, third);
    const atC = Math.max(levels[own], second, third);
    if (Math.ceil(atA) >= atC) continue;
    // The corners in the order of their levels.
    const lowest = atA === second ? 1 : atA === third ? 2 : 0;
    const highest = atC === second ? 1 : atC === third ? 2 : 0;
    const a = corners[first + lowest];
    const b = corners[first + 3 - lowest - highest];
    const c = corners[first + highest];
    const atB = levelOf(b, own);
    for (let level = Math.ceil(atA); level < atC; level++) {
      const end = level < atB ? a : c;
      const onLong = (level - atA) / (atC - atA);
      const onShort = (level - atB) / ((level < atB ? atA : atC) - atB);
      let squaredLength = 0;
      for (let axis = 0; axis < 3; axis++) {
        const from = points[3 * a + axis] + onLong * (points[3 * c + axis] - points[3 * a + axis]);
        const to = points[3 * b + axis] + onShort * (points[3 * end + axis] - points[3 * b + axis]);
        middle[axis] = (from + to) / 2;
        squaredLength += (to - from) ** 2;
      }
      const length = Math.sqrt(squaredLength);
      const at = SUMS * (((level % count) + count) % count);
      sums[at] += length;
      for (let axis = 0; axis < 3; axis++) {
        sums[at + 1 + axis] += length * middle[axis];
        sums[at + 4] += length * (middle[axis] ** 2 + squaredLength / 36);
      }
    }
  }
  return sums;
}

/** Stations along a body. A place on it is a station's number, with a fraction. */
export class CenterLine {
  readonly tangents: Vector3[];
  /** The length up to each station, and last the length of a whole hoop. */
  private readonly lengths = [0];

  constructor(
    readonly stations: readonly Vector3[],
    readonly isHoop: boolean,
  ) {
    const at = (station: number): Vector3 => stations[this.station(station)];
    this.tangents = stations.map((_, station) =>
      at(station + 1)
        .subtract(at(station - 1))
        .normalize(),
    );
    stations.forEach((own, station) =>
      this.lengths.push(this.lengths[station] + Vector3.Distance(own, at(station + 1))),
    );
  }

  get length(): number {
    return this.lengthTo(this.stations.length);
  }

  lengthTo(station: number): number {
    return this.lengths[station];
  }

  /** A station's number, brought round a hoop or back to an end. */
  station(number: number): number {
    const count = this.stations.length;
    return this.isHoop ? ((number % count) + count) % count : Clamp(number, 0, count - 1);
  }

  /** Finds the two stations whose planes each point lies between, starting from its place. Returns its course. */
  locate({ points }: Body, places: Float64Array): Course {
    const { stations, tangents, lengths } = this;
    const along = new Float64Array(places.length);
    const ahead = (point: number, station: number): number =>
      (points[3 * point] - stations[station].x) * tangents[station].x +
      (points[3 * point + 1] - stations[station].y) * tangents[station].y +
      (points[3 * point + 2] - stations[station].z) * tangents[station].z;
    for (let point = 0; point < places.length; point++) {
      let station = this.station(Math.floor(places[point]));
      const way = ahead(point, station) < 0 ? -1 : 1;
      for (let steps = 0; steps < stations.length; steps++) {
        const next = this.station(station + way);
        if (next === station || (way < 0 ? ahead(point, station) >= 0 : ahead(point, next) < 0)) break;
        station = next;
      }
      const next = this.station(station + 1);
      const past = ahead(point, station);
      const isBetween = next !== station && past >= 0;
      const share = isBetween ? Clamp(past / (past - ahead(point, next)) || 0) : 0;
      places[point] = station + share;
      along[point] = lengths[station] + (isBetween ? share * (lengths[station + 1] - lengths[station]) : past);
    }
    return { along, period: this.isHoop ? this.length : 0 };
  }
}

function smoothed(stations: Vector3[], isHoop: boolean): Vector3[] {
  const count = stations.length;
  return stations.map((own, at) =>
    isHoop || (at > 0 && at < count - 1)
      ? Vector3.Center(own, Vector3.Center(stations[(at + count - 1) % count], stations[(at + 1) % count]))
      : own,
  );
}

export function rangeOf(values: Float64Array): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (let at = 0; at < values.length; at++) {
    if (values[at] < low) low = values[at];
    if (values[at] > high) high = values[at];
  }
  return [low, high];
}

export interface Traced extends Course {
  readonly line: CenterLine;
  /** Each point's place on the line. */
  readonly places: Float64Array;
  /** The share of the slices that are one compact outline. */
  readonly compactness: number;
}

function traceOnce(body: Body, course: Course, { across, count, margin }: Slicing): Traced | undefined {
  const isHoop = course.period > 0;
  const [low, high] = isHoop ? [0, course.period] : rangeOf(course.along);
  const step = (high - low) / count;
  const skipped = isHoop ? 0 : margin;
  if (!(step > 0 && step < Infinity) || count - 2 * skipped < FEWEST_STATIONS) return undefined;
  const sums = sliceSums(body, course, low, step, count);
  let stations: Vector3[] = [];
  let compact = 0;
  for (let at = SUMS * skipped; at < SUMS * (count - skipped); at += SUMS) {
    if (!(sums[at] > 0)) return undefined;
    const center = Vector3.FromArray(sums, at + 1).scale(1 / sums[at]);
    compact += Number(sums[at] ** 2 > COMPACT ** 2 * (sums[at + 4] / sums[at] - center.lengthSquared()));
    stations.push(center.subtract(across.scale(center.dot(across))));
  }
  for (let round = 0; round < SMOOTHINGS; round++) stations = smoothed(stations, isHoop);
  const line = new CenterLine(stations, isHoop);
  const places = course.along.map((along) => (along - low) / step - 0.5 - skipped);
  return { ...line.locate(body, places), line, places, compactness: compact / stations.length };
}

export function traceCenterLine(body: Body, course: Course, slicing: Slicing): Traced | undefined {
  let traced = traceOnce(body, course, slicing);
  for (let round = 1; traced && round < ROUNDS; round++) traced = traceOnce(body, traced, slicing);
  return traced;
}
