import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import type { Panel } from "./panel.js";

/** A vertex of trimming on the flat cloth, in meters: x across, y up from the bottom, z out of the face. */
export interface Stitch {
  readonly place: Vector3;
  readonly normal: Vector3;
  readonly uv: readonly [number, number];
  /** The point of the panel that carries it, if not the nearest. */
  readonly root?: Vector3;
  /** How pale it is, if not as worn as the panel there. */
  readonly wear?: number;
}

/** Trimming as it is cut out, before it is sewn on. */
export class Pattern {
  readonly stitches: Stitch[] = [];
  readonly indices: number[] = [];

  /** Adds rows of equal length, joined by triangles that face the way their normals do. */
  addStrip(rows: readonly (readonly Stitch[])[]): void {
    const first = this.stitches.length;
    const length = rows[0].length;
    for (const row of rows) this.stitches.push(...row);
    for (let at = first + length; at < this.stitches.length; at++) {
      if ((at - first) % length === 0) continue;
      this.join(at - length - 1, at - length, at);
      this.join(at - length - 1, at, at - 1);
    }
  }

  addTriangle(...corners: [Stitch, Stitch, Stitch]): void {
    const last = this.stitches.push(...corners) - 1;
    this.join(last - 2, last - 1, last);
  }

  private join(a: number, b: number, c: number): void {
    const [from, to, third] = [a, b, c].map((at) => this.stitches[at]);
    const facing = Vector3.Cross(to.place.subtract(from.place), third.place.subtract(from.place)).dot(
      to.normal.add(third.normal),
    );
    this.indices.push(a, ...(facing > 0 ? [b, c] : [c, b]));
  }
}

/** Trimming that is sewn to a panel: each vertex rides on a cell of the grid. */
export class Trim {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** Runs of vertices on one cell: where each ends, and the panel's vertex there, the one across and the one along. */
  private readonly runs: Int32Array;
  /** Each vertex's place and normal, in its cell's own axes. */
  private readonly offsets: Float32Array;

  /** `turns` says whether its normals follow the wind too, which is wasted on single fibers. */
  constructor(
    private readonly pattern: Pattern,
    private readonly panel: Panel,
    private readonly turns: boolean,
  ) {
    const { rest, scale } = panel;
    const [across, down] = [rest.width / rest.columns, rest.height / rest.rows];
    const runs: number[] = [];
    this.offsets = new Float32Array(6 * pattern.stitches.length);
    pattern.stitches.forEach(({ place, normal, root = place }, at) => {
      const [column, row] = this.cellAt(root);
      // From the nearest vertex, toward the side that it lies on, so that it stays on the panel's own facets.
      const sideways = column === 0 || (column < rest.columns && root.x >= column * across) ? 1 : -1;
      const upward = row === 0 ? -1 : 1;
      const cell = [
        rest.vertexAt(column, row),
        rest.vertexAt(column + sideways, row),
        rest.vertexAt(column, row - upward),
      ];
      if (cell.every((vertex, index) => 3 * vertex === runs.at(index - 3))) runs[runs.length - 4] = at + 1;
      else runs.push(at + 1, ...cell.map((vertex) => 3 * vertex));
      const [x, y] = [(place.x - column * across) / across, (place.y - rest.height + row * down) / down];
      const [normalX, normalY] = [normal.x / across / scale, normal.y / down / scale];
      this.offsets.set(
        [sideways * x, upward * y, scale * place.z, sideways * normalX, upward * normalY, normal.z],
        6 * at,
      );
    });
    this.runs = Int32Array.from(runs);
    this.positions = new Float32Array(3 * pattern.stitches.length);
    this.normals = new Float32Array(this.positions.length);
    this.follow(true);
  }

  /** Moves with the panel. It allocates nothing. */
  follow(turns = this.turns): void {
    const { runs, offsets, positions, normals } = this;
    const { positions: grid, normals: gridNormals } = this.panel;
    for (let run = 0, at = 0; run < runs.length; run += 4) {
      const own = runs[run + 1];
      const x = grid[own];
      const y = grid[own + 1];
      const z = grid[own + 2];
      const acrossX = grid[runs[run + 2]] - x;
      const acrossY = grid[runs[run + 2] + 1] - y;
      const acrossZ = grid[runs[run + 2] + 2] - z;
      const alongX = grid[runs[run + 3]] - x;
      const alongY = grid[runs[run + 3] + 1] - y;
      const alongZ = grid[runs[run + 3] + 2] - z;
      const outX = gridNormals[own];
      const outY = gridNormals[own + 1];
      const outZ = gridNormals[own + 2];
      for (const end = 3 * runs[run]; at < end; at += 3) {
        let across = offsets[2 * at];
        let along = offsets[2 * at + 1];
        let out = offsets[2 * at + 2];
        positions[at] = x + across * acrossX + along * alongX + out * outX;
        positions[at + 1] = y + across * acrossY + along * alongY + out * outY;
        positions[at + 2] = z + across * acrossZ + along * alongZ + out * outZ;
        if (!turns) continue;
        across = offsets[2 * at + 3];
        along = offsets[2 * at + 4];
        out = offsets[2 * at + 5];
        normals[at] = across * acrossX + along * alongX + out * outX;
        normals[at + 1] = across * acrossY + along * alongY + out * outY;
        normals[at + 2] = across * acrossZ + along * alongZ + out * outZ;
      }
    }
  }

  toVertexData(): VertexData {
    const { stitches, indices } = this.pattern;
    const uvs = stitches.flatMap(({ uv: [u, v] }) => [this.panel.rest.cut.start + u, v]);
    const uvs2 = stitches.flatMap(({ place, root = place, wear }) => {
      const [occlusion, panelWear] = this.panel.handlingAt(...this.cellAt(root));
      return [occlusion, wear ?? panelWear];
    });
    return Object.assign(new VertexData(), { positions: this.positions, normals: this.normals, uvs, uvs2, indices });
  }

  private cellAt({ x, y }: Vector3): [number, number] {
    const { columns, rows, width, height } = this.panel.rest;
    return [Clamp(Math.round((columns * x) / width), 0, columns), Clamp(Math.round(rows * (1 - y / height)), 0, rows)];
  }
}
