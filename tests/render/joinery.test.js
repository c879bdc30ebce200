import { ENGINES } from "../support/browser.js";
import { installHelpers } from "../support/exporting.js";
import { runInSharedLab, runOnBoth } from "../support/lab.js";
import { CLEARLY, expectSharpAndSteady, floorsAtGraze } from "../support/surfaces.js";

const run = (script, ...args) => runInSharedLab("webgl2", script, ...args);

const MADE = {
  floor: { construction: "boards", boardLength: 1.2, bevel: 0.0015 },
  herringbone: { construction: "boards", boardPattern: "herringbone", bevel: 0.001 },
  chevron: { construction: "boards", boardPattern: "chevron" },
  veneer: { construction: "veneer" },
  plywood: { construction: "plywood" },
};

test.each(Object.keys(MADE))("%s neither shimmers nor blurs, out to 10 m at a graze", async (name) => {
  const cases = [["whiteOak", -90], ["keyaki", -20], ["pine", -90]]; // prettier-ignore
  expectSharpAndSteady(await run(floorsAtGraze, { surface: "wood", ...MADE[name] }, cases));
});

test("auto makes a narrow part solid, and a wide one of boards, by the size of each instance", async () => {
  const seen = await run(async (stage) => {
    const source = stage.board();
    const [wood] = N.applySurface(source, { surface: "wood", sapwood: 0 });
    const shotsOf = async (constructions) => {
      const shots = [];
      for (const construction of constructions) shots.push((wood.set({ construction }), await stage.shot()));
      return shots.slice(1).map((shot) => shot.differenceFrom(shots[0]));
    };
    stage.planView(0.3, 0.14);
    const narrow = await shotsOf(["auto", "solid"]);
    source.scaling.setAll(4);
    stage.planView(0.9, 0.58);
    return { narrow, wide: await shotsOf(["auto", "boards", "solid"]) };
  });
  expect(seen.narrow[0]).toBeLessThan(0.5);
  expect(seen.wide[0]).toBeLessThan(0.5);
  expect(seen.wide[1]).toBeGreaterThan(CLEARLY);
});

test("a narrow mesh gets a program with no joints until it grows, frozen or not, and looks the same in either", async () => {
  const seen = await run(async (stage) => {
    const seen = [];
    for (const isFrozen of [false, true]) {
      const board = stage.board();
      N.applySurface(board, { surface: "wood", species: "pine", knots: 1 });
      const isPlain = () => board.subMeshes[0].effect.defines.includes("NATURAL_PLAIN");
      stage.view("far");
      const narrow = await stage.shot();
      if (isFrozen) board.material.freeze();
      board.rotation.y = 1;
      board.scaling.set(9, 1, 2);
      await stage.shot();
      const plain = [isPlain()];
      board.scaling.z = 2.2;
      await stage.framesUntil(() => !isPlain());
      plain.push(isPlain());
      board.rotation.y = 0;
      board.scaling.setAll(1);
      seen.push({ plain, again: (await stage.shot()).differenceFrom(narrow) });
      board.dispose();
    }
    return seen;
  });
  expect(seen).toEqual(Array(2).fill({ plain: [true, false], again: expect.closeTo(0, 1) }));
});

test("boards are as wide as asked, differ as much as asked, and run through to the ends", async () => {
  const seen = await run(async (stage) => {
    const options = { surface: "wood", construction: "boards", species: "maple", boardWidth: 0.05, boardVariation: 1 };
    const [wood] = N.applySurface(stage.board({ width: 1.2, depth: 0.8 }), options);
    const spreadOf = (tones) =>
      Math.sqrt(tones.slice(1).reduce((sum, tone, at) => sum + (tone - tones[at]) ** 2, 0) / tones.length);
    // Halves of boards: two of one board differ less than two across a joint.
    const tonesOf = async (crop) => {
      const picture = await stage.shot();
      return Array.from({ length: 32 }, (_, half) => crop(picture, half / 32, (half + 1) / 32).mean);
    };
    const stepsOf = (tones) =>
      [0, 1].map((first) =>
        tones.slice(1).reduce((sum, tone, at) => sum + (at % 2 === first ? Math.abs(tone - tones[at]) : 0), 0),
      );
    const onFace = (picture, from, to) => picture.crop(0, 1 - to, 1, 1 - from);
    stage.planView(1.2, 0.8);
    const face = await tonesOf(onFace);
    wood.boardVariation = 0;
    const even = await tonesOf(onFace);
    wood.boardVariation = 1;
    stage.resize(320, 40);
    stage.planView(0.8, 0.03);
    stage.orbit(20, 0, 0, [0, 0, 0]);
    stage.key.direction.set(-1, 0, 0);
    const end = await tonesOf((picture, from, to) => picture.crop(from, 0, to, 1));
    return { face: stepsOf(face), end: stepsOf(end), spread: spreadOf(face) / spreadOf(even) };
  });
  for (const [within, across] of [seen.face, seen.end]) expect(across).toBeGreaterThan(3 * within);
  expect(seen.spread).toBeGreaterThan(3);
});

test("a floor's butt joints are a board's length apart, and staggered", async () => {
  const joints = await run(async (stage) => {
    const options = { construction: "boards", boardWidth: 0.1, boardLength: 0.6, bevel: 0.01, boardVariation: 0 };
    N.applySurface(stage.sheet({ width: 2.4, height: 0.8 }), {
      surface: "wood",
      species: "maple",
      knots: 0,
      ...options,
    });
    stage.planView(2.4, 0.8);
    const picture = await stage.shot();
    return Array.from({ length: 8 }, (_, row) => {
      const strip = picture.crop(0, (row + 0.3) / 8, 1, (row + 0.7) / 8);
      const columns = Array.from({ length: 240 }, (_, at) => strip.crop(at / 240, 0, (at + 1) / 240, 1).mean);
      return [0, 60, 120, 180]
        .map((start) => columns.slice(start, start + 60))
        .map((run) => run.indexOf(Math.min(...run)));
    });
  });
  for (const row of joints) expect(Math.max(...row) - Math.min(...row)).toBeLessThanOrEqual(1);
  for (let row = 1; row < 8; row++)
    expect(Math.abs(Math.abs(joints[row][0] - joints[row - 1][0]) - 30)).toBeLessThan(22);
});

test.each(["herringbone", "chevron"])("the two directions of %s shine by turns", async (boardPattern) => {
  const gaps = await run(async (stage, boardPattern) => {
    const options = { construction: "boards", boardPattern, boardWidth: 0.07, boardLength: 0.42, boardVariation: 0 };
    N.applySurface(stage.sheet({ width: 3, height: 2 }), { surface: "wood", ...options });
    stage.planView(2, 2 * 0.42 * Math.SQRT1_2);
    const gapUnder = async (z) => {
      stage.key.direction.set(0.6, -0.7, z);
      const picture = await stage.shot();
      return picture.crop(0, 0.1, 1, 0.4).mean - picture.crop(0, 0.6, 1, 0.9).mean;
    };
    return [await gapUnder(0.6), await gapUnder(-0.6)];
  }, boardPattern);
  expect(gaps[0] * gaps[1]).toBeLessThan(0);
  expect(Math.min(...gaps.map(Math.abs))).toBeGreaterThan(5);
});

test("leaves mirror or repeat each other about the middle, but not quite, and an end is banded", async () => {
  const seen = await run(async (stage) => {
    const options = { surface: "wood", species: "walnut", construction: "veneer", boardWidth: 0.15, luster: 0 };
    const [wood] = N.applySurface(stage.board({ width: 0.9, depth: 0.6 }), options);
    const leavesIn = async (leafMatch) => {
      wood.set({ leafMatch });
      const picture = await stage.shot();
      const [first, second] = [picture.crop(0, 0, 1, 0.5), picture.crop(0, 0.5, 1, 1)];
      return { mirrored: first.likenessTo(second.upsideDown), repeated: first.likenessTo(second) };
    };
    stage.planView(0.8, 0.3);
    const [book, slip] = [await leavesIn("book"), await leavesIn("slip")];
    stage.planView(0.045, 0.03);
    stage.orbit(20, 0, 0, [0, 0, 0.05]);
    stage.key.direction.set(-1, 0, 0);
    return { book, slip, band: (await stage.shot()).grain };
  });
  for (const [matched, other] of [
    [seen.book.mirrored, seen.book.repeated],
    [seen.slip.repeated, seen.slip.mirrored],
  ]) {
    expect(matched).toBeGreaterThan(Math.max(0.5, other + 0.25));
    expect(matched).toBeLessThan(0.99);
  }
  expect(seen.band.down).toBeGreaterThan(1.5 * seen.band.across);
});

test("plies have their true thickness, and change places round a corner and round a curve", async () => {
  const seen = await run(async (stage) => {
    const disc = B.CreateCylinder("disc", { diameter: 0.4, height: 0.018, tessellation: 64 }, stage.scene);
    N.applySurface(disc, { surface: "wood", species: "maple", construction: "plywood", plyThickness: 0.002 });
    stage.planView(0.02, 0.018);
    const from = (heading) => {
      stage.orbit(20, 0, heading, [0, 0, 0]);
      stage.key.direction = new B.Vector3(heading ? 0 : -1, 0, heading ? -1 : 0);
      return stage.shot();
    };
    const [end, side] = [await from(0), await from(90)];
    return { period: end.period("down", 15, 80), likeness: end.likenessTo(side) };
  });
  expect((seen.period / 160) * 0.018).toBeCloseTo(0.004, 3);
  expect(seen.likeness).toBeLessThan(-0.2);
});

test("a carcass that shares all its vertices has plies on the edges of its walls, and none on their faces", async () => {
  const seen = await run(async (stage) => {
    const profile = [[0.3, -0.2], [0.3, 0.2], [0.275, 0.2], [0.275, -0.2], [0.3, -0.2]]; // prettier-ignore
    const corners = [[1, 1], [-1, 1], [-1, -1], [1, -1], [1, 1]]; // prettier-ignore
    const pathArray = profile.map(([reach, z]) =>
      corners.map(([x, y]) => new B.Vector3(x * (reach + 0.1), y * reach, z)),
    );
    const carcass = B.CreateRibbon("carcass", { pathArray }, stage.scene);
    for (const kind of ["uv", "normal"]) carcass.removeVerticesData(kind);
    carcass.forceSharedVertices();
    carcass.material = stage.material({ backFaceCulling: false });
    const plywood = { construction: "plywood", plyThickness: 0.002, boardVariation: 0 };
    N.applySurface(carcass, { surface: "wood", species: "maple", ...plywood });
    stage.planView(0.03, 0.02);
    stage.key.direction = new B.Vector3(-1, 0, 1);
    const at = (heading, ...target) => (stage.orbit(20, 0, heading, target), stage.shot());
    const [top, side, face] = [await at(-90, 0, 0.2875, 0), await at(-90, 0.3875, 0, 0), await at(0, 0, 0.2875, 0)];
    return {
      periods: [top.period("down", 15, 80), side.crop(0.2, 0, 0.8, 1).period("across", 15, 60)],
      contrast: top.grain.down / face.grain.down,
    };
  });
  for (const period of seen.periods) expect((period / 160) * 0.02).toBeCloseTo(0.004, 3);
  expect(seen.contrast).toBeGreaterThan(2);
});

describe.each(ENGINES)("on %s", (engine) => {
  test("grain runs round a ring that has no seam, with no smear at its joint", async () => {
    const ratios = await runOnBoth(engine, async (stage) => {
      const ring = B.CreateTorus("ring", { diameter: 0.4, thickness: 0.05, tessellation: 24 }, stage.scene);
      ring.removeVerticesData("uv");
      ring.forceSharedVertices();
      // Its top is then quartersawn, in straight lines.
      N.applySurface(ring, { surface: "wood", species: "sugi", cut: "flat", knots: 0, grit: 0 });
      stage.resize(64, 48);
      stage.planView(0.04, 0.03);
      const ratios = [];
      for (let step = 0; step < 24; step++) {
        ring.rotation.y = ((step + 0.5) * Math.PI) / 12;
        stage.orbit(20, 89.9, -90, [0, 0, 0.2]);
        const { across, down } = (await stage.shot()).grain;
        ratios.push(down / across);
      }
      return ratios;
    });
    expect(Math.min(...ratios)).toBeGreaterThan(2);
  });

  test("one sheet runs across meshes and instances, goes with each that moves, and survives serializing", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      const recipe = { surface: "wood", species: "walnut", oneSheet: true, wear: 0 };
      const show = (stage) => (stage.planView(0.78, 0.5), stage.shot());
      const whole = stage.board({ width: 0.8, depth: 0.6 });
      N.applySurface(whole, recipe);
      const expected = await show(stage);
      whole.dispose();

      const fronts = [0, 1].map(() => stage.board({ width: 0.8, depth: 0.2 }));
      fronts[1].material = fronts[0].material;
      fronts.push(fronts[1].createInstance("front"));
      fronts[1].rotation.y = Math.PI;
      N.applySurface(fronts, recipe);
      fronts.forEach((front, at) => (front.position.z = 0.2 * at - 0.2));
      const laid = await show(stage);
      const drawsOf = async () => {
        const counter = new B.SceneInstrumentation(stage.scene).drawCallsCounter;
        return (await stage.frame(), counter.current);
      };
      const together = await drawsOf();
      [fronts[0].position.z, fronts[2].position.z] = [0.2, -0.2];
      const swapped = await show(stage);
      const apart = await drawsOf();
      fronts[2].position.y = -30;
      const moved = await show(stage);
      N.applySurface(fronts[0], recipe).undo();
      const undone = await show(stage);

      const stored = JSON.stringify(B.SceneSerializer.SerializeMesh([fronts[0], fronts[1]]));
      const other = stage.anotherScene();
      await B.ImportMeshAsync(`data:${stored}`, other.scene, { pluginExtension: ".babylon" });
      return {
        laid: laid.differenceFrom(expected),
        carried: moved.crop(0, 0, 1, 0.2).differenceFrom(laid.crop(0, 0.8, 1, 1)),
        instance: swapped.crop(0, 0.8, 1, 1).differenceFrom(laid.crop(0, 0, 1, 0.2)),
        draws: Math.abs(together - 2) + Math.abs(apart - 3),
        undone: undone.differenceFrom(moved),
        loaded: (await show(other)).differenceFrom(moved),
      };
    });
    expect(Object.entries(seen).filter(([, difference]) => !(difference < 1))).toEqual([]);
  });
});

test("doors that a model repeats keep their places on a sheet as they move, and are instances again after undo", async () => {
  await run(installHelpers);
  const seen = await run(async (stage) => {
    const first = stage.board({ width: 0.8, depth: 0.2 });
    for (const z of [-0.2, 0.2]) first.createInstance("door").position.z = z;
    await X.open(stage, await G.exportGlb(stage.scene));
    const doors = stage.scene.meshes.filter((mesh) => mesh.parent);
    const [near, , far] = doors.toSorted((a, b) => a.position.z - b.position.z);
    const sources = () => new Set(doors.map((door) => door.sourceMesh ?? door)).size;
    const applied = N.applySurface(doors, { surface: "wood", species: "walnut", oneSheet: true, wear: 0 });
    stage.resize(240, 180);
    stage.planView(0.78, 0.6);
    const laid = await stage.shot();
    [near.position, far.position] = [far.position.clone(), near.position.clone()];
    const moved = await stage.shot();
    const [top, bottom] = [
      [0, 0.025, 1, 0.3],
      [0, 0.025 + 2 / 3, 1, 0.3 + 2 / 3],
    ];
    applied.undo();
    return {
      kept: moved.crop(...top).likenessTo(laid.crop(...bottom)),
      changed: moved.differenceFrom(laid),
      sources: sources(),
    };
  });
  expect(seen.kept).toBeGreaterThan(0.8);
  expect(seen.changed).toBeGreaterThan(3);
  expect(seen.sources).toBe(1);
});

test("an export holds every construction and a shared sheet, baked and live", async () => {
  await run(installHelpers);
  const seen = await run(async (stage, made) => {
    const recipe = { surface: "wood", species: "walnut" };
    const panelAt = (x, z) => {
      const panel = stage.board({ width: 0.4, depth: 0.4 });
      panel.position.set(0.41 * x, 0, 0.41 * z);
      return panel;
    };
    const doors = [panelAt(-1, -0.5), panelAt(0, -0.5)];
    doors[1].rotation.y = Math.PI / 2;
    N.applySurface(doors, { ...recipe, oneSheet: true });
    N.applySurface(panelAt(-1, 0.5), { ...recipe, ...made.herringbone });
    N.applySurface(panelAt(0, 0.5), { ...recipe, ...made.plywood });
    const ring = B.CreateTorus("ring", { diameter: 0.3, thickness: 0.08 }, stage.scene);
    ring.position.x = 0.41;
    N.applySurface(ring, recipe);
    stage.planView(1.25, 0.83);
    await stage.shot();
    doors[0].rotation.y = Math.PI;
    const live = await stage.shot();
    const glb = await G.exportGlb(stage.scene, { maxTextureSize: 512 });
    await X.open(stage, glb);
    const baked = await stage.shot();
    const panels = [0, 1, 2, 3].map((at) => [
      0.02 + (at & 1) / 3,
      0.03 + (at >> 1) / 2,
      0.3 + (at & 1) / 3,
      0.47 + (at >> 1) / 2,
    ]);
    const likeness = panels.map((where) => baked.crop(...where).likenessTo(live.crop(...where)));
    await X.open(stage, glb, { live: true });
    return { likeness: Math.min(...likeness), reloaded: X.compare(stage, live, await stage.shot()).unblurred };
  }, MADE);
  expect(seen.likeness).toBeGreaterThan(0.75);
  expect(seen.reloaded).toBeLessThan(1);
});
