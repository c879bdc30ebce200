import { runInSharedLab } from "../support/lab.js";
import { CLEARLY } from "../support/surfaces.js";

const run = (script, ...args) => runInSharedLab("webgl2", script, ...args);

test("a dark color keeps the figure and its contrast", async () => {
  const seen = await run(async (stage) => {
    const [wood] = N.applySurface(stage.board(), { surface: "wood", species: "whiteOak" });
    const shotWith = (options) => (wood.set(options), stage.shot());
    const usual = await stage.shot();
    const darks = [
      await shotWith({ color: "#3a2a20" }),
      await shotWith({ color: undefined, finishedColor: "#33241c" }),
    ];
    return darks.map((dark) => ({ contrast: dark.deviation / usual.deviation, likeness: dark.likenessTo(usual) }));
  });
  for (const { contrast, likeness } of seen) {
    expect(contrast).toBeGreaterThan(0.55);
    expect(likeness).toBeGreaterThan(0.75);
  }
});

test("chatoyance is in the highlight alone", async () => {
  const seen = await run(async (stage) => {
    N.applySurface(stage.board(), { surface: "wood", species: "curlyMaple", finish: "varnish", relief: 0 });
    stage.fill.intensity = 0;
    stage.planView(0.12, 0.08);
    const under = (x) => (stage.key.direction.set(x, -1, 0), stage.shot());
    const likeness = async () => (await under(0.5)).likenessTo(await under(-0.5));
    const glossy = await likeness();
    stage.scene.materials.forEach((material) => (material.specularIntensity = 0));
    return { glossy, diffuse: await likeness() };
  });
  expect(seen.diffuse).toBeGreaterThan(0.97);
  expect(seen.glossy).toBeLessThan(0.6);
});

test("the rays of quartersawn oak flash under one light, and go dark under another", async () => {
  const changes = await run(async (stage) => {
    const [wood] = N.applySurface(stage.board(), { surface: "wood", species: "whiteOak", cut: "quarter", pores: 0 });
    stage.planView(0.2, 0.13);
    const changeUnder = async (x, z) => {
      stage.key.direction.set(x, -1, z);
      const [plain, flecked] = [
        await (wood.set({ rays: 0 }), stage.shot()),
        await (wood.set({ rays: 1 }), stage.shot()),
      ];
      const changes = flecked.luma.map((value, at) => value - plain.luma[at]).sort();
      return [changes[Math.floor(0.02 * changes.length)], changes[Math.floor(0.98 * changes.length)]];
    };
    return [await changeUnder(0.6, 0), await changeUnder(0, 0.6)];
  });
  const [along, across] = changes;
  expect(along[1]).toBeGreaterThan(CLEARLY);
  expect(across[0]).toBeLessThan(-CLEARLY);
});

test("one number takes lacquer from dead matte to piano gloss", async () => {
  const peaks = await run(async (stage) => {
    const [wood] = N.applySurface(stage.board(), { surface: "wood", species: "walnut", finish: "lacquer", luster: 0 });
    stage.orbit(0.2, 48);
    stage.key.direction.set(0, -0.743, -0.669);
    stage.key.intensity = 0.05;
    const peaks = [];
    for (const gloss of [0, 0.3, 0.6, 1]) {
      wood.gloss = gloss;
      const { luma, mean } = await stage.shot();
      peaks.push(Math.max(...luma) - mean);
    }
    return peaks;
  });
  expect(peaks).toEqual(peaks.toSorted((a, b) => a - b));
  expect(peaks[0]).toBeLessThan(25);
  expect(peaks[3]).toBeGreaterThan(150);
});

test("lime whitens the pores that an oil darkens", async () => {
  const pores = await run(async (stage) => {
    const [wood] = N.applySurface(stage.board(), { surface: "wood", species: "whiteOak" });
    stage.view("macro");
    const changeIn = async (finish) => {
      const plain = await (wood.set({ finish, pores: 0 }), stage.shot());
      return (await (wood.set({ pores: 1 }), stage.shot())).mean - plain.mean;
    };
    return { oil: await changeIn("oil"), limed: await changeIn("limed") };
  });
  expect(pores.oil).toBeLessThan(-2);
  expect(pores.limed).toBeGreaterThan(3);
});

test("paint hides the color of the grain but not its relief, and wears through on the arrises", async () => {
  const seen = await run(async (stage) => {
    const paint = { surface: "wood", species: "ash", finish: "paint", finishedColor: "#3060a0" };
    const [wood] = N.applySurface(stage.board(), paint);
    stage.key.direction.set(0, -0.4, 1);
    stage.fill.intensity = 0;
    stage.planView(0.06, 0.04);
    const raised = await stage.shot();
    const level = await (wood.set({ relief: 0 }), stage.shot());
    stage.orbit(20, 45, -90, [0, 0.02, -0.075]);
    wood.wear = 1;
    const worn = await stage.shot();
    const warmth = ({ meanColor: [red, , blue] }) => red - blue;
    return {
      deviations: [level.deviation, raised.differenceFrom(level)],
      warmths: [warmth(worn.crop(0, 0.48, 1, 0.52)), warmth(worn.crop(0, 0, 1, 0.2))],
    };
  });
  expect(seen.deviations[0]).toBeLessThan(1.5);
  expect(seen.deviations[1]).toBeGreaterThan(2);
  expect(seen.warmths[0]).toBeGreaterThan(0);
  expect(seen.warmths[1]).toBeLessThan(-30);
});

test("black-stained ash is black, and keeps its grain under varnish", async () => {
  const { meanColor, deviation } = await run(async (stage) => {
    N.applySurface(stage.board(), { surface: "wood", species: "ash", finish: "varnish", stain: "#000" });
    const { meanColor, deviation } = await stage.shot();
    return { meanColor, deviation };
  });
  expect(Math.max(...meanColor)).toBeLessThan(45);
  expect(Math.max(...meanColor) - Math.min(...meanColor)).toBeLessThan(4);
  expect(deviation).toBeGreaterThan(4);
});
