// The shapes that the furniture is made of.
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateLathe } from "@babylonjs/core/Meshes/Builders/latheBuilder.js";
import { CreateTube } from "@babylonjs/core/Meshes/Builders/tubeBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** Steps across a rounded edge, as shares of its radius. */
const EDGE_STEPS = [0, 0.35, 0.7, 1];

/** The values at so many even steps from 0 to 1, with both ends. */
export const steps = <Value>(count: number, valueAt: (share: number) => Value): Value[] =>
  Array.from({ length: count + 1 }, (_, at) => valueAt(at / count));

/** A box with rounded edges. Stuffed, it swells along y, and each face is a panel of its own. */
export function pad(size: readonly number[], radius: number, stuffing: number, scene: Scene): Mesh {
  const half = Vector3.FromArray(size).scale(0.5);
  const core = half.subtractFromFloats(radius, radius, radius);
  const spans = stuffing > 0 ? 12 : 1;
  const stops = core
    .asArray()
    .map((reach) => [
      ...EDGE_STEPS.map((step) => -reach - radius * (1 - step)),
      ...Array.from({ length: spans - 1 }, (_, at) => reach * ((2 * (at + 1)) / spans - 1)),
      ...EDGE_STEPS.map((step) => reach + radius * step),
    ]);
  const data = { positions: [] as number[], normals: [] as number[], uvs: [] as number[], indices: [] as number[] };
  for (let face = 0; face < 6; face++) {
    const [axis, side] = [face >> 1, face & 1 ? 1 : -1];
    const [across, along] = side > 0 ? [(axis + 2) % 3, (axis + 1) % 3] : [(axis + 1) % 3, (axis + 2) % 3];
    const columns = stops[across].length;
    stops[along].forEach((v, row) =>
      stops[across].forEach((u, column) => {
        const onBox = Vector3.FromArray(
          Object.assign([0, 0, 0], { [axis]: (side * size[axis]) / 2, [across]: u, [along]: v }),
        );
        const inside = Vector3.Clamp(onBox, core.negate(), core);
        const normal = onBox.subtract(inside).normalize();
        const { x, y, z } = inside.add(normal.scale(radius));
        const [wide, deep] = [1 - (x / half.x) ** 2, 1 - (z / half.z) ** 2];
        const swell = (stuffing * y) / half.y;
        const tilt = new Vector3((x * deep) / half.x ** 2, 0, (z * wide) / half.z ** 2).scale(2 * swell * normal.y);
        const vertex = data.uvs.length / 2;
        data.positions.push(x, y + swell * wide * deep, z);
        data.normals.push(...normal.add(tilt).normalize().asArray());
        data.uvs.push(u + 2 * face, v);
        if (row > 0 && column > 0)
          data.indices.push(vertex - columns - 1, vertex - columns, vertex, vertex - columns - 1, vertex, vertex - 1);
      }),
    );
  }
  const mesh = new Mesh("pad", scene);
  Object.assign(new VertexData(), data).applyToMesh(mesh);
  return mesh;
}

/** A stuffed pad with piping round its top and its bottom. */
export function cushion(size: readonly number[], scene: Scene): Mesh {
  const [radius, cord] = [0.03, 0.0035];
  const inset = radius * Math.SQRT1_2;
  const pipings = [-1, 1].map((side) => {
    const path = Array.from({ length: 20 }, (_, at) => {
      const corner = Math.floor(at / 5);
      const angle = (Math.PI / 2) * (corner + (at % 5) / 4);
      const x = (corner % 3 === 0 ? 1 : -1) * (size[0] / 2 - radius) + inset * Math.cos(angle);
      const z = (corner < 2 ? 1 : -1) * (size[2] / 2 - radius) + inset * Math.sin(angle);
      return new Vector3(x, side * (size[1] / 2 - radius + inset + cord / 2), z);
    });
    return CreateTube("piping", { path: [...path, path[0]], radius: cord, tessellation: 6 }, scene);
  });
  return Mesh.MergeMeshes([pad(size, radius, 0.026, scene), ...pipings]) as Mesh;
}

/** Something turned on a lathe, from pairs of a radius and a height. */
export function turned(profile: readonly (readonly number[])[], tessellation: number, scene: Scene): Mesh {
  return CreateLathe("turned", { shape: profile.map(([radius, y]) => new Vector3(radius, y, 0)), tessellation }, scene);
}

/** A turned rod between two points, with its radius at the start, the middle and the end. */
export function rod(from: readonly number[], to: readonly number[], radii: readonly number[], scene: Scene): Mesh {
  const [start, end] = [from, to].map((point) => Vector3.FromArray(point));
  const length = Vector3.Distance(start, end);
  const [first, middle, last] = radii;
  const shaft = [0.01, 0.2, 0.4, 0.6, 0.8, 0.99].map((share) => {
    const swell = (2 * middle - first - last) * 2 * share * (1 - share);
    return [first + (last - first) * share + swell, share * length];
  });
  const mesh = turned([[0, 0], [0.8 * first, 0], ...shaft, [0.8 * last, length], [0, length]], 18, scene);
  mesh.position = start;
  mesh.rotationQuaternion = Quaternion.FromUnitVectorsToRef(
    Vector3.Up(),
    end.subtract(start).normalize(),
    new Quaternion(),
  );
  return mesh;
}
