import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { meanOf, sumOf } from "../basics/sums.js";
import { SURFACES, type SurfaceName, type SurfaceRecipe } from "../apply/surfaces.js";
import { refuse } from "../basics/errors.js";
import { mapRgb, toRgb, type Rgb } from "../recipe/color.js";
import { planCloth } from "./cloth/cloth.js";
import { likenessOf, OCTAVES, SECTORS } from "./likeness.js";
import { rounded } from "./numbers.js";
import { checkCall, checkNumber, checkWidth } from "./options.js";
import { planPaper } from "./paper.js";
import type { Photo } from "./photo/photo.js";
import { readPhoto } from "./photo/read.js";
import { toHex } from "./pixels.js";
import { FINISHING, firstRecipeOf, missesOf, type Plan, type Planner, type Start } from "./plan.js";
import { Scanner } from "./scanner.js";
import { Search } from "./search.js";
import { inStudio } from "./studio.js";
import { planWood } from "./wood/wood.js";

export interface MatchOptions<Name extends SurfaceName = SurfaceName> {
  /** What the photo is of. */
  surface: Name;
  /** The meters across it, from 0.005 to 5. */
  width: number;
  /** The most renders to spend, from 60 to the default of 300. Fewer are quicker, and leave more to the preset. */
  maxRenders?: number | undefined;
  /** Called with the share of the work that is done, from 0 to 1. */
  onProgress?: ((done: number) => void) | undefined;
  /** Ends the work, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface Match<Name extends SurfaceName = SurfaceName> {
  recipe: SurfaceRecipe & { surface: Name };
  /** The stops by which its contrast misses the photo's, on average. Under 0.35 is good, or 0.45 for wood. */
  likeness: number;
  /** How far clockwise of down the recipe's grain or warp lies in the photo, in radians. */
  angle: number;
  /** Whether the photo was one flat color. The recipe is then the default preset in that color. */
  isFlat: boolean;
}

const RENDERS = { least: 60, most: 300 };
/** The pixels along a photo's long side that are worked with: more where threads would be lost in fewer. */
const LONG_SIDES = { least: 1024, most: 2048 };
/** Each one's planner, the option that sets its whole color, and the meters of a pixel that shows its detail. */
const MATCHERS: Record<SurfaceName, { plan: Planner; colorKey: string; pixel: number }> = {
  wood: { plan: planWood, colorKey: "finishedColor", pixel: Infinity },
  cloth: { plan: planCloth, colorKey: "color", pixel: 0.00014 },
  paper: { plan: planPaper, colorKey: "color", pixel: Infinity },
};
/** In L*, the RMS contrast of a flat color that was rounded and compressed. */
const FLAT = 0.22;
/** The share of the renders that may go to choosing a start, and how many starts get a second look. */
const SCREENING = 0.2;
const FINALISTS = 3;
/** A search easily mends a start whose contrast is too high or too low all over, so this share of that is forgiven. */
const FORGIVEN = 0.5;

function checkOptions(options: MatchOptions, scene: Scene): void {
  checkCall("matchSwatch", options, ["surface", "width", "maxRenders", "onProgress"], scene);
  const { surface, width, maxRenders = RENDERS.most, onProgress } = options;
  if (!Object.hasOwn(MATCHERS, surface))
    refuse("matchSwatch: surface", surface, `one of ${Object.keys(MATCHERS).join(", ")}`);
  checkWidth("matchSwatch", width);
  checkNumber("matchSwatch: maxRenders", maxRenders, RENDERS, "a number");
  if (onProgress !== undefined && typeof onProgress !== "function")
    refuse("matchSwatch: onProgress", onProgress, "a function", TypeError);
}

function photoOf(picture: ImageBitmapSource, { surface, width }: MatchOptions): Promise<Photo> {
  return readPhoto(picture, width, (meters) =>
    Clamp(meters / MATCHERS[surface].pixel, LONG_SIDES.least, LONG_SIDES.most),
  );
}

const nearViewOf = ({ bands, scan }: Start): Pick<Start, "bands" | "scan"> => ({
  bands: bands.slice(0, OCTAVES * SECTORS),
  scan: { ...scan, hasFarView: false },
});

async function chooseStart({ starts, seeds }: Plan, scanner: Scanner): Promise<Start> {
  const rank = async (some: readonly Start[], seedCount: number): Promise<Start[]> => {
    const misses = new Map<Start, number>();
    for (const start of some) {
      const near = start.scan.hasFarView ? nearViewOf(start) : start;
      const stops = missesOf(near, await scanner.bands(firstRecipeOf(start), near.scan, seedCount));
      misses.set(start, start.handicap + meanOf(stops.map((each) => Math.abs(each - FORGIVEN * meanOf(stops)))));
    }
    return [...misses].sort((a, b) => a[1] - b[1]).map(([start]) => start);
  };
  const allowed = Math.floor(SCREENING * scanner.most);
  const likeliest = [...starts].sort((a, b) => a.handicap - b.handicap).slice(0, allowed);
  const ranked = await rank(likeliest, 1);
  const finalists = ranked.slice(
    0,
    Math.min(FINALISTS * (seeds > 4 ? 2 : 1), Math.floor((allowed - ranked.length) / 4)),
  );
  return (finalists.length > 1 ? await rank(finalists, 4) : ranked)[0];
}

/** A recipe whose every dye is scaled alike. */
function tinted(recipe: SurfaceRecipe, gains: Rgb): SurfaceRecipe {
  const tint = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(tint);
    const isColor = typeof value === "string" && value.startsWith("#");
    return isColor ? toHex(mapRgb(toRgb(value), (light, channel) => light * gains[channel])) : value;
  };
  return Object.fromEntries(Object.entries(recipe).map(([name, value]) => [name, tint(value)])) as SurfaceRecipe;
}

async function findRecipe(plan: Plan, start: Start, scanner: Scanner): Promise<SurfaceRecipe> {
  const search = new Search(start, {
    judge: (recipe) => scanner.bands(recipe, start.scan, plan.seeds),
    probe: (recipe, round) => scanner.probe(recipe, start.scan, 1 + (round % plan.seeds), plan.isUniform),
    // The last judgment and the colors are yet to come.
    allows: (judgments, probes) =>
      judgments * scanner.costOf(start.scan, plan.seeds) + probes + plan.seeds + FINISHING + 1 <= scanner.left,
  });
  await search.run();
  const recipe = (await plan.finish?.(search.recipe)) ?? search.recipe;
  // One color is true as it is. Several mix as the weave has them.
  if (MATCHERS[recipe.surface].colorKey in recipe) return recipe;
  const color = await scanner.trueColorOf(recipe);
  return tinted(
    recipe,
    mapRgb(plan.color, (light, channel) => (light + 0.001) / (color[channel] + 0.001)),
  );
}

/**
 * Finds the recipe that looks most like a photo, on the user's own device. It draws nothing in the scene.
 *
 * @example
 * const { recipe, likeness } = await matchSwatch(file, { surface: "cloth", width: 0.1 }, scene);
 */
export async function matchSwatch<Name extends SurfaceName>(
  picture: ImageBitmapSource,
  options: MatchOptions<Name>,
  scene: Scene,
): Promise<Match<Name>> {
  checkOptions(options, scene);
  const { surface, maxRenders = RENDERS.most, onProgress, signal } = options;
  signal?.throwIfAborted();
  const photo = await photoOf(picture, options);
  return inStudio("matchSwatch", scene, signal, async (studio, check) => {
    onProgress?.(0);
    const scanner = new Scanner(studio, check, Math.floor(maxRenders), onProgress);
    const plan = await MATCHERS[surface].plan(photo, scanner);
    const isFlat = sumOf(nearViewOf(plan.starts[0]).bands) < FLAT ** 2;
    const start = isFlat ? plan.starts[0] : await chooseStart(plan, scanner);
    const { presetKey, parameters } = SURFACES[surface].definition;
    const recipe = isFlat
      ? ({
          surface,
          [presetKey]: parameters[presetKey].default,
          [MATCHERS[surface].colorKey]: toHex(photo.meanColor()),
        } as SurfaceRecipe)
      : await findRecipe(plan, start, scanner);
    const { bands, scan } = nearViewOf(start);
    const likeness = likenessOf(bands, await scanner.bands(recipe, scan, plan.seeds));
    onProgress?.(1);
    const angle = isFlat ? 0 : photo.angle + (start.scan.isEndGrain ? Math.PI / 2 : 0);
    return { recipe, likeness: rounded(likeness), angle, isFlat } as Match<Name>;
  });
}
