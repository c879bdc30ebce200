import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import FlatQueue from "flatqueue";
import { nextCorner, type Faces } from "../../triangles.js";

/** Some connected faces of a mesh, with their welded points numbered anew. */
export class Body {
  readonly count: number;
  readonly points: Float64Array;
  /** Three points for each of its faces. */
  readonly corners: Uint32Array;
  /** The neighbors of each point, one point's after another's, and where each one's start. */
  private readonly neighbors: Uint32Array;
  private readonly starts: Uint32Array;

  /** `numbers` is scratch: a zero for each vertex of the mesh. */
  constructor(
    readonly mesh: Faces,
    readonly faces: Uint32Array,
    twin: Uint32Array,
    numbers: Uint32Array,
  ) {
    const corners = (this.corners = new Uint32Array(3 * faces.length));
    const vertices: number[] = [];
    for (let corner = 0; corner < corners.length; corner++) {
      const vertex = twin[this.vertexAt(corner)];
      corners[corner] = (numbers[vertex] ||= vertices.push(vertex)) - 1;
    }
    this.count = vertices.length;
    this.points = new Float64Array(3 * this.count);
    vertices.forEach((vertex, point) => {
      numbers[vertex] = 0;
      for (let axis = 0; axis < 3; axis++) this.points[3 * point + axis] = mesh.positions[3 * vertex + axis];
    });

    const starts = (this.starts = new Uint32Array(this.count + 1));
    for (let corner = 0; corner < corners.length; corner++) starts[corners[corner]] += 2;
    for (let point = 0; point < this.count; point++) starts[point + 1] += starts[point];
    this.neighbors = new Uint32Array(2 * corners.length);
    for (let corner = 0; corner < corners.length; corner++) {
      const next = corners[nextCorner(corner)];
      this.neighbors[--starts[corners[corner]]] = next;
      this.neighbors[--starts[next]] = corners[corner];
    }
  }

  /** The mesh's own vertex at one of the corners. */
  vertexAt(corner: number): number {
    return this.mesh.corners[3 * this.faces[(corner / 3) | 0] + (corner % 3)];
  }

  /**
   * Lowers each distance to that by way of the sides from a point that has one. No way along `ignored` counts, and
   * none goes between two points whose `banks` have opposite signs.
   */
  spread(distances: Float64Array, ignored = Vector3.Zero(), banks?: Int8Array): Float64Array {
    const { points, neighbors, starts } = this;
    const { x: ignoredX, y: ignoredY, z: ignoredZ } = ignored;
    const queue = new FlatQueue();
    const isDone = new Uint8Array(this.count);
    for (let point = 0; point < this.count; point++)
      if (distances[point] < Infinity) queue.push(point, distances[point]);
    while (queue.length > 0) {
      const from = queue.pop() as number;
      if (isDone[from]) continue;
      isDone[from] = 1;
      for (let at = starts[from]; at < starts[from + 1]; at++) {
        const to = neighbors[at];
        if (isDone[to] || (banks && banks[from] * banks[to] < 0)) continue;
        const x = points[3 * to] - points[3 * from];
        const y = points[3 * to + 1] - points[3 * from + 1];
        const z = points[3 * to + 2] - points[3 * from + 2];
        const free = x * ignoredX + y * ignoredY + z * ignoredZ;
        const distance = distances[from] + Math.sqrt(Math.max(x * x + y * y + z * z - free * free, 0));
        if (distance < distances[to]) queue.push(to, (distances[to] = distance));
      }
    }
    return distances;
  }

  unreached(): Float64Array {
    return new Float64Array(this.count).fill(Infinity);
  }
}
