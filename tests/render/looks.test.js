import { toMatchImageSnapshot } from "jest-image-snapshot";
import { CLOTH_PARAMETERS, PAPER_PARAMETERS, WOOD_PARAMETERS } from "../../dist/index.js";
import { pngFrom, runOnBoth, runInSharedLab as run } from "../support/lab.js";
import { difference } from "../support/pngs.js";

expect.extend({ toMatchImageSnapshot });

const RECIPES = {
  species: WOOD_PARAMETERS.species.choices.map((species) => ({ surface: "wood", species })),
  finishes: WOOD_PARAMETERS.finish.choices.map((finish) => ({ surface: "wood", finish })),
  fabrics: CLOTH_PARAMETERS.fabric.choices.map((fabric) => ({ surface: "cloth", fabric })),
  stocks: PAPER_PARAMETERS.stock.choices.map((stock) => ({ surface: "paper", stock })),
};

// A row for each recipe, at arm's length, at a grazing angle and in macro.
async function drawAll(stage, recipes) {
  await stage.studio();
  const board = stage.board();
  const pictures = [];
  for (const recipe of recipes) {
    N.applySurface(board, recipe);
    for (const view of ["arm", "graze", "macro"]) {
      stage.view(view);
      pictures.push(await stage.shot());
    }
  }
  const { width, height } = pictures[0];
  const sheet = Object.assign(document.createElement("canvas"), { width: 3 * width, height: recipes.length * height });
  pictures.forEach(({ data }, at) => {
    sheet
      .getContext("2d")
      .putImageData(new ImageData(new Uint8ClampedArray(data), width), (at % 3) * width, Math.floor(at / 3) * height);
  });
  return { sheet: sheet.toDataURL(), cells: pictures.map((picture) => picture.toPng()) };
}

describe.each(Object.entries(RECIPES))("all %s", (name, recipes) => {
  let drawn;
  beforeAll(async () => (drawn = await runOnBoth("webgl2", drawAll, recipes)));

  test("look like their reference image", () => {
    expect(pngFrom(drawn.sheet)).toMatchImageSnapshot({
      customSnapshotsDir: "tests/fixtures/images",
      customSnapshotIdentifier: name,
      customDiffConfig: { threshold: 0.03 },
      failureThreshold: 0.005,
      failureThresholdType: "percent",
    });
  });

  test("are within 2 gray levels on WebGPU", async () => {
    const { cells } = await runOnBoth("webgpu", drawAll, recipes);
    const differences = cells.map((cell, at) => difference(pngFrom(cell), pngFrom(drawn.cells[at])));
    expect(Math.max(...differences)).toBeLessThan(2);
  });
});

test.each(["createBoard", "createCurtain", "createSheet"])(
  "%s is within 2 gray levels on WebGPU, and in a right-handed scene",
  async (create) => {
    async function draw(stage, create, rightHanded) {
      if (rightHanded) stage = stage.rightHanded();
      N[create]("object", { width: 0.2 }, stage.scene);
      stage.orbit(0.4, 15, -80, [0, -0.05, 0]);
      stage.key.direction.set(0, -0.5, 1);
      const picture = await stage.shot();
      return { png: picture.toPng(), mean: picture.mean };
    }
    const [webgl, webgpu] = [await runOnBoth("webgl2", draw, create), await runOnBoth("webgpu", draw, create)];
    expect(difference(pngFrom(webgl.png), pngFrom(webgpu.png))).toBeLessThan(2);
    expect(Math.abs((await run("webgl2", draw, create, true)).mean - webgpu.mean)).toBeLessThan(0.5);
  },
);
