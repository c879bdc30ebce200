import "@babylonjs/core/Engines/Extensions/engine.dynamicTexture.js";
import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { inWords } from "../controls/dom.js";
import type { Studio } from "../stage/studio.js";

/** A card with a preset's name on it, in the xy plane. */
export function createLabel(studio: Studio, preset: string, width: number): Mesh {
  const texture = new DynamicTexture(preset, { width: 256, height: 64 }, studio.scene, true);
  texture.drawText(inWords(preset), null, 45, "38px Georgia, serif", "#2a231c", "#e9e2d3");
  const card = CreatePlane(`${preset} label`, { width, height: width / 4 }, studio.scene);
  card.material = Object.assign(studio.paint(preset, "#ffffff"), { albedoTexture: texture });
  return card;
}
