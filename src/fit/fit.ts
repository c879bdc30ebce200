import type { Pose } from "./pose.js";
import type { Triangles } from "./triangles.js";

/** A way to place a pattern on a mesh: extra vertex data, which the surface's vertex shader reads. */
export interface Fit {
  /** The names of its vec4 attributes. */
  readonly attributes: readonly string[];
  /** Where among a vertex's numbers its first two sets of UVs are repeated, if they are. */
  readonly uvsAt?: number;
  /** The attributes of every vertex, interleaved. */
  compute(triangles: Triangles, pose?: Pose): Float32Array;
}
