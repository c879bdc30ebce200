import { ENGINES } from "../support/browser.js";
import { hasShared, useLab } from "../support/lab.js";
import { CLEARLY } from "../support/surfaces.js";

const run = useLab();

(hasShared ? describe : describe.skip).each(ENGINES)("real models on %s", (engine) => {
  test("the chair gets wooden legs and linen, keeps its occlusion, and shows nothing of its velvet", async () => {
    const seen = await run(engine, async (stage) => {
      await stage.studio();
      const { meshes } = await B.ImportMeshAsync("/models/sheen-chair.glb", stage.scene);
      const [fabric, wood] = ["fabric", "wood"].map((word) =>
        meshes.find(({ material }) => material?.name.startsWith(word)),
      );
      stage.resize(320, 320);
      stage.orbit(1.6, 20, 90, [0, 0.35, 0]);
      const old = await stage.shot();
      const plugins = [
        ...N.applySurface(fabric, { surface: "cloth", fabric: "linen" }),
        ...N.applySurface(wood, { surface: "wood" }),
      ];
      const dressed = await stage.shot();

      // The same recipes on materials with no past but the occlusion.
      const originals = [fabric.material, wood.material];
      for (const [at, mesh] of [fabric, wood].entries()) {
        const {
          ambientTexture,
          useAmbientInGrayScale,
          backFaceCulling,
          useRadianceOverAlpha,
          enableSpecularAntiAliasing,
        } = mesh.material;
        mesh.material = stage.material({
          ambientTexture,
          useAmbientInGrayScale,
          backFaceCulling,
          useRadianceOverAlpha,
          enableSpecularAntiAliasing,
        });
        N.applySurface(mesh, plugins[at].recipe);
      }
      const fresh = await stage.shot();
      fabric.material.ambientTexture = wood.material.ambientTexture = null;
      const unoccluded = await stage.shot();
      [fabric.material, wood.material] = originals;
      for (const plugin of plugins) plugin.dispose();
      return {
        seat: dressed.crop(0.4, 0.53, 0.6, 0.58).meanColor,
        change: dressed.differenceFrom(old),
        past: dressed.differenceFrom(fresh),
        occlusion: unoccluded.differenceFrom(dressed),
        restored: (await stage.shot()).differenceFrom(old),
      };
    });
    expect(seen.change).toBeGreaterThan(CLEARLY);
    expect(seen.seat[2] / seen.seat[0]).toBeGreaterThan(0.75);
    expect(seen.seat[2] / seen.seat[0]).toBeLessThan(0.95);
    expect(seen.past).toBe(0);
    expect(seen.occlusion).toBeGreaterThan(1);
    expect(seen.restored).toBe(0);
  });

  test.each([
    ["sheen-chair", false],
    ["glam-velvet-sofa", false],
    ["sofa-03", false],
    ["curtain", true],
  ])("light passes through the cloth of %s: %s", async (model, passes) => {
    const difference = await run(
      engine,
      async (stage, model) => {
        const { meshes } = await B.ImportMeshAsync(`/models/${model}.glb`, stage.scene);
        const { min, max } = meshes[0].getHierarchyBoundingVectors();
        const plugins = N.applySurface(
          meshes.filter(({ material }) => material && !/wood|metal|label|legs|feet|fringe/.test(material.name)),
          { surface: "cloth" },
        );
        for (const { material } of plugins) material.backFaceCulling = false;
        stage.orbit(1.3 * B.Vector3.Distance(min, max), 20, 80, B.Vector3.Center(min, max).asArray());
        stage.key.direction.set(0, 0.5, 1);
        const byDefault = await stage.shot();
        for (const plugin of plugins) plugin.transmission = "off";
        return (await stage.shot()).differenceFrom(byDefault);
      },
      model,
    );
    expect(passes ? difference > 2 : difference < 0.5 || difference).toBe(true);
  });

  test("the metallic paper bag becomes kraft", async () => {
    const seen = await run(engine, async (stage) => {
      await stage.studio();
      const { meshes } = await B.ImportMeshAsync("/models/paper-bag.glb", stage.scene);
      const { min, max } = meshes[0].getHierarchyBoundingVectors();
      stage.orbit(0.9 * B.Vector3.Distance(min, max), 5, -90, B.Vector3.Center(min, max).asArray());
      const old = (await stage.shot()).middle;
      N.applySurface(meshes[0], { surface: "paper", stock: "kraft" });
      const kraft = (await stage.shot()).middle;
      return { change: kraft.differenceFrom(old), color: kraft.meanColor, grain: kraft.grain.across };
    });
    const [red, green, blue] = seen.color;
    expect(seen.change).toBeGreaterThan(CLEARLY);
    expect(green / red).toBeCloseTo(0.83, 1);
    expect(blue / red).toBeCloseTo(0.65, 1);
    expect(seen.grain).toBeGreaterThan(0.5);
  });
});
