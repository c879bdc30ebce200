import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Triangles } from "../../fit/triangles.js";
import { readTriangles } from "../../geometry/fittedGeometry.js";
import { setOrigin } from "../../geometry/origins.js";
import type { PrimitiveState } from "../extras.js";

/** One primitive of a mesh that was exported. */
export interface Fragment {
  readonly geometry: Geometry;
  readonly state: PrimitiveState;
  /** Each vertex's number in that mesh, unless they simply follow one another. */
  readonly numbers: ArrayLike<number> | undefined;
}

const CHANNELS = { positions: 3, normals: 3, uvs: 2, uvs2: 2 } as const;

/** Puts the fragments of one mesh together as it was, and has each of them fitted as that. */
export function reunite(fragments: readonly Fragment[]): void {
  const originals = fragments.map(({ geometry, state, numbers }) =>
    Array.from({ length: geometry.getTotalVertices() }, (_, vertex) => numbers?.[vertex] ?? state.firstVertex + vertex),
  );
  // Only their order matters, so a gap in the numbers costs nothing.
  const ranks = new Map([...new Set(originals.flat())].sort((a, b) => a - b).map((number, rank) => [number, rank]));
  const channels: Partial<Record<keyof typeof CHANNELS, Float32Array>> = {};
  // Every instance of a baked mesh has a copy of the same triangles, which must count once.
  const runs = new Map<string, number[]>();

  const placings = fragments.map(({ geometry, state: { isMirrored, isFlipped } }, index) => {
    const vertices = originals[index].map((number) => ranks.get(number) as number);
    const own = readTriangles(geometry);
    for (const [name, size] of Object.entries(CHANNELS) as [keyof typeof CHANNELS, number][]) {
      const values = own[name];
      if (!values) continue;
      const whole = (channels[name] ??= new Float32Array(size * ranks.size));
      for (let at = 0; at < size * vertices.length; at++) {
        const sign = isMirrored && size === 3 && at % 3 === 0 ? -1 : 1;
        whole[size * vertices[Math.floor(at / size)] + (at % size)] = sign * values[at];
      }
    }
    const run = Array.from(own.indices, (_, at) => vertices[own.indices[isFlipped ? at + [0, 1, -1][at % 3] : at]]);
    runs.set(String([run.length, ...run.slice(0, 3)]), run);
    return { vertices, isMirrored, isFlipped };
  });

  const whole: Triangles = { positions: [], ...channels, indices: Uint32Array.from([...runs.values()].flat()) };
  fragments.forEach(({ geometry, state }, index) =>
    setOrigin(geometry, { whole, pose: state.pose, ...placings[index] }),
  );
}
