import { Buffer, VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Fit } from "../fit/fit.js";
import type { Triangles } from "../fit/triangles.js";

interface Fitting {
  /** The buffers that it was computed from. Updating them deforms the pattern; replacing them fits it anew. */
  positions: unknown;
  indices: unknown;
  readonly users: Set<object>;
}

function readTriangles(geometry: Geometry): Triangles {
  const positions = geometry.getVerticesData(VertexBuffer.PositionKind) ?? [];
  const indices = geometry.getIndices();
  return {
    positions,
    indices: indices?.length ? indices : Uint32Array.from({ length: positions.length / 3 }, (_, vertex) => vertex),
    normals: geometry.getVerticesData(VertexBuffer.NormalKind),
    uvs: geometry.getVerticesData(VertexBuffer.UVKind),
    uvs2: geometry.getVerticesData(VertexBuffer.UV2Kind),
  };
}

const fittingsByFit = new WeakMap<Fit, WeakMap<Geometry, Fitting>>();

/** One plugin's use of a fit. The vertex data is shared by all who use it on a geometry, and goes with the last. */
export class FittedGeometry {
  private readonly fittings: WeakMap<Geometry, Fitting>;

  constructor(private readonly fit: Fit) {
    this.fittings = fittingsByFit.get(fit) ?? new WeakMap();
    fittingsByFit.set(fit, this.fittings);
  }

  isCurrent(geometry: Geometry): boolean {
    const fitting = this.fittings.get(geometry);
    return (
      fitting?.positions === geometry.getVertexBuffer(VertexBuffer.PositionKind) &&
      fitting.indices === geometry.getIndexBuffer() &&
      geometry.isVerticesDataPresent(this.fit.attributes[0])
    );
  }

  ensure(geometry: Geometry): void {
    const fitting = this.fittings.get(geometry) ?? { positions: undefined, indices: undefined, users: new Set() };
    this.fittings.set(geometry, fitting);
    fitting.users.add(this);
    if (this.isCurrent(geometry)) return;

    // One interleaved buffer, because WebGPU allows only eight in all.
    const engine = geometry.getEngine();
    const stride = 4 * this.fit.attributes.length;
    const buffer = new Buffer(engine, this.fit.compute(readTriangles(geometry)), false, stride);
    this.fit.attributes.forEach((kind, index) => {
      const layout = { stride, offset: 4 * index, size: 4, takeBufferOwnership: true };
      geometry.setVerticesBuffer(new VertexBuffer(engine, buffer, kind, layout));
    });
    fitting.positions = geometry.getVertexBuffer(VertexBuffer.PositionKind);
    fitting.indices = geometry.getIndexBuffer();
  }

  release(scene: Scene): void {
    for (const geometry of scene.geometries) {
      const users = this.fittings.get(geometry)?.users;
      if (!users?.delete(this) || users.size > 0) continue;
      this.fittings.delete(geometry);
      for (const kind of this.fit.attributes) geometry.removeVerticesData(kind);
    }
  }
}
