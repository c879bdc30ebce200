import { CLOTH_PARAMETERS, PAPER_PARAMETERS, WOOD_PARAMETERS } from "../../dist/index.js";
import { ENGINES } from "../support/browser.js";
import { runInSharedLab as run } from "../support/lab.js";

const PRESETS = [
  ["wood", "species", WOOD_PARAMETERS],
  ["cloth", "fabric", CLOTH_PARAMETERS],
  ["paper", "stock", PAPER_PARAMETERS],
];

async function compare(stage, surface, key, presets) {
  const board = stage.board({ width: 1, depth: 0.6 });
  const [plugin] = N.applySurface(board, { surface });
  const both = async () => {
    const pictures = [];
    for (const quality of ["full", "low"]) pictures.push((plugin.set({ quality }), await stage.shot()));
    return pictures;
  };
  stage.resize(120, 80);
  stage.view("macro");
  const near = await both();
  // The pixels of the far view, 4 mm each, over the middle of the board.
  stage.view("far");
  stage.camera.fov /= 4;
  const far = {};
  for (const preset of presets) {
    plugin[key] = preset;
    const [full, low] = await both();
    const shift = Math.max(...full.meanColor.map((value, at) => Math.abs(value - low.meanColor[at])));
    far[preset] = { shift, difference: low.differenceFrom(full), variation: full.deviation };
  }
  return { near: near[0].differenceFrom(near[1]), far };
}

describe.each(ENGINES)("on %s", (engine) => {
  test.each(PRESETS)(
    "low %s lacks close detail, and has the same color and pattern from 2 m",
    async (surface, key, table) => {
      const presets = table[key].choices.slice(0, engine === "webgl2" ? undefined : 1);
      const { near, far } = await run(engine, compare, surface, key, presets);
      expect(near).toBeGreaterThan(1);
      const unlike = Object.entries(far).filter(
        ([, { shift, difference, variation }]) => !(shift < 1.5 && difference < Math.max(1, 0.4 * variation)),
      );
      expect(unlike).toEqual([]);
    },
  );
});
