import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { applySurface } from "babylonjs-natural-materials";
import { inWords } from "../controls/dom.js";
import type { Studio } from "../stage/studio.js";
import { Drawing, SERIF } from "./drawing.js";

/** A card with a preset's name on it, in the xy plane. */
export function createLabel(studio: Studio, preset: string, width: number): Mesh {
  const artwork = new Drawing(preset, 384, 96, studio.scene).paint((pen) => {
    pen.font = `58px ${SERIF}`;
    pen.fillText(inWords(preset), 192, 68);
  });
  const card = CreatePlane(`${preset} label`, { width, height: width / 4 }, studio.scene);
  applySurface(card, { surface: "paper", stock: "cardstock", color: "#e4dccb", artwork });
  return card;
}
