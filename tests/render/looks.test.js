import { toMatchImageSnapshot } from "jest-image-snapshot";
import { CLOTH_PARAMETERS, PAPER_PARAMETERS, WOOD_PARAMETERS } from "../../dist/index.js";
import { runOnBoth, runInSharedLab as run } from "../support/lab.js";
import { bytesFrom, difference } from "../support/pngs.js";
import { CLEARLY } from "../support/surfaces.js";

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
    expect(bytesFrom(drawn.sheet)).toMatchImageSnapshot({
      customSnapshotsDir: "tests/fixtures/images",
      customSnapshotIdentifier: name,
      customDiffConfig: { threshold: 0.03 },
      failureThreshold: 0.005,
      failureThresholdType: "percent",
    });
  });

  test("are within 2 gray levels on WebGPU", async () => {
    const { cells } = await runOnBoth("webgpu", drawAll, recipes);
    const differences = cells.map((cell, at) => difference(bytesFrom(cell), bytesFrom(drawn.cells[at])));
    expect(Math.max(...differences)).toBeLessThan(2);
  });
});

async function drawObject(stage, create, { isRightHanded = false, heading = -80, isBlank = false } = {}) {
  if (isRightHanded) stage = stage.rightHanded();
  const letter = stage.drawing((pen) => [[0, 0, 40, 200], [0, 0, 200, 40], [0, 90, 130, 40]].forEach((bar) => pen.fillRect(...bar))); // prettier-ignore
  if (isBlank) letter.getContext().clearRect(0, 0, 256, 256);
  letter.update();
  const options = {
    createCurtain: { print: letter, printSize: 0.1 },
    createSheet: { artwork: letter, curl: 0.6, leftEdge: "cut" },
  };
  N[create]("object", { width: 0.2, ...options[create] }, stage.scene);
  stage.orbit(0.4, 15, heading, [0, -0.05, 0]);
  stage.key.direction.set(0, -0.5, 1);
  const picture = await stage.shot();
  return { png: picture.toPng(), mirrored: picture.mirrored.toPng(), mean: picture.mean };
}

const apart = (...pictures) => difference(...pictures.map(bytesFrom));

test.each(["createBoard", "createCurtain", "createSheet"])("%s is within 2 gray levels on WebGPU", async (create) => {
  const [webgl, webgpu] = [
    await runOnBoth("webgl2", drawObject, create),
    await runOnBoth("webgpu", drawObject, create),
  ];
  expect(apart(webgl.png, webgpu.png)).toBeLessThan(2);
});

// There x runs the other way across the screen, so a heading of -100° is the view that -80° is in a left-handed one.
describe("in a right-handed scene", () => {
  const bothHands = async (create, right, left = right) => [
    await run("webgl2", drawObject, create, left),
    await run("webgl2", drawObject, create, { ...right, isRightHanded: true }),
  ];

  test("a board has its grain in the same places of its geometry", async () => {
    const [left, right] = await bothHands("createBoard", { heading: -80 });
    expect(apart(right.mirrored, left.png)).toBeLessThan(1);
  });

  test("a sheet looks the same, with its artwork, its edges and its curl on their own sides", async () => {
    const [left, right] = await bothHands("createSheet", { heading: -100 }, { heading: -80 });
    expect(apart(right.png, left.png)).toBeLessThan(1);
    expect(apart(right.mirrored, left.png)).toBeGreaterThan(CLEARLY);
  });

  test("a curtain is as bright, and its print reads the same way", async () => {
    const [left, right] = await bothHands("createCurtain", { heading: -90 });
    const [blankLeft, blankRight] = await bothHands("createCurtain", { heading: -90, isBlank: true });
    expect(Math.abs(blankRight.mean - blankLeft.mean)).toBeLessThan(0.5);
    expect(apart(right.png, left.png)).toBeLessThan(apart(right.mirrored, left.png) / 2);
  });
});
