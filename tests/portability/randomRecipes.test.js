// Nearly every one of these has a mix of structures, and so a program, of its own.
import fc from "fast-check";
import * as library from "../../dist/index.js";
import { anyOptions } from "../support/anyOptions.js";
import { withBadPixels } from "../support/badPixels.js";
import { ENGINES } from "../support/browser.js";
import { runInSharedLab as run } from "../support/lab.js";

describe.each(ENGINES)("on %s", (engine) => {
  test.each(["wood", "cloth", "paper"])("%s has no bad pixel with random options", async (surface) => {
    const options = anyOptions(library[`${surface.toUpperCase()}_PARAMETERS`]);
    const recipes = fc.sample(options, { seed: ENGINES.indexOf(engine), numRuns: process.env.EVERYTHING ? 500 : 20 });
    expect(await run(engine, withBadPixels, surface, recipes)).toEqual([]);
  });
});
