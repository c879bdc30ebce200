// WebGPU's snapshot rendering replays one recorded frame.
import { runInSharedLab as run } from "../support/lab.js";

test.each(["SNAPSHOTRENDERING_FAST", "SNAPSHOTRENDERING_STANDARD"])("every change shows under %s", async (mode) => {
  const seen = await run(
    "webgpu",
    async (stage, mode) => {
      const { engine, scene } = stage;
      stage.withoutKeptFields();
      stage.resize(96, 64);
      const board = stage.board();
      const beside = board.createInstance("beside");
      beside.position.set(0.22, 0.002, 0);
      const artwork = stage.drawing((pen) => pen.fillRect(0, 0, 8, 16), 16);
      const [cloth] = N.applySurface(board, { surface: "cloth" });
      let applied;
      const changes = {
        preset: () => cloth.set({ fabric: "denim" }),
        color: () => (cloth.color = "#a03020"),
        "color, in the middle of a frame": () => scene.onAfterRenderObservable.addOnce(() => (cloth.color = "#2030a0")),
        surface: () => N.applySurface(board, { surface: "paper", artwork }),
        picture: () => (artwork.getContext().fillRect(0, 0, 16, 16), artwork.update()),
        instance: () => (applied = N.applySurface(beside, { surface: "wood" })),
        undo: () => applied.undo(),
        removal: () => N.removeSurface(board),
      };
      scene.onDisposeObservable.addOnce(() =>
        Object.assign(engine, { snapshotRendering: false, snapshotRenderingMode: 0 }),
      );
      let isReplaying;
      scene.onAfterRenderObservable.add(() => (isReplaying = engine._snapshotRendering.play));
      const seen = {};
      let before = await stage.shot();
      for (const [name, change] of Object.entries(changes)) {
        await stage.frame();
        Object.assign(engine, { snapshotRenderingMode: B.Constants[mode], snapshotRendering: true });
        for (let frames = 0; frames < 2; frames++) await stage.frame();
        change();
        await stage.frame();
        const replayed = await stage.framesUntil(() => isReplaying);
        const wasReplaying = isReplaying;
        engine.snapshotRendering = false;
        const fresh = await stage.shot();
        seen[name] = { wasReplaying, isNew: fresh.differenceFrom(before) > 4, error: replayed.differenceFrom(fresh) };
        before = fresh;
      }
      return seen;
    },
    mode,
  );
  const right = { wasReplaying: true, isNew: true, error: 0 };
  expect(seen).toEqual(Object.fromEntries(Object.keys(seen).map((name) => [name, right])));
});

test("an export under snapshot rendering is the same file, and leaves the picture as it was", async () => {
  const seen = await run("webgpu", async (stage) => {
    const { engine, scene } = stage;
    N.applySurface(stage.board(), { surface: "paper" });
    const before = await stage.shot();
    const options = { maxTextureSize: 64 };
    const [usual] = await G.exportMaps(scene, options);
    scene.onDisposeObservable.addOnce(() =>
      Object.assign(engine, { snapshotRendering: false, snapshotRenderingMode: 0 }),
    );
    Object.assign(engine, { snapshotRenderingMode: B.Constants.SNAPSHOTRENDERING_FAST, snapshotRendering: true });
    for (let frames = 0; frames < 2; frames++) await stage.frame();
    const loop = setInterval(() => stage.draw(), 30);
    const [replaying] = await G.exportMaps(scene, options).finally(() => clearInterval(loop));
    const differences = [];
    for (let frames = 0; frames < 6; frames++) differences.push((await stage.frame()).differenceFrom(before));
    return { isSame: String(usual.maps.baseColor) === String(replaying.maps.baseColor), differences };
  });
  expect(seen).toEqual({ isSame: true, differences: Array(6).fill(0) });
});
