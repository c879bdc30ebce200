// Many of these recipes have a mix of structures, and so a program, of their own.
import fc from "fast-check";
import { CLOTH_PARAMETERS, PAPER_PARAMETERS, WOOD_PARAMETERS } from "../../dist/index.js";
import { anyOptions } from "../support/anyOptions.js";
import { withBadPixels } from "../support/badPixels.js";
import { ENGINES } from "../support/browser.js";
import { runInSharedLab as run } from "../support/lab.js";

const TABLES = { wood: WOOD_PARAMETERS, cloth: CLOTH_PARAMETERS, paper: PAPER_PARAMETERS };

const endsOf = ({ kind, min, max, choices }) =>
  ({ number: [min, max], choice: choices, color: ["#000000", "#ffffff"], flag: [false, true] })[kind] ?? [];

function recipesFor(table, seed) {
  const ends = Object.entries(table).map(([name, parameter]) => endsOf(parameter).map((value) => [name, value]));
  return [
    ...ends.flat().map((entry) => Object.fromEntries([entry])),
    ...[0, -1].map((end) => Object.fromEntries(ends.flatMap((entries) => entries.slice(end).slice(0, 1)))),
    ...fc.sample(anyOptions(table), { seed, numRuns: process.env.EVERYTHING ? 500 : 20 }),
  ];
}

test.each(Object.keys(TABLES))("%s has no bad pixel at the ends of any range, or at random", async (surface) => {
  const runs = ENGINES.map((engine, seed) => run(engine, withBadPixels, surface, recipesFor(TABLES[surface], seed)));
  expect((await Promise.all(runs)).flat()).toEqual([]);
});
