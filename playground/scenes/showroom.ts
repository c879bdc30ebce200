import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { ClothPlugin, createBoard, PaperPlugin } from "babylonjs-natural-materials";
import type { Studio } from "../stage/studio.js";
import type { SceneModule } from "./exhibit.js";

/** A sheet lying on the bench, with a height for each place on it. */
function layOut(
  studio: Studio,
  name: string,
  width: number,
  depth: number,
  heightAt: (x: number, z: number) => number,
): Mesh {
  const mesh = CreateGround(name, { width, height: depth, subdivisions: 96, updatable: true }, studio.scene);
  mesh.updateMeshPositions((positions) => {
    for (let at = 0; at < positions.length; at += 3) positions[at + 1] = heightAt(positions[at], positions[at + 2]);
  });
  mesh.refreshBoundingInfo();
  return mesh;
}

function clothHeight(x: number, z: number): number {
  const fold = (at: number, width: number): number => Math.exp(-(((x - at) / width) ** 2));
  const tall = 0.017 * fold(0.03 + 0.16 * z + 0.008 * Math.sin(19 * z), 0.016) * (1 + 1.8 * z);
  const low = 0.011 * fold(-0.045 - 0.1 * z + 0.006 * Math.sin(27 * z), 0.013) * (1 - 1.2 * z);
  return 0.002 + tall + low + 0.0012 * Math.sin(41 * x + 23 * z) * Math.sin(31 * z);
}

function paperHeight(x: number, z: number): number {
  return 0.0006 + 2.2 * Math.max(0.7 * x - 0.7 * z - 0.08, 0) ** 2 + 0.5 * Math.max(-x - 0.03, 0) ** 2;
}

export const showroom: SceneModule = {
  id: "showroom",
  title: "Showroom",
  introduction:
    "Wood, cloth and paper, each one line on a PBRMaterial, with no texture downloaded. Drag to turn, and double-click to look closely.",

  build(studio) {
    const { scene } = studio;
    const board = createBoard("keyaki board", { length: 0.36, width: 0.17, thickness: 0.036 }, scene);
    board.mesh.position = new Vector3(-0.235, 0.018, 0);
    board.mesh.rotation.y = 1.66;

    const cloth = new ClothPlugin(studio.paint("cloth", "#ffffff"), { warpColor: "#2c4168", weftColor: "#8391a6" });
    const length = layOut(studio, "cloth", 0.22, 0.38, clothHeight);
    length.material = cloth.material;
    length.position.x = -0.01;

    const paper = new PaperPlugin(studio.paint("paper", "#ffffff"));
    const sheet = layOut(studio, "paper", 0.21, 0.297, paperHeight);
    sheet.material = paper.material;
    sheet.position = new Vector3(0.24, 0, -0.01);
    sheet.rotation.y = 0.1;

    cloth.material.backFaceCulling = paper.material.backFaceCulling = false;
    studio.light(board.mesh, length, sheet);
    studio.addFloor("#4f4943", 0, [board.mesh, length, sheet]);
    return {
      views: {
        all: { target: [0, 0, -0.02], distance: 1.15, heading: 4, elevation: 44 },
        wood: { target: [-0.23, 0.025, -0.15], distance: 0.2, heading: 25, elevation: 35 },
        cloth: { target: [0.005, 0.008, -0.08], distance: 0.11, heading: -20, elevation: 50 },
        paper: { target: [0.24, 0, -0.04], distance: 0.09, heading: 10, elevation: 55 },
      },
      subjects: [
        { name: "wood", label: "Wood", materials: [board.plugin.material] },
        { name: "cloth", label: "Cloth", materials: [cloth.material] },
        { name: "paper", label: "Paper", materials: [paper.material] },
      ],
    };
  },
};
