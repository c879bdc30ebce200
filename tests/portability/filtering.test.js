// Every preset against sixteen samples a pixel, which takes too long for `npm test`.
import { CLOTH_PARAMETERS, WOOD_PARAMETERS } from "../../dist/index.js";
import { runInSharedLab } from "../support/lab.js";
import { expectSharpAndSteady, expectSteady, floorsAtGraze } from "../support/surfaces.js";

const run = (script, ...args) => runInSharedLab("webgl2", script, ...args);
const filteringOf = (recipe) => run((stage, recipe) => measure.filteringOf(stage, recipe), recipe);

test.each(CLOTH_PARAMETERS.fabric.choices)("%s has no moiré, and does not blur", async (fabric) => {
  expectSteady(await filteringOf({ surface: "cloth", fabric }));
});

test.each(WOOD_PARAMETERS.species.choices)("%s neither shimmers nor blurs", async (species) => {
  expectSharpAndSteady(await filteringOf({ surface: "wood", species }));
});

test.each([{ cut: "quarter" }, { finish: "limed" }])("nor does white oak with %j", async (options) => {
  expectSharpAndSteady(await filteringOf({ surface: "wood", species: "whiteOak", ...options }));
});

// prettier-ignore
test.each([
  [{ construction: "veneer" }, [["mahogany", -20], ["teak", -90]]],
  [{ construction: "boards", boardPattern: "herringbone" }, [["hinoki", -20], ["rosewood", -90], ["walnut", -90]]],
  [{ construction: "plywood" }, [["sugi", -20], ["rosewood", -20], ["rosewood", -90], ["teak", -90]]],
])("nor do the hardest species on a floor of %j", async (options, cases) => {
  expectSharpAndSteady(await run(floorsAtGraze, { surface: "wood", ...options }, cases));
});

test("ribbon keeps its glint when it is too far off to be seen", async () => {
  const { bias } = await run(async (stage) => {
    const panel = stage.board({ width: 1, depth: 1 });
    N.applySurface(panel, { surface: "wood", species: "mahogany" });
    stage.orbit(6, 35, 60);
    return measure.filtering(stage, panel);
  });
  expect(Math.abs(bias)).toBeLessThan(1.2);
});
