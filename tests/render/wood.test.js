import { ENGINES } from "../support/browser.js";
import { runInSharedLab as run, runOnBoth } from "../support/lab.js";
import { CLEARLY, expectSharpAndSteady } from "../support/surfaces.js";

test.each(["keyaki", "whiteOak", "pine"])("%s in oil neither shimmers nor blurs", async (species) => {
  const views = await run(
    "webgl2",
    (stage, species) => measure.filteringOf(stage, { surface: "wood", species, finish: "oil" }),
    species,
  );
  expectSharpAndSteady(views);
});

describe.each(ENGINES)("on %s", (engine) => {
  test("every mesh, clone, instance and thin instance is its own piece, and stays so", async () => {
    const script = async (stage) => {
      const source = stage.board();
      const [wood] = N.applySurface(source, { surface: "wood", species: "sugi" });
      const pieces = [
        source,
        source.clone("board"),
        source.clone("board"),
        source.createInstance("board"),
        source.createInstance("board"),
      ];
      pieces.forEach((piece, at) => (piece.position.z = at));
      const thin = stage.board();
      thin.material = source.material;
      thin.thinInstanceAdd([5, 6].map((z) => B.Matrix.Translation(0, 0, z)));
      // Looking at one piece culls the others.
      const look = (z) => (stage.orbit(0.14, 80, -90, [0, 0.02, z]), stage.shot());
      const first = [];
      for (let z = 0; z < 7; z++) first.push(await look(z));

      wood.set({ species: "ash", finish: "wax" });
      await look(0);
      wood.set({ species: "sugi", finish: undefined });
      pieces[3].dispose();
      pieces[1].dispose();
      source.createInstance("board").position.z = 9;
      pieces[4].position.z = 1;
      const kept = [
        (await look(1)).differenceFrom(first[4]),
        (await look(2)).differenceFrom(first[2]),
        (await look(0)).differenceFrom(first[0]),
      ];
      const apart = first.flatMap((picture, at) => first.slice(0, at).map((other) => picture.differenceFrom(other)));
      return { least: Math.min(...apart), kept: Math.max(...kept), means: first.map(({ mean }) => mean) };
    };
    const seen = await runOnBoth(engine, script);
    expect(seen.least).toBeGreaterThan(CLEARLY);
    expect(seen.kept).toBeLessThan(0.6);
    // A second scene stands for a second load of the page: its uniqueIds all differ.
    expect((await runOnBoth(engine, script)).means).toEqual(seen.means);
  });

  test("a mirrored instance and a level of detail keep their piece's grain", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      const source = stage.board();
      N.applySurface(source, { surface: "wood", species: "sugi" });
      source.position.z = 1;
      const instance = source.createInstance("instance");
      instance.position.z = 0;
      const expected = await stage.shot();
      // Turned over about the face that is in view, which stays where it was.
      instance.scaling.y = -1;
      instance.position.y = 0.04;
      stage.orbit(0.14, -80, -90, [0, 0.02, 0]);
      stage.key.direction.y *= -1;
      stage.fill.direction.y = -1;
      const { luma, width, height } = await stage.shot();
      const mirrored = Math.sqrt(
        luma.reduce(
          (sum, value, at) =>
            sum + (value - expected.luma[(height - 1 - Math.floor(at / width)) * width + (at % width)]) ** 2,
          0,
        ) / luma.length,
      );
      instance.dispose();
      stage.orbit(0.14, 80, -90, [0, 0.02, 1]);
      stage.key.direction.y *= -1;
      const detailed = await stage.shot();
      source.addLODLevel(0.01, Object.assign(stage.board(), { material: source.material }));
      return { mirrored, coarse: (await stage.shot()).differenceFrom(detailed) };
    });
    expect(seen.mirrored).toBeLessThan(1);
    expect(seen.coarse).toBeLessThan(1);
  });

  test("a thousand instances on a frozen material are one draw call", async () => {
    const calls = await runOnBoth(engine, async (stage) => {
      const { mesh, plugin } = N.createBoard("board", { length: 0.02, width: 0.005, thickness: 0.002 }, stage.scene);
      plugin.material.freeze();
      await stage.shot();
      for (let at = 1; at < 1000; at++)
        mesh.createInstance("board").position.set(0.021 * (at % 20) - 0.2, 0, 0.006 * Math.floor(at / 20) - 0.15);
      stage.view("arm");
      const counters = new B.SceneInstrumentation(stage.scene);
      return { covered: stage.coverage(await stage.shot()), calls: counters.drawCallsCounter.current };
    });
    expect(calls.covered).toBeGreaterThan(0.3);
    expect(calls.calls).toBe(1);
  });

  test("thin instances keep their grain through a reordering, given a pieceSeed buffer", async () => {
    const difference = await runOnBoth(engine, async (stage) => {
      const board = stage.board({ width: 0.06 });
      N.applySurface(board, { surface: "wood" });
      const shotInOrder = (order) => {
        board.thinInstanceSetBuffer(
          "matrix",
          new Float32Array(order.flatMap((at) => [...B.Matrix.Translation(0.06 * at - 0.03, 0, 0).m])),
        );
        board.thinInstanceSetBuffer("pieceSeed", new Float32Array(order), 1);
        return stage.shot();
      };
      return (await shotInOrder([0, 1])).differenceFrom(await shotInOrder([1, 0]));
    });
    expect(difference).toBe(0);
  });
});

test.each(["curlyMaple", "mahogany"])(
  "the figure of %s moves with the room's light, and with the eye",
  async (species) => {
    const seen = await run(
      "webgl2",
      async (stage, species) => {
        await stage.studio();
        stage.key.intensity = 0;
        const [wood] = N.applySurface(stage.board(), { surface: "wood", species, finish: "varnish" });
        // An orthographic camera that tilts along the grain, framed so that the same wood stays under each pixel.
        const look = async (tilt, turn) => {
          const half = 0.08 * Math.cos(B.Tools.ToRadians(tilt));
          Object.assign(stage.camera, {
            mode: B.Camera.ORTHOGRAPHIC_CAMERA,
            orthoLeft: -0.06,
            orthoRight: 0.06,
            orthoTop: half,
            orthoBottom: -half,
          });
          stage.orbit(5, 90 - tilt, 0);
          stage.scene.environmentTexture.rotationY = turn;
          const { luma, mean } = await stage.shot();
          return luma.map((value) => value / mean);
        };
        const change = (a, b) => Math.sqrt(a.reduce((sum, value, at) => sum + (value - b[at]) ** 2, 0) / a.length);
        const measureBoth = async () => {
          const start = await look(12, 0);
          return { light: change(start, await look(12, Math.PI)), eye: change(start, await look(48, 0)) };
        };
        const figured = await measureBoth();
        wood.luster = 0;
        return { figured, dull: await measureBoth() };
      },
      species,
    );
    expect(seen.figured.light).toBeGreaterThan(0.05);
    expect(seen.figured.light).toBeGreaterThan(2 * seen.dull.light);
    expect(seen.figured.eye).toBeGreaterThan(1.5 * seen.dull.eye);
  },
);

test("a 4 m plank has no stretch that looks like another", async () => {
  const least = await run("webgl2", async (stage) => {
    N.applySurface(stage.board({ width: 4 }), { surface: "wood", species: "sugi", knots: 0 });
    stage.resize(1000, 32);
    stage.planView(4, 0.128);
    const picture = await stage.shot();
    const shifts = Array.from({ length: 700 }, (_, at) => (at + 50) / 1000);
    return (
      Math.min(...shifts.map((by) => picture.crop(0, 0, 1 - by, 1).differenceFrom(picture.crop(by, 0, 1, 1)))) /
      picture.deviation
    );
  });
  expect(least).toBeGreaterThan(0.8);
});

test("rings run over the edge from the face to the end", async () => {
  const likeness = await run("webgl2", async (stage) => {
    N.applySurface(stage.board(), { surface: "wood", species: "sugi", cut: "rift", knots: 0, wear: 0 });
    stage.orbit(0.12, 45, 0, [0.2, 0.02, 0]);
    stage.key.direction.set(-1, -1, 0);
    const picture = await stage.shot();
    const [face, end] = [79, 80].map((row) => picture.crop(0, row / 160, 1, (row + 1) / 160));
    return (
      face.luma.reduce((sum, value, at) => sum + (value - face.mean) * (end.luma[at] - end.mean), 0) /
      (240 * face.deviation * end.deviation)
    );
  });
  expect(likeness).toBeGreaterThan(0.7);
});

test("stain soaks deeper into end grain and earlywood, and wear rubs the arrises pale", async () => {
  const seen = await run("webgl2", async (stage) => {
    const [wood] = N.applySurface(stage.board(), {
      surface: "wood",
      species: "pine",
      cut: "quarter",
      knots: 0,
      wear: 0,
      luster: 0,
    });
    const leftOf = async (changes, undo, pick) => {
      const before = await stage.shot();
      wood.set(changes);
      const after = await stage.shot();
      wood.set(undo);
      const pixels = [...before.luma.keys()].filter((at) => pick(before, at));
      return pixels.reduce((sum, at) => sum + after.luma[at] / before.luma[at], 0) / pixels.length;
    };
    const stained = (pick) => leftOf({ stain: "#a0a0a0" }, { stain: undefined }, pick);
    stage.view("macro");
    const { mean } = await stage.shot();
    const early = await stained(({ luma }, at) => luma[at] > mean + 5);
    const late = await stained(({ luma }, at) => luma[at] < mean - 15);
    stage.orbit(0.04, 0, 0, [0.2, 0, 0]);
    stage.key.direction.set(-1, 0, 0);
    const end = await stained(() => true);
    wood.finish = "urushi";
    stage.orbit(0.04, 45, 0, [0.2, 0.02, 0]);
    const rubbed = (row) => leftOf({ wear: 1 }, { wear: 0 }, (_, at) => Math.floor(at / 240) === row);
    return { early, late, end, arris: await rubbed(80), face: await rubbed(10) };
  });
  expect(seen.early).toBeLessThan(seen.late - 0.03);
  expect(seen.end).toBeLessThan(seen.early - 0.05);
  expect(seen.arris).toBeGreaterThan(1.2);
  expect(seen.face).toBe(1);
});

test("the fields of all the species take under 8 MB", async () => {
  const bytes = await run("webgl2", async (stage) => {
    for (const species of N.WOOD_PARAMETERS.species.choices) N.createBoard(species, { species }, stage.scene);
    await stage.shot();
    return measure.textureBytes(stage.scene);
  });
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(8e6);
});
