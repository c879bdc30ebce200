import { Clamp, SmoothStep } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { emptyVertexData } from "../../objects/vertexData.js";
import type { RestShape } from "./restShape.js";

/** In the strongest gust: how far the hem swings out, and how far a ripple turns the cloth, in radians. */
const SWING = 0.2;
const RIPPLE = 0.1;
/** A ripple's length across the cloth and down it, in fold widths, and its radians a second. */
const RIPPLE_LENGTH = { across: 2.9, down: 9 };
const RIPPLE_RATE = 1.9;

/** The hanging panel's vertices, about the origin and facing −z, in meters times `scale`. */
export class Panel {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** The lowest corner, then the highest. */
  readonly bounds = new Float64Array(6);
  private readonly rippleSines: Float32Array;
  private readonly rippleCosines: Float32Array;

  /** `weather` has the time and the wind. */
  constructor(
    readonly rest: RestShape,
    readonly scale: number,
    private readonly weather: Float64Array,
  ) {
    this.positions = new Float32Array(3 * (rest.columns + 1) * (rest.rows + 1));
    this.normals = new Float32Array(this.positions.length);
    const phases = Array.from(
      { length: rest.columns },
      (_, column) =>
        (2 * Math.PI * (rest.cut.start / rest.foldWidth + (rest.folds * column) / rest.columns)) / RIPPLE_LENGTH.across,
    );
    this.rippleSines = Float32Array.from(phases, Math.sin);
    this.rippleCosines = Float32Array.from(phases, Math.cos);
    this.pose();
  }

  /** Moves every vertex for the weather. It allocates nothing. */
  pose(): void {
    const { positions, rippleSines, rippleCosines, bounds } = this;
    const { angles, middles, columns, rows, width, height, foldWidth, drape } = this.rest;
    const time = this.weather[0];
    const strength = drape.lightness * Math.tanh(0.7 * this.weather[1]);
    const across = (this.scale * width) / columns;
    const down = (this.scale * height) / rows;
    const middle = columns / 2;
    // The middle column is a line that hangs from the rod. Each row is folded outward from it, square to it.
    let hangY = (this.scale * height) / 2;
    let hangZ = 0;
    let leftX = Infinity;
    let rightX = -Infinity;
    let lowY = hangY;
    let nearZ = 0;
    let farZ = 0;
    for (let row = 0; row <= rows; row++) {
      const depth = (height * row) / rows;
      // From 0 to 1, with no short period. A function would allocate the number that it returned.
      const when = time - (0.4 * row) / rows;
      const gust =
        0.45 + 0.3 * Math.sin(0.63 * when - 3.9) + 0.15 * Math.sin(1.37 * when + 2.4) + 0.1 * Math.sin(0.23 * when);
      const freedom = strength * Math.min(row / rows, depth / (3 * foldWidth)) * gust;
      const swing = SWING * freedom * Math.min(height / (3 * foldWidth), 1);
      const ripple = RIPPLE_RATE * time - (2 * Math.PI * depth) / (RIPPLE_LENGTH.down * foldWidth);
      const withSine = RIPPLE * freedom * Math.cos(ripple);
      const withCosine = -RIPPLE * freedom * Math.sin(ripple);
      const swingSine = Math.sin(swing);
      const swingCosine = Math.cos(swing);
      if (row > 0) {
        hangY -= down * swingCosine;
        hangZ -= down * swingSine;
      }
      const first = 3 * row * (columns + 1);
      for (let side = -1; side <= 1; side += 2) {
        let x = this.scale * middles[2 * row];
        let z = this.scale * middles[2 * row + 1];
        for (let step = 0; ; step++) {
          const at = first + 3 * (middle + side * step);
          const y = hangY - z * swingSine;
          const out = hangZ + z * swingCosine;
          positions[at] = x;
          positions[at + 1] = y;
          positions[at + 2] = out;
          if (x < leftX) leftX = x;
          if (x > rightX) rightX = x;
          if (y < lowY) lowY = y;
          if (out < nearZ) nearZ = out;
          if (out > farZ) farZ = out;
          if (step === middle) break;
          const column = side > 0 ? middle + step : middle - step - 1;
          const angle =
            angles[row * columns + column] + withSine * rippleSines[column] + withCosine * rippleCosines[column];
          // Taylor series, good to 0.2% up to 1.7 radians, and much quicker than Math.sin.
          const square = angle * angle;
          x += side * across * (1 - square * (1 / 2 - square * (1 / 24 - square * (1 / 720))));
          z += side * across * angle * (1 - square * (1 / 6 - square * (1 / 120 - square * (1 / 5040))));
        }
      }
    }
    bounds[0] = leftX;
    bounds[1] = lowY;
    bounds[2] = nearZ;
    bounds[3] = rightX;
    bounds[4] = (this.scale * height) / 2;
    bounds[5] = farZ;
    this.findNormals();
  }

  /** The grid, in its present pose. Its UVs are meters of cloth; its second UVs are occlusion and wear. */
  toVertexData(): VertexData {
    const { columns, rows, width, height, cut } = this.rest;
    const data = emptyVertexData("uvs", "uvs2", "indices");
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const vertex = this.rest.vertexAt(column, row);
        data.uvs.push(cut.start + (width * column) / columns, height * (1 - row / rows));
        data.uvs2.push(...this.handlingAt(column, row));
        const above = vertex - columns - 1;
        if (row > 0 && column > 0) data.indices.push(vertex - 1, vertex, above, vertex - 1, above, above - 1);
      }
    }
    return Object.assign(data, { positions: this.positions, normals: this.normals });
  }

  /** How much of the room a place sees, which is less down in a fold; and how much it is handled. */
  handlingAt(column: number, row: number): [number, number] {
    const { columns, rows, folds, foldWidth, height } = this.rest;
    const depthAt = (at: number): number => this.positions[3 * this.rest.vertexAt(Clamp(at, 0, columns), row) + 2];
    const reach = Math.round(columns / folds / 2);
    let around = 0;
    for (let at = column - reach; at <= column + reach; at++) around += depthAt(at) / (2 * reach + 1);
    const crest = SmoothStep(0, 1, 0.5 + (around - depthAt(column)) / (0.3 * foldWidth * this.scale));
    const nearHem = 1 - SmoothStep(0, 1, (height * (1 - row / rows)) / 0.07);
    return [0.55 + 0.45 * crest, 0.3 * crest ** 4 + 0.4 * nearHem];
  }

  private findNormals(): void {
    const { positions, normals } = this;
    const { columns, rows } = this.rest;
    const stride = 3 * (columns + 1);
    for (let row = 0, at = 0; row <= rows; row++) {
      const up = row > 0 ? -stride : 0;
      const down = row < rows ? stride : 0;
      for (let column = 0; column <= columns; column++, at += 3) {
        const left = column > 0 ? at - 3 : at;
        const right = column < columns ? at + 3 : at;
        const acrossX = positions[right] - positions[left];
        const acrossY = positions[right + 1] - positions[left + 1];
        const acrossZ = positions[right + 2] - positions[left + 2];
        const upX = positions[at + up] - positions[at + down];
        const upY = positions[at + up + 1] - positions[at + down + 1];
        const upZ = positions[at + up + 2] - positions[at + down + 2];
        const x = upY * acrossZ - upZ * acrossY;
        const y = upZ * acrossX - upX * acrossZ;
        const z = upX * acrossY - upY * acrossX;
        const inverse = 1 / Math.sqrt(x * x + y * y + z * z);
        normals[at] = x * inverse;
        normals[at + 1] = y * inverse;
        normals[at + 2] = z * inverse;
      }
    }
  }
}
