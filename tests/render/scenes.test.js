// Surfaces among the rest of Babylon: its pipelines, cameras and other plugins, and at the extremes of size.
import { ENGINES } from "../support/browser.js";
import { runInSharedLab as run } from "../support/lab.js";
import { CLEARLY, SURFACES } from "../support/surfaces.js";

const RECIPES = SURFACES.map(({ surface, first }) => ({ surface, ...first }));

/** These compile programs of their own, so each has one surface on each engine. The rest run under EVERYTHING=1. */
const COSTLY = {
  pipeline: { webgl2: "wood", webgpu: "cloth" },
  mirror: { webgl2: "cloth", webgpu: "paper" },
  plugin: { webgl2: "paper", webgpu: "wood" },
};

describe.each(ENGINES)("on %s", (engine) => {
  function testCostly(kind, title, check) {
    for (const recipe of RECIPES) {
      const isRun = process.env.EVERYTHING || COSTLY[kind][engine] === recipe.surface;
      (isRun ? test : test.skip).each([recipe])(title, check);
    }
  }

  testCostly("pipeline", "$surface works with the default pipeline, SSAO and cascaded shadows", async (recipe) => {
    const seen = await run(
      engine,
      async (stage, recipe) => {
        const { scene, camera, key } = stage;
        const sheet = stage.sheet();
        N.applySurface(sheet, recipe);
        const plain = await stage.shot();
        // A block at the left of the frame, whose shadow falls toward the middle.
        const block = stage.board({ width: 0.01, height: 0.03, depth: 0.3 });
        block.position.set(-0.05, 0.035, 0);
        block.material = new B.StandardMaterial("block", scene);
        camera.maxZ = 1;
        const shadows = new B.CascadedShadowGenerator(256, key);
        Object.assign(shadows.addShadowCaster(block), { numCascades: 2, usePercentageCloserFiltering: false });
        sheet.receiveShadows = true;
        const ssao = new B.SSAO2RenderingPipeline("ssao", scene, 1, [camera]);
        Object.assign(ssao, {
          radius: 0.03,
          samples: 16,
          epsilon: 0.001,
          maxZ: 1,
          minZAspect: 1,
          totalStrength: 0,
          expensiveBlur: false,
        });
        const pipeline = new B.DefaultRenderingPipeline("pipeline", true, scene, [camera]);
        pipeline.imageProcessing.exposure = 0.9;
        const settled = async () => (await scene.whenReadyAsync(true), await stage.frame(), stage.shot());
        const dressed = await settled();
        ssao.totalStrength = 4;
        const occluded = await settled();
        const [open, shade] = [0.6, 0.17].map((left) => (picture) => picture.crop(left, 0.2, left + 0.08, 0.8));
        return {
          likeness: open(dressed).likenessTo(open(plain)),
          exposed: open(dressed).mean / open(plain).mean,
          shadowed: shade(dressed).mean / shade(plain).mean,
          occluded: shade(occluded).mean / shade(dressed).mean,
        };
      },
      recipe,
    );
    expect(seen.likeness).toBeGreaterThan(0.99);
    expect(seen.exposed).toBeCloseTo(0.9 ** (1 / 2.2), 1);
    expect(seen.shadowed).toBeLessThan(0.7);
    expect(seen.occluded).toBeLessThan(0.97);
  });

  testCostly("mirror", "$surface is the same in a mirror as from behind the mirror", async (recipe) => {
    const difference = await run(
      engine,
      async (stage, recipe) => {
        const sheet = stage.sheet();
        N.applySurface(sheet, recipe);
        const direct = await stage.shot();
        // A mirror 5 cm above the sheet, and the camera at its own image below it, looking up.
        const glass = new B.MirrorTexture("glass", { width: direct.width, height: direct.height }, stage.scene);
        Object.assign(glass, { mirrorPlane: new B.Plane(0, 1, 0, -0.07), renderList: [sheet] });
        const mirror = stage.sheet({ width: 1, height: 1 });
        mirror.position.y = 0.07;
        mirror.material = new B.StandardMaterial("mirror", stage.scene);
        Object.assign(mirror.material, { reflectionTexture: glass, disableLighting: true, backFaceCulling: false });
        sheet.layerMask = 0x10000000;
        stage.orbit(0.14, -80, -90, [0, 0.12, 0]);
        await stage.scene.whenReadyAsync(true);
        return (await stage.shot()).upsideDown.differenceFrom(direct);
      },
      recipe,
    );
    expect(difference).toBeLessThan(1);
  });

  test.each(RECIPES)("$surface is the same to each of two cameras, one orthographic", async (recipe) => {
    const seen = await run(
      engine,
      async (stage, recipe) => {
        const { scene, camera } = stage;
        N.applySurface(stage.sheet(), recipe);
        stage.resize(160, 160);
        stage.orbit(1, 89.9);
        camera.fov = 0.09;
        const near = await stage.shot();
        const second = camera.clone("second");
        const side = 2 * Math.tan(camera.fov / 2);
        stage.planView(side, side);
        const plan = await stage.shot();
        stage.resize(320, 160);
        [camera, second].forEach((each, at) => (each.viewport = new B.Viewport(at / 2, 0, 0.5, 1)));
        scene.activeCameras = [camera, second];
        const both = await stage.shot();
        return {
          likeness: plan.likenessTo(near),
          halves: [plan, near].map((alone, at) => both.crop(at / 2, 0, at / 2 + 0.5, 1).differenceFrom(alone)),
        };
      },
      recipe,
    );
    expect(seen.likeness).toBeGreaterThan(0.9);
    expect(Math.max(...seen.halves)).toBeLessThan(0.6);
  });

  describe.each(["Intermediate", "Aggressive"])("with performancePriority %s", (priority) => {
    test.each(RECIPES)("$surface is added, changed and removed as it is without", async (recipe) => {
      const differences = await run(
        engine,
        async (stage, recipe, priority) => {
          async function story() {
            const sheet = stage.sheet();
            const pictures = [];
            // Only frames, as in a render loop: asking the scene whether it is ready would wake a frozen mesh.
            const look = async () => pictures.push(await stage.framesUntil((picture) => stage.coverage(picture) > 0));
            await look();
            const [plugin] = N.applySurface(sheet, recipe);
            await look();
            plugin.seed = 8;
            await look();
            plugin.dispose();
            await look();
            sheet.dispose();
            return pictures;
          }
          // The first time, Babylon draws with the previous program until the next has compiled.
          const { material } = stage.sheet();
          await stage.shot();
          N.applySurface(material, recipe);
          await stage.shot();
          stage.scene.meshes[0].dispose();
          const expected = await story();
          Object.assign(stage.scene, { performancePriority: B.ScenePerformancePriority[priority], autoClear: true });
          return (await story()).map((picture, at) => picture.differenceFrom(expected[at]));
        },
        recipe,
        priority,
      );
      expect(differences).toEqual([0, 0, 0, 0]);
    });
  });

  testCostly("plugin", "another plugin draws on top of $surface, and outlives it", async (recipe) => {
    const seen = await run(
      engine,
      async (stage, recipe) => {
        class Tint extends B.MaterialPluginBase {
          isCompatible() {
            return true;
          }
          getUniforms() {
            return { ubo: [{ name: "tint", size: 3, type: "vec3" }] };
          }
          bindForSubMesh(uniforms) {
            uniforms.updateFloat3("tint", 1, 1, 0);
          }
          getCustomCode(stage, wgsl) {
            const code = `surfaceAlbedo *= ${wgsl ? "uniforms." : ""}tint;`;
            return stage === "fragment" ? { CUSTOM_FRAGMENT_UPDATE_ALBEDO: code } : null;
          }
        }
        const sheet = stage.sheet();
        sheet.material.metallic = 0;
        const [plugin] = N.applySurface(sheet, recipe);
        const plain = await stage.shot();
        new Tint(sheet.material, "tint", 200, { TINT: true }, true, true);
        const tinted = await stage.shot();
        plugin.dispose();
        const [red, , blue] = (await stage.shot()).meanColor;
        return {
          likeness: tinted.likenessTo(plain),
          lost: plain.meanColor.map((value, at) => value - tinted.meanColor[at]),
          alone: red - blue,
        };
      },
      recipe,
    );
    expect(seen.likeness).toBeGreaterThan(0.95);
    expect(Math.abs(seen.lost[0])).toBeLessThan(0.1);
    expect(seen.lost[2]).toBeGreaterThan(CLEARLY);
    expect(seen.alone).toBeGreaterThan(CLEARLY);
  });

  describe.each(RECIPES)("$surface keeps its pattern", (recipe) => {
    test("10 km from the origin", async () => {
      const seen = await run(
        engine,
        async (stage, recipe) => {
          // Powers of two, which Babylon's own 32-bit transforms carry that far without moving the mesh on screen.
          const sheet = stage.sheet({ width: 0.25, height: 0.25 });
          N.applySurface(sheet, recipe);
          const camera = new B.TargetCamera("overhead", B.Vector3.Zero(), stage.scene);
          Object.assign(camera, { fov: 2 * Math.atan(0.25), minZ: 0.01, upVector: new B.Vector3(0, 0, 1) });
          stage.scene.activeCamera = camera;
          stage.resize(256, 256);
          const shotAt = (meters) => {
            sheet.position.set(meters, 0, -meters);
            camera.position.set(meters, 0.125, -meters);
            camera.rotation.set(Math.PI / 2, 0, 0);
            camera.getViewMatrix = () =>
              B.Matrix.FromValues(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, -meters, meters, 0.125, 1);
            camera.globalPosition.copyFrom(camera.position);
            return stage.shot();
          };
          const [near, far] = [await shotAt(0), await shotAt(10_000)];
          return { difference: far.differenceFrom(near), deviation: near.deviation };
        },
        recipe,
      );
      expect(seen.deviation).toBeGreaterThan(2);
      expect(seen.difference).toBeLessThan(0.6);
    });

    test("on a 1 mm bead, whether it is made at that size or scaled down to it", async () => {
      const seen = await run(
        engine,
        async (stage, recipe) => {
          const shotOf = async (diameter, scale, unitsPerMeter) => {
            const bead = B.CreateSphere("bead", { diameter, segments: 12 }, stage.scene);
            bead.scaling.setAll(scale);
            N.applySurface(bead, { ...recipe, unitsPerMeter });
            Object.assign(stage.camera, { minZ: 1e-4 * unitsPerMeter, maxZ: unitsPerMeter });
            stage.orbit(0.0016 * unitsPerMeter, 40, -110, [0, 0, 0]);
            const picture = await stage.shot();
            N.getSurface(bead.material).relief = 0;
            const relief = (await stage.shot()).differenceFrom(picture);
            bead.dispose();
            return { picture, relief };
          };
          // In millimeters, where no number is small.
          const { picture, relief } = await shotOf(1, 1, 1000);
          const others = [await shotOf(0.001, 1, 1), await shotOf(1, 0.001, 1)];
          return { relief, differences: others.map((other) => other.picture.differenceFrom(picture)) };
        },
        recipe,
      );
      expect(seen.relief).toBeGreaterThan(0.1);
      expect(Math.max(...seen.differences)).toBeLessThan(0.6);
    });

    test("in macro, at the far corner of a 100 m floor", async () => {
      const seen = await run(
        engine,
        async (stage, recipe) => {
          N.applySurface(stage.sheet({ width: 100, height: 100, subdivisions: 20 }), {
            ...recipe,
            // So that both places are in the same cut.
            ...(recipe.surface === "wood" && { construction: "solid" }),
          });
          // Rounding shows as noise that does not move with the pattern, so each place is seen twice, 8 pixels apart.
          const side = 2 ** -5;
          stage.resize(128, 128);
          stage.planView(side, side);
          const seen = [];
          for (const at of [0.5, 48.5]) {
            const from = (x) => (stage.orbit(2, 89.9, -90, [x, 0.02, at]), stage.shot());
            const [left, right] = [await from(at), await from(at + side / 16)];
            const unsteady = left.crop(1 / 16, 0, 1, 1).differenceFrom(right.crop(0, 0, 15 / 16, 1));
            seen.push({ unsteady, grain: Math.hypot(left.grain.across, left.grain.down) });
          }
          return seen;
        },
        recipe,
      );
      const [middle, corner] = seen;
      expect(middle.grain).toBeGreaterThan(1);
      expect(Math.abs(Math.log2(corner.grain / middle.grain))).toBeLessThan(0.6);
      expect(corner.unsteady).toBeLessThan(0.25 * corner.grain);
    });
  });
});
