import { hasShared, runInSharedLab as run } from "../support/lab.js";
import { SCAN_RECIPES, scans } from "../support/scans.js";

const MOST_STOPS = { cloth: 0.3, paper: 0.3, wood: 0.35 };
const MOST_STOPS_OF_PRESET = 0.45;

const likenessOf = (name, recipe) =>
  run(
    "webgl2",
    async (...all) => (await likeness.likenessOf(...all)).likeness,
    scans().find((scan) => scan.name === name),
    recipe,
  );

(hasShared ? describe : describe.skip)("against the scans", () => {
  test.each(Object.entries(SCAN_RECIPES))("%s is matched by its recipe", async (name, recipe) =>
    expect(await likenessOf(name, recipe)).toBeLessThanOrEqual(MOST_STOPS[recipe.surface]),
  );

  test.each([
    ["linen", { fabric: "fineLinen", color: "#9db7d8", warpPitch: 0.000555, weftPitch: 0.000735 }],
    ["linen from afar", { fabric: "fineLinen", color: "#9db7d8", warpPitch: 0.000555, weftPitch: 0.000735 }],
    ["denim", { fabric: "denim", color: "#1d222d", warpPitch: 0.00043, weftPitch: 0.00058 }],
  ])("%s is near its preset, with only the color and the pitch set", async (name, recipe) => {
    expect(await likenessOf(name, recipe)).toBeLessThanOrEqual(MOST_STOPS_OF_PRESET);
  });

  test.each(["chestnut face", "chestnut end", "hinoki face", "white oak", "oak veneer", "softwood"])(
    "%s is near its species, with only the finish and the color set",
    async (name) => {
      const { finish, finishedColor } = SCAN_RECIPES[name];
      const species = name.includes("oak") ? "whiteOak" : SCAN_RECIPES[name].species;
      expect(await likenessOf(name, { species, finish, finishedColor })).toBeLessThanOrEqual(MOST_STOPS_OF_PRESET);
    },
  );

  // Each takes ten seconds or more. `npm run bench -- swatches` has them all.
  test.each(process.env.EVERYTHING ? ["laid", "jersey", "hinoki face"] : ["laid"])(
    "matchSwatch comes within 0.1 of the recipe for %s, and ΔE 3",
    async (name) => {
      const scan = scans().find((each) => each.name === name);
      const found = await run(
        "webgl2",
        async (stage, scan) => {
          const { recipe, renders } = await swatches.timedMatch(stage, await swatches.photoOfScan(scan), {
            surface: scan.surface,
          });
          return { recipe, renders, ...(await swatches.holdAgainst(stage, scan, recipe)) };
        },
        scan,
      );
      const [surface, preset] = Object.entries(SCAN_RECIPES[name]);
      expect(found.recipe).toMatchObject(Object.fromEntries([surface, preset]));
      expect(found.likeness).toBeLessThan((await likenessOf(name, SCAN_RECIPES[name])) + 0.1);
      expect(found.deltaE).toBeLessThan(3);
      expect(found.renders).toBeLessThanOrEqual(300);
    },
  );

  test("under a low lamp, linen has as much relief as its scanned normals", async () => {
    const ratios = await run(
      "webgl2",
      async (stage, { width }, recipe) => {
        const sheet = stage.sheet({ width, height: width });
        const bumpTexture = Object.assign(new B.Texture("/photos/linen-close-normal.jpg", stage.scene), {
          gammaSpace: false,
        });
        const albedoColor = B.Color3.FromHexString(recipe.color).toLinearSpace(true);
        sheet.material = stage.material({ bumpTexture, albedoColor, metallic: 0, roughness: 1 });
        stage.fill.intensity = 0;
        stage.resize(256, 256);
        stage.planView(width / 4, width / 4);
        stage.orbit(1, 89.9);
        const shotUnder = (x, z) => (stage.key.direction.set(x, -0.7, z), stage.shot());
        const relief = async (x, z) => (await shotUnder(x, z)).differenceFrom(await shotUnder(-x, -z));
        const real = [await relief(1, 0), await relief(0, 1)];
        N.applySurface(sheet, { ...recipe, normalMap: "drop", creases: 0 });
        return [(await relief(1, 0)) / real[0], (await relief(0, 1)) / real[1]];
      },
      scans().find(({ name }) => name === "linen"),
      SCAN_RECIPES.linen,
    );
    // A normal map has none of the shade that one yarn casts on the next.
    expect(Math.min(...ratios)).toBeGreaterThan(0.8);
    expect(Math.max(...ratios)).toBeLessThan(2);
  });
});

test("the measure finds a wave in its own band, at its own contrast", async () => {
  const spectrum = await run("webgl2", () => {
    // Stripes 12 pixels apart, from L* 47.2 to 52.8: an RMS of 2.
    const levelAt = (x) => 119 + 7.1 * Math.sin((2 * Math.PI * x) / 12);
    return likeness.bandsIn([
      { data: Uint8ClampedArray.from({ length: 4 * 256 ** 2 }, (_, at) => levelAt((at >> 2) % 256)) },
    ]);
  });
  expect(spectrum.map(Math.sqrt)).toEqual(
    Array.from({ length: 18 }, (_, band) => expect.closeTo(band === 6 ? 2 : 0, 0.5)),
  );
});
