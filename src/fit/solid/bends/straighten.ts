import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Body } from "./body.js";
import { rangeOf, type CenterLine, type Traced } from "./centerLine.js";

/** A body as it was before it was bent: x across it, y through it and z along it. */
export interface Straightened {
  readonly body: Body;
  readonly form: number;
  /** For each axis, a number for each of the body's points. */
  readonly coordinates: readonly Float64Array[];
  /** The three axes at each station, and each point's place among those. */
  readonly frames: readonly (readonly Vector3[])[];
  readonly places: Float64Array;
  /** The way round a hoop, or 0. */
  readonly period: number;
}

const squareTo = (tangent: Vector3, vector: Vector3): Vector3 =>
  vector.subtract(tangent.scale(tangent.dot(vector))).normalize();

/** The axes at each station, from an x at the first that twists as little as it can, but meets itself on a hoop. */
export function framesOf({ tangents, isHoop }: CenterLine, first: Vector3): Vector3[][] {
  let carried = first;
  const sides = tangents.map((tangent) => (carried = squareTo(tangent, carried)));
  const back = squareTo(tangents[0], carried);
  const twist = isHoop ? Math.atan2(back.cross(sides[0]).dot(tangents[0]), back.dot(sides[0])) : 0;
  return tangents.map((tangent, station) => {
    const angle = (twist * station) / tangents.length;
    const side = sides[station].scale(Math.cos(angle)).add(tangent.cross(sides[station]).scale(Math.sin(angle)));
    return [side, tangent.cross(side), tangent];
  });
}

/** How far each point is from the line, along the x or the y of its frame. */
export function offsetsOf({ points }: Body, { line, places }: Traced, frames: Vector3[][], axis: number): Float64Array {
  const from = (point: number, station: number): number => {
    const { x, y, z } = frames[station][axis];
    const center = line.stations[station];
    return (
      (points[3 * point] - center.x) * x +
      (points[3 * point + 1] - center.y) * y +
      (points[3 * point + 2] - center.z) * z
    );
  };
  return places.map((place, point) => {
    const station = Math.floor(place);
    const share = place - station;
    return (1 - share) * from(point, line.station(station)) + share * from(point, line.station(station + 1));
  });
}

export function extentOf(values: Float64Array): number {
  const [low, high] = rangeOf(values);
  return high - low;
}

/** The lengths along a body, with a hoop's starting from its joint: the end of its long axis, as on a guitar. */
export function fromJoint({ along, period, line }: Traced, longAxis: Vector3): Float64Array {
  if (!period) return along;
  const reaches = line.stations.map((station) => station.dot(longAxis));
  const joint = line.lengthTo(reaches.indexOf(Math.min(...reaches)));
  return along.map((length) => (length - joint + 2 * period) % period);
}
