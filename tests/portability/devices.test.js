// Devices unlike the one that the other tests see: a Mac, which gets no uniform buffers, and those with low limits.
import fc from "fast-check";
import { ENGINES } from "../support/browser.js";
import { expectReadmeToDraw, writeExampleFiles } from "../support/examples.js";
import { runInSharedLab as run, runOnBoth } from "../support/lab.js";
import { expectDrawn } from "../support/mixes.js";
import { SURFACES } from "../support/surfaces.js";

beforeAll(() => writeExampleFiles(".cache/lab"));

test.each(SURFACES)("with no uniform buffers, $surface looks the same under a sky", async ({ surface, first }) => {
  async function underSky(stage, recipe) {
    stage.resize(60, 40);
    // Light from below, which only passes through.
    stage.fill.groundColor.set(1, 0.2, 0);
    stage.fill.intensity = 1;
    N.applySurface(stage.sheet(), recipe);
    return { hasBuffers: stage.engine.supportsUniformBuffers, data: [...(await stage.shot()).data] };
  }
  const usual = await run("webgl2", underSky, { surface, ...first });
  const onMac = await run("webgl2+mac", underSky, { surface, ...first });
  expect([usual.hasBuffers, onMac.hasBuffers]).toEqual([true, false]);
  expect(Math.max(...usual.data.map((value, at) => Math.abs(value - onMac.data[at])))).toBeLessThanOrEqual(1);
});

test("with no uniform buffers, the README's examples draw all three surfaces", () =>
  expectReadmeToDraw(run, "webgl2+mac"));

describe.each(ENGINES)("on %s", (engine) => {
  test("a device that is short of room first gives up what does not show, and gets the rest back", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      const caps = stage.engine.getCaps();
      const real = { ...caps };
      stage.scene.onDisposeObservable.addOnce(() => Object.assign(caps, real));
      stage.view("arm");
      const board = stage.board();
      const roof = stage.sheet({ width: 0.1, height: 0.1 });
      roof.position.y = 0.08;
      Object.assign(new B.ShadowGenerator(128, stage.key), { bias: 0.002 }).addShadowCaster(roof);
      board.receiveShadows = true;
      board.material.bumpTexture = B.RawTexture.CreateRGBATexture(
        new Uint8Array([220, 128, 200, 255]),
        1,
        1,
        stage.scene,
      );
      const [cloth] = N.applySurface(board, { surface: "cloth", normalMap: "keep" });
      const roomy = await stage.shot();

      const [warnings, { Warn }] = [[], B.Logger];
      B.Logger.Warn = (message) => warnings.push(message);
      stage.scene.onDisposeObservable.addOnce(() => (B.Logger.Warn = Warn));
      // The position, the normal, the UVs, the shadow and the surface's two; three of Babylon's textures, and linen's four.
      Object.assign(caps, { maxVaryingVectors: 7, maxTexturesImageUnits: 7 });
      board.material.markDirty(true);
      const tight = (await stage.shot()).differenceFrom(roomy);
      const silent = warnings.length;
      cloth.loops = 0.01;
      const crowded = (await stage.shot()).differenceFrom(roomy);
      board.receiveShadows = false;
      const relieved = await stage.shot();
      Object.assign(caps, real);
      board.material.markDirty(true);
      return { tight, silent, crowded, warnings, relieved: (await stage.shot()).differenceFrom(relieved) };
    });
    expect(seen.silent).toBe(0);
    expect(Math.max(seen.tight, seen.relieved)).toBeLessThan(0.5);
    expect(seen.crowded).toBeGreaterThan(2);
    expect(seen.warnings).toEqual([expect.stringMatching(/^cloth: .* "material" uses, .* without the normal map\.$/)]);
  });
});

test("seeded mixes of features that draw with a stock material draw with a surface", async () => {
  const { names, surfaces } = await run("webgpu", () => ({ names: mixes.NAMES, surfaces: mixes.SURFACES }));
  const anyMix = fc.record({
    surface: fc.constantFrom(...surfaces),
    features: fc.subarray(names, { minLength: 8, maxLength: 16 }),
  });
  const numRuns = process.env.EVERYTHING ? 60 : 4;
  const compared = await Promise.all(
    [["webgpu"], ["webgl2", "webgl2+mac"]].map(async (engines, seed) => {
      let count = 0;
      for (const [at, mix] of fc.sample(anyMix, { seed, numRuns, unbiased: true }).entries()) {
        const seen = await run(engines[at % engines.length], (stage, mix) => mixes.draw(stage, mix), mix);
        if (!seen.dressed) continue;
        expectDrawn(seen, mix);
        count++;
      }
      return count;
    }),
  );
  expect(Math.min(...compared)).toBeGreaterThanOrEqual(numRuns / 2);
}, 3_600_000);
