import { CLOTH_PARAMETERS, PAPER_PARAMETERS, WOOD_PARAMETERS } from "../../dist/index.js";
import { runInSharedLab as run } from "../support/lab.js";

/** From L* 20 to 95: dull, rich and pale. */
const COLORS = ["#303030", "#1f2f52", "#7a0010", "#b5563a", "#ffd000", "#f0e2c0", "#f1f1f1"];
const MOST_DELTA_E = 2;

// In the page. `recipeFor` is the recipe with "COLOR" where each color goes.
async function worstOf(stage, recipeFor, colors) {
  // No two boards are alike, so wood is a panel of many.
  const size = recipeFor.surface === "wood" ? { width: 3, height: 2, depth: 0.03 } : {};
  const furnace = color.furnace(stage, { isBall: recipeFor.surface === "cloth", size });
  const differences = [];
  for (const hex of colors) {
    const seen = await furnace.ofRecipe(JSON.parse(JSON.stringify(recipeFor).replaceAll("COLOR", hex)));
    differences.push(color.difference(seen, await furnace.ofPlain(hex)));
  }
  return Math.max(...differences);
}

test.each([
  // What is seen through a voile is no part of its color.
  ...CLOTH_PARAMETERS.fabric.choices.map((fabric) => ({ surface: "cloth", fabric, sheer: 0 })),
  ...PAPER_PARAMETERS.stock.choices.map((stock) => ({ surface: "paper", stock })),
])("%j has the color that is asked for", async (recipe) => {
  expect(await run("webgl2", worstOf, { ...recipe, color: "COLOR" }, COLORS)).toBeLessThan(MOST_DELTA_E);
});

test.each(["fineLinen", "silk", "herringbone", "velvet", "jersey"])(
  "so has each yarn of a check in %s",
  async (fabric) => {
    // The ball lies within one square, whichever that is.
    const order = [["COLOR", 4000], ["COLOR", 1]]; // prettier-ignore
    const recipe = { surface: "cloth", fabric, warpOrder: order, weftOrder: order };
    expect(await run("webgl2", worstOf, recipe, COLORS)).toBeLessThan(MOST_DELTA_E);
  },
);

/** From L* 15 to 90. */
const WOOD_COLORS = ["#2a2420", "#1f2f52", "#7a3018", "#c8a47a", "#ece0cc"];

test.each([
  ...WOOD_PARAMETERS.species.choices.map((species, at) => ({
    species,
    finish: WOOD_PARAMETERS.finish.choices[at % 5],
  })),
  ...WOOD_PARAMETERS.finish.choices.map((finish) => ({ species: "whiteOak", finish })),
  { species: "ash", finish: "lacquer", gloss: 1, stain: "#804020" },
])("%j has the finished color that is asked for", async (options) => {
  const recipe = { surface: "wood", ...options, finishedColor: "COLOR" };
  expect(await run("webgl2", worstOf, recipe, WOOD_COLORS)).toBeLessThan(MOST_DELTA_E);
});

test("where none is asked for, finishedColor tells the color that the wood has", async () => {
  const worst = await run("webgl2", async (stage) => {
    const furnace = color.furnace(stage, { size: { width: 3, height: 2, depth: 0.03 } });
    const differences = [];
    for (const options of [{}, { species: "walnut", finish: "varnish" }, { species: "whiteOak", finish: "limed" }]) {
      const told = new N.WoodPlugin(stage.material(), options).finishedColor.toGammaSpace(true).toHexString();
      const seen = await furnace.ofRecipe({ surface: "wood", ...options });
      differences.push(color.difference(seen, await furnace.ofPlain(told)));
    }
    return Math.max(...differences);
  });
  expect(worst).toBeLessThan(MOST_DELTA_E);
});
