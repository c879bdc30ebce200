import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { emptyVertexData } from "../../objects/vertexData.js";
import { BACK_CODE } from "../shaders/paper.fragment.generated.js";
import { bend, frameAt, type Bends } from "./bending.js";
import { EDGES, type EdgeKind, type Outline, type Side } from "./outline.js";

/** The inner grid has about this many cells, and no finer than this many meters. */
const GRID_CELLS = 4600;
const FINEST_CELL = 0.002;
/** How far the fray's strip reaches out, a little past its longest fiber; and the outline's points to one of its. */
const FRAY_REACH = 0.003;
const FRAY_STRIDE = 2;

/** A vertex on the flat sheet. */
interface Spot {
  readonly place: Vector2;
  /** Meters out of the sheet's middle plane, toward the face. */
  readonly lift: number;
  /** In the flat sheet's axes, with z out of the face. */
  readonly normal: Vector3;
  /** Meters in from the edge, and the code of that edge. */
  readonly inside: number;
  readonly code: number;
  /** Where it is in the pattern, if not at its place. */
  readonly pattern?: Vector2;
}

/** Gathers vertices on the flat sheet, and bends them. */
class Builder {
  readonly data = emptyVertexData("positions", "normals", "uvs", "uvs2", "indices");

  constructor(
    private readonly bends: Bends,
    private readonly scale: number,
  ) {}

  add({ place, lift, normal, inside, code, pattern = place }: Spot): number {
    const { bends, data } = this;
    const [alongX, alongY, out] = frameAt(bends, place.x, place.y);
    data.normals.push(
      ...alongX.scale(normal.x).add(alongY.scale(normal.y)).add(out.scale(normal.z)).normalize().asArray(),
    );
    data.uvs.push(0.5 + pattern.x / bends.width, 0.5 + pattern.y / bends.height);
    data.uvs2.push(inside, code);
    return (
      data.positions.push(...bend(bends, place.x, place.y).add(out.scale(lift)).scale(this.scale).asArray()) / 3 - 1
    );
  }

  /** Corners go counterclockwise as seen from the face; `side` is −1 for a triangle that is seen from the back. */
  join(side: number, a: number, b: number, c: number): void {
    this.data.indices.push(a, side > 0 ? b : c, side > 0 ? c : b);
  }

  /** Triangles between two rows that run the same way, with `inner` on the left. They may differ in length. */
  zip(side: number, outer: readonly number[], inner: readonly number[]): void {
    for (let o = 0, i = 0; o + i < outer.length + inner.length - 2;) {
      const isOuterBehind = (o + 0.5) / (outer.length - 1) <= (i + 0.5) / (inner.length - 1);
      if (isOuterBehind) this.join(side, outer[o], outer[++o], inner[i]);
      else this.join(side, inner[i], outer[o], inner[++i]);
    }
  }
}

const codeOf = (kind: EdgeKind, side: number): number => EDGES[kind].code + (side < 0 ? BACK_CODE : 0);

function addFace(
  builder: Builder,
  { width, height }: Bends,
  { sides, margin }: Outline,
  thickness: number,
  side: number,
): void {
  const normal = new Vector3(0, 0, side);
  const cell = Math.max(Math.sqrt((width * height) / GRID_CELLS), FINEST_CELL);
  // Even counts put a line of vertices along each crease.
  const [columns, rows] = [width, height].map((length) => 2 * Clamp(Math.round(length / cell / 2), 4, 250));
  const grid = Array.from({ length: rows + 1 }, (_, row) =>
    Array.from({ length: columns + 1 }, (_, column) => {
      const place = new Vector2(
        (width - 2 * margin) * (column / columns - 0.5),
        (height - 2 * margin) * (row / rows - 0.5),
      );
      const distances = [height / 2 + place.y, width / 2 - place.x, height / 2 - place.y, width / 2 + place.x];
      const nearest = Math.min(...distances);
      return builder.add({
        place,
        lift: (side * thickness) / 2,
        normal,
        inside: nearest - margin / 5,
        code: codeOf(sides[distances.indexOf(nearest)].kind, side),
      });
    }),
  );
  for (let row = 0; row < rows; row++) builder.zip(side, grid[row], grid[row + 1]);

  const borders = [
    grid[0],
    grid.map((row) => row[columns]),
    [...grid[rows]].reverse(),
    grid.map((row) => row[0]).reverse(),
  ];
  sides.forEach(({ kind, points }, at) => {
    const code = codeOf(kind, side);
    const rim = points.map((place, point) =>
      builder.add({ place, lift: side * rimLift(sides, at, point, thickness), normal, inside: 0, code }),
    );
    builder.zip(side, rim, borders[at]);
  });
}

/** Half the thickness at a point of a side. A corner is as thin as the thinner of its two edges. */
function rimLift(sides: readonly Side[], at: number, point: number, thickness: number): number {
  const neighbor = point === 0 ? at + 3 : point === sides[at].points.length - 1 ? at + 1 : at;
  return (thickness / 2) * Math.min(EDGES[sides[at].kind].thickness, EDGES[sides[neighbor % 4].kind].thickness);
}

/** The sheet itself: a face and a back with the true outline, so that its shadow has it too, and a rim between. */
export function bodyData(bends: Bends, outline: Outline, thickness: number, scale: number): VertexData {
  const builder = new Builder(bends, scale);
  for (const side of [1, -1]) addFace(builder, bends, outline, thickness, side);
  outline.sides.forEach(({ kind, inward, points }, at) => {
    const normal = new Vector3(-inward.x, -inward.y, 0);
    const [back, face] = [-1, 1].map((side) =>
      points.map((place, point) => {
        const lift = side * rimLift(outline.sides, at, point, thickness);
        return builder.add({
          place,
          lift,
          normal,
          inside: 0,
          code: EDGES[kind].code,
          pattern: place.add(inward.scale(lift)),
        });
      }),
    );
    builder.zip(1, back, face);
  });
  return builder.data;
}

/** Strips past the torn and deckled edges, on which the shader draws loose fibers. Null where all four are cut. */
export function frayData(bends: Bends, { sides }: Outline, scale: number): VertexData | null {
  const frayed = sides.filter(({ kind }) => kind !== "cut");
  if (frayed.length === 0) return null;
  const builder = new Builder(bends, scale);
  for (const { kind, inward, points } of frayed) {
    const some = points.filter((_, at) => at % FRAY_STRIDE === 0 || at === points.length - 1);
    for (const side of [1, -1]) {
      const code = codeOf(kind, side);
      // It starts inside the sheet, so that no gap opens where it skips a point.
      const [outer, inner] = [-FRAY_REACH, 0.1 * FRAY_REACH].map((inside) =>
        some.map((point) =>
          builder.add({
            place: point.add(inward.scale(inside)),
            lift: 0,
            normal: new Vector3(0, 0, side),
            inside,
            code,
          }),
        ),
      );
      builder.zip(side, outer, inner);
    }
  }
  return builder.data;
}
