// The corner itself: a floor, a wall with a window in it, and the wall beside that. The corner is at −x, +z.
import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Studio } from "../../stage/studio.js";
import { Drawing } from "../drawing.js";
import { scattered } from "../scattered.js";
import { drawView } from "./greenery.js";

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

/** The faint, cloudy strokes of a limewash. */
function drawLimewash(scene: Scene): BaseTexture {
  const texture = new Drawing("limewash", 512, 512, scene).paint((pen, side) => {
    pen.fillStyle = "#fbfbfb";
    pen.fillRect(0, 0, side, side);
    for (let index = 1; index < 2500; index++) {
      const [x, y, size] = [0.618, 0.4142, 0.7321].map((rate) => Math.abs(scattered(index ** 2, rate + 1e-6 * index)));
      pen.fillStyle = index % 2 ? "rgb(255 255 255 / 0.1)" : "rgb(228 226 222 / 0.1)";
      pen.beginPath();
      pen.ellipse(side * x, side * y, 5 + 26 * size, 2 + 9 * size, index, 0, 2 * Math.PI);
      pen.fill();
    }
  });
  return Object.assign(texture, { wrapU: Constants.TEXTURE_MIRROR_ADDRESSMODE });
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
  const walls = merged("walls", "#e8e0d2", [
    box([outside, 0, back], [left + reach, height, back + WALL]),
    box([outside, 0, far], [left, height, back]),
    box([outside, 0, back - reach], [left, height, near]),
    box([outside, 0, near], [left, WINDOW.sill, far]),
    box([outside, WINDOW.top, near], [left, height, far]),
  ]);
  Object.assign(walls.material ?? {}, { albedoTexture: drawLimewash(scene) });
  const corners = walls.getVerticesData(VertexBuffer.PositionKind) ?? [];
  const uvs = Array.from({ length: corners.length / 3 }, (_, at) => [
    corners[3 * at] + corners[3 * at + 2],
    corners[3 * at + 1],
  ]);
  walls.setVerticesData(
    VertexBuffer.UVKind,
    uvs.flat().map((meters) => meters / height),
  );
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
  const sky = CreatePlane("view", { width: 2.4 * WINDOW.width, height: 1.1 * WINDOW.top }, scene);
  Object.assign(sky, { position: new Vector3(outside - 0.9, WINDOW.top / 2 + 0.2, WINDOW.z + 1), isPickable: false });
  sky.rotation.y = -Math.PI / 2;
  sky.material = Object.assign(studio.paint("view", "#ffffff"), {
    unlit: true,
    albedoTexture: drawView(scene),
    albedoColor: new Color3(2.3, 2.3, 2.3),
  });
  const floor = CreateGround("floor", { width: reach, height: reach }, scene);
  floor.position.set(left + reach / 2, 0, back - reach / 2);
  const ceiling = box([outside - 1, height - 0.1, back - reach], [left + reach, height, back + WALL]);
  Object.assign(ceiling, { material: walls.material, layerMask: 0, isPickable: false });
  return { floor, walls, trim, ceiling };
}
