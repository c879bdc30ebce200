import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { FORM_COUNT } from "../../dist/fit/solid/forms.js";
import { SOLID_FIT } from "../../dist/fit/solid/solidFit.js";

/** A skin over rings of points, with no normals and no vertex twice. */
export function loft(rings, { isHoop = false, isOpen = false } = {}) {
  const [count, sides] = [rings.length, rings[0].length];
  const positions = rings.flat().flatMap((point) => point.asArray());
  const indices = [];
  for (let ring = 0; ring < (isHoop ? count : count - 1); ring++) {
    for (let side = 0; side < sides; side++) {
      const [a, b, c, d] = [0, 1, 2, 3].map((at) => ((ring + (at >> 1)) % count) * sides + ((side + (at & 1)) % sides));
      indices.push(a, b, d, a, d, c);
    }
  }
  for (let side = 1; side < sides - 1 && !isHoop && !isOpen; side++) {
    const last = (count - 1) * sides;
    indices.push(0, side + 1, side, last, last + side, last + side + 1);
  }
  return { positions, indices };
}

export const tangentOf = (curve, t) => curve(t + 1e-4).subtract(curve(t - 1e-4)).normalize(); // prettier-ignore

/** Carries an outline of [x, y] along a curve, from 0 to 1, that never runs along z. x stays near z. */
export function sweep(curve, outlineAt, steps, options = {}) {
  const rings = Array.from({ length: options.isHoop ? steps : steps + 1 }, (_, step) => {
    const [t, tangent] = [step / steps, tangentOf(curve, step / steps)];
    const up = tangent.cross(new Vector3(0, 0, 1)).normalize();
    return outlineAt(t).map(([x, y]) => curve(t).add(up.cross(tangent).scale(x)).add(up.scale(y)));
  });
  return loft(rings, options);
}

export const circle = (radius, sides) =>
  Array.from({ length: sides }, (_, at) =>
    [Math.cos, Math.sin].map((wave) => radius * wave((2 * Math.PI * at) / sides)),
  );

/** Each triangle with vertices of its own, and each quad with UVs from 0 to 1. */
export function unwelded({ positions, indices }) {
  const list = [...indices];
  return {
    positions: list.flatMap((vertex) => [...positions.slice(3 * vertex, 3 * vertex + 3)]),
    uvs: list.flatMap((_, at) => [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]][at % 6]), // prettier-ignore
    indices: list.map((_, at) => at),
  };
}

/** What the fit makes of each triangle of a mesh, if its grain is along the blank's z. */
export function fittedFaces(mesh) {
  const data = SOLID_FIT.compute(mesh);
  return Array.from({ length: mesh.indices.length / 3 }, (_, face) => {
    const corners = [...mesh.indices.slice(3 * face, 3 * face + 3)];
    const points = corners.map((vertex) => Vector3.FromArray(mesh.positions, 3 * vertex));
    const places = corners.map((vertex) => Vector3.FromArray(data, 12 * vertex));
    const [tag, size] = [data[12 * corners[0] + 3], Vector3.FromArray(data, 12 * corners[0] + 8)];
    const form = Math.round((tag % 1) * FORM_COUNT);
    const spans = places.map(({ z }) => Math.round(((z - places[0].z) / size.z) * 0.99));
    const isAtJoint = (form & 2) !== 0 && spans.some(Boolean);
    if (isAtJoint) places.forEach((place, at) => (place.z -= spans[at] * size.z));
    const [[b, c], [placeB, placeC]] = [points, places].map(([first, ...rest]) =>
      rest.map((each) => each.subtract(first)),
    );
    const normal = placeB.cross(placeC);
    // A direction in the blank, as the triangle's own in the mesh.
    const inMesh = (direction) =>
      b.scale(placeC.cross(normal).dot(direction)).add(c.scale(normal.cross(placeB).dot(direction))).scale(1 / normal.lengthSquared()); // prettier-ignore
    return {
      ...{ form, size, isAtJoint, places, id: Math.floor(tag), area: b.cross(c).length() / 2 },
      middle: points[0].add(points[1]).add(points[2]).scale(1 / 3), // prettier-ignore
      facing: b.cross(c).normalize(),
      facingInBlank: normal.normalizeToNew(),
      grain: inMesh(new Vector3(0, 0, 1)),
      across: inMesh(new Vector3(1, 0, 0)),
    };
  }).filter(({ area }) => area > 0);
}

/** The share of some faces' area on which something holds. */
export const shareOf = (faces, holds) =>
  faces.reduce((sum, face) => sum + face.area * Number(holds(face)), 0) /
  faces.reduce((sum, { area }) => sum + area, 0);
