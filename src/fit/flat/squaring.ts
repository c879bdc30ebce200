// The whole face of a cushion is cut square to its edges, however it leans.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { valueIn } from "../../basics/remembered.js";
import type { Panels } from "./panels.js";
import type { Lie } from "./patchwork.js";
import { FREE } from "../sides.js";

/** A shape has corners if the box round it swings by this share of its area as it turns. A square's does by 0.25. */
const CORNERED = 0.015;
const TRIES = 24;

function boxAround(points: readonly number[], angle: number): number {
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let at = 0; at < points.length; at += 2) {
    const x = cosine * points[at] + sine * points[at + 1];
    const y = cosine * points[at + 1] - sine * points[at];
    left = Math.min(left, x);
    right = Math.max(right, x);
    bottom = Math.min(bottom, y);
    top = Math.max(top, y);
  }
  return (right - left) * (top - bottom);
}

/** The trough of that swing. The very smallest box may be askew where the sides bulge. */
function squareAngleOf(points: readonly number[]): number | undefined {
  let [cosines, sines, sum] = [0, 0, 0];
  for (let at = 0; at < TRIES; at++) {
    const phase = (2 * Math.PI * at) / TRIES;
    const area = boxAround(points, phase / 4);
    cosines += area * Math.cos(phase);
    sines += area * Math.sin(phase);
    sum += area;
  }
  return 2 * Math.hypot(cosines, sines) > CORNERED * sum ? Math.atan2(-sines, -cosines) / 4 : undefined;
}

/** For each cap that has corners, the direction in the mesh of one of its sides. */
export function sidesOfCaps({ across, corners, work, faces, islands }: Panels): Map<number, readonly number[]> {
  const outlines = new Map<number, Vector3[]>();
  for (let side = across.indexOf(FREE); side >= 0; side = across.indexOf(FREE, side + 1)) {
    const island = islands.of[corners[side]];
    if (work.lies?.[island].isCap)
      valueIn(outlines, island, () => []).push(Vector3.FromArray(faces.positions, 3 * corners[side]));
  }
  const sides = new Map<number, readonly number[]>();
  for (const [island, points] of outlines) {
    const { facing, upward } = work.lies?.[island] as Lie;
    const up = Vector3.FromArray(upward as readonly number[]);
    const right = up.cross(Vector3.FromArray(facing));
    const angle = squareAngleOf(points.flatMap((point) => [point.dot(right), point.dot(up)]));
    if (angle !== undefined)
      sides.set(
        island,
        right
          .scale(Math.cos(angle))
          .add(up.scale(Math.sin(angle)))
          .asArray(),
      );
  }
  return sides;
}
