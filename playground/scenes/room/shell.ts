// The corner itself: a floor, a wall with a window in it, and the wall beside that. The corner is at +x, +z.
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Studio } from "../../stage/studio.js";

/** In meters: where the two walls stand, how high they are, and how far the room runs from them. */
export const ROOM = { back: 1.5, left: -1.6, height: 3.4, reach: 8 };
/** The window is in the left wall. */
export const WINDOW = { z: 0.15, width: 1.9, sill: 0.45, top: 2.36 };
const WALL = 0.16;

export interface Shell {
  readonly floor: Mesh;
  readonly walls: Mesh;
  readonly trim: Mesh;
  /** It keeps the sun out, and is not seen. */
  readonly ceiling: Mesh;
}

export function addShell(studio: Studio): Shell {
  const { scene } = studio;
  const { back, left, height, reach } = ROOM;
  const box = (from: number[], to: number[]): Mesh => {
    const [low, high] = [from, to].map((corner) => Vector3.FromArray(corner));
    const { x: width, y: tall, z: depth } = high.subtract(low);
    return Object.assign(CreateBox("box", { width, height: tall, depth }, scene), {
      position: Vector3.Center(low, high),
    });
  };
  const merged = (name: string, color: string, boxes: Mesh[]): Mesh =>
    Object.assign(Mesh.MergeMeshes(boxes) as Mesh, { name, material: studio.paint(name, color) });
  const [near, far, outside] = [WINDOW.z - WINDOW.width / 2, WINDOW.z + WINDOW.width / 2, left - WALL];
  const walls = merged("walls", "#e2dbcd", [
    box([outside, 0, back], [left + reach, height, back + WALL]),
    box([outside, 0, far], [left, height, back]),
    box([outside, 0, back - reach], [left, height, near]),
    box([outside, 0, near], [left, WINDOW.sill, far]),
    box([outside, WINDOW.top, near], [left, height, far]),
  ]);
  const frame = left - 0.11;
  const uprights = [0, 1 / 3, 2 / 3, 1].map((share) => near + share * WINDOW.width);
  const rails = [0, 0.36, 0.68, 1].map((share) => WINDOW.sill + share * (WINDOW.top - WINDOW.sill));
  const trim = merged("woodwork", "#ece8df", [
    box([left, 0, back - 0.018], [left + reach, 0.13, back]),
    box([left, 0.13, back - 0.009], [left + reach, 0.15, back]),
    box([left, 0, back - reach], [left + 0.018, 0.13, back]),
    box([left, 0.13, back - reach], [left + 0.009, 0.15, back]),
    box([frame, WINDOW.sill - 0.02, near - 0.05], [left + 0.04, WINDOW.sill + 0.015, far + 0.05]),
    ...uprights.map((z) => box([frame - 0.04, WINDOW.sill, z - 0.028], [frame, WINDOW.top, z + 0.028])),
    ...rails.map((y, at) => {
      const half = at % 3 ? 0.012 : 0.06;
      return box([frame - 0.035, y - half, near], [frame - 0.005, y + half, far]);
    }),
  ]);
  const sky = box([outside - 0.02, WINDOW.sill, near], [outside - 0.01, WINDOW.top, far]);
  sky.material = Object.assign(studio.paint("sky", "#000000"), {
    emissiveColor: new Color3(9, 9, 8.6),
    metallicF0Factor: 0,
  });
  sky.isPickable = false;
  const floor = CreateGround("floor", { width: reach, height: reach }, scene);
  floor.position.set(left + reach / 2, 0, back - reach / 2);
  const ceiling = box([outside - 1, height - 0.1, back - reach], [left + reach, height, back + WALL]);
  Object.assign(ceiling, { material: walls.material, layerMask: 0, isPickable: false });
  return { floor, walls, trim, ceiling };
}
