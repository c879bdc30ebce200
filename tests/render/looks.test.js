import { toMatchImageSnapshot } from "jest-image-snapshot";
import { CLOTH_PARAMETERS, PAPER_PARAMETERS, WOOD_PARAMETERS } from "../../dist/index.js";
import { pngFrom, useLab } from "../support/lab.js";

expect.extend({ toMatchImageSnapshot });
const run = useLab();

const RECIPES = {
  species: WOOD_PARAMETERS.species.choices.map((species) => ({ surface: "wood", species })),
  finishes: WOOD_PARAMETERS.finish.choices.map((finish) => ({ surface: "wood", finish })),
  fabrics: CLOTH_PARAMETERS.fabric.choices.map((fabric) => ({ surface: "cloth", fabric })),
  stocks: PAPER_PARAMETERS.stock.choices.map((stock) => ({ surface: "paper", stock })),
};

// A row for each recipe, at arm's length, at a grazing angle and in macro. The pictures stay in the page, by engine.
async function drawAll(stage, engine, recipes) {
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
  globalThis[engine] = pictures;
  const { width, height } = pictures[0];
  const sheet = Object.assign(document.createElement("canvas"), { width: 3 * width, height: recipes.length * height });
  pictures.forEach(({ data }, at) => {
    sheet
      .getContext("2d")
      .putImageData(new ImageData(new Uint8ClampedArray(data), width), (at % 3) * width, Math.floor(at / 3) * height);
  });
  return sheet.toDataURL();
}

describe.each(Object.entries(RECIPES))("all %s", (name, recipes) => {
  let sheet;
  beforeAll(async () => (sheet = await run("webgl2", drawAll, "webgl2", recipes)));

  test("look like their reference image", () => {
    expect(pngFrom(sheet)).toMatchImageSnapshot({
      customSnapshotsDir: "tests/fixtures/images",
      customSnapshotIdentifier: name,
      customDiffConfig: { threshold: 0.03 },
      failureThreshold: 0.005,
      failureThresholdType: "percent",
    });
  });

  test("are within 2 gray levels on WebGPU", async () => {
    await run("webgpu", drawAll, "webgpu", recipes);
    const differences = await run("webgl2", () =>
      globalThis.webgl2.map((picture, at) => picture.differenceFrom(globalThis.webgpu[at])),
    );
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
      const seen = {
        difference: globalThis.last?.differenceFrom(picture),
        brightening: picture.mean - globalThis.last?.mean,
      };
      globalThis.last = picture;
      return seen;
    }
    await run("webgl2", draw, create);
    expect((await run("webgpu", draw, create)).difference).toBeLessThan(2);
    expect(Math.abs((await run("webgl2", draw, create, true)).brightening)).toBeLessThan(0.5);
  },
);
