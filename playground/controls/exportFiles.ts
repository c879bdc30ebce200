// Loaded on the first export, so that no other visitor downloads the exporter.
import type { Scene } from "@babylonjs/core/scene.js";
import {
  exportGlb,
  exportMaps,
  exportUsdz,
  type BakeOptions,
  type ExportOptions,
} from "babylonjs-natural-materials/gltf";
import { strToU8, zipSync, type Zippable } from "fflate";

export async function glbFile(scene: Scene, options: ExportOptions): Promise<Blob> {
  return new Blob([await exportGlb(scene, options)], { type: "model/gltf-binary" });
}

export async function usdzFile(scene: Scene, options: BakeOptions): Promise<Blob> {
  return new Blob([await exportUsdz(scene, options)], { type: "model/vnd.usdz+zip" });
}

/** A folder for each material, with its maps and the numbers that go with them. */
export async function mapsFile(scene: Scene, options: BakeOptions): Promise<Blob> {
  const materials = await exportMaps(scene, options);
  if (materials.length === 0) throw new Error("There are no maps to bake. Give the product a surface first.");
  const files: Zippable = {};
  materials.forEach(({ maps, ...numbers }, at) => {
    const folder = `${at + 1}-${numbers.name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}`;
    for (const [map, bytes] of Object.entries(maps)) files[`${folder}/${map}.png`] = bytes;
    files[`${folder}/material.json`] = strToU8(JSON.stringify(numbers, null, 2));
  });
  return new Blob([zipSync(files, { level: 0 }) as Uint8Array<ArrayBuffer>], { type: "application/zip" });
}
