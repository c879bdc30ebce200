// The room's wooden things, each about its own origin, which is on the floor. They face −z.
import { Curve3 } from "@babylonjs/core/Maths/math.path.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateTube } from "@babylonjs/core/Meshes/Builders/tubeBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { pad, rod, turned } from "../../viewer/shapes.js";

export const TABLE = { width: 1.3, depth: 0.78, top: 0.74 };
export const CABINET = { width: 1.44, depth: 0.42, top: 0.8 };
export const BENCH = { width: 1.1, depth: 0.3, top: 0.44 };
export const SEAT_HEIGHT = 0.46;

const SIDES = [-1, 1];
const CORNERS = SIDES.flatMap((x) => SIDES.map((z) => [x, z]));

export const joined = (name: string, parts: Mesh[]): Mesh =>
  Object.assign(Mesh.MergeMeshes(parts, true, true) as Mesh, { name });

export function block(size: number[], middle: number[], scene: Scene, radius = 0.003): Mesh {
  return Object.assign(pad(size, radius, 0, scene), { position: Vector3.FromArray(middle) });
}

export function createTable({ width, depth, top }: typeof TABLE, scene: Scene): Mesh {
  const [x, z, under] = [width / 2 - 0.14, 0.42 * depth - 0.035, top - 0.032];
  return joined("table", [
    block([width, 0.032, depth], [0, top - 0.016, 0], scene, 0.006),
    ...CORNERS.map(([right, far]) =>
      rod([right * (x + 0.06), 0, far * (z + 0.03)], [right * x, under, far * z], [0.016, 0.024, 0.03], scene),
    ),
    ...SIDES.map((far) => block([2 * x, 0.07, 0.022], [0, under - 0.0355, far * z], scene)),
    ...SIDES.map((right) => block([0.022, 0.07, 2 * z], [right * x, under - 0.0355, 0], scene)),
  ]);
}

/** A café chair: its back and its back legs are one rod of beech. */
export function createChair(scene: Scene): Mesh {
  const bent = (points: number[][], radius: number, isLoop = false): Mesh => {
    const path = Curve3.CreateCatmullRomSpline(
      points.map((point) => Vector3.FromArray(point)),
      8,
      isLoop,
    ).getPoints();
    return CreateTube("rod", { path, radius, tessellation: 12, cap: isLoop ? Mesh.NO_CAP : Mesh.CAP_ALL }, scene);
  };
  const arch = (half: number[][], top: number[]): number[][] => [
    ...half.map(([x, y, z]) => [-x, y, z]),
    top,
    ...[...half].reverse(),
  ];
  const ring = (radius: number, y: number): number[][] =>
    Array.from({ length: 8 }, (_, at) => [
      radius * Math.cos((at * Math.PI) / 4),
      y,
      radius * Math.sin((at * Math.PI) / 4),
    ]);
  const seat = turned([[0, -0.04], [0.195, -0.04], [0.207, -0.03], [0.207, -0.008], [0.2, 0], [0.18, 0], [0.172, -0.004], [0, -0.008]], 48, scene); // prettier-ignore
  seat.position.y = SEAT_HEIGHT;
  return joined("chair", [
    seat,
    bent(arch([[0.17, 0, 0.25], [0.145, 0.22, 0.175], [0.15, 0.44, 0.16], [0.195, 0.68, 0.215], [0.15, 0.85, 0.26]], [0, 0.9, 0.275]), 0.0145), // prettier-ignore
    bent(arch([[0.05, 0.44, 0.205], [0.075, 0.6, 0.225], [0.1, 0.74, 0.252], [0.065, 0.84, 0.265]], [0, 0.875, 0.272]), 0.009), // prettier-ignore
    ...SIDES.map((x) => bent([[0.185 * x, 0, -0.185], [0.145 * x, 0.16, -0.14], [0.125 * x, 0.43, -0.12]], 0.0145)), // prettier-ignore
    bent(
      ring(0.178, 0.3).map(([x, y, z]) => [x, y, 1.05 * z + 0.022]),
      0.008,
      true,
    ),
  ]);
}

/** A sideboard's case and legs, its three doors, and their knobs. */
export function createCabinet(scene: Scene): { body: Mesh; doors: Mesh[]; knobs: Mesh } {
  const { width, depth, top } = CABINET;
  const [bottom, board] = [0.22, 0.022];
  const [middle, inside] = [(top + bottom) / 2, top - bottom - 2 * board];
  const body = joined("cabinet", [
    ...[bottom + board / 2, top - board / 2].map((y) => block([width, board, depth], [0, y, 0], scene)),
    ...SIDES.map((x) => block([board, inside, depth], [(x * (width - board)) / 2, middle, 0], scene)),
    block([width - 2 * board, inside, 0.008], [0, middle, 0.05 - depth / 2], scene),
    ...CORNERS.map(([x, z]) =>
      rod(
        [x * (width / 2 - 0.1), 0, z * (depth / 2 - 0.04)],
        [x * (width / 2 - 0.15), bottom, z * (depth / 2 - 0.07)],
        [0.011, 0.016, 0.021],
        scene,
      ),
    ),
  ]);
  const [doorWidth, front] = [(width - 2 * board) / 3, 0.014 - depth / 2];
  const doors = [-1, 0, 1].map((at) =>
    Object.assign(block([doorWidth - 0.004, inside - 0.005, 0.018], [at * doorWidth, middle, front], scene, 0.0015), {
      name: "door",
    }),
  );
  const knobs = [-0.6, -0.4, 0.6].map((at) =>
    rod(
      [at * doorWidth, middle + 0.1, front],
      [at * doorWidth, middle + 0.1, front - 0.034],
      [0.005, 0.005, 0.011],
      scene,
    ),
  );
  return { body, doors, knobs: joined("knobs", knobs) };
}

/** Four moldings round a picture that hangs in the xy plane. */
export function createFrame(width: number, height: number, scene: Scene): Mesh {
  const face = 0.016;
  return joined("frame", [
    ...SIDES.map((x) => block([face, height + 2 * face, 0.028], [(x * (width + face)) / 2, 0, 0], scene, 0.0015)),
    ...SIDES.map((y) => block([width, face, 0.028], [0, (y * (height + face)) / 2, 0], scene, 0.0015)),
  ]);
}
