import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

export interface Bends {
  readonly width: number;
  readonly height: number;
  readonly bow: number;
  readonly creases: number;
  readonly pinned: boolean;
  readonly curl: number;
}

// The depth of a full bow, and the radius of the curl, against the shorter side.
const BOW_DEPTH = 0.05;
const CURL_RADIUS = 0.13;
/** In radians: how far a full curl turns the corner, and how far a crease tilts each quarter. */
const CURL_ANGLE = 2.6;
const CREASE_TILT = 0.085;
/** In meters: from the edges to a pin, and the radius and depth of its dimple. */
const PIN = { inset: 0.015, radius: 0.007, depth: 0.0012 };

/** Where the two pins go through the flat sheet. */
export function pinPlaces({ width, height }: Bends): [number, number][] {
  const inset = Math.min(PIN.inset, width / 8, height / 8);
  return [-1, 1].map((side) => [side * (width / 2 - inset), height / 2 - inset]);
}

/** How far a place stands toward the viewer. These slopes are gentle, so they stretch the sheet by under 1%. */
function liftAt(bends: Bends, x: number, y: number): number {
  const { width, height, bow, creases, pinned } = bends;
  const shorter = Math.min(width, height);
  const across = (2 * x) / width;
  const down = 0.5 - y / height;
  let lift = 0.5 * bow * BOW_DEPTH * shorter * ((1 - across ** 2) * (0.5 + 0.5 * down) + down ** 2);
  // Folded in four, one crease is a valley and the other a mountain. Each quarter relaxes away from them.
  const relaxed = (offset: number): number => 0.3 * shorter * (1 - Math.exp(-Math.abs(offset) / (0.3 * shorter)));
  lift += creases * CREASE_TILT * (relaxed(x) - relaxed(y));
  if (!pinned) return lift;
  const scale = Math.min(shorter / 0.1, 1);
  for (const [pinX, pinY] of pinPlaces(bends)) {
    lift -= scale * PIN.depth * Math.exp(-((x - pinX) ** 2 + (y - pinY) ** 2) / (scale * PIN.radius) ** 2);
  }
  return lift;
}

/** Where a place of the flat sheet goes. The lower right corner is rolled round a cylinder, which keeps its length. */
export function bend(bends: Bends, x: number, y: number): Vector3 {
  const lift = liftAt(bends, x, y);
  const radius = CURL_RADIUS * Math.min(bends.width, bends.height);
  const rolled = Math.SQRT1_2 * (x - bends.width / 2 - y - bends.height / 2) + radius * CURL_ANGLE * bends.curl;
  if (rolled <= 0) return new Vector3(x, y, -lift);
  const angle = rolled / radius;
  const shortfall = Math.SQRT1_2 * (rolled - radius * Math.sin(angle));
  return new Vector3(x - shortfall, y + shortfall, -lift - radius * (1 - Math.cos(angle)));
}

/** The bent sheet's directions at a place: along x, along y, and out of its face. */
export function frameAt(bends: Bends, x: number, y: number): [Vector3, Vector3, Vector3] {
  const step = 1e-4 * Math.min(bends.width, bends.height);
  const alongX = bend(bends, x + step, y)
    .subtractInPlace(bend(bends, x - step, y))
    .normalize();
  const alongY = bend(bends, x, y + step)
    .subtractInPlace(bend(bends, x, y - step))
    .normalize();
  return [alongX, alongY, Vector3.Cross(alongY, alongX).normalize()];
}
