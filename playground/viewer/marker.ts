import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateLineSystem } from "@babylonjs/core/Meshes/Builders/linesBuilder.js";
import type { LinesMesh } from "@babylonjs/core/Meshes/linesMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Part } from "babylonjs-natural-materials";

/** The length of a bracket's arms, as a share of the box's sides. */
const ARM = 0.14;

/** Brackets at the corners of the chosen parts. */
export class Marker {
  lines: LinesMesh | null = null;

  constructor(private readonly scene: Scene) {}

  mark(parts: readonly Part[]): void {
    this.lines?.dispose();
    const lines = parts.flatMap(({ center, size }) =>
      Array.from({ length: 24 }, (_, at) => {
        const corner = [1, 2, 4].map((bit) => (at & bit ? 0.5 : -0.5));
        const arm = corner.map((share, axis) => (axis === at >> 3 ? share * (1 - 2 * ARM) : share));
        return [corner, arm].map((shares) => Vector3.FromArray(shares).multiply(size).add(center));
      }),
    );
    this.lines = lines.length > 0 ? CreateLineSystem("marker", { lines }, this.scene) : null;
    if (this.lines) Object.assign(this.lines, { color: Color3.FromHexString("#8a3324"), isPickable: false });
  }
}
