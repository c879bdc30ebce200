import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { createBoard, type BoardOptions } from "babylonjs-natural-materials";
import { WINDOW_DIRECTION } from "../stage/environment.js";
import type { SceneModule } from "./exhibit.js";
import { Subject } from "./subject.js";
import { tiledWood } from "./tiledWood.js";

/** Each board's size, where its underside rests, and how it is turned. */
const BOARDS: [string, BoardOptions, number[], number][] = [
  ["plank", { length: 0.52, width: 0.17, thickness: 0.034 }, [0, 0, -0.06], 0.04],
  ["block", { length: 0.16, width: 0.085, thickness: 0.075 }, [-0.2, 0, 0.13], 1.05],
  ["quartered", { length: 0.4, width: 0.11, thickness: 0.022, cut: "quarter" }, [0.11, 0, 0.135], -0.1],
  ["knotty", { length: 0.3, width: 0.1, thickness: 0.018, knots: 1, cut: "flat", seed: 41 }, [0.14, 0.022, 0.15], 0.16],
];

const LAYERS = {
  pores: { pores: 0 },
  rays: { rays: 0 },
  streaks: { streaks: 0, veins: 0, fibers: 0, mottling: 0 },
  knots: { knots: 0 },
  cracks: { checks: 0, charring: 0 },
  luster: { luster: 0 },
  wear: { wear: 0 },
  relief: { relief: 0 },
};

export const bench: SceneModule = {
  id: "bench",
  title: "Workbench",
  group: "Wood",
  introduction:
    "Four cuts from one kind of tree. Move the light, or turn the view, to see the fibers glint under the finish: curly maple and mahogany show it best.",

  build(studio) {
    const { scene } = studio;
    const top = createBoard(
      "bench top",
      {
        length: 2.6,
        width: 1.5,
        thickness: 0.08,
        species: "beech",
        finish: "limed",
        finishedColor: "#c9bfae",
        checks: 0.08,
        toolMarks: 0.4,
      },
      scene,
    );
    top.mesh.position.set(0, -0.04, 0.35);
    top.mesh.receiveShadows = true;

    const boards = BOARDS.map(([name, options, [x, y, z], turn]) => {
      const board = createBoard(name, options, scene);
      board.mesh.position.set(x, y + (options.thickness ?? 0) / 2, z);
      board.mesh.rotation.y = turn;
      return board;
    });
    const meshes = boards.map(({ mesh }) => mesh);
    studio.light(...meshes);
    studio.restOn(top.mesh, meshes);

    const { x, y, z } = WINDOW_DIRECTION;
    const tiled = tiledWood(scene);
    return {
      views: {
        bench: { target: [0, 0.01, 0.02], distance: 0.95, heading: -14, elevation: 38 },
        face: { target: [-0.04, 0.034, -0.06], distance: 0.09, heading: -10, elevation: 62 },
        endGrain: { target: [-0.16, 0.045, 0.062], distance: 0.17, heading: 22, elevation: 24 },
        knot: { target: [0.165, 0.04, 0.147], distance: 0.13, heading: 0, elevation: 60 },
        grazing: { target: [0, 0.03, -0.04], distance: 0.42, heading: 62, elevation: 11 },
      },
      objects: [top, ...boards],
      subjects: [new Subject("wood", "Boards", boards, { layers: LAYERS })],
      showsSubjects: ({ material }) => material !== "tiledPicture",
      settings: {
        light: {
          parameter: {
            kind: "number",
            min: -Math.PI,
            max: Math.PI,
            unit: "rad",
            default: 0,
            help: "Carries the light round the bench.",
          },
          apply(angle: number) {
            const heading = Math.atan2(x, z) + angle;
            const reach = Math.hypot(x, z);
            studio.shineFrom(new Vector3(reach * Math.sin(heading), y, reach * Math.cos(heading)));
            studio.turnEnvironment(angle);
          },
        },
        material: {
          parameter: {
            kind: "choice",
            choices: ["solidWood", "tiledPicture"],
            default: "solidWood",
            help: "Compares the wood with a tiled picture of even roughness.",
          },
          apply(choice: string) {
            for (const { mesh, plugin } of boards) mesh.material = choice === "solidWood" ? plugin.material : tiled;
          },
        },
      },
    };
  },
};
