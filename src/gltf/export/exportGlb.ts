import type { Scene } from "@babylonjs/core/scene.js";
import { Job } from "../bake/job.js";
import type { Factors, MapName } from "../bake/materialMaps.js";
import { PassRenderer } from "../bake/passRenderer.js";
import { applyBakes, type Baked } from "./applyBakes.js";
import type { Glb } from "./glb.js";
import { takeInventory } from "./inventory.js";
import { markPieces } from "./marks.js";
import { scaleToMeters, unitsOf } from "./meters.js";
import { checkOptions, type BakeOptions, type ExportOptions, type Settings } from "./options.js";
import { loadSerializer, serialize } from "./serialize.js";

/** The maps of one material, for an engine that does not read glTF's. */
export interface MaterialMaps {
  readonly name: string;
  /** The bytes of each PNG file. Every material has the first three. */
  readonly maps: Record<"baseColor" | "normal" | "orm", Uint8Array<ArrayBuffer>> &
    Partial<Record<MapName, Uint8Array<ArrayBuffer>>>;
  readonly factors: Readonly<Factors>;
  /** The width and height of a tiling map in meters; null for an atlas, which suits the mesh that `exportGlb` writes. */
  readonly tileSize: readonly [number, number] | null;
}

const SERIALIZING_SHARE = 0.05;

/** The scene as a file that is open for changes, with its surfaces baked. */
export async function build(job: Job, settings: Settings): Promise<{ glb: Glb; baked: Baked }> {
  // Before any wait, so that nothing which the caller does next is in the file.
  const inventory = takeInventory(job, settings.shouldExportNode);
  const units = unitsOf(inventory.surfaces, settings);
  await inventory.textures.whenReady();
  const Exporter = await job.wait(loadSerializer());
  const renderers = settings.recipesOnly ? [] : inventory.surfaces.map((surface) => new PassRenderer(job, surface));
  const serialized = await job.part(SERIALIZING_SHARE, () => serialize(job, Exporter, inventory));
  markPieces(serialized, inventory.pieces);
  scaleToMeters(serialized, units);
  if (settings.recipesOnly) return { glb: serialized.glb, baked: new Map() };
  const bake = {
    ...settings,
    mimeType: `image/${settings.imageFormat ?? "jpeg"}`,
    isPlain: settings.subject === "exportUsdz",
  };
  const baked = await job.part(1 - 2 * SERIALIZING_SHARE, () =>
    applyBakes(job, serialized, inventory.pieces, renderers, bake),
  );
  return { glb: serialized.glb, baked };
}

/**
 * Writes a scene as a GLB that any viewer can show, with every surface baked into maps. Each material carries its
 * recipe too, so the file comes back live where `registerSurfaceLoader` has been called. The file holds
 * the scene as it is at the call, and the scene is not changed.
 *
 * @example
 * const glb = await exportGlb(scene, { onProgress: (done) => (bar.value = done), signal });
 */
export async function exportGlb(scene: Scene, options: ExportOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
  const settings = checkOptions("exportGlb", scene, options);
  return Job.run(scene, settings, async (job) => (await build(job, settings)).glb.write());
}

/**
 * Bakes the same maps as `exportGlb` does with the same options, and returns them as PNG files.
 *
 * @example
 * const [{ maps }] = await exportMaps(scene);
 * const file = new File([maps.baseColor], "color.png");
 */
export async function exportMaps(scene: Scene, options: BakeOptions = {}): Promise<MaterialMaps[]> {
  const settings = checkOptions("exportMaps", scene, options);
  const { baked } = await Job.run(scene, settings, (job) => build(job, { ...settings, imageFormat: "png" }));
  return [...baked].flatMap(([{ material }, bakes]) =>
    bakes.map(({ mapSet: { maps, factors, tileSize } }) => ({
      name: material.name,
      maps: Object.fromEntries(Object.entries(maps).map(([name, { bytes }]) => [name, bytes])) as MaterialMaps["maps"],
      factors,
      tileSize,
    })),
  );
}
