import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { createSheet, SHEET_PARAMETERS } from "babylonjs-natural-materials";
import { PICTURE } from "../files/kinds.js";
import { keepFile } from "../state/storage.js";
import { Drawing, SERIF } from "./drawing.js";
import type { SceneModule } from "./exhibit.js";
import { addGarden } from "./garden.js";
import { writingOn } from "./sheet/writing.js";
import { showingLayer, Subject } from "./subject.js";

const WALL_Z = 0.016;

const LAYERS = {
  fibers: { fibers: 0 },
  formation: { formation: 0 },
  flecks: { flecks: 0 },
  moldLines: { laidLines: 0, chainLines: 0 },
  relief: { relief: 0 },
  ink: { artwork: null },
  edges: { edges: "cut" },
  creases: { creases: 0 },
};

export const sheet: SceneModule = {
  id: "sheet",
  title: "Sheet",
  group: "Paper",
  introduction:
    "A sheet pinned to the wall. Write on it, drop a picture on the page, or raise the backlight to find the garden. Click the sheet to look closely.",
  opens: [PICTURE],

  build(studio, page) {
    const { scene } = studio;
    const ink = new Drawing("ink", 1400, 1980, scene);
    const watermark = new Drawing("watermark", 420, 594, scene).paint((pen, width, height) => {
      pen.font = `34px ${SERIF}`;
      pen.fillText("N · M", width / 2, 0.9 * height);
      pen.lineWidth = 2;
      pen.strokeRect(0.37 * width, 0.84 * height, 0.26 * width, 0.08 * height);
    });
    const paper = createSheet(
      "sheet",
      { artwork: ink.texture, watermark, pinned: true, bow: 0.5, creases: 0.6, age: 0.15 },
      scene,
    );
    const brass = Object.assign(studio.paint("brass", "#c9a45c"), { metallic: 1, roughness: 0.35 });
    const pins = paper.pins.map((position) =>
      Object.assign(CreateSphere("pin", { diameter: 0.008, diameterZ: 0.005 }, scene), { position, material: brass }),
    );

    studio.light(paper.mesh, ...pins);
    // A coarse map, filtered widely, makes the soft shadow of a broad window.
    Object.assign(studio.shadows, {
      mapSize: 128,
      usePercentageCloserFiltering: true,
      filteringQuality: ShadowGenerator.QUALITY_HIGH,
      bias: 0.015,
      normalBias: 0,
    });
    studio.addWall("#8f968b", WALL_Z);
    studio.shineFrom(new Vector3(-0.68, 0.42, -0.6));
    const setGarden = addGarden(studio, [paper.mesh, ...paper.mesh.getChildMeshes()]);
    const { intensity } = studio.key;

    return {
      views: {
        whole: { target: [0, 0, 0], distance: 0.66, heading: 8, elevation: 2 },
        ink: { target: [-0.05, 0.02, -0.003], distance: 0.07, heading: 0, elevation: 0 },
        edge: { target: [-0.075, -0.138, -0.004], distance: 0.07, heading: -15, elevation: -12 },
        margin: { target: [-0.065, -0.095, -0.004], distance: 0.2, heading: 0, elevation: 0 },
        corner: { target: [0.07, -0.115, -0.01], distance: 0.22, heading: 40, elevation: -10 },
      },
      closesInOnClick: true,
      objects: [paper],
      subjects: [new Subject("paper", "Sheet", [paper], { layers: LAYERS, leading: ["age"] })],
      facets: [writingOn(ink, page)],
      take: async ({ file }, state) => ({ picture: await keepFile(file), ...showingLayer("ink", true, state) }),
      settings: {
        backlight: {
          parameter: {
            kind: "number",
            min: 0,
            max: 1,
            default: 0,
            help: "The daylight behind the sheet. The room dims as it rises.",
          },
          apply(amount: number) {
            setGarden(amount);
            studio.key.intensity = 1.3 * intensity * (1 - 0.9 * amount);
            scene.environmentIntensity = 0.8 * (1 - 0.8 * amount);
          },
        },
        curl: { parameter: { ...SHEET_PARAMETERS.curl, default: 0.5 }, apply: (curl: number) => paper.set({ curl }) },
      },
    };
  },
};
