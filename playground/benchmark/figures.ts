// Every figure of the benchmark, with its target. The page and `npm run bench` both run this.
import { CLOTH_PATTERNS, getSurface, type Quality, type SurfaceRecipe } from "babylonjs-natural-materials";
import { gooseEye } from "../scenes/loom/examples.js";
import { BabylonRig } from "./babylonRig.js";
import { coldStart } from "./coldStart.js";
import { drawCallsOfInstances, idleFrame, moreStockMaterials, moreSurfaces, programsToGoBack } from "./counts.js";
import { canWeighHeap } from "./memory.js";
import { FRAME, type Api, type Draw, type Rig, type View } from "./stage.js";
import { frameRatio, frameTime, ratioOf, scaleFor, type Pace } from "./timing.js";

/** One measurement. Its target is the most that it should be. */
export interface Figure {
  readonly table: string;
  readonly subject: string;
  readonly column: string;
  readonly value: number;
  readonly target?: number;
}

/** What to measure, and who to tell. */
export interface Run extends Pace {
  readonly api: Api;
  /** Parts, surfaces and presets to keep to. Where none of a kind is named, all of that kind are measured. */
  readonly only: readonly string[];
  onRenderer(description: string): void;
  /** From 0 to 1. */
  onProgress(share: number): void;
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
  subject("tartan", { surface: "cloth", fabric: "wool", ...CLOTH_PATTERNS.tartan }),
  subject("draft", { surface: "cloth", weave: gooseEye() }),
  ...(["washi", "watercolor", "kraft"] as const).map((name) => subject(name, { surface: "paper", stock: name })),
  subject(THREE, { surface: "wood" }),
];
const TARGETS = { frame: 1.4, frameOnMesa: 2, low: 1.2, start: 1.6 };
/** How many times its target a frame may take of one that has no lobes either. */
const LOBES_ALLOWED = 1.2;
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
  const ours = await rig.procedural({ ...recipe, quality });
  await run.rest();
  const tiled = await rig.tiled(recipe);
  pictureOf(rig, tiled);
  run.onPicture(quality === "low" ? `${name}, low` : name, pictureOf(rig, ours));
  const table = `Frame time over tiled maps, ${quality} quality`;
  const target = quality === "low" ? TARGETS.low : rig.isOnMesa ? TARGETS.frameOnMesa : TARGETS.frame;
  // three.js's wood would stretch with the board.
  for (const view of VIEWS.filter((each) => name !== THREE || each !== "floor")) {
    rig.aim(view, scale);
    const value = await frameRatio(rig, ours, tiled, run);
    run.onFigure({ table, subject: name, column: view, value, target: name === THREE ? undefined : target });
  }
  if (quality === "low" || name === THREE) return;
  const plain = await rig.tiled(recipe, true);
  rig.aim("full", scale);
  const value = await frameRatio(rig, ours, plain, run);
  const allowed = Number((LOBES_ALLOWED * target).toFixed(2));
  run.onFigure({
    table: "Frame time over tiled maps with no lobes",
    subject: name,
    column: "",
    value,
    target: allowed,
  });
}

async function coldStarts(run: Run, { name, recipe }: Subject): Promise<void> {
  const open = (): Promise<Rig> => openRig(name, run.api);
  // Once untimed, to load the scripts.
  await coldStart(open, (rig) => rig.tiled(recipe));
  const value = await ratioOf(
    run,
    () => coldStart(open, (rig) => rig.procedural(recipe)),
    () => coldStart(open, (rig) => rig.tiled(recipe)),
  );
  const row = name === THREE ? { subject: name } : { subject: recipe.surface, target: TARGETS.start };
  run.onFigure({ table: "Cold start over tiled maps", column: "", value, ...row });
}

/** Goes through a surface's presets, and sets each switch against a frame of the preset that it leads to. */
async function presetSwitch(run: Run, rig: BabylonRig, { surface }: SurfaceRecipe, scale: number): Promise<void> {
  const recipes = SUBJECTS.filter(
    ({ name, recipe }) => recipe.surface === surface && Object.values(recipe).includes(name),
  );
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
  const value = await ratioOf(run, switchTime, () => frameTime(rig, draw));
  run.onFigure({ table: "A preset switch, in frames", subject: surface, column: "", value, target: 3 });
}

async function counts(run: Run, recipes: readonly SurfaceRecipe[]): Promise<void> {
  const report = (subject: string, value: number, target?: number): void =>
    run.onFigure({ table: "Counts", subject, column: "", value, target });
  const open = (): Promise<BabylonRig> => run.rest().then(() => BabylonRig.open(run.api));
  const more = await using(open(), (rig) => moreSurfaces(rig, recipes));
  report("90 more materials: new programs", more.programs, 0);
  report("90 more materials: MB on the GPU", more.gpu / 1e6, 5);
  if (canWeighHeap) {
    const stock = await using(open(), moreStockMaterials);
    report("90 more materials: MB of heap", more.heap / 1e6);
    report("90 stock materials: MB of heap", stock.heap / 1e6);
  }
  report("Going back to a surface: new programs", await using(open(), (rig) => programsToGoBack(rig, recipes)), 0);
  report("1,000 boards as instances: draw calls", await using(open(), drawCallsOfInstances), 1);
  const idle = await using(open(), (rig) => idleFrame(rig, recipes));
  report("Nothing changed: bakes", idle.bakes, 0);
  if (canWeighHeap) report("Nothing changed: bytes allocated for a mesh", idle.bytes, 0);
}

export async function measureAll(run: Run): Promise<void> {
  const parts = chosen(PARTS, run.only, (part) => [part]);
  const subjects = chosen(SUBJECTS, run.only, namesOf);
  const ours = subjects.filter(({ name }) => name !== THREE);
  const three = subjects.filter(({ name }) => name === THREE && run.api === "webgpu");
  const firsts = ours.filter(({ recipe }, at) => recipe.surface !== ours[at - 1]?.recipe.surface);

  const tasks = <Item>(part: string, items: readonly Item[]): readonly Item[] => (parts.includes(part) ? items : []);
  const [full, fullThree, low] = [tasks("full", ours), tasks("full", three), tasks("low", ours)];
  const [switches, starts] = [tasks("switch", firsts), tasks("start", [...firsts, ...three])];
  const counted = tasks("counts", ours.length > 0 ? [ours.map(({ recipe }) => recipe)] : []);
  const total = [full, fullThree, low, switches, starts, counted].reduce((sum, { length }) => sum + length, 0);
  let done = 0;
  async function each<Item>(items: readonly Item[], measure: (item: Item) => Promise<void>): Promise<void> {
    for (const item of items) {
      await run.rest();
      await measure(item);
      run.onProgress(++done / total);
    }
  }

  await using(BabylonRig.open(run.api), async (rig) => {
    const scale = await scaleFor(rig, await rig.tiled(subjects[0].recipe));
    run.onRenderer(`${rig.renderer}, at ${scale * FRAME.width} × ${scale * FRAME.height}`);
    await each(full, (one) => frameTimes(run, rig, one, "full", scale));
    await each(fullThree, (one) => using(openRig(THREE, run.api), (own) => frameTimes(run, own, one, "full", scale)));
    await each(low, (one) => frameTimes(run, rig, one, "low", scale));
    await each(switches, ({ recipe }) => presetSwitch(run, rig, recipe, scale));
  });
  await each(starts, (one) => coldStarts(run, one));
  await each(counted, (recipes) => counts(run, recipes));
}
