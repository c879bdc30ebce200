import type { Pose } from "./pose.js";
import type { Triangles } from "./triangles.js";

/** Reads one of a vertex's numbers. */
export type Reader = (vertex: number, at: number) => number;

/** A way to place a pattern on a mesh: extra vertex data, which the surface's vertex shader reads. */
export interface Fit {
  /** The names of its vec4 attributes. */
  readonly attributes: readonly string[];
  /** Where among a vertex's numbers its first two sets of UVs are repeated, if they are. */
  readonly uvsAt?: number;
  /** The attributes of every vertex, interleaved. */
  compute(triangles: Triangles, pose?: Pose): Float32Array;
  /** A file has no seam within a triangle. This is the number that all three corners need, to lie on one panel. */
  overTriangle?(read: Reader, corners: ArrayLike<number>): { at: number; value: number };
}
