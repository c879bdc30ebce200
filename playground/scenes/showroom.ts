import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { createBoard, createCurtain, createSheet } from "babylonjs-natural-materials";
import { brushCircle, Drawing } from "./drawing.js";
import type { SceneModule } from "./exhibit.js";
import { Subject } from "./subject.js";

export const showroom: SceneModule = {
  id: "showroom",
  title: "Showroom",
  introduction:
    "Wood, cloth and paper, each one line on a PBRMaterial, with no texture downloaded. Drag to turn, and double-click to look closely.",

  build(studio) {
    const { scene } = studio;
    const board = createBoard("keyaki board", { length: 0.4, width: 0.17, thickness: 0.034, seed: 2 }, scene);
    board.mesh.position = new Vector3(-0.26, 0, -0.025);
    board.mesh.rotation = new Vector3(0, -Math.PI / 2, -Math.PI / 2);

    const dyes = { warpColor: "#2b426b", weftColor: "#5d7599" };
    const cloth = createCurtain(
      "linen",
      { width: 0.3, height: 0.34, foldWidth: 0.1, wind: 0.4, autoUpdate: false, ...dyes },
      scene,
    );
    cloth.mesh.position = new Vector3(-0.012, 0, -0.05);

    const artwork = new Drawing("ink", 1050, 1485, scene).paint((pen, width, height) =>
      brushCircle(pen, width / 2, 0.42 * height, 0.26 * width),
    );
    const sheet = createSheet("washi", { artwork, curl: 0.45, bow: 0.5, transmission: "off" }, scene);
    sheet.mesh.position = new Vector3(0.25, 0, -0.008);

    studio.shineFrom(new Vector3(-0.55, 0.45, -0.7));
    studio.light(board.mesh, cloth.mesh, sheet.mesh);
    studio.addWall("#575049", 0);
    return {
      views: {
        all: { target: [0, 0, 0], distance: 1.16, heading: 6, elevation: 6 },
        wood: { target: [-0.25, 0.16, -0.035], distance: 0.2, heading: -25, elevation: 35 },
        cloth: { target: [-0.03, -0.15, -0.07], distance: 0.15, heading: -15, elevation: 5 },
        paper: { target: [0.175, -0.01, -0.01], distance: 0.1, heading: 10, elevation: 5 },
      },
      objects: [board, cloth, sheet],
      subjects: [
        new Subject("wood", "Wood", [board]),
        new Subject("cloth", "Cloth", [cloth]),
        new Subject("paper", "Paper", [sheet]),
      ],
      update: (time) => cloth.update(time),
    };
  },
};
