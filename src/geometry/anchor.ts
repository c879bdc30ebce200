// A picture that is put at a point on a mesh, whatever its UVs.
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { remembered } from "../basics/remembered.js";
import { anchorOn, NOWHERE } from "../fit/flat/anchoring.js";
import { FLAT_FIT } from "../fit/flat/flatFit.js";
import { STRIDE } from "../fit/flat/layers.js";
import { poseOf, readTriangles } from "./fittedGeometry.js";
import { fitOfWhole, originOf } from "./origins.js";

export interface Anchor {
  /** In the mesh's own space. It is the same array for as long as it is the same point. */
  readonly point: readonly number[];
  /** In the scene's units. A mesh that comes no nearer to the point does not get the picture. */
  readonly reach: number;
}

interface Located {
  data: unknown;
  reach: number;
  numbers: readonly number[];
}

const located = remembered<Geometry, (point: readonly number[]) => Located>(() =>
  remembered(() => ({ data: null, reach: 0, numbers: NOWHERE })),
);

function search(
  mesh: Mesh,
  geometry: Geometry,
  own: Float32Array,
  anchor: Anchor,
  isInUvs: boolean,
): readonly number[] {
  const origin = originOf(geometry);
  const data = origin ? fitOfWhole(origin, FLAT_FIT) : own;
  const read = (vertex: number, at: number): number => data[STRIDE * vertex + at];
  const { scale } = origin?.pose ?? poseOf(mesh);
  return anchorOn(origin?.whole ?? readTriangles(geometry), read, scale, { ...anchor, isInUvs });
}

/** What the vertex shader needs of it, on a mesh that has been fitted. It stays on the cloth as the mesh deforms. */
export function locateAnchor(mesh: Mesh, anchor: Anchor, isOnObject: boolean): readonly number[] {
  const { geometry } = mesh;
  const data = geometry?.getVertexBuffer(FLAT_FIT.attributes[0])?.getData();
  if (!geometry || !data) return NOWHERE;
  const known = located(geometry)(anchor.point);
  if (known.data !== data || (known.numbers === NOWHERE && known.reach !== anchor.reach))
    Object.assign(known, {
      data,
      reach: anchor.reach,
      numbers: search(mesh, geometry, data as Float32Array, anchor, isOnObject),
    });
  return known.numbers;
}
