import { PointLight } from "@babylonjs/core/Lights/pointLight.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateTorus } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import { CreateTube } from "@babylonjs/core/Meshes/Builders/tubeBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { applySurface, createSheet, PaperPlugin, type Sheet, type SheetOptions } from "babylonjs-natural-materials";
import type { Studio } from "../stage/studio.js";
import { Drawing, SERIF } from "./drawing.js";
import type { SceneModule } from "./exhibit.js";
import { Subject } from "./subject.js";

const LANTERN = { at: new Vector3(-0.12, 0.02, 0.13), height: 0.19, radius: 0.075, ribs: 12 };

/** Each card's paper, its ink, its words, and where it lies. */
const CARDS: [SheetOptions, string, string, number[]][] = [
  [{ stock: "cottonRag", grammage: 600 }, "#24405f", "Thank you", [0.01, -0.04, 0.1]],
  [{ stock: "watercolor", edges: "cut", grammage: 640 }, "#a8392c", "With love", [0.13, -0.02, -0.14]],
  [{ stock: "kraft", edges: "cut", grammage: 450 }, "#2a2420", "Handmade", [0.07, 0.06, 0.05]],
  [{ stock: "laid", grammage: 300 }, "#31523c", "At home", [-0.1, -0.045, -0.12]],
  [{ stock: "cardstock", color: "#b9c7cf" }, "#1d2c3a", "Save the date", [0.18, 0.07, 0.22]],
];

function addLantern(studio: Studio): { meshes: Mesh[]; paper: PaperPlugin } {
  const { scene } = studio;
  const { at, height, radius, ribs } = LANTERN;
  const swell = (share: number): number => radius * (0.72 + 0.28 * Math.sin(Math.PI * share) ** 0.7);
  const steps = 6 * ribs;
  // The paper sags a little between the ribs.
  const shade = CreateTube(
    "shade",
    {
      path: Array.from({ length: steps + 1 }, (_, step) => at.add(new Vector3(0, (height * step) / steps, 0))),
      radiusFunction: (step) => swell(step / steps) - 0.0009 * Math.abs(Math.sin((Math.PI * step) / 6)),
      tessellation: 64,
    },
    scene,
  );
  const paper = new PaperPlugin(studio.paint("shade", "#ffffff"), { transmission: "on", formation: 0.9 });
  paper.material.backFaceCulling = false;
  shade.material = paper.material;

  const hoops = Array.from({ length: ribs - 1 }, (_, rib) => {
    const share = (rib + 1) / ribs;
    const hoop = CreateTorus("rib", { diameter: 2 * swell(share), thickness: 0.0014, tessellation: 48 }, scene);
    return Object.assign(hoop, { position: at.add(new Vector3(0, share * height, 0)) });
  });
  const frame = Mesh.MergeMeshes(hoops) as Mesh;
  frame.material = studio.paint("bamboo", "#c9a56b");
  const rims = [-0.01, height + 0.008].map((y) => {
    const rim = CreateCylinder("rim", { diameter: 1.48 * radius, height: 0.02, tessellation: 64 }, scene);
    return Object.assign(rim, { position: at.add(new Vector3(0, y, 0)) });
  });
  applySurface(rims, { surface: "wood", finish: "urushi" });
  return { meshes: [shade, frame, ...rims], paper };
}

function addCard(studio: Studio, [options, ink, words, [x, z, turn]]: (typeof CARDS)[number]): Sheet {
  const artwork = new Drawing(words, 1400, 910, studio.scene).paint((pen, width, height) => {
    pen.fillStyle = pen.strokeStyle = ink;
    pen.font = `italic 200px ${SERIF}`;
    pen.fillText(words, width / 2, 0.56 * height);
    pen.lineWidth = 9;
    pen.strokeRect(0.1 * width, 0.15 * height, 0.8 * width, 0.7 * height);
  });
  const card = createSheet(
    words,
    { width: 0.1, height: 0.065, bow: 0.15, impression: 1, bleed: 0.1, transmission: "off", artwork, ...options },
    studio.scene,
  );
  card.mesh.position.set(x, 0.0006, z);
  card.mesh.rotation.set(Math.PI / 2, turn, 0);
  return card;
}

export const stationery: SceneModule = {
  id: "stationery",
  title: "Lantern and cards",
  group: "Paper",
  introduction: "A washi lantern lit by an ordinary point light inside it, and letterpress cards on five stocks.",

  build(studio) {
    const lantern = addLantern(studio);
    const cards = CARDS.map((card) => addCard(studio, card));
    const flame = new PointLight("flame", LANTERN.at.add(new Vector3(0, 0.42 * LANTERN.height, 0)), studio.scene);
    flame.diffuse = new Color3(1, 0.68, 0.34);

    const meshes = [...lantern.meshes, ...cards.map(({ mesh }) => mesh)];
    studio.shineFrom(new Vector3(0.75, 0.5, -0.25));
    studio.key.intensity = 3;
    studio.scene.environmentIntensity = 0.45;
    studio.light(...meshes);
    studio.addFloor("#453f39", 0, meshes);
    return {
      views: {
        table: { target: [0.02, 0.075, 0.04], distance: 0.76, heading: 0, elevation: 32 },
        card: { target: [0.01, 0, -0.04], distance: 0.12, heading: 10, elevation: 50 },
        lantern: { target: [LANTERN.at.x, 0.11, LANTERN.at.z], distance: 0.28, heading: 0, elevation: 8 },
      },
      objects: cards,
      subjects: [new Subject("lantern", "Lantern", [lantern.paper]), new Subject("card", "Front card", [cards[0]])],
      settings: {
        flame: {
          parameter: { kind: "number", min: 0, max: 2, default: 1, help: "The lamp inside the lantern." },
          apply: (amount: number) => (flame.intensity = 0.045 * amount),
        },
      },
    };
  },
};
