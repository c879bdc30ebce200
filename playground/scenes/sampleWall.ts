import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { createBoard, WOOD_PARAMETERS } from "babylonjs-natural-materials";
import type { SceneModule, View } from "./exhibit.js";
import { createLabel } from "./label.js";

const COLUMNS = 9;
const SAMPLE = { length: 0.32, width: 0.125, thickness: 0.02 };
const PITCH = { across: 0.15, down: 0.39 };

export const sampleWall: SceneModule = {
  id: "woods",
  title: "Sample wall",
  group: "Wood",
  introduction: "Every species, as it comes with no option set. All are drawn from the same few small fields.",

  build(studio) {
    const views: Record<string, View> = { wall: { target: [0, -0.015, 0], distance: 2.02, heading: 0, elevation: 3 } };
    const boards = WOOD_PARAMETERS.species.choices.map((species, at) => {
      const board = createBoard(species, { ...SAMPLE, species }, studio.scene);
      const [x, y] = [
        PITCH.across * ((at % COLUMNS) - (COLUMNS - 1) / 2),
        PITCH.down * (0.5 - Math.floor(at / COLUMNS)),
      ];
      board.mesh.position = new Vector3(x, y, -SAMPLE.thickness / 2);
      board.mesh.rotation = new Vector3(0, Math.PI / 2, Math.PI / 2).scale(-1);
      createLabel(studio, species, 0.1).position = new Vector3(x, y - SAMPLE.length / 2 - 0.026, -0.001);
      views[species] = { target: [x, y - 0.02, -SAMPLE.thickness], distance: 0.175, heading: 0, elevation: 8 };
      return board;
    });
    studio.shineFrom(new Vector3(-0.45, 0.6, -0.75));
    studio.light(...boards.map(({ mesh }) => mesh));
    studio.addWall("#57514a", 0);
    return {
      views,
      objects: boards,
      subjects: [],
      settings: {
        finish: {
          parameter: WOOD_PARAMETERS.finish,
          apply: (finish: string) => boards.forEach((board) => board.set({ finish: finish as never })),
        },
      },
    };
  },
};
