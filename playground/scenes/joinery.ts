import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { ExtrudeShape } from "@babylonjs/core/Meshes/Builders/shapeBuilder.js";
import { CreateTorus } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import { CreateTube } from "@babylonjs/core/Meshes/Builders/tubeBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { applySurface, type WoodOptions } from "babylonjs-natural-materials";
import { inWords } from "../controls/dom.js";
import { steps } from "../viewer/shapes.js";
import type { SceneModule, View } from "./exhibit.js";
import { createLabel } from "./label.js";
import { Subject } from "./subject.js";

const COLUMNS = 3;
const PANEL = { width: 0.9, height: 0.62, depth: 0.03 };
const PITCH = { across: 1.02, down: 0.8 };

const panel = (name: string, scene: Scene): Mesh[] => [CreateBox(name, PANEL, scene)];

function drawerFronts(name: string, scene: Scene): Mesh[] {
  return [-1, 0, 1].map((row) => {
    const front = CreateBox(name, { ...PANEL, height: PANEL.height / 3 - 0.004 }, scene);
    front.position.y = (row * PANEL.height) / 3;
    return front;
  });
}

/** A back that turns into a seat. */
function shell(name: string, scene: Scene): Mesh[] {
  const radius = 0.09;
  const bend = steps(40, (share) =>
    new Vector3(0, -Math.sin((share * Math.PI) / 2), Math.cos((share * Math.PI) / 2) - 1).scale(radius),
  );
  const path = [new Vector3(0, 0.4, 0), ...bend, new Vector3(0, -radius, -0.34)];
  const corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]]; // prettier-ignore
  const shape = corners.map(([across, through]) => new Vector3(0.22 * across, 0.009 * through, 0));
  const mesh = ExtrudeShape(
    name,
    { shape, path, closeShape: true, cap: Mesh.CAP_ALL, firstNormal: Vector3.Right() },
    scene,
  );
  mesh.convertToFlatShadedMesh().position.y = -0.12;
  return [mesh];
}

function rods(name: string, scene: Scene): Mesh[] {
  const hoop = CreateTorus(name, { diameter: 0.46, thickness: 0.05, tessellation: 64 }, scene);
  hoop.rotation.x = Math.PI / 2;
  hoop.position.x = -0.16;
  const path = steps(48, (share) => new Vector3(0.3 + 0.08 * Math.sin(2 * Math.PI * share), 0.6 * (share - 0.5), 0));
  return [hoop, CreateTube(name, { path, radius: 0.025, tessellation: 32, cap: Mesh.CAP_ALL }, scene)];
}

const SAMPLES: [string, typeof panel, WoodOptions][] = [
  ["boards", panel, { species: "cherry" }],
  ["herringbone", panel, { species: "redOak", boardPattern: "herringbone", boardLength: 0.35, bevel: 0.001 }],
  ["chevron", panel, { species: "redOak", boardPattern: "chevron", boardLength: 0.29, boardWidth: 0.07, bevel: 0.001 }],
  ["veneer", drawerFronts, { species: "walnut", finish: "wax", oneSheet: true, grainAxis: "y", boardWidth: 0.15 }],
  ["plywood", shell, { species: "maple", construction: "plywood" }],
  ["bends", rods, { species: "ash" }],
];

export const joinery: SceneModule = {
  id: "joinery",
  title: "Joinery",
  group: "Wood",
  introduction:
    "The ways that wood is built up. Each is one plain mesh or a few, with no UVs, and one line of options.",

  build(studio) {
    const views: Record<string, View> = { wall: { target: [0, -0.04, 0], distance: 4.4, heading: 0, elevation: 3 } };
    const all: Mesh[] = [];
    const subjects = SAMPLES.map(([name, make, options], at) => {
      const [x, y] = [PITCH.across * ((at % COLUMNS) - 1), PITCH.down * (0.5 - Math.floor(at / COLUMNS))];
      const meshes = make(name, studio.scene);
      for (const mesh of meshes) mesh.position.addInPlaceFromFloats(x, y, -PANEL.depth);
      all.push(...meshes);
      createLabel(studio, name, 0.22).position = new Vector3(x, y - PANEL.height / 2 - 0.06, -0.001);
      views[name] = { target: [x, y, -0.03], distance: 1.3, heading: -14, elevation: 8 };
      if (make === shell)
        views[name] = { target: [x - 0.16, y - 0.15, -0.12], distance: 0.4, heading: -58, elevation: 14 };
      const plugins = applySurface(meshes, { surface: "wood", ...options });
      return new Subject(name, inWords(name), plugins);
    });
    studio.shineFrom(new Vector3(-0.45, 0.6, -0.75));
    studio.light(...all);
    studio.addWall("#57514a", 0);
    return { views, subjects };
  },
};
