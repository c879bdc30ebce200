// What grows: the branches in the vase, and the tree outside, which is seen by its shadow and through the window.
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateRibbon } from "@babylonjs/core/Meshes/Builders/ribbonBuilder.js";
import { CreateTube } from "@babylonjs/core/Meshes/Builders/tubeBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Studio } from "../../stage/studio.js";
import { Drawing } from "../drawing.js";
import { scattered } from "../scattered.js";
import { joined } from "./furniture.js";

const LEAF_WIDTHS = [0.02, 0.16, 0.21, 0.15, 0.01];

const anyWay = (index: number): Vector3 =>
  new Vector3(scattered(index, 0.618), scattered(index, 0.414), scattered(index, 0.732));

/** It is folded along its midrib, and droops. */
function leaf(stalk: Vector3, way: Vector3, index: number, scene: Scene): Mesh {
  const across = way
    .cross(anyWay(7 * index))
    .normalize()
    .scale(way.length());
  const face = across.cross(way).normalize().scale(way.length());
  const pathArray = [-1, 0, 1].map((side) =>
    LEAF_WIDTHS.map((width, at) => {
      const along = at / (LEAF_WIDTHS.length - 1);
      return stalk
        .add(way.scale(along))
        .add(across.scale(side * width))
        .add(face.scale(0.4 * Math.abs(side) * width - 0.2 * along ** 2));
    }),
  );
  return CreateRibbon("leaf", { pathArray }, scene);
}

/** Leafy stems that rise from the origin, and arch to some tips. */
export function createBranches(studio: Studio, tips: readonly number[][], leafLength: number): Mesh {
  const { scene } = studio;
  const parts = tips.flatMap(([x, y, z], stem) => {
    const path = Array.from({ length: 17 }, (_, at) =>
      new Vector3(x * (at / 16) ** 1.7, y * Math.sin((1.3 * at) / 16), z * (at / 16) ** 1.7).add(
        anyWay(at + stem).scale(0.05 * leafLength),
      ),
    );
    const leaves = path.slice(4).flatMap((point, at) =>
      [0, 1].map((side) => {
        const index = 97 * stem + 2 * at + side + 1;
        const onward = point.subtract(path[at + 3]).normalize();
        const length = leafLength * (1 + 0.3 * scattered(index, 0.303) - 0.02 * at);
        return leaf(point, anyWay(index).add(onward.scale(0.6)).normalize().scale(length), index, scene);
      }),
    );
    const radiusFunction = (at: number): number => leafLength * (0.045 - 0.002 * at);
    return [CreateTube("stem", { path, radiusFunction, tessellation: 5 }, scene), ...leaves];
  });
  const material = Object.assign(studio.paint("leaves", "#5c6b3c"), {
    backFaceCulling: false,
    twoSidedLighting: true,
    roughness: 0.5,
    emissiveColor: new Color3(0.015, 0.02, 0.004),
  });
  return Object.assign(joined("branches", parts), { material });
}

/** Trees against the sky, out of focus and overexposed, as a camera that is set for the room has them. */
export function drawView(scene: Scene): Drawing["texture"] {
  return new Drawing("view", 256, 256, scene).paint((pen, width, height) => {
    pen.fillStyle = "#f4f8ff";
    pen.fillRect(0, 0, width, height);
    for (let index = 1; index < 900; index++) {
      const [x, depth] = [scattered(index, 0.618), Math.abs(scattered(index, 0.4142)) ** 1.6];
      const y = height * (1 - depth * (0.72 + 0.25 * Math.sin(9 * x)));
      const lightness = 58 + 26 * depth + 20 * scattered(index, 0.2361) + 9 * Math.sin(14 * x + 11 * depth);
      const center = [(width * (x + 1)) / 2, y] as const;
      const blot = pen.createRadialGradient(...center, 2, ...center, 10);
      [0.7, 0].forEach((alpha, stop) =>
        blot.addColorStop(stop, `hsl(${95 - 0.4 * lightness} 16% ${lightness}% / ${alpha})`),
      );
      pen.fillStyle = blot;
      pen.fillRect(center[0] - 10, y - 10, 20, 20);
    }
  });
}
