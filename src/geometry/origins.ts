// An export mirrors a mesh, cuts it into primitives and splits its vertices, any of which would move the pattern.
// So a geometry that was loaded from one is fitted as the mesh that it came from.
import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import { remembered, valueIn } from "../basics/remembered.js";
import type { Fit } from "../fit/fit.js";
import type { Pose } from "../fit/pose.js";
import type { Triangles } from "../fit/triangles.js";

/** The mesh that a geometry was made from. */
export interface Origin {
  readonly whole: Triangles;
  readonly pose?: Pose;
  /** For each of the geometry's vertices, its number in the whole. */
  readonly vertices: ArrayLike<number>;
  /** Whether the geometry's x runs the other way, and whether its triangles wind the other way. */
  readonly isMirrored: boolean;
  readonly isFlipped: boolean;
}

const origins = new WeakMap<Geometry, { origin: Origin; positions: unknown }>();
const fitsOf = remembered<Triangles, Map<Fit, Float32Array>>(() => new Map());

export function setOrigin(geometry: Geometry, origin: Origin): void {
  origins.set(geometry, { origin, positions: geometry.getVertexBuffer(VertexBuffer.PositionKind) });
}

/** A geometry's origin, until its positions are replaced. */
export function originOf(geometry: Geometry | null): Origin | undefined {
  const known = geometry && origins.get(geometry);
  return known && known.positions === geometry.getVertexBuffer(VertexBuffer.PositionKind) ? known.origin : undefined;
}

export const fitOfWhole = ({ whole, pose }: Origin, fit: Fit): Float32Array =>
  valueIn(fitsOf(whole), fit, () => fit.compute(whole, pose));

/** A fit's attributes for a geometry that has an origin. */
export function fitAsOrigin(geometry: Geometry, fit: Fit): Float32Array | undefined {
  const origin = originOf(geometry);
  if (!origin) return undefined;
  const whole = fitOfWhole(origin, fit);
  const stride = 4 * fit.attributes.length;
  return Float32Array.from(
    { length: stride * origin.vertices.length },
    (_, at) => whole[stride * origin.vertices[Math.floor(at / stride)] + (at % stride)],
  );
}
