// A scene that draws with a stock PBRMaterial draws with a surface on it.
import { ENGINES } from "../support/browser.js";
import { hasShared, runInSharedLab as run, runOnBoth } from "../support/lab.js";
import { testHardMixes } from "../support/mixes.js";
import { CLEARLY } from "../support/surfaces.js";

describe.each(ENGINES)("on %s", (engine) => {
  testHardMixes(runOnBoth, engine);

  test("where no light has a specular color, the surfaces keep their color and only lose their highlights", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      const board = stage.board();
      Object.assign(stage.key, { intensity: 0, specular: B.Color3.Black() });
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
});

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
