// What a program may do before and after applySurface, and still see its surfaces.
import { ENGINES } from "../support/browser.js";
import { hasShared, runInSharedLab, runOnBoth as run } from "../support/lab.js";
import { CLEARLY } from "../support/surfaces.js";

describe.each(ENGINES)("on %s", (engine) => {
  test("a frozen scene shows each change of parts, instances and shapes as a live one does, and stays frozen", async () => {
    const seen = await run(engine, async (first) => {
      async function picturesOf(mode) {
        const stage = first.anotherScene();
        const { scene } = stage;
        stage.resize(96, 64);
        stage.planView(0.6, 0.4);
        const halves = [-0.1, 0.1].map((x) =>
          Object.assign(stage.board({ width: 0.15, depth: 0.05 }), { position: new B.Vector3(x, 0, 0) }),
        );
        const pair = B.Mesh.MergeMeshes(halves);
        Object.assign(pair.material, { albedoColor: B.Color3.Green(), metallic: 0 });
        const [near, far] = [-0.07, 0.07].map((z) =>
          Object.assign(pair.createInstance(`at ${z}`), { position: new B.Vector3(0, 0, z) }),
        );
        const board = N.createBoard("board", { length: 0.1, width: 0.04 }, scene);
        board.mesh.position.z = 0.15;
        if (mode === "aggressive") scene.performancePriority = B.ScenePerformancePriority.Aggressive;
        scene.autoClear = true;
        if (mode.endsWith("graph")) await stage.useFrameGraph();
        await stage.shot();
        if (mode.startsWith("frozen")) {
          if (mode === "frozen whole") {
            scene.freezeMaterials();
            scene.createOrUpdateSelectionOctree();
          }
          await new Promise((resolve) => scene.freezeActiveMeshes(mode === "frozen whole", resolve));
        }
        const wood = { surface: "wood" };
        const done = [];
        const steps = [
          () => {},
          () => done.push(N.applySurface(near, wood)),
          () => done.push(N.applySurface(pair, { ...wood, parts: [1] })),
          () => done.push(N.removeSurface(far)),
          ...Array(3).fill(() => done.pop().undo()),
          () => board.set({ length: 0.4 }),
        ];
        const pictures = [];
        for (const step of steps) {
          step();
          await stage.shot();
          pictures.push(await stage.shot());
        }
        const isGraphFrozen = scene.frameGraph?.tasks.at(-1).objectRenderer._isFrozen ?? true;
        return { pictures, isFrozen: scene._activeMeshesFrozen && pair._instanceDataStorage.isFrozen && isGraphFrozen };
      }
      const { pictures: live } = await picturesOf("live");
      const seen = { change: Math.min(...live.slice(1).map((picture, at) => picture.differenceFrom(live[at]))) };
      for (const mode of ["frozen", "frozen whole", "frozen graph", "aggressive"]) {
        const { pictures, isFrozen } = await picturesOf(mode);
        seen[mode] = [isFrozen, ...pictures.map((picture, at) => picture.differenceFrom(live[at]))];
      }
      return seen;
    });
    const same = Array(8).fill(0);
    expect(seen.change).toBeGreaterThan(CLEARLY);
    expect(seen).toMatchObject({
      frozen: [true, ...same],
      "frozen whole": [true, ...same],
      "frozen graph": [true, ...same],
      aggressive: [false, ...same],
    });
  });

  test("a material draws as it did on a merged mesh, and on one that takes it frames after its last", async () => {
    const seen = await run(engine, async (stage) => {
      const box = () => B.CreateBox("box", { width: 0.2, height: 0.04, depth: 0.15 }, stage.scene);
      const seen = [];
      for (const isMulti of [false, true]) {
        const boxes = [-0.1, 0.11].map((x) => Object.assign(box(), { position: new B.Vector3(x, 0, 0) }));
        const [{ material }] = N.applySurface(boxes, { surface: "wood" });
        await stage.shot();
        const merged = B.Mesh.MergeMeshes(boxes, true, false, undefined, false, isMulti);
        const picture = await stage.shot();
        merged.material = new N.WoodPlugin(stage.material()).material;
        seen.push((await stage.shot()).differenceFrom(picture));
        merged.material.dispose();
        merged.dispose();

        const [first, heir] = [material, null].map((each) => Object.assign(box(), { material: each }));
        heir.setEnabled(false);
        await stage.shot();
        first.dispose();
        for (let frame = 0; frame < 3; frame++) await stage.frame();
        heir.material = material;
        heir.setEnabled(true);
        const inherited = await stage.shot();
        heir.material = new N.WoodPlugin(stage.material()).material;
        seen.push((await stage.shot()).differenceFrom(inherited));
        heir.dispose(false, true);
      }
      return seen;
    });
    expect(seen).toEqual([0, 0, 0, 0]);
  });

  test("instances that are dressed one by one take few draw calls, and leave nothing on the GPU", async () => {
    const seen = await run(engine, async (stage) => {
      const source = stage.board({ width: 0.018, depth: 0.018 });
      source.isVisible = false;
      source.registerInstancedBuffer("instanceColor", 4);
      source.instancedBuffers.instanceColor = new B.Color4(1, 1, 1, 1);
      stage.planView(0.21, 0.14);
      const make = (at) => {
        const instance = source.createInstance(`piece ${at}`);
        instance.position.set(0.02 * (at % 10) - 0.09, 0, 0.02 * Math.floor(at / 10) - 0.05);
        instance.instancedBuffers.instanceColor = new B.Color4(1, at % 2, 1, 1);
        return instance;
      };
      const instances = Array.from({ length: 60 }, (_, at) => make(at));
      const counters = new B.SceneInstrumentation(stage.scene);
      const together = N.applySurface(instances, { surface: "wood" });
      const expected = await stage.shot();
      const [plain, tinted] = [0, 1].map(
        (at) => expected.crop(0.05 + 0.095 * at, 0.1, 0.09 + 0.095 * at, 0.9).meanColor[1],
      );
      together.undo();
      for (const instance of instances) N.applySurface(instance, { surface: "wood" });
      const difference = (await stage.shot()).differenceFrom(expected);
      const { current: drawCalls } = counters.drawCallsCounter;

      const held = faults.watchHoldings(stage);
      async function churn(rounds) {
        for (let round = 0; round < rounds; round++) {
          const instance = make(0);
          N.applySurface(instance, { surface: "wood", seed: round });
          await stage.shot();
          instance.dispose();
        }
        await stage.frame();
        await stage.frame();
        return held();
      }
      return { difference, drawCalls, tint: Math.abs(plain - tinted), held: [await churn(1), await churn(3)] };
    });
    expect(seen).toMatchObject({ difference: 0, drawCalls: 9 });
    expect(seen.tint).toBeGreaterThan(30);
    expect(seen.held[1]).toEqual(seen.held[0]);
  });

  test("artwork follows new UVs, and a clone or an undo outlives its disposal", async () => {
    const seen = await run(engine, async (stage) => {
      const artwork = stage.drawing((pen, size) => pen.fillRect(0, 0, size / 2, size), 16);
      const sheet = stage.sheet({ updatable: true });
      N.applySurface(sheet, { surface: "paper", artwork });
      sheet.material.freeze();
      const uvs = [...sheet.getVerticesData("uv")];
      const darkSide = async () => {
        await stage.shot();
        const picture = await stage.shot();
        const [left, right] = [0.2, 0.6].map((from) => picture.crop(from, 0.4, from + 0.2, 0.6).mean);
        return Math.abs(left - right) < 30 ? "neither" : left < right ? "left" : "right";
      };
      const seen = [await darkSide()];
      sheet.setVerticesData(
        "uv",
        uvs.map((value) => 1 - value),
        true,
      );
      seen.push(await darkSide());
      sheet.updateVerticesData("uv", uvs);
      seen.push(await darkSide());
      artwork.dispose();
      sheet.material = sheet.material.clone("clone");
      seen.push(await darkSide());
      N.getSurface(stage.scene.materials[0]).dispose();
      N.removeSurface(sheet).undo();
      return [...seen, await darkSide()];
    });
    expect(seen).toEqual(["left", "right", "left", "left", "neither"]);
  });
});

test("a copy of a material that receives IBL shadows follows their pipeline, until its mesh goes", async () => {
  const seen = await runInSharedLab("webgl2", async (stage) => {
    const { scene, camera } = stage;
    faults.withoutBlueNoise(stage);
    const [dressed, other] = [stage.board(), stage.board()];
    other.material = dressed.material;
    other.setEnabled(false);
    const pipeline = new B.IblShadowsRenderPipeline("shadows", scene, { resolutionExp: 3 }, [camera]);
    pipeline.addShadowReceivingMaterial(dressed.material);
    const count = scene.materials.length;
    const [{ material }] = N.applySurface(dressed, { surface: "wood" });
    pipeline.shadowOpacity = 0.3;
    const { isEnabled, shadowOpacity } = material.pluginManager.getPlugin("IBLShadowsPluginMaterial");
    const added = scene.materials.length - count;
    const picture = await stage.framesUntil((each) => stage.coverage(each) > 0.5);
    const isInShader = dressed.subMeshes[0].materialDefines.RENDER_WITH_IBL_SHADOWS;

    dressed.material = other.material;
    N.applySurface(other.material, { surface: "wood" });
    const inPlace = await stage.framesUntil((each) => each.differenceFrom(picture) === 0);
    dressed.dispose();
    return {
      receives: [isEnabled, isInShader, shadowOpacity],
      added,
      coverage: stage.coverage(picture),
      difference: inPlace.differenceFrom(picture),
      isListed: pipeline._materialsWithRenderPlugin.includes(material),
    };
  });
  expect(seen).toEqual({ receives: [true, true, 0.3], added: 1, coverage: 1, difference: 0, isListed: false });
});

(hasShared ? describe : describe.skip)("real models", () => {
  test("a model that is loaded with useOpenPBR gets the same picture as without", async () => {
    const seen = await runInSharedLab("webgl2", async (stage) => {
      faults.withoutBlueNoise(stage);
      await stage.studio();
      stage.orbit(1.2, 20, 90, [0, 0.35, 0]);
      const pictures = [];
      for (const useOpenPBR of [false, true]) {
        const pluginOptions = { gltf: { useOpenPBR } };
        const { meshes } = await B.ImportMeshAsync("/models/sheen-chair.glb", stage.scene, { pluginOptions });
        const fabric = meshes.find(({ material }) => material?.name.startsWith("fabric"));
        for (const mesh of meshes) mesh.isVisible = mesh === fabric;
        if (useOpenPBR) fabric.material.ambientOcclusionTexture.level = 0.7;
        else fabric.material.ambientTextureStrength = 0.7;
        const [cloth] = N.applySurface(fabric, { surface: "cloth", normalMap: "keep" });
        for (const mesh of meshes) if (mesh !== fabric) mesh.material = null;
        pictures.push(await stage.shot());
        if (useOpenPBR) {
          cloth.material.invertNormalMapX = !cloth.material.invertNormalMapX;
          cloth.material.ambientTextureStrength = 0;
          pictures.push(await stage.shot());
        }
        meshes[0].dispose();
      }
      return pictures.slice(1).map((picture) => picture.differenceFrom(pictures[0]));
    });
    expect(seen[0]).toBe(0);
    expect(seen[1]).toBeGreaterThan(1);
  });
});
