// Prints the figures of docs/figures.md. `npm run bench -- wood` limits it to the recipes that hold that word.
import { ENGINES } from "../tests/support/browser.js";
import { bundleLab, openLab } from "../tests/support/lab.js";
import { curtainUpdate } from "./curtain.js";

const LOBES = {
  wood: ["anisotropy", "clearCoat"],
  cloth: ["anisotropy", "sheen", "translucency"],
  paper: ["sheen", "translucency"],
};
const RECIPES = [
  ...["keyaki", "whiteOak", "pine"].map((species) => ({ surface: "wood", species })),
  ...["linen", "silk", "wool", "denim"].map((fabric) => ({ surface: "cloth", fabric })),
  ...["washi", "watercolor", "kraft"].map((stock) => ({ surface: "paper", stock })),
].filter((recipe) => JSON.stringify(recipe).includes(process.argv[2] ?? ""));

async function costs(stage, recipe, lobes) {
  const board = stage.board();
  const [{ material }] = N.applySurface(board, recipe);
  const baseline = measure.tiledMaps(stage, lobes);
  const ratios = [];
  for (const view of ["full", "arm"]) {
    stage.view(view);
    ratios.push((await measure.cost(stage, board, material, baseline)).toFixed(2));
  }
  return ratios.join(" / ");
}

async function filtering(stage, recipe) {
  const views = Object.entries(await measure.filteringOf(stage, recipe));
  const format = ({ error, contrast, moire }) =>
    [error, contrast, moire].map((figure) => figure.toFixed(2)).join(" / ");
  return Object.fromEntries(views.map(([view, figures]) => [view, format(figures)]));
}

const lab = await openLab(await bundleLab());
try {
  const table = {};
  for (const recipe of RECIPES) {
    const row = (table[Object.values(recipe)[1]] = await lab.run("webgl2", filtering, recipe));
    for (const engine of ENGINES) row[engine] = await lab.run(engine, costs, recipe, LOBES[recipe.surface]);
  }
  console.log(await lab.run("webgl2", ({ engine }) => engine.getGlInfo().renderer));
  console.log(
    "Each view: error / contrast / moiré. Each engine: frame time over tiled maps, full view / arm's length.",
  );
  console.table(table);
  const curtains = {};
  for (const { fabric } of RECIPES.filter(({ fabric }) => fabric))
    curtains[fabric] = await lab.run("webgl2", curtainUpdate, fabric);
  console.log("One update of the curtain:");
  console.table(curtains);
} finally {
  await lab.close();
}
