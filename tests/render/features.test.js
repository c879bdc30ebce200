// A scene that draws with a stock PBRMaterial draws with a surface on it.
import fc from "fast-check";
import { ENGINES } from "../support/browser.js";
import { hasShared, runInSharedLab as run, runOnBoth } from "../support/lab.js";
import { expectDrawn, testHardMixes } from "../support/mixes.js";
import { CLEARLY, SURFACES } from "../support/surfaces.js";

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

describe.each(ENGINES)("on %s", (engine) => {
  testHardMixes(runOnBoth, engine);

  test("where no light has a specular color, the surfaces keep their color and only lose their highlights", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      const board = stage.board();
      stage.key.dispose();
      stage.fill.intensity = 1;
      const seen = [];
      for (const surface of ["wood", "cloth"]) {
        N.applySurface(board, { surface });
        stage.fill.specular.set(1, 1, 1);
        const shiny = await stage.shot();
        stage.fill.specular = B.Color3.Black();
        board.material.markDirty(true);
        const matte = await stage.shot();
        seen.push({ ratio: matte.mean / shiny.mean, likeness: matte.likenessTo(shiny) });
      }
      return seen;
    });
    for (const { ratio, likeness } of seen) {
      expect(ratio).toBeLessThan(1);
      expect(ratio).toBeGreaterThan(0.6);
      expect(likeness).toBeGreaterThan(0.5);
    }
  });

  test("a glow layer shows no emissive texture that the surface hides, and still a plain emissive color", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      stage.view("arm");
      const { material } = stage.board();
      const [wood] = N.applySurface(material, { surface: "wood" });
      const plain = await stage.shot();
      const glow = new B.GlowLayer("glow", stage.scene, { mainTextureFixedSize: 32, blurKernelSize: 8 });
      const glowing = async () => {
        while (!stage.scene.isReady()) await new Promise((resolve) => setTimeout(resolve));
        const [lit, unlit] = [await stage.frame(), ((glow.isEnabled = false), await stage.frame())];
        glow.isEnabled = true;
        return lit.differenceFrom(unlit);
      };
      material.emissiveColor.set(1, 1, 1);
      material.emissiveIntensity = 0.8;
      material.emissiveTexture = stage.drawing(
        (pen, size) => ((pen.fillStyle = "#0f0"), pen.fillRect(0, 0, size, size)),
      );
      const hidden = [await glowing(), (await stage.shot()).differenceFrom(plain)];
      const stored = material.serialize().emissiveIntensity;
      wood.isEnabled = false;
      const bare = await glowing();
      wood.isEnabled = true;
      material.emissiveTexture = null;
      material.emissiveColor.set(0, 0.4, 0);
      return { hidden, stored, bare, color: await glowing() };
    });
    expect(seen).toMatchObject({ hidden: [0, 0], stored: 0.8 });
    expect(Math.min(seen.bare, seen.color)).toBeGreaterThan(CLEARLY);
  });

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
      // The position, the normal, the UVs, the shadow and the surface's two; and three of Babylon's textures.
      Object.assign(caps, { maxVaryingVectors: 7, maxTexturesImageUnits: 6 });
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

(hasShared ? test : test.skip).each(["coffee-table", "sheen-chair"])(
  "on webgpu, wood draws on all of %s under cascaded shadows",
  async (model) => {
    const seen = await run(
      "webgpu",
      async (stage, model) => {
        await stage.studio();
        const { meshes } = await B.ImportMeshAsync(`/models/${model}.glb`, stage.scene);
        const { min, max } = meshes[0].getHierarchyBoundingVectors();
        stage.resize(96, 64);
        stage.orbit(1.5 * B.Vector3.Distance(min, max), 25, 70, B.Vector3.Center(min, max).asArray());
        new B.CascadedShadowGenerator(256, stage.key).addShadowCaster(meshes[0]);
        for (const mesh of meshes) mesh.receiveShadows = true;
        const stock = await stage.shot();
        N.applySurface(meshes[0], { surface: "wood", species: "maple", unitsPerMeter: 1 });
        const dressed = await stage.shot();
        return { covered: stage.coverage(dressed) / stage.coverage(stock), changed: dressed.differenceFrom(stock) };
      },
      model,
    );
    expect(seen.covered).toBeCloseTo(1, 1);
    expect(seen.changed).toBeGreaterThan(CLEARLY);
  },
);
