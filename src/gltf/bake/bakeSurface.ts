import { USUAL_TEXELS_PER_METER, type Tile } from "../../surface/baking.js";
import { openAtlas } from "./atlas.js";
import type { CapturedSurface } from "./capturedSurface.js";
import { bakeMaps, type MapSet } from "./materialMaps.js";
import { openPlan, TONE_HEADROOM, withHandling } from "./objectPlan.js";
import type { AtlasRequest } from "./packAtlas.js";
import type { PassRenderer } from "./passRenderer.js";
import type { Patch } from "./patch.js";
import { cutByThinness, type Cut } from "./places.js";
import { openTile, tileUvs } from "./tile.js";
import { layOut, type UvLayout } from "./uvLayout.js";

export interface BakeSettings {
  readonly texelsPerMeter?: number | undefined;
  readonly maxTextureSize: number;
  readonly mimeType: string;
  /** Whether it is for a viewer that has a base color and a coat, and no other lobe nor vertex colors. */
  readonly isPlain: boolean;
}

/** One material's maps, and the triangles that they are for. A patch may be divided between two. */
export interface Bake {
  readonly mapSet: MapSet;
  readonly layouts: ReadonlyMap<Patch, UvLayout>;
}

const UNWRAPPING_SHARE = 0.1;
const LEAST_SHAPE_TEXELS = 1024;
const USUAL_TILE_TEXELS = 1024;

async function bakeAtlas(renderer: PassRenderer, patches: Patch[], settings: BakeSettings): Promise<Bake> {
  const { job, surface } = renderer;
  const { texelsPerMeter = USUAL_TEXELS_PER_METER, maxTextureSize, mimeType, isPlain } = settings;
  const { canvas, layouts } = await job.part(UNWRAPPING_SHARE, () =>
    openAtlas(renderer, patches, { texelsPerMeter, maxTextureSize }),
  );
  const request = { canvas, surface, isBlended: patches[0].isBlended, mimeType, isPlain };
  const mapSet = await job.part(1 - UNWRAPPING_SHARE, () => bakeMaps(job, request));
  return { mapSet, layouts: new Map(patches.map((patch, at) => [patch, layouts[at]])) };
}

/** An atlas of a model's normal map gains nothing from being much finer than that map. */
function shapeResolution(
  { shape }: CapturedSurface,
  { texelsPerMeter = USUAL_TEXELS_PER_METER, maxTextureSize }: BakeSettings,
): Omit<AtlasRequest, "meshes"> {
  const { width = 0, height = 0 } = shape?.texture.getSize() ?? {};
  return {
    texelsPerMeter,
    maxTextureSize: Math.min(maxTextureSize, Math.max(2 * width, 2 * height, LEAST_SHAPE_TEXELS)),
  };
}

async function bakeTile(renderer: PassRenderer, tile: Tile, cuts: Cut[], settings: BakeSettings): Promise<Bake> {
  const { job, surface } = renderer;
  const { maxTextureSize, mimeType, isPlain } = settings;
  const canvas = openTile(renderer, tile, cuts[0].isThin, maxTextureSize);
  const patches = cuts.map(({ patch }) => patch);
  const uvs = cuts.map(({ places }) => tileUvs(places, tile));
  const { isOnObject } = surface.appearance;
  // A material has one normal map. The model's shape matters more than the threads, whose shade the color holds.
  const atlas =
    surface.shape &&
    (await job.part(UNWRAPPING_SHARE, () => openAtlas(renderer, patches, shapeResolution(surface, settings), uvs)));
  const plan = !atlas && isOnObject ? openPlan(renderer, patches, uvs, maxTextureSize) : null;
  const layouts = plan
    ? await job.part(UNWRAPPING_SHARE, () => withHandling(renderer, plan.canvas, patches, plan.layouts))
    : (atlas?.layouts ?? patches.map((patch, at) => layOut(patch, [uvs[at]])));
  const request = {
    ...{ canvas, surface, isBlended: patches[0].isBlended, mimeType, isPlain },
    shapeCanvas: atlas?.canvas,
    foldCanvas: isOnObject ? (plan ?? atlas)?.canvas : undefined,
    headroom: plan && !isPlain ? TONE_HEADROOM : 1,
  };
  const mapSet = await job.part(1 - UNWRAPPING_SHARE, () => bakeMaps(job, request));
  return { mapSet, layouts: new Map(cuts.map(({ whole }, at) => [whole, layouts[at]])) };
}

function sorted<Item>(items: Item[], isSecond: (item: Item) => boolean): Item[][] {
  return [false, true]
    .map((kind) => items.filter((item) => isSecond(item) === kind))
    .filter(({ length }) => length > 0);
}

/** Bakes all the patches of one surface, into as few materials as glTF allows. */
export async function bakeSurface(renderer: PassRenderer, patches: Patch[], settings: BakeSettings): Promise<Bake[]> {
  const { texelsPerMeter, maxTextureSize } = settings;
  const { baking, cutout } = renderer.surface;
  // glTF has alpha in the base color alone, so holes cannot go with a color that repeats.
  const tile = !cutout && baking.tile?.({ texelsPerMeter, texels: Math.min(USUAL_TILE_TEXELS, maxTextureSize) });
  const tasks = tile
    ? sorted(await cutByThinness(renderer, patches), ({ patch }) => patch.isBlended)
        .flatMap((cuts) => sorted(cuts, ({ isThin }) => isThin))
        .map((cuts) => () => bakeTile(renderer, tile, cuts, settings))
    : sorted(patches, ({ isBlended }) => isBlended).map((group) => () => bakeAtlas(renderer, group, settings));
  const bakes: Bake[] = [];
  for (const task of tasks) bakes.push(await renderer.job.part(1 / tasks.length, task));
  return bakes;
}
