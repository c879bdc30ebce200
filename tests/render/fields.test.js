import { VEIN_MEANS } from "../../dist/wood/shaders/history.field.generated.js";
import { PORE_MEAN } from "../../dist/wood/shaders/pores.field.generated.js";
import { ENGINES } from "../support/browser.js";
import { runInSharedLab, runOnBoth as run } from "../support/lab.js";
import { SURFACES } from "../support/surfaces.js";

describe.each(ENGINES)("on %s", (engine) => {
  test.each(SURFACES)("$surface is drawn finished or not at all", async (surface) => {
    const frames = await run(
      engine,
      async (stage, { plugin }) => {
        stage.withoutKeptFields();
        new N[plugin](stage.board().material);
        const early = [];
        do {
          early.push(await stage.frame());
          await new Promise((resolve) => setTimeout(resolve, 20));
        } while (stage.coverage(early.at(-1)) === 0);
        return { first: early.at(-1).differenceFrom(await stage.shot()) };
      },
      surface,
    );
    expect(frames.first).toBe(0);
  });

  test("whenReadyAsync waits for the bake, with no render loop and no mesh", async () => {
    const seen = await run(engine, async (stage) => {
      stage.withoutKeptFields();
      const wood = new N.WoodPlugin(stage.material());
      const { fields } = stage;
      let bakes = 0;
      stage.watchBakes(() => bakes++);
      const readyAtOnce = stage.scene.isReady();
      await stage.scene.whenReadyAsync();
      const bakedWhenReady = bakes;
      stage.board().material = wood.material;
      await stage.shot();
      wood.species = "kuri";
      await stage.shot();
      return {
        readyAtOnce,
        unbaked: fields.length - bakedWhenReady,
        rebakes: bakes - bakedWhenReady,
        fields: fields.length,
      };
    });
    expect(seen).toMatchObject({ readyAtOnce: false, unbaked: 0, rebakes: 0 });
    expect(seen.fields).toBeGreaterThan(0);
  });

  test("fields are shared, and freed with the last material", async () => {
    const seen = await run(engine, async (stage) => {
      stage.withoutKeptFields();
      const { scene, engine } = stage;
      const board = stage.board();
      await stage.shot();
      const held = () =>
        [scene.textures, stage.fields, engine.getLoadedTexturesCache(), engine._renderTargetWrapperCache].map(
          ({ length }) => length,
        );
      const addAll = () => [N.WoodPlugin, N.ClothPlugin, N.PaperPlugin].map((Plugin) => new Plugin(stage.material()));
      const none = held();
      const [first, once, second, twice] = [addAll(), held(), addAll(), held()];
      const bare = board.material;
      board.material = second[0].material;
      const before = await stage.shot();
      for (const { material } of first) material.dispose(false, true);
      const survivor = (await stage.shot()).differenceFrom(before);
      board.material = bare;
      second[0].dispose();
      for (const { material } of second.slice(1)) material.dispose();
      await stage.shot();
      return { none, once, twice, survivor, after: held() };
    });
    expect(seen.once[1]).toBeGreaterThan(0);
    expect(seen.twice).toEqual(seen.once);
    expect(seen.survivor).toBe(0);
    expect(seen.after).toEqual(seen.none);
  });

  test("scenes on one engine share their fields, which outlive the scene that baked them", async () => {
    const seen = await run(engine, async (stage) => {
      stage.withoutKeptFields();
      const [first, second] = [stage.anotherScene(), stage.anotherScene()];
      const targets = () => stage.engine._renderTargetWrapperCache.filter(({ label }) => /^natural/.test(label)).length;
      let bakes = 0;
      stage.watchBakes(() => bakes++);
      for (const each of [first, second]) new N.WoodPlugin(each.board().material);
      const before = await first.shot();
      first.scene.dispose();
      const survivor = (await second.shot()).differenceFrom(before);
      const held = targets();
      second.scene.dispose();
      return { survivor, bakes, held, left: targets() };
    });
    expect(seen).toEqual({ survivor: 0, bakes: 4, held: 4, left: 0 });
  });

  test("a picture that is a render target is copied once in each frame, however many cameras there are", async () => {
    const seen = await run(engine, async (stage) => {
      const { scene, camera } = stage;
      const artwork = Object.assign(new B.RenderTargetTexture("live", 8, scene), {
        clearColor: new B.Color4(1, 0, 0, 1),
      });
      scene.customRenderTargets.push(artwork);
      N.applySurface(stage.sheet(), { surface: "paper", artwork });
      scene.activeCameras = [camera, camera.clone("second")];
      await stage.shot();
      const red = (await stage.frame()).meanColor;
      let bakes = 0;
      stage.watchBakes(() => bakes++);
      artwork.clearColor.set(0, 0, 1, 1);
      return { red, blue: (await stage.frame()).meanColor, bakes };
    });
    expect(seen.red[0]).toBeGreaterThan(2 * seen.red[2]);
    expect(seen.blue[2]).toBeGreaterThan(2 * seen.blue[0]);
    expect(seen.bakes).toBe(1);
  });

  test("disposing before the bake is safe", async () => {
    const difference = await run(engine, async (stage) => {
      stage.withoutKeptFields();
      const { material } = stage.board();
      const bare = await stage.shot();
      new N.PaperPlugin(material).dispose();
      return (await stage.shot()).differenceFrom(bare);
    });
    expect(difference).toBe(0);
  });
});

test("the baked pores have the mean that their reader fades them to", async () => {
  const mean = await runInSharedLab("webgl2", async (stage) => {
    new N.WoodPlugin(stage.material());
    await stage.ready();
    const texels = await stage.fields.find((field) => field.name.includes("pore")).readPixels();
    return texels.reduce((sum, level, at) => (at % 4 === 2 ? sum + level : sum), 0) / 255 / (texels.length / 4);
  });
  expect(mean).toBeCloseTo(PORE_MEAN, 2);
});

test("the veins of the history cover what the shader takes for their mean", async () => {
  const means = await runInSharedLab("webgl2", async (stage) => {
    N.applySurface(stage.board(), { surface: "wood" });
    await stage.shot();
    const texels = await stage.fields.find(({ name }) => name.includes("history")).readPixels();
    return [2, 3].map(
      (channel) =>
        texels.reduce((sum, value, at) => sum + (at % 4 === channel ? value : 0), 0) / (63.75 * texels.length),
    );
  });
  expect(means).toEqual(VEIN_MEANS.map((mean) => expect.closeTo(mean, 2)));
});
