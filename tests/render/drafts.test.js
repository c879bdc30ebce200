import { readFileSync } from "node:fs";
import { CLOTH_PATTERNS, isWarpUp, parseWif } from "../../dist/index.js";
import { ENGINES } from "../support/browser.js";
import { randomDraft, times } from "../support/drafts.js";
import { hasShared, runInSharedLab as run, SHARED } from "../support/lab.js";
import { expectSteady } from "../support/surfaces.js";

/** Yarn with nothing to throw a count of its threads off. */
const PLAIN_YARN = {
  surface: "cloth",
  unevenness: 0,
  heather: 0,
  slubs: 0,
  mottling: 0,
  creases: 0,
  fuzz: 0,
  cover: 1,
};
const DYES = { r: "#c00000", g: "#00c000", b: "#0000c0", y: "#c0c000" };
const dyed = (letters, count) => ({ colors: times(count, (at) => DYES[letters[at % letters.length]]) });
/** It is unlike any mirror image of itself. */
const SMALL = {
  ends: 7,
  picks: 5,
  threading: times(7, (end) => [end + 1]),
  liftplan: [[1, 2, 5], [2, 3, 4, 7], [1, 6], [3, 5, 6, 7], [4]], // prettier-ignore
  warp: dyed("rrgrggg", 7),
  weft: dyed("bybby", 5),
};

// In the page: the dye at the middle of each of 16 × 12 squares of 5 mm, from the bottom left, on the front and the back.
async function dyesOn(stage, shape, isRightHanded, recipe) {
  if (isRightHanded) stage = stage.rightHanded();
  const size = { width: 0.28, height: 0.28 };
  let mesh;
  if (shape === "curtain") {
    const still = { fullness: 0, wind: 0, edges: false, autoUpdate: false };
    mesh = N.createCurtain("curtain", { ...size, ...still, ...recipe }, stage.scene).mesh;
  } else {
    mesh = B[shape]("sheet", size, stage.scene);
    mesh.material = stage.material({ backFaceCulling: false });
    N.applySurface(mesh, recipe);
  }
  N.getSurface(mesh.material).set({ transmission: "off", relief: 0 });
  stage.key.intensity = 0;
  Object.assign(stage.fill, { intensity: 1, groundColor: B.Color3.White() });
  stage.resize(192, 144);
  stage.planView(0.08, 0.06);
  // The middle of the mesh is a corner of a square.
  const middle = B.Vector3.FromArray(mesh.getVerticesData("position"), 0);
  const [u, v] = mesh.getVerticesData("uv");
  const target = shape === "curtain" ? [middle.x + 0.14 - u, middle.y + 0.14 - v, 0] : [0, 0, 0];
  const near = isRightHanded ? 90 : -90;
  const [front, back] =
    shape === "CreateGround" ? [[89.9, near], [-89.9, -near]] : [[0, -90], [0, 90]]; // prettier-ignore
  const sides = [];
  for (const view of [front, back]) {
    stage.orbit(2, ...view, target);
    const { data } = await stage.shot();
    const dyeAt = (x, y) => {
      const [r, g, b] = data.subarray(4 * (192 * (137 - 12 * y) + 12 * x + 6));
      return b > r && b > g ? "b" : r > 1.5 * g ? "r" : g > 1.5 * r ? "g" : "y";
    };
    sides.push(Array.from({ length: 12 }, (_, y) => Array.from({ length: 16 }, (_, x) => dyeAt(x, y))));
  }
  return sides;
}

/** Whether the rows are a part of the endless cloth. `ends` lists the end in each square of a repeat. */
function isPartOf(draft, rows, { isBack = false, ends = times(draft.ends, (end) => end) } = {}) {
  const seen = isBack ? rows.map((row) => row.toReversed()) : rows;
  const dyeAt = (end, pick) =>
    isWarpUp(draft, end, pick) !== isBack ? draft.warp.colors[end] : draft.weft.colors[pick];
  const fitsAt = (left, bottom) =>
    seen.every((row, y) =>
      row.every((dye, x) => DYES[dye] === dyeAt(ends[(left + x) % ends.length], (bottom + y) % draft.picks)),
    );
  return ends.some((_, left) => times(draft.picks, (bottom) => bottom).some((bottom) => fitsAt(left, bottom)));
}

describe.each([false, true])("right-handed: %s", (isRightHanded) => {
  test.each(["CreatePlane", "CreateGround", "curtain"])(
    "%s shows the draft from the left and the bottom, and its reverse behind",
    async (shape) => {
      const [front, back] = await run("webgl2", dyesOn, shape, isRightHanded, {
        ...PLAIN_YARN,
        weave: SMALL,
        threadPitch: 0.005,
      });
      expect([isPartOf(SMALL, front), isPartOf(SMALL, back, { isBack: true })]).toEqual([true, true]);
      const wrong = [front.toReversed(), front.map((row) => row.toReversed()), back];
      expect(wrong.map((rows) => isPartOf(SMALL, rows))).toEqual([false, false, false]);
    },
  );
});

describe.each(ENGINES)("on %s", (engine) => {
  test("each thread has the draft's own spacing", async () => {
    const ends = [0, 1, 1, 1, 2, 3, 3, 3, 3, 3, 4, 5, 6];
    const spacings = times(7, (end) => 0.005 * ends.filter((each) => each === end).length);
    const weave = { ...SMALL, warp: { ...SMALL.warp, spacings }, weft: { ...SMALL.weft, spacing: 0.005 } };
    const [front] = await run(engine, dyesOn, "CreatePlane", false, { ...PLAIN_YARN, twist: 0, weave });
    expect(isPartOf(weave, front, { ends })).toBe(true);
  });

  test("a draft of 1285 × 3058 with no repeat is drawn thread for thread, in 64 MB, by the program of any other draft", async () => {
    const weave = { ...randomDraft(1285, 3058, 16), warp: dyed("rrgrggg", 1285), weft: dyed("by", 3058) };
    [weave.warp.colors[600], weave.weft.colors[600]] = [DYES.g, DYES.y];
    const recipe = { ...PLAIN_YARN, weave, threadPitch: 0.005, offsetX: -0.14, offsetY: -0.14 };
    const [front] = await run(engine, dyesOn, "CreatePlane", false, recipe);
    expect(isPartOf(weave, front)).toBe(true);
    const seen = await run(
      engine,
      async (stage, recipe, small) => {
        const [cloth] = N.applySurface(stage.sheet(), { surface: "cloth", weave: small });
        await stage.shot();
        const compiles = stage.countCompiles();
        cloth.set(recipe);
        await stage.shot();
        const kept = stage.scene.textures.map((texture) => texture.getInternalTexture()._bufferView?.byteLength ?? 0);
        return { compiles: compiles.count, bytes: kept.reduce((a, b) => a + b, measure.textureBytes(stage.scene)) };
      },
      recipe,
      SMALL,
    );
    expect(seen.compiles).toBe(0);
    expect(seen.bytes).toBeLessThan(64e6);
  });

  test("from afar each side has the mean of the yarns that are on top there", async () => {
    // Red picks float over three ends in four and blue picks under them, so no mix of the mean yarns gives either side.
    const weave = {
      ends: 4,
      picks: 8,
      threading: times(4, (end) => [end + 1]),
      liftplan: times(8, (pick) => [1, 2, 3, 4].filter((shaft) => (shaft === 1 + (pick >> 1)) === (pick % 2 === 0))),
      warp: dyed("g", 4),
      weft: dyed("rb", 8),
    };
    const dye = 0.527;
    const means = [[3 / 8, 1 / 2, 1 / 8], [1 / 8, 1 / 2, 3 / 8]]; // prettier-ignore
    const seen = await run(
      engine,
      async (stage, recipe, colors) => {
        const [cloth] = N.applySurface(stage.sheet({ width: 9, height: 9 }), { ...recipe, transmission: "off" });
        stage.resize(96, 64);
        const seen = [];
        for (const [side, color] of colors.entries()) {
          stage.key.direction.y = side ? 0.75 : -0.75;
          for (const distance of [0.06, 0.12, 0.25, 1, 5]) {
            stage.orbit(distance, side ? -80 : 80);
            const pair = [];
            for (const one of [undefined, color]) {
              cloth.color = one;
              const { data } = await stage.shot();
              const sums = [0, 0, 0, 0];
              data.forEach((level, at) => (sums[at % 4] += (4 * (level / 255) ** 2.2) / data.length));
              pair.push(sums.map((mean) => 255 * mean ** (1 / 2.2)));
            }
            seen.push(Math.max(...pair[0].map((level, at) => Math.abs(level - pair[1][at]))));
          }
        }
        return seen;
      },
      { ...PLAIN_YARN, weave, threadPitch: 0.001 },
      means.map((shares) => shares.map((share) => share * dye)),
    );
    expect(Math.max(...seen)).toBeLessThan(2.5);
  });
});

test.each([
  ["tartan", "herringbone"],
  ["houndstooth", "linen"],
  ["gingham", "linen"],
  ["boldStripe", "canvas"],
])("a %s in %s has no moiré, and does not blur", async (pattern, fabric) => {
  const recipe = { surface: "cloth", fabric, ...CLOTH_PATTERNS[pattern] };
  expectSteady(await run("webgl2", (stage, recipe) => measure.filteringOf(stage, recipe), recipe));
});

// From afar a pixel spans one repeat of its narrow stripes, or most of one of its broad ones.
test.each([0.001, 0.0007])("nor has a glen check whose threads are %d m apart", async (threadPitch) => {
  const recipe = { surface: "cloth", fabric: "herringbone", ...CLOTH_PATTERNS.glenCheck, threadPitch };
  expectSteady(await run("webgl2", (stage, recipe) => measure.filteringOf(stage, recipe), recipe));
});

test.each(["herringbone", "denimTwill"])("nor has a coarse striped %s whose pale weft glints", async (weave) => {
  const warpOrder = ["#e9e3d2", "#22355c"].map((dye) => [dye, 8]);
  const recipe = { surface: "cloth", fabric: "denim", weave, threadPitch: 0.0015, warpOrder, weftColor: "#e9e3d2" };
  const views = await run("webgl2", (stage, recipe) => measure.filteringOf(stage, recipe), recipe);
  expect(Math.max(...Object.values(views).map(({ moire }) => moire))).toBeLessThanOrEqual(1.2);
});

(hasShared ? test : test.skip).each(["wpo-many-colours", "dtx-many-colours", "dtx-liftplan-zeros"])(
  "%s has no moiré",
  async (name) => {
    const recipe = { surface: "cloth", seed: 1, weave: parseWif(readFileSync(`${SHARED}/wif/${name}.wif`, "utf8")) };
    const views = await run("webgl2", (stage, recipe) => measure.filteringOf(stage, recipe), recipe);
    expect(Math.max(...Object.values(views).map(({ moire }) => moire))).toBeLessThanOrEqual(1.2);
  },
);

test("nor, from afar, has a dark and light draft with no repeat", async () => {
  const weave = { ...randomDraft(301, 203, 12), warp: { colors: times(301, () => "#101020") }, weft: {} };
  const far = await run(
    "webgl2",
    (stage, recipe) => {
      const board = stage.board();
      N.applySurface(board, recipe);
      stage.view("far");
      return measure.filtering(stage, board);
    },
    { surface: "cloth", weave, threadPitch: 0.001 },
  );
  expectSteady({ far });
});
