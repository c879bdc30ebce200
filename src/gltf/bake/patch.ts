import type { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { SheetPlace } from "../../geometry/sheetPlaces.js";
import type { CapturedSurface } from "./capturedSurface.js";

/** The triangles of one piece that have one surface. Its vertices are in the file's space, and wind as glTF's do. */
export interface Patch {
  readonly surface: CapturedSurface;
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly indices: Uint32Array;
  /** Vertices that no triangle of the mesh uses. They still count when its parts are numbered. */
  readonly spare: readonly number[];
  /** The fit's attributes. */
  readonly fit: readonly ArrayLike<number>[];
  /** Where each vertex is in the model's own normal map, and in its cut-out. */
  readonly shapeUvs: ArrayLike<number> | null;
  readonly cutoutUvs: ArrayLike<number> | null;
  /** From the space that the fit was made in to the world, and whether that space's x is the file's negated. */
  readonly world: Matrix;
  readonly isMirrored: boolean;
  readonly seed: number;
  /** The sheet that it is cut from with others, in the world. */
  readonly sheet: SheetPlace | undefined;
  /** Where on the mesh its picture is put; see geometry/anchor.ts. */
  readonly anchor: readonly number[] | undefined;
  readonly isBlended: boolean;
}

/** How many meters one of the mesh's units is, along each of its axes. */
export function metersOf({ world: { m }, surface }: Pick<Patch, "world" | "surface">): number[] {
  return [0, 4, 8].map((at) => Math.hypot(m[at], m[at + 1], m[at + 2]) / surface.appearance.unitsPerMeter);
}

/** A patch's vertices as they lie once its node has scaled them. */
export function inMeters(patch: Patch): { positions: Float32Array; normals: Float32Array; indices: Uint32Array } {
  const meters = metersOf(patch);
  const normals = patch.normals.map((value, at) => value / (meters[at % 3] || 1));
  const lengthAt = (at: number): number => Math.hypot(normals[at], normals[at + 1], normals[at + 2]) || 1;
  return {
    positions: patch.positions.map((value, at) => value * meters[at % 3]),
    normals: normals.map((value, at) => value / lengthAt(at - (at % 3))),
    indices: patch.indices,
  };
}
