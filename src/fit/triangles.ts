import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** A triangle list, as plain arrays. */
export interface Triangles {
  readonly positions: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
  readonly normals?: ArrayLike<number> | null;
  readonly uvs?: ArrayLike<number> | null;
  readonly uvs2?: ArrayLike<number> | null;
}

/** One triangle during a walk. The same object is filled again for the next. */
export interface Face {
  readonly vertices: [number, number, number];
  readonly corners: readonly [Vector3, Vector3, Vector3];
  /** From the first corner to the second and to the third. */
  readonly edges: readonly [Vector3, Vector3];
  /** The cross product of the edges. */
  readonly normal: Vector3;
  area: number;
}

/** Visits every triangle that has an area. */
export function forEachFace({ positions, indices }: Triangles, visit: (face: Face) => void): void {
  const face: Face = {
    vertices: [0, 0, 0],
    corners: [new Vector3(), new Vector3(), new Vector3()],
    edges: [new Vector3(), new Vector3()],
    normal: new Vector3(),
    area: 0,
  };
  const { vertices, corners, edges, normal } = face;
  for (let first = 0; first + 2 < indices.length; first += 3) {
    for (let corner = 0; corner < 3; corner++) {
      vertices[corner] = indices[first + corner];
      Vector3.FromArrayToRef(positions, 3 * vertices[corner], corners[corner]);
    }
    corners[1].subtractToRef(corners[0], edges[0]);
    corners[2].subtractToRef(corners[0], edges[1]);
    face.area = Vector3.CrossToRef(edges[0], edges[1], normal).length() / 2;
    if (face.area > 0 && face.area < Infinity) visit(face);
  }
}
