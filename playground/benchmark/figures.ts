// Every figure of the benchmark, with its target. The page and `npm run bench` both run this.
import { getSurface, type Quality, type SurfaceName, type SurfaceRecipe } from "babylonjs-natural-materials";
import { BabylonRig } from "./babylonRig.js";
import { coldStart } from "./coldStart.js";
import { drawCallsOfInstances, idleFrame, moreStockMaterials, moreSurfaces } from "./counts.js";
import { canWeighHeap } from "./memory.js";
import { FRAME, type Api, type Draw, type Rig, type View } from "./stage.js";
import { frameRatio, frameTime, ratioOf, scaleFor } from "./timing.js";

/** One measurement. Its target is the most that it should be. */
export interface Figure {
  readonly table: string;
  readonly subject: string;
  readonly column: string;
  readonly value: number;
  readonly target?: number;
}

/** What to measure, and who to tell. */
export interface Run {
  readonly api: Api;
  readonly rounds: number;
  /** Parts, surfaces and presets to keep to. Where none of a kind is named, all of that kind are measured. */
  readonly only: readonly string[];
  onRenderer(description: string): void;
  onFigure(figure: Figure): void;
  onPicture(subject: string, picture: HTMLCanvasElement): void;
}

interface Subject {
  readonly name: string;
  readonly recipe: SurfaceRecipe;
}

const PARTS = ["full", "low", "start", "switch", "counts"];
const THREE = "three.js";
const SUBJECTS: readonly Subject[] = [
  ...(["keyaki", "whiteOak", "pine"] as const).map((name) => subject(name, { surface: "wood", species: name })),
  ...(["linen", "silk", "wool", "denim"] as const).map((name) => subject(name, { surface: "cloth", fabric: name })),
  ...(["washi", "watercolor", "kraft"] as const).map((name) => subject(name, { surface: "paper", stock: name })),
  subject(THREE, { surface: "wood" }),
];
const FRAME_TARGETS: Record<SurfaceName, number> = { wood: 2, cloth: 1.5, paper: 1.5 };
const LOW_TARGET = 1.2;
const VIEWS: readonly View[] = ["full", "arm", "far", "floor"];

function subject(name: string, recipe: SurfaceRecipe): Subject {
  return { name, recipe };
}

function chosen<Item>(items: readonly Item[], only: readonly string[], namesOf: (item: Item) => string[]): Item[] {
  const named = items.filter((item) => namesOf(item).some((name) => only.includes(name)));
  return named.length > 0 ? named : [...items];
}

const namesOf = ({ name, recipe }: Subject): string[] => [name, recipe.surface];

/** Every word that `only` may hold. */
export const WORDS = [...new Set([...PARTS, ...SUBJECTS.flatMap(namesOf)])];

async function openRig(name: string, api: Api): Promise<Rig> {
  return name === THREE ? (await import("./threeRig.js")).openThreeRig() : BabylonRig.open(api);
}

async function using<Used extends Rig, Result>(
  opening: Promise<Used>,
  use: (rig: Used) => Promise<Result>,
): Promise<Result> {
  const rig = await opening;
  try {
    return await use(rig);
  } finally {
    rig.dispose();
  }
}

/** A frame in the full view. Throws if it is blank, since that would be quick for the wrong reason. */
function pictureOf(rig: Rig, draw: Draw): HTMLCanvasElement {
  const picture = Object.assign(document.createElement("canvas"), FRAME);
  const pen = picture.getContext("2d");
  rig.aim("full", 1);
  draw();
  pen?.drawImage(rig.canvas, 0, 0);
  const row = pen?.getImageData(0, FRAME.height / 2, FRAME.width, 1).data ?? [];
  if (new Set(row).size <= 4) throw new Error("A frame is blank, so its time would mean nothing.");
  return picture;
}

async function frameTimes(
  run: Run,
  rig: Rig,
  { name, recipe }: Subject,
  quality: Quality,
  scale: number,
): Promise<void> {
  const [ours, tiled] = [await rig.procedural({ ...recipe, quality }), await rig.tiled(recipe)];
  pictureOf(rig, tiled);
  run.onPicture(quality === "low" ? `${name}, low` : name, pictureOf(rig, ours));
  const table = `Frame time over tiled maps, ${quality} quality`;
  const target = quality === "low" ? LOW_TARGET : FRAME_TARGETS[recipe.surface];
  // three.js's wood would stretch with the board.
  for (const view of VIEWS.filter((each) => name !== THREE || each !== "floor")) {
    rig.aim(view, scale);
    const value = await frameRatio(rig, ours, tiled, run.rounds);
    run.onFigure({ table, subject: name, column: view, value, target: name === THREE ? undefined : target });
  }
}

async function coldStarts(run: Run, { name, recipe }: Subject): Promise<void> {
  const open = (): Promise<Rig> => openRig(name, run.api);
  // Once untimed, to load the scripts.
  await coldStart(open, (rig) => rig.tiled(recipe));
  const value = await ratioOf(
    run.rounds,
    () => coldStart(open, (rig) => rig.procedural(recipe)),
    () => coldStart(open, (rig) => rig.tiled(recipe)),
  );
  const row = name === THREE ? { subject: name } : { subject: recipe.surface, target: 2 };
  run.onFigure({ table: "Cold start over tiled maps", column: "", value, ...row });
}

/** Goes through a surface's presets, and sets each switch against a frame of the preset that it leads to. */
async function presetSwitch(run: Run, rig: BabylonRig, { surface }: SurfaceRecipe, scale: number): Promise<void> {
  const recipes = SUBJECTS.filter(({ name, recipe }) => name !== THREE && recipe.surface === surface);
  const draw = await rig.procedural(recipes[0].recipe);
  const plugin = getSurface(rig.scene.meshes[rig.scene.meshes.length - 1].material);
  rig.aim("full", scale);
  await frameTime(rig, draw);
  let turn = 0;
  const switchTime = async (): Promise<number> => {
    const start = performance.now();
    plugin?.set(recipes[++turn % recipes.length].recipe as never);
    await rig.ready();
    await frameTime(rig, draw);
    return performance.now() - start;
  };
  const value = await ratioOf(run.rounds, switchTime, () => frameTime(rig, draw));
  run.onFigure({ table: "A preset switch, in frames", subject: surface, column: "", value, target: 3 });
}

async function counts(run: Run, recipes: readonly SurfaceRecipe[]): Promise<void> {
  const report = (subject: string, value: number, target?: number): void =>
    run.onFigure({ table: "Counts", subject, column: "", value, target });
  const more = await using(BabylonRig.open(run.api), (rig) => moreSurfaces(rig, recipes));
  report("90 more materials: new programs", more.programs, 0);
  report("90 more materials: MB on the GPU", more.gpu / 1e6, 5);
  if (canWeighHeap) {
    const stock = await using(BabylonRig.open(run.api), moreStockMaterials);
    report("90 more materials: MB of heap", more.heap / 1e6);
    report("90 stock materials: MB of heap", stock.heap / 1e6);
  }
  report("1,000 boards as instances: draw calls", await using(BabylonRig.open(run.api), drawCallsOfInstances), 1);
  const idle = await using(BabylonRig.open(run.api), (rig) => idleFrame(rig, recipes));
  report("Nothing changed: bakes", idle.bakes, 0);
  if (canWeighHeap) report("Nothing changed: bytes allocated for a mesh", idle.bytes, 0);
}

export async function measureAll(run: Run): Promise<void> {
  const parts = chosen(PARTS, run.only, (part) => [part]);
  const subjects = chosen(SUBJECTS, run.only, namesOf);
  const ours = subjects.filter(({ name }) => name !== THREE);
  const three = subjects.filter(({ name }) => name === THREE && run.api === "webgpu");
  const firsts = ours.filter(({ recipe }, at) => recipe.surface !== ours[at - 1]?.recipe.surface);

  await using(BabylonRig.open(run.api), async (rig) => {
    const scale = await scaleFor(rig, await rig.tiled(subjects[0].recipe));
    run.onRenderer(`${rig.renderer}, at ${scale * FRAME.width} × ${scale * FRAME.height}`);
    if (parts.includes("full")) {
      for (const each of ours) await frameTimes(run, rig, each, "full", scale);
      for (const each of three)
        await using(openRig(THREE, run.api), (own) => frameTimes(run, own, each, "full", scale));
    }
    if (parts.includes("low")) for (const each of ours) await frameTimes(run, rig, each, "low", scale);
    if (parts.includes("switch")) for (const { recipe } of firsts) await presetSwitch(run, rig, recipe, scale);
  });
  if (parts.includes("start")) for (const each of [...firsts, ...three]) await coldStarts(run, each);
  if (parts.includes("counts") && ours.length > 0) {
    const recipes = ours.map(({ recipe }) => recipe);
    await counts(run, recipes);
  }
}
