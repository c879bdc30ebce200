import { ENGINES } from "../support/browser.js";
import { runInSharedLab as run } from "../support/lab.js";

test.each(ENGINES)("on %s, the picture is the same after the GPU is lost, and another engine's too", async (engine) => {
  const seen = await run(
    engine,
    async (neighbor, name) => {
      N.applySurface(neighbor.sheet(), { surface: "wood" });
      const beside = await neighbor.shot();

      const stage = await neighbor.onNewEngine(name);
      const texture = (texels) => B.RawTexture.CreateRGBATexture(new Uint8Array(texels), 2, 1, stage.scene);
      // On WebGPU, Babylon cannot restore its own table of reflectance, nor a DynamicTexture.
      stage.scene.environmentBRDFTexture = Object.assign(texture([20, 230, 0, 255, 20, 230, 0, 255]), {
        gammaSpace: false,
      });
      const artwork = texture([20, 30, 90, 255, 255, 255, 255, 255]);
      const [wood, paper] = [{ surface: "wood" }, { surface: "paper", artwork }].map((recipe, at) => {
        const sheet = stage.sheet({ width: 0.06, updatable: true });
        sheet.position.x = 0.06 * at - 0.03;
        N.applySurface(sheet, recipe);
        return sheet;
      });
      paper.material.freeze();
      await stage.shot();
      // A pattern that was stretched with its mesh must not be laid out afresh.
      const shrunk = wood.getVerticesData("position").map((value) => 0.8 * value);
      wood.updateVerticesData("position", shrunk);
      const before = await stage.shot();

      await faults.loseGpu(stage.engine);
      const after = await stage.framesUntil((picture) => picture.differenceFrom(before) === 0);
      stage.engine.dispose();
      return { after: after.differenceFrom(before), neighbor: (await neighbor.shot()).differenceFrom(beside) };
    },
    engine,
  );
  expect(seen).toEqual({ after: 0, neighbor: 0 });
});

test("on WebGL1, the plugins say what they need, and nothing changes", async () => {
  const seen = await run("webgl2", async (stage) => {
    const { scene } = (stage = await stage.onNewEngine("webgl1"));
    const { material } = stage.board();
    const box = B.CreateBox("box", {}, scene);
    const state = () => JSON.stringify([scene.meshes.length, scene.materials.length, scene.textures.length]);
    const before = state();
    const attempts = [
      () => new N.WoodPlugin(material),
      () => N.createSheet("sheet", {}, scene),
      () => N.applySurface(box, { surface: "cloth" }),
    ];
    const messages = attempts.map((attempt) => {
      try {
        attempt();
      } catch (error) {
        return error.message;
      }
    });
    return { messages, isUnchanged: state() === before };
  });
  for (const message of seen.messages) expect(message).toMatch("the engine is WebGL1; it must be WebGL2 or WebGPU.");
  expect(seen.isUnchanged).toBe(true);
});

describe.each(ENGINES)("on %s", (engine) => {
  test("a thousand swaps, and scenes made and disposed, leave nothing behind and harm no other scene", async () => {
    const seen = await run(engine, async (stage) => {
      const surfaces = ["wood", "cloth", "paper"];
      const presets = surfaces.map((surface) => Object.entries(N[`${surface.toUpperCase()}_PARAMETERS`])[0]);
      const artwork = stage.drawing((pen) => pen.fillRect(0, 0, 9, 9), 16);
      // Three changes of preset, then one of surface.
      const recipeAt = (swap) => {
        const [key, { choices }] = presets[(swap >> 2) % 3];
        // Babylon keeps each program that it has begun, so the swaps that are drawn have one structure.
        return { surface: surfaces[(swap >> 2) % 3], [key]: choices[swap % 12 === 0 ? 0 : swap % choices.length] };
      };
      const sheet = stage.sheet();
      const held = faults.watchHoldings(stage);
      N.applySurface(sheet, recipeAt(0));
      const before = await stage.shot();

      async function churn(swaps) {
        const other = stage.anotherScene();
        // Babylon never frees this texture if its scene is disposed while it loads.
        other.scene.environmentBRDFTexture = stage.scene.environmentBRDFTexture;
        const objects = [N.createBoard, N.createCurtain, N.createSheet].map((create) => create("it", {}, other.scene));
        for (let swap = 1; swap <= swaps; swap++) {
          const [plugin] = N.applySurface(sheet, recipeAt(swap));
          if (swap % 12 === 9) plugin.artwork = artwork;
          // Most swaps come while the last one's fields are still waiting to be baked.
          if (swap % (swaps > 12 ? 332 : 4) === 0) await stage.shot();
          else if (swap % 12 === 0) sheet.isReady(true);
          // Until then the two scenes share their fields.
          if (swap === 5) for (const doomed of [objects[1], other.scene]) doomed.dispose();
        }
        N.applySurface(sheet, recipeAt(0));
        const picture = await stage.shot();
        // WebGPU frees what was released at the end of the next frame.
        await stage.frame();
        return { difference: picture.differenceFrom(before), held: held() };
      }
      return [await churn(12), await churn(1000)];
    });
    expect(seen[0].difference).toBe(0);
    expect(seen[1]).toEqual(seen[0]);
  });

  test("a plugin, a material, a scene or an engine may be disposed while a field is being baked", async () => {
    const differences = await run(
      engine,
      async (stage, name) => {
        stage.withoutKeptFields();
        stage.sheet();
        const bare = await stage.shot();
        const differences = [];
        let afterBake;
        stage.watchBakes(() => afterBake?.());
        const doomed = [(plugin) => plugin, (plugin) => plugin.material];
        for (const pick of doomed) {
          const wood = new N.WoodPlugin(stage.material());
          // Straight after the first field's draw, and before the others'.
          await new Promise((resolve) => (afterBake = () => ((afterBake = null), resolve(pick(wood).dispose()))));
          differences.push((await stage.shot()).differenceFrom(bare));
        }
        for (const other of [stage.anotherScene(), await stage.onNewEngine(name)]) {
          new N.WoodPlugin(other.sheet().material);
          await new Promise((resolve) => setTimeout(resolve));
          (other.engine === stage.engine ? other.scene : other.engine).dispose();
          differences.push((await stage.shot()).differenceFrom(bare));
        }
        return differences;
      },
      engine,
    );
    expect(differences).toEqual([0, 0, 0, 0]);
  });
});
