import { ENGINES } from "../support/browser.js";
import { runInSharedLab as run } from "../support/lab.js";
import { CLEARLY, expectSteady } from "../support/surfaces.js";

const TWILL = { weave: "twill", threadPitch: 0.001, warpColor: "#000000", weftColor: "#ffffff" };

test.each([
  TWILL,
  { fabric: "linen", seed: 1 },
  { fabric: "wool", seed: 2 },
  { fabric: "silk", seed: 3 },
  { fabric: "ribKnit", seed: 4 },
])("%j has no moiré, and does not blur", async (options) => {
  const recipe = { surface: "cloth", ...options };
  expectSteady(await run("webgl2", (stage, recipe) => measure.filteringOf(stage, recipe), recipe));
});

test("corduroy has wales at their pitch, and a knit has wales on its face and courses on its back", async () => {
  const seen = await run("webgl2", async (stage) => {
    const [cloth] = N.applySurface(stage.sheet(), { surface: "cloth", transmission: "off" });
    stage.key.intensity = 0;
    Object.assign(stage.fill, { intensity: 1, groundColor: B.Color3.White() });
    stage.resize(200, 200);
    stage.planView(0.04, 0.04);
    const shotOf = async (options, elevation) => (cloth.set(options), stage.orbit(1, elevation), stage.shot());
    const millimeters = (picture, axis, ...between) => picture.period(axis, ...between) / 5;
    // Averaging along one axis leaves only what runs that way.
    const ridges = ({ luma }, strideAlong, strideAcross) => {
      const lines = Array.from({ length: 200 }, (_, line) =>
        Array.from({ length: 200 }, (_, at) => luma[line * strideAcross + at * strideAlong]).reduce((a, b) => a + b),
      );
      return Math.max(...lines) - Math.min(...lines);
    };
    const upright = (picture) => ridges(picture, 200, 1) / ridges(picture, 1, 200);
    const cord = await shotOf({ fabric: "corduroy", walePitch: 0.004 }, 89.9);
    const even = { threadPitch: 0.002, unevenness: 0, crepe: 0, heather: 0, slubs: 0 };
    const [face, back] = [await shotOf({ fabric: "jersey", ...even }, 89.9), await shotOf({}, -89.9)];
    const ribs = [await shotOf({ fabric: "ribKnit" }, 89.9), await shotOf({}, -89.9)];
    return {
      periods: [cord, ...ribs].map((picture) => millimeters(picture, "across", 14, 28)),
      courses: millimeters(back, "down", 7, 14),
      upright: [face, back].map(upright),
    };
  });
  expect(seen.periods).toEqual(Array(3).fill(expect.closeTo(4, 0.6)));
  expect(seen.courses).toBeCloseTo(2, 1);
  expect(seen.upright[0]).toBeGreaterThan(1.3);
  expect(seen.upright[1]).toBeLessThan(1 / 1.3);
});

test("denim's glints have no color that neither of its yarns has", async () => {
  const [greenest, darkest] = await run("webgl2", async (stage) => {
    const [cloth] = N.applySurface(stage.sheet(), { surface: "cloth", fabric: "denim", transmission: "off" });
    stage.key.intensity = 0;
    Object.assign(stage.fill, { intensity: 1, groundColor: B.Color3.White() });
    stage.resize(200, 200);
    stage.planView(0.015, 0.015);
    const shotOf = (warpColor, weftColor) => (cloth.set({ warpColor, weftColor }), stage.shot());
    const { data } = await shotOf("#a8322a", "#3d6b45");
    const greens = Array.from({ length: data.length / 4 }, (_, at) => data[4 * at + 1] - data[4 * at]);
    cloth.set({ warpCover: 1, weftCover: 1, gapShade: 0, heather: 0 });
    return [Math.max(...greens), Math.min(...(await shotOf("#cccccc", "#666666")).luma)];
  });
  expect(greenest).toBeLessThan(0x6b - 0x3d);
  expect(darkest).toBeGreaterThan(0x66 / 3);
});

test("a black and white twill keeps its mean color from 0.2 to 5 m", async () => {
  const means = await run(
    "webgl2",
    async (stage, twill) => {
      N.applySurface(stage.board({ width: 9, depth: 9 }), { surface: "cloth", ...twill, mottling: 0 });
      stage.resize(480, 320);
      const means = [];
      for (const distance of [0.2, 0.35, 0.6, 1, 2, 5]) {
        stage.orbit(distance, 75);
        const { luma } = await stage.shot();
        means.push(255 * (luma.reduce((sum, value) => sum + (value / 255) ** 2.2, 0) / luma.length) ** (1 / 2.2));
      }
      return means;
    },
    TWILL,
  );
  expect(Math.max(...means) - Math.min(...means)).toBeLessThan(2.5);
});

test("warp and weft have their own pitch, and rotation turns them without shearing", async () => {
  const [plain, turned] = await run("webgl2", async (stage) => {
    const [cloth] = N.applySurface(stage.sheet(), {
      surface: "cloth",
      warpPitch: 0.0016,
      weftPitch: 0.002,
      unevenness: 0,
    });
    stage.orbit(0.05, 89.9);
    const pitches = async () => {
      const picture = await stage.shot();
      return ["across", "down"].map(
        (axis) => (100 * Math.tan(stage.camera.fov / 2) * picture.period(axis, 7, 14)) / picture.height,
      );
    };
    const plain = await pitches();
    cloth.rotation = 0.5;
    stage.orbit(0.05, 89.9, -90 + B.Tools.ToDegrees(0.5));
    return [plain, await pitches()];
  });
  for (const pitches of [plain, turned]) expect(pitches).toEqual([expect.closeTo(1.6, 1), expect.closeTo(2, 1)]);
});

test("slubs and tones repeat neither with the weave nor with their field", async () => {
  const least = await run("webgl2", async (stage) => {
    N.applySurface(stage.sheet({ width: 2, height: 2 }), {
      surface: "cloth",
      threadPitch: 0.001,
      mottling: 0,
      creases: 0,
      unevenness: 0,
    });
    stage.resize(400, 400);
    stage.planView(1.6, 1.6);
    const picture = await stage.shot();
    const shifts = Array.from({ length: 250 }, (_, at) => (at + 50) / 400);
    const across = shifts.map((by) => picture.crop(0, 0, 1 - by, 0.2).differenceFrom(picture.crop(by, 0, 1, 0.2)));
    const down = shifts.map((by) => picture.crop(0, 0, 0.2, 1 - by).differenceFrom(picture.crop(0, by, 0.2, 1)));
    return Math.min(...across, ...down) / picture.deviation;
  });
  expect(least).toBeGreaterThan(1.05);
});

describe.each(ENGINES)("on %s", (engine) => {
  test("shot taffeta changes color with the view, too far off for any thread to show", async () => {
    const [alongWarp, alongWeft] = await run(engine, async (stage) => {
      N.applySurface(stage.sheet({ width: 4, height: 4 }), { surface: "cloth", fabric: "taffeta" });
      const colorFrom = async (heading) => (stage.orbit(3, 35, heading), (await stage.shot()).middle.meanColor);
      return [await colorFrom(-90), await colorFrom(0)];
    });
    expect(alongWarp[0]).toBeGreaterThan(1.5 * alongWarp[1]);
    expect(alongWeft[1]).toBeGreaterThan(1.5 * alongWeft[0]);
  });

  test("velvet is darker looking into its nap, and denim is pale on the back", async () => {
    const seen = await run(engine, async (stage) => {
      // At 4 m its near edge would lie exactly in the plane of the eye, where nothing can be interpolated.
      const [cloth] = N.applySurface(stage.sheet({ width: 3, height: 3 }), {
        surface: "cloth",
        fabric: "velvet",
        transmission: "off",
      });
      stage.key.direction.set(0, -1, 0);
      const from = async (...view) => (stage.orbit(1, ...view), (await stage.shot()).middle.mean);
      const seen = { into: await from(60, -90), along: await from(60, 90) };
      cloth.fabric = "denim";
      seen.face = await from(80);
      stage.key.direction.y = 1;
      stage.fill.direction.y = -1;
      return { ...seen, back: await from(-80) };
    });
    expect(seen.along).toBeGreaterThan(1.3 * seen.into);
    expect(seen.back).toBeGreaterThan(1.2 * seen.face);
  });

  test("a hemispheric light shines through a sheet, and what stands behind shades it", async () => {
    const seen = await run(engine, async (stage) => {
      const sheet = stage.sheet();
      const [cloth] = N.applySurface(sheet, { surface: "cloth", fabric: "fineLinen" });
      stage.key.setEnabled(false);
      Object.assign(stage.fill, { direction: B.Vector3.Down(), intensity: 1 });
      const sky = (await stage.shot()).mean;
      cloth.transmission = "off";
      const backed = (await stage.frame()).mean;
      cloth.transmission = "auto";
      stage.fill.setEnabled(false);
      stage.key.setEnabled(true);
      stage.key.direction.set(0, 1, 0.01);
      const blocker = stage.board({ width: 0.3, depth: 0.4 });
      blocker.position.set(-0.15, -0.1, 0);
      stage.key.position.set(0, -1, 0);
      new B.ShadowGenerator(512, stage.key).addShadowCaster(blocker);
      sheet.receiveShadows = true;
      const picture = await stage.shot();
      return { sky, backed, shaded: picture.crop(0, 0, 0.4, 1).mean, lit: picture.crop(0.6, 0, 1, 1).mean };
    });
    expect(seen.sky).toBeGreaterThan(seen.backed + 80);
    expect(seen.lit).toBeGreaterThan(seen.shaded + 80);
  });

  test("voile is seen through and closes at a slant; every other fabric is opaque, and within 8 MB", async () => {
    const seen = await run(engine, async (stage) => {
      const curtain = N.createCurtain("curtain", { autoUpdate: false, fullness: 0, wind: 0 }, stage.scene);
      stage.orbit(1, 0, -90, [0, 0, 0]);
      const [blended, bytes] = [[], []];
      for (const fabric of N.CLOTH_PARAMETERS.fabric.choices.filter((name) => name !== "voile")) {
        curtain.set({ fabric });
        await stage.shot();
        bytes.push(measure.textureBytes(stage.scene));
        if (curtain.mesh.material.needAlphaBlendingForMesh(curtain.mesh)) blended.push(fabric);
      }
      const seen = { blended, bytes: Math.max(...bytes) };
      curtain.set({ fabric: "voile" });
      const openness = async (heading) => {
        stage.orbit(1, 0, heading, [0, 0, 0]);
        const blues = [];
        for (const blue of [0, 1]) {
          stage.scene.clearColor = new B.Color4(0, 0, blue, 1);
          blues.push((await stage.shot()).middle.meanColor[2]);
        }
        return (blues[1] - blues[0]) / 255;
      };
      return { ...seen, facing: await openness(-90), slanting: await openness(-15) };
    });
    expect(seen.blended).toEqual([]);
    expect(seen.bytes).toBeLessThan(8e6);
    expect(seen.facing).toBeGreaterThan(0.35);
    expect(seen.slanting).toBeLessThan(0.4 * seen.facing);
  });

  test("a print dyes the yarn at its size in meters", async () => {
    const seen = await run(engine, async (stage) => {
      const print = stage.drawing((pen, size) =>
        Object.assign(pen, { fillStyle: "#c02020" }).fillRect(0, 0, size / 2, size),
      );
      const [cloth] = N.applySurface(stage.sheet({ width: 2, height: 2 }), {
        surface: "cloth",
        print,
        printSize: 0.05,
      });
      stage.orbit(0.5, 89.9);
      const picture = await stage.shot();
      cloth.print = null;
      const period = (Math.tan(stage.camera.fov / 2) * picture.period("across", 12, 60)) / picture.height;
      return { period, change: picture.differenceFrom(await stage.shot()), recipe: cloth.recipe };
    });
    expect(seen.period).toBeCloseTo(0.05, 2);
    expect(seen.change).toBeGreaterThan(CLEARLY);
    expect(seen.recipe).toEqual({ version: 1, surface: "cloth", fabric: "linen", printSize: 0.05 });
  });

  test("a fringe has the color of its cloth", async () => {
    const seen = await run(engine, async (stage) => {
      N.createCurtain("curtain", { width: 0.6, height: 1, color: "#e02020", autoUpdate: false }, stage.scene);
      stage.key.direction.set(0.2, -0.3, 1);
      stage.orbit(0.2, 0, -90, [0, -0.5, 0]);
      const picture = await stage.shot();
      const redOverCover = (band) => band.meanColor[0] / stage.coverage(band);
      const [panel, fringe] = [picture.crop(0, 0, 1, 0.2), picture.crop(0, 0.6, 1, 0.7)];
      return { cover: stage.coverage(fringe), red: redOverCover(fringe) / redOverCover(panel) };
    });
    expect(seen.cover).toBeGreaterThan(0.2);
    expect(seen.cover).toBeLessThan(0.95);
    expect(seen.red).toBeGreaterThan(0.75);
  });

  test("a curtain's shadow follows the wind and has the fringe in it, and the cloth has no acne", async () => {
    const seen = await run(engine, async (stage) => {
      const curtain = N.createCurtain("curtain", { width: 0.6, height: 1, wind: 3, autoUpdate: false }, stage.scene);
      const wall = B.CreatePlane("wall", { size: 4 }, stage.scene);
      Object.assign(wall, {
        material: stage.material({ metallic: 0, roughness: 1 }),
        receiveShadows: true,
      }).position.z = 0.2;
      Object.assign(stage.key, {
        direction: new B.Vector3(0.2, -0.3, 1),
        position: new B.Vector3(0, 0.3, -1),
        shadowMinZ: 0.2,
        shadowMaxZ: 2,
      });
      const shadows = Object.assign(new B.ShadowGenerator(2048, stage.key), {
        bias: 0.01,
        usePercentageCloserFiltering: true,
      });
      stage.orbit(0.5, 0, -90, [0, 0, 0]);
      const unshadowed = await stage.shot();
      shadows.addShadowCaster(curtain.mesh);
      const acne = (await stage.shot()).differenceFrom(unshadowed);
      for (const mesh of [curtain.mesh, ...curtain.mesh.getChildMeshes()]) mesh.layerMask = 0x10000000;
      stage.orbit(0.6, 0, -90, [0.05, -0.58, 0.2]);
      const first = await stage.shot();
      curtain.update(7.3);
      const second = await stage.shot();
      curtain.set({ edges: false });
      return { acne, wind: second.differenceFrom(first), fringe: (await stage.shot()).differenceFrom(second) };
    });
    expect(seen.acne).toBeLessThan(1);
    expect(seen.wind).toBeGreaterThan(CLEARLY);
    expect(seen.fringe).toBeGreaterThan(CLEARLY);
  });
});
