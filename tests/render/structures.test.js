import { CLOTH_PATTERNS } from "../../dist/index.js";
import { ENGINES } from "../support/browser.js";
import { runInSharedLab as run } from "../support/lab.js";
import { CLEARLY } from "../support/surfaces.js";

const STRIPED = { ends: 2, picks: 2, threading: [[1], [2]], liftplan: [[1], [2]], warp: { colors: ["#c00000", "#0000c0"], spacings: [0.001, 0.002] } }; // prettier-ignore

test.each([
  ["cloth", {}],
  ["cloth", { weave: STRIPED }],
  ["cloth", { warpOrder: CLOTH_PATTERNS.gingham.warpOrder }],
  ["paper", {}],
  ["wood", {}],
])("no number or color of %s %j asks for a program, but those that add a structure", async (surface, options) => {
  const asking = await run(
    "webgl2",
    async (stage, recipe) => {
      const board = stage.board();
      const [plugin] = N.applySurface(board, recipe);
      await stage.shot();
      const { effect } = board.subMeshes[0];
      const asking = [];
      for (const [name, { kind, min, max }] of Object.entries(N[`${recipe.surface.toUpperCase()}_PARAMETERS`])) {
        for (const value of { number: [min, max], color: ["#000000", "#ffffff"] }[kind] ?? []) {
          plugin[name] = value;
          stage.scene.incrementRenderId();
          const isReady = plugin.material.isReadyForSubMesh(board, board.subMeshes[0]);
          if (!isReady || board.subMeshes[0].effect !== effect || board.subMeshes[0].materialDefines.isDirty)
            asking.push(name);
        }
        if (kind === "number" || kind === "color") plugin[name] = undefined;
      }
      return [...new Set(asking)];
    },
    { surface, ...options },
  );
  // In other units a narrow part is a wide one, which needs boards.
  expect(asking).toEqual(
    {
      cloth: ["nap", "loops", "pile", "sheer"],
      paper: ["fibers", "age"],
      wood: ["curl", "ribbon", "pores", "checks", "charring", "unitsPerMeter"],
    }[surface],
  );
});

test.each(ENGINES)("on %s, the previous picture stays up while a new structure compiles", async (engine) => {
  const seen = await run(
    engine,
    async (stage, tartan) => {
      const { engine, scene } = stage;
      const [cloth] = N.applySurface(stage.board(), { surface: "cloth", color: "#803020" });
      const before = await stage.shot();
      const held = [];
      engine.createEffect = (...args) => {
        const effect = Object.getPrototypeOf(engine).createEffect.apply(engine, args);
        held.push(Object.assign(effect, { isReady: () => false }));
        return effect;
      };
      const meanwhile = [];
      try {
        for (const options of [{ fabric: "jersey" }, { fabric: "wool", ...tartan }, { rotation: 1 }]) {
          cloth.set(options);
          meanwhile.push((await stage.frame()).differenceFrom(before));
        }
      } finally {
        delete engine.createEffect;
        for (const effect of held) delete effect.isReady;
      }
      const after = await stage.shot();
      const textures = scene.textures.length;
      const again = N.applySurface(stage.board(), cloth.recipe)[0];
      cloth.dispose();
      await stage.shot();
      return {
        meanwhile,
        after: after.differenceFrom(before),
        leftOver: textures - scene.textures.length,
        again: again.isEnabled,
      };
    },
    CLOTH_PATTERNS.tartan,
  );
  expect(seen).toMatchObject({ meanwhile: [0, 0, 0], leftOver: 0, again: true });
  expect(seen.after).toBeGreaterThan(CLEARLY);
});

test.each(ENGINES)(
  "on %s, going back to a surface compiles nothing, and its scene takes the programs along",
  async (engine) => {
    const seen = await run(engine, async ({ engine }) => {
      // An engine that frees its programs, unlike the lab's.
      B.Effect.PersistentMode = false;
      try {
        const scene = new B.Scene(engine);
        new B.FreeCamera("eye", new B.Vector3(0, 0, -3), scene);
        const ball = B.MeshBuilder.CreateSphere("ball", { segments: 2 }, scene);
        const effects = [];
        for (const age of [0, 0.5, 0]) {
          N.removeSurface(ball);
          N.applySurface(ball, { surface: "paper", age, quality: "low" });
          await scene.whenReadyAsync();
          engine.beginFrame();
          scene.render();
          engine.endFrame();
          effects.push(ball.subMeshes[0].effect);
        }
        scene.dispose();
        // Babylon lets go of a mesh's program after the next frame.
        await new Promise((resolve) => setTimeout(resolve, 20));
        engine.beginFrame();
        engine.endFrame();
        return {
          order: effects.map((effect) => effects.indexOf(effect)),
          freed: effects.map(({ isDisposed }) => isDisposed),
        };
      } finally {
        B.Effect.PersistentMode = true;
      }
    });
    expect(seen).toEqual({ order: [0, 1, 0], freed: [true, true, true] });
  },
);

test("raw wood has no coat in its program, until it gets a gloss", async () => {
  const coats = await run("webgl2", async (stage) => {
    const board = stage.board();
    const [wood] = N.applySurface(board, { surface: "wood", finish: "raw" });
    const coats = [];
    for (const gloss of [0, 0.4]) {
      wood.gloss = gloss;
      await stage.shot();
      coats.push(board.subMeshes[0].effect.defines.includes("CLEARCOAT\n"));
    }
    return coats;
  });
  expect(coats).toEqual([false, true]);
});

test("a broad and mild pattern has the weave's closed form, and a busy one has parts", async () => {
  const inParts = await run(
    "webgl2",
    (stage, patterns) =>
      Object.keys(patterns).filter((name) => {
        const [cloth] = N.applySurface(stage.board(), { surface: "cloth", fabric: "canvas", ...patterns[name] });
        return cloth.appearance.structures.includes("pattern");
      }),
    CLOTH_PATTERNS,
  );
  expect(inParts).toEqual(["stripes", "houndstooth", "glenCheck", "logCabin"]);
});
