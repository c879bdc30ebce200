import { CLOTH_PARAMETERS, PAPER_PARAMETERS } from "../../dist/index.js";
import { runInSharedLab as run } from "../support/lab.js";

/** From L* 20 to 95: dull, rich and pale. */
const COLORS = ["#303030", "#1f2f52", "#7a0010", "#b5563a", "#ffd000", "#f0e2c0", "#f1f1f1"];
const MOST_DELTA_E = 2;

// In the page. `recipeFor` is the recipe with "COLOR" where each color goes.
async function worstOf(stage, recipeFor, colors) {
  const furnace = color.furnace(stage, { isBall: recipeFor.surface === "cloth" });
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
