import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** What a recipe is put on, in meters. It is seen from -z. */
export type Shape =
  | { readonly slab: readonly [width: number, height: number, depth: number] }
  | { readonly ball: number }
  /** The side of a square of cloth with a soft fold across it, which shows how that shines. */
  | { readonly fold: number };

/** Against the square's side: the fold's length from crest to crest, and its height. */
const FOLD = { length: 0.62, height: 0.032, lean: 0.55 };

function createFold(side: number, scene: Scene): Mesh {
  const mesh = CreateGround("fold", { width: side, height: side, subdivisions: 48, updatable: true }, scene);
  mesh.updateMeshPositions((positions) => {
    for (let at = 0; at < positions.length; at += 3) {
      const [x, y] = [positions[at], positions[at + 2]];
      const turns = (Math.cos(FOLD.lean) * x - Math.sin(FOLD.lean) * y) / (FOLD.length * side);
      positions[at + 1] = y;
      positions[at + 2] = -FOLD.height * side * Math.cos(2 * Math.PI * turns);
    }
  });
  return mesh.refreshBoundingInfo();
}

export function createShape(shape: Shape, scene: Scene): Mesh {
  if ("fold" in shape) return createFold(shape.fold, scene);
  if ("ball" in shape) return CreateSphere("ball", { diameter: shape.ball, segments: 12 }, scene);
  const [width, height, depth] = shape.slab;
  return CreateBox("slab", { width, height, depth }, scene);
}
