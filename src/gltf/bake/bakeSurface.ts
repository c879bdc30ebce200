import { openAtlas } from "./atlas.js";
import type { Baker } from "./passRenderer.js";
import { openPlan, TONE_HEADROOM, withHandling } from "./objectPlan.js";
import { layOut, type Layout } from "./uvLayout.js";
import { bakeLook, type Look } from "./materialMaps.js";
import type { AtlasRequest } from "./packAtlas.js";
import type { Patch } from "./patch.js";
import { isThinAt, placesOf } from "./places.js";
import type { Snapshot } from "./capturedSurface.js";
import { openTile, tileUvs } from "./tile.js";
import { tileSizeOf, USUAL_TEXELS_PER_METER, type Resolution } from "./tileSize.js";

export interface BakeSettings extends Resolution {
  readonly mimeType: string;
}

/** One material's maps, and the triangles that they are for. A patch may be divided between two. */
export interface Bake {
  readonly look: Look;
  readonly layouts: ReadonlyMap<Patch, Layout>;
}

const UNWRAPPING_SHARE = 0.1;
const LEAST_SHAPE_TEXELS = 1024;

/** Whether every place on it looks its own way: wood, a picture on paper, or the edges of a finished sheet. */
export function needsAtlas({ program, hasPictures, appearance }: Snapshot): boolean {
  return program.name === "wood" || (program.name === "paper" && (hasPictures || appearance.isTailored));
}

async function bakeAtlas(baker: Baker, patches: Patch[], settings: BakeSettings): Promise<Bake> {
  const { job, surface } = baker;
  const { texelsPerMeter = USUAL_TEXELS_PER_METER, maxTextureSize, mimeType } = settings;
  const { canvas, layouts } = await job.part(UNWRAPPING_SHARE, () =>
    openAtlas(baker, patches, { texelsPerMeter, maxTextureSize }),
  );
  const request = {
    canvas,
    hasShape: surface.shape !== null,
    lobes: surface.program.lobes,
    isBlended: patches[0].isBlended,
    mimeType,
  };
  const look = await job.part(1 - UNWRAPPING_SHARE, () => bakeLook(job, request));
  return { look, layouts: new Map(patches.map((patch, at) => [patch, layouts[at]])) };
}

/** The triangles of a patch that one tile serves, and their corners' places on the cloth. */
interface Cut {
  readonly whole: Patch;
  readonly patch: Patch;
  readonly places: Float32Array;
  readonly isThin: boolean;
}

/** Light passes through thin parts only, so a patch with both kinds needs two materials. */
function cutByThinness(whole: Patch): Cut[] {
  const places = placesOf(whole);
  const cuts = [true, false].map((thin) => {
    const isIn = (corner: number): boolean => isThinAt(whole, whole.indices[corner - (corner % 3)]) === thin;
    const patch = { ...whole, indices: whole.indices.filter((_, corner) => isIn(corner)) };
    return { whole, patch, places: places.filter((_, at) => isIn(at >> 1)), isThin: thin };
  });
  return cuts.filter(({ places }) => places.length > 0);
}

/** An atlas of a model's normal map gains nothing from being much finer than that map. */
function shapeResolution(
  { shape }: Snapshot,
  { texelsPerMeter = USUAL_TEXELS_PER_METER, maxTextureSize }: Resolution,
): Omit<AtlasRequest, "meshes"> {
  const { width = 0, height = 0 } = shape?.texture.getSize() ?? {};
  return {
    texelsPerMeter,
    maxTextureSize: Math.min(maxTextureSize, Math.max(2 * width, 2 * height, LEAST_SHAPE_TEXELS)),
  };
}

async function bakeTile(baker: Baker, cuts: Cut[], settings: BakeSettings): Promise<Bake> {
  const { job, surface } = baker;
  const { maxTextureSize, mimeType } = settings;
  const size = tileSizeOf(surface, settings);
  const canvas = openTile(baker, size, cuts[0].isThin);
  const patches = cuts.map(({ patch }) => patch);
  const uvs = cuts.map(({ places }) => tileUvs(places, size, surface.appearance.uniforms.rotation as number));
  const { isTailored } = surface.appearance;
  // A material has one normal map. The model's shape matters more than the threads, whose shade the color holds.
  const atlas =
    surface.shape &&
    (await job.part(UNWRAPPING_SHARE, () => openAtlas(baker, patches, shapeResolution(surface, settings), uvs)));
  const plan = !atlas && isTailored ? openPlan(baker, patches, uvs, maxTextureSize) : null;
  const layouts = plan
    ? await job.part(UNWRAPPING_SHARE, () => withHandling(job, plan.canvas, patches, plan.layouts))
    : (atlas?.layouts ?? patches.map((patch, at) => layOut(patch, [uvs[at]])));
  const request = {
    canvas,
    shapeCanvas: atlas?.canvas,
    foldCanvas: isTailored ? (plan ?? atlas)?.canvas : undefined,
    headroom: plan ? TONE_HEADROOM : 1,
    hasShape: surface.shape !== null,
    lobes: surface.program.lobes,
    isBlended: patches[0].isBlended,
    mimeType,
  };
  const look = await job.part(1 - UNWRAPPING_SHARE, () => bakeLook(job, request));
  return { look, layouts: new Map(cuts.map(({ whole }, at) => [whole, layouts[at]])) };
}

function sorted<Item>(items: Item[], isSecond: (item: Item) => boolean): Item[][] {
  return [false, true]
    .map((kind) => items.filter((item) => isSecond(item) === kind))
    .filter(({ length }) => length > 0);
}

/** Bakes all the patches of one surface, into as few materials as glTF allows. */
export async function bakeSurface(baker: Baker, patches: Patch[], settings: BakeSettings): Promise<Bake[]> {
  const tasks = sorted(patches, ({ isBlended }) => isBlended).flatMap((group) =>
    needsAtlas(baker.surface)
      ? [() => bakeAtlas(baker, group, settings)]
      : sorted(group.flatMap(cutByThinness), ({ isThin }) => isThin).map(
          (cuts) => () => bakeTile(baker, cuts, settings),
        ),
  );
  const bakes: Bake[] = [];
  for (const task of tasks) bakes.push(await baker.job.part(1 / tasks.length, task));
  return bakes;
}
