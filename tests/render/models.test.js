import { UPRIGHT } from "../../dist/fit/pose.js";
import { ENGINES } from "../support/browser.js";
import { measureCloth } from "../support/fitting.js";
import { hasShared, runInSharedLab, runOnBoth as run } from "../support/lab.js";
import { primitivesOf } from "../support/sharedModels.js";
import { CLEARLY } from "../support/surfaces.js";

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

(hasShared ? describe : describe.skip)("real models", () => {
  test.each([
    ["sheen-chair", /fabric/],
    ["glam-velvet-sofa", /fabric/],
    ["sofa-03", /03$/],
    ["curtain", /./],
    ["paper-bag", /./],
    ["pizza-box", /./],
  ])("the cloth of %s is true to size, upright and unmirrored", async (model, name) => {
    const primitives = await primitivesOf(model);
    const primitive = primitives.find((each) => name.test(each.getMaterial().getName()));
    const [positions, normals, uvs] = ["POSITION", "NORMAL", "TEXCOORD_0"].map((kind) =>
      primitive.getAttribute(kind).getArray(),
    );
    const seen = measureCloth(
      { positions, normals, uvs, indices: primitive.getIndices().getArray() },
      { ...UPRIGHT, isRightHanded: true },
    );
    expect(seen.borne).toBeGreaterThan(0.98);
    expect(seen.trueToSize).toBeGreaterThan(0.9);
    expect(seen.upright).toBeGreaterThan(0.75);
    expect(seen.mirrored).toBeLessThan(0.005);
  });

  test("the variants that are not bound get their surfaces, and a tiled normal map is dropped", async () => {
    const seen = await runInSharedLab("webgl2", async (stage) => {
      let variants;
      const extensionOptions = { KHR_materials_variants: { onLoaded: (controller) => (variants = controller) } };
      await B.ImportMeshAsync("/models/glam-velvet-sofa.glb", stage.scene, {
        pluginOptions: { gltf: { extensionOptions } },
      });
      stage.orbit(2, 20, 90, [0, 0.4, 0]);
      const plugins = N.applySurfaces(stage.scene, { "*_fabric_*": { surface: "cloth" } });
      const pictures = [];
      const keeps = [];
      for (const variant of ["Navy", "Pale Pink"]) {
        variants.selectedVariant = variant;
        pictures.push(await stage.shot());
        keeps.push(N.getSurface(stage.scene.getMeshByName("GlamVelvetSofa_fabric").material).keepsNormalMap);
      }
      return { count: plugins.length, keeps, difference: pictures[0].differenceFrom(pictures[1]) };
    });
    expect(seen).toEqual({ count: 5, keeps: [false, false], difference: 0 });
  });
});

(hasShared ? describe : describe.skip).each(ENGINES)("on %s", (engine) => {
  test("the sofa gets a wooden frame and cloth cushions from one material, keeps its carving, and is undone", async () => {
    const seen = await run(engine, async (stage) => {
      await B.ImportMeshAsync("/models/sofa-03.glb", stage.scene);
      const sofa = stage.scene.meshes.find(({ material }) => material?.name === "sofa_03");
      stage.key.direction.set(0.5, -0.6, -0.6);
      stage.orbit(1.2, 5, 90, [0, 0.3, 0.4]);
      const old = await stage.shot();
      const applied = N.applySurfaces(stage.scene, {
        sofa_03: [
          { surface: "cloth", color: "#2040c0" },
          { surface: "wood", parts: [3, 5, 6, 7, 8] },
        ],
      });
      const carved = await stage.shot();
      for (const plugin of applied) plugin.normalMap = "drop";
      const plain = await stage.shot();
      applied.undo();
      const [apron, seat] = [
        [0.3, 0.68, 0.7, 0.8],
        [0.4, 0.2, 0.6, 0.3],
      ];
      return {
        parts: N.listParts(sofa).length,
        colors: [apron, seat]
          .map((where) => carved.crop(...where).meanColor)
          .map(([red, , blue]) => (red > blue ? "wood" : "cloth")),
        carving: carved.crop(...apron).differenceFrom(plain.crop(...apron)),
        restored: (await stage.shot()).differenceFrom(old),
      };
    });
    expect(seen).toMatchObject({ parts: 14, colors: ["wood", "cloth"], restored: 0 });
    expect(seen.carving).toBeGreaterThan(CLEARLY);
  });
});
