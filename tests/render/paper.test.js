import { PAPER_PARAMETERS } from "../../dist/index.js";
import { ENGINES } from "../support/browser.js";
import { runInSharedLab as run, runOnBoth } from "../support/lab.js";
import { CLEARLY, expectSteady } from "../support/surfaces.js";

test.each(PAPER_PARAMETERS.stock.choices)("%s has no moiré, and does not blur", async (stock) => {
  expectSteady(await run("webgl2", (stage, stock) => measure.filteringOf(stage, { surface: "paper", stock }), stock));
});

test("it is as sharp at 25 pixels a millimeter in any corner of a 2 m screen, with nothing baked again", async () => {
  const seen = await run("webgl2", async (stage) => {
    N.applySurface(stage.sheet({ width: 2, height: 2 }), { surface: "paper", transmission: "off" });
    await stage.shot();
    let bakes = 0;
    stage.watchBakes(() => bakes++);
    const sharpness = [];
    for (const [x, z] of [
      [0, 0],
      [0.97, 0.95],
      [-0.9, 0.4],
    ]) {
      stage.orbit(0.0032 / Math.tan(stage.camera.fov / 2), 89.9, -90, [x, 0.02, z]);
      const picture = await stage.frame();
      sharpness.push(picture.grain.across / picture.deviation);
    }
    return { bakes, sharpness };
  });
  expect(seen.bakes).toBe(0);
  // A picture blurred over three pixels would score under 0.3.
  expect(Math.min(...seen.sharpness)).toBeGreaterThan(0.45);
});

test("in any color, what is reflected and what passes never add up to more than what falls", async () => {
  const sums = await run("webgl2", async (stage) => {
    const sheet = stage.sheet();
    stage.fill.intensity = 0;
    stage.key.intensity = 0.5 * Math.PI;
    stage.orbit(0.05, 60);
    const sums = [];
    for (const options of [
      { color: "#ffffff", grammage: 10 },
      { color: "#ffffff" },
      { color: "#ff2010", formation: 1 },
      { stock: "laid" },
    ]) {
      N.applySurface(sheet, { surface: "paper", ...options });
      const reds = [];
      for (const y of [-1, 1]) {
        stage.key.direction.set(0, y, 0);
        reds.push((await stage.shot()).data.filter((_, at) => at % 4 === 0));
      }
      sums.push(
        Math.max(...Array.from(reds[0], (front, at) => ((front / 255) ** 2.2 + (reds[1][at] / 255) ** 2.2) / 0.5)),
      );
    }
    return sums;
  });
  expect(Math.min(...sums)).toBeGreaterThan(0.8);
  // Three parts in a hundred are the gloss on top, and the rounding to bytes.
  expect(Math.max(...sums)).toBeLessThan(1.03);
});

describe.each(ENGINES)("on %s", (engine) => {
  test("artwork has no dark fringe, with alpha or without, near or far", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      const [paper] = N.applySurface(stage.sheet({ width: 0.1, height: 0.1 }), {
        surface: "paper",
        stock: "cardstock",
      });
      const stripes = (ground) =>
        stage.drawing((pen, size) => {
          if (ground) Object.assign(pen, { fillStyle: ground }).fillRect(0, 0, size, size);
          for (let x = 0; x < size; x += 4) Object.assign(pen, { fillStyle: "#ffe000" }).fillRect(x, 0, 2, size);
        }, 64);
      const seen = [];
      for (const distance of [0.03, 1]) {
        stage.orbit(distance, 89.9);
        const shotWith = async (artwork) => (paper.set({ artwork }), (await stage.shot()).crop(0.46, 0.44, 0.54, 0.56));
        const [bare, clear, white] = [
          await shotWith(null),
          await shotWith(stripes()),
          await shotWith(stripes("#ffffff")),
        ];
        const darkening = Math.max(
          ...Array.from(bare.data, (value, at) => (at % 4 === 0 ? value - clear.data[at] : 0)),
        );
        seen.push({ darkening, alike: clear.differenceFrom(white), blue: bare.meanColor[2] - clear.meanColor[2] });
      }
      return seen;
    });
    for (const { darkening, alike, blue } of seen) {
      expect(darkening).toBeLessThanOrEqual(2);
      expect(alike).toBeLessThan(0.5);
      expect(blue).toBeGreaterThan(30);
    }
  });

  test("ink wicks, pools at its rim, shows through, blocks the light, and can be pressed in", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      const artwork = stage.drawing(
        (pen, size) => Object.assign(pen, { fillStyle: "#5060a0" }).fillRect(0, 0, size / 2, size),
        512,
      );
      const [paper] = N.applySurface(stage.sheet({ width: 0.04, height: 0.04 }), {
        surface: "paper",
        artwork,
        bleed: 0,
      });
      const look = async (elevation) => (stage.orbit(0.03, elevation), stage.shot());
      const strip = (picture, from) => picture.crop(from, 0, from + 0.0125, 1).mean;
      const dry = await look(89.9);
      paper.impression = 1;
      const pressed = (await look(89.9)).crop(0.475, 0, 0.525, 1).differenceFrom(dry.crop(0.475, 0, 0.525, 1));
      paper.set({ impression: 0, bleed: 1 });
      const wet = await look(89.9);
      const halves = (picture) => picture.crop(0.05, 0, 0.4, 1).mean / picture.crop(0.6, 0, 0.95, 1).mean;
      const against = halves(await look(-89.9));
      paper.transmission = "off";
      stage.key.direction.y = 1;
      const back = halves(await look(-89.9));
      return {
        pressed,
        wicked: strip(dry, 0.505) - strip(wet, 0.505),
        pooled: wet.crop(0.1, 0, 0.3, 1).mean - strip(wet, 0.48),
        front: halves(wet),
        against,
        back,
      };
    });
    expect(seen.pressed).toBeGreaterThan(CLEARLY);
    expect(seen.wicked).toBeGreaterThan(4);
    expect(seen.pooled).toBeGreaterThan(CLEARLY);
    expect(seen.against).toBeLessThan(0.7);
    expect(seen.back).toBeGreaterThan(seen.front + 0.2);
    expect(seen.back).toBeLessThan(0.95);
  });

  test("opaque ink covers black card, foil mirrors in its own color, and both follow the tooth and the press", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      const half = (fillStyle) =>
        stage.drawing((pen, size) => Object.assign(pen, { fillStyle }).fillRect(0, 0, size / 2, size), 512);
      const card = { surface: "paper", stock: "cardstock", color: "#101010", transmission: "off" };
      const [paper] = N.applySurface(stage.sheet({ width: 0.04, height: 0.04 }), { ...card, artwork: half("#ffffff") });
      stage.orbit(0.03, 89.9);
      stage.fill.intensity = 0;
      const shotWith = (options) => (paper.set(options), stage.shot());
      const inked = (picture) => picture.crop(0.1, 0.1, 0.4, 0.9);
      const edge = (picture) => picture.crop(0.475, 0, 0.525, 1);
      const seen = { dyed: inked(await stage.shot()).mean };
      for (const ink of ["opaque", "foil"]) {
        const smooth = await shotWith({ ink, tooth: 0, impression: 0 });
        const pressed = edge(await shotWith({ impression: 1 })).differenceFrom(edge(smooth));
        const toothed = inked(await shotWith({ tooth: 1, impression: 0 })).differenceFrom(inked(smooth));
        const overhead = stage.key.direction;
        stage.key.direction = new B.Vector3(0, -0.4, 1);
        const aslant = inked(await shotWith({ tooth: 0 })).mean;
        stage.key.direction = overhead;
        seen[ink] = { mean: inked(smooth).mean, bare: smooth.crop(0.6, 0, 1, 1).mean, pressed, toothed, aslant };
      }
      stage.key.direction.set(0, -1, 0);
      stage.key.intensity = 0.5;
      return { ...seen, mirrored: inked(await shotWith({ artwork: half("#e0a030"), tooth: 0 })).meanColor };
    });
    expect(seen.dyed).toBeLessThan(50);
    expect(seen.opaque.mean).toBeGreaterThan(180);
    // A metal has no diffuse light, so it is dark but where it mirrors the lamp.
    expect(seen.foil.aslant).toBeLessThan(seen.opaque.aslant / 2);
    expect(seen.mirrored[0]).toBeGreaterThan(Math.max(150, 2 * seen.mirrored[2]));
    for (const { bare, pressed, toothed } of [seen.opaque, seen.foil]) {
      expect(bare).toBeLessThan(50);
      expect(Math.min(pressed, toothed)).toBeGreaterThan(3);
    }
  });

  test("a watermark shows only against the light", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      const watermark = stage.drawing((pen, size) => pen.fillRect(0, 0, size, size));
      const [paper] = N.applySurface(stage.sheet(), { surface: "paper", stock: "laid" });
      stage.fill.intensity = 0;
      const brightening = async (y) => {
        stage.key.direction.set(0, y, 0);
        paper.watermark = null;
        const before = (await stage.shot()).mean;
        paper.watermark = watermark;
        return (await stage.shot()).mean - before;
      };
      return { front: await brightening(-1), behind: await brightening(1) };
    });
    expect(seen.front).toBe(0);
    expect(seen.behind).toBeGreaterThan(CLEARLY);
  });

  test("artwork follows its texture's updates and transform; a clone shares it, and JSON carries it", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      const artwork = stage.drawing(() => {});
      const sheet = stage.sheet({ width: 0.12, height: 0.08 });
      const [paper] = N.applySurface(sheet, { surface: "paper", artwork });
      const blank = await stage.shot();
      artwork.getContext().fillRect(0, 0, 128, 128);
      artwork.update();
      const drawn = await stage.frame();
      artwork.uOffset = 0.25;
      const moved = await stage.frame();
      const clone = paper.material.clone("clone");
      sheet.material = B.Material.Parse(JSON.parse(JSON.stringify(paper.material.serialize())), stage.scene, "");
      const seen = {
        shared: N.getSurface(clone).artwork === artwork,
        parsed: (await stage.shot()).differenceFrom(moved),
      };
      for (const material of [clone, paper.material]) material.dispose();
      const corner = drawn.crop(0.2, 0.1, 0.4, 0.4).mean / blank.mean;
      return {
        ...seen,
        corner,
        moved: moved.differenceFrom(drawn),
        leftAsItWas: !Object.hasOwn(artwork, "update") && artwork.isReady(),
      };
    });
    expect(seen).toMatchObject({ shared: true, leftAsItWas: true });
    expect(seen.parsed).toBeLessThan(0.5);
    expect(seen.corner).toBeLessThan(0.4);
    expect(seen.moved).toBeGreaterThan(CLEARLY);
  });

  test("artwork that fails to load is reported, and the paper still draws", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      const [paper] = N.applySurface(stage.sheet(), { surface: "paper" });
      const bare = await stage.shot();
      const [reports, { Error: log }] = [[], B.Logger];
      B.Logger.Error = (message) => reports.push(message);
      paper.artwork = Object.assign(new B.Texture("data:image/png;base64,AAAA", stage.scene), { name: "logo" });
      const difference = (await stage.shot()).differenceFrom(bare);
      B.Logger.Error = log;
      return { difference, reports: reports.join() };
    });
    expect(seen.difference).toBeLessThan(0.1);
    expect(seen.reports).toMatch(/"logo" failed to load/);
  });

  test("age browns the margins of a sheet, and spots it", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      const sheet = N.createSheet("sheet", { stock: "cardstock", width: 0.15, height: 0.15, bow: 0 }, stage.scene);
      stage.key.direction.set(0, 0, 1);
      stage.orbit(0.2, 0, -90, [0, 0, 0]);
      const fresh = await stage.shot();
      sheet.set({ age: 1 });
      const old = await stage.shot();
      const blueAt = (from) => old.crop(from, 0.3, from + 0.02, 0.7).meanColor[2];
      return {
        margin: blueAt(0.12),
        middle: blueAt(0.49),
        spots: old.crop(0.3, 0.2, 0.7, 0.8).deviation / fresh.crop(0.3, 0.2, 0.7, 0.8).deviation,
      };
    });
    expect(seen.margin).toBeLessThan(seen.middle - 20);
    expect(seen.spots).toBeGreaterThan(2);
  });
});

test.each(ENGINES.flatMap((engine) => [engine, `${engine}+msaa`]))(
  "on %s, loose fibers partly cover, and the canvas stays opaque",
  async (engine) => {
    const seen = await run(engine, async (stage) => {
      const sheet = N.createSheet("sheet", { edges: "torn", bow: 0 }, stage.scene);
      const [fray] = sheet.mesh.getChildMeshes();
      stage.scene.clearColor = new B.Color4(0, 0, 0, 1);
      stage.key.direction.set(0, 0, 1);
      stage.orbit(0.03, 0, -90, [0, -0.146, 0]);
      let byCoverage = false;
      fray.onBeforeDrawObservable.add(() => (byCoverage = stage.engine.getAlphaToCoverage()));
      const frayed = await stage.shot();
      fray.setEnabled(false);
      const plain = await stage.shot();
      const partial = frayed.luma.filter((value, at) => plain.luma[at] === 0 && value > 20 && value < 150).length;
      return {
        partial,
        byCoverage,
        leftOn: stage.engine.getAlphaToCoverage(),
        alpha: Math.min(...frayed.data.filter((_, at) => at % 4 === 3)),
      };
    });
    expect(seen).toMatchObject({ alpha: 255, leftOn: false, byCoverage: engine.endsWith("msaa") });
    expect(seen.partial).toBeGreaterThan(400);
  },
);

test("a torn sheet's shadow has its outline", async () => {
  const mismatch = await run("webgl2", async (stage) => {
    const sheet = N.createSheet(
      "sheet",
      { edges: "torn", color: "#402010", width: 0.13, height: 0.13, bow: 0 },
      stage.scene,
    );
    sheet.mesh.getChildMeshes()[0].setEnabled(false);
    const wall = B.CreatePlane("wall", {}, stage.scene);
    Object.assign(wall, { material: stage.material({ metallic: 0, roughness: 1 }), receiveShadows: true }).position.z =
      0.05;
    Object.assign(stage.key, {
      direction: new B.Vector3(0, 0, 1),
      position: new B.Vector3(0, 0, -1),
      shadowMinZ: 0.5,
      shadowMaxZ: 1.5,
    });
    stage.fill.intensity = 0;
    Object.assign(stage.camera, {
      mode: B.Camera.ORTHOGRAPHIC_CAMERA,
      orthoLeft: -0.03,
      orthoRight: 0.03,
      orthoTop: -0.04,
      orthoBottom: -0.08,
    });
    stage.orbit(1, 0, -90, [0, 0, 0]);
    const seen = await stage.shot();
    new B.ShadowGenerator(1024, stage.key).addShadowCaster(sheet.mesh, false);
    sheet.mesh.layerMask = 0x10000000;
    const cast = await stage.shot();
    return seen.luma.filter((value, at) => value < 128 !== cast.luma[at] < 128).length / seen.width;
  });
  // In rows of pixels, of a quarter of a millimeter each.
  expect(mismatch).toBeLessThan(0.5);
});

test("an A4 sheet with artwork is within its budget, and thirty share their fields and their program", async () => {
  const seen = await run("webgl2", async (stage) => {
    const artwork = stage.drawing((pen) => pen.fillRect(0, 0, 900, 900), 2048);
    const sheet = N.createSheet("sheet", { edges: "torn", artwork }, stage.scene);
    stage.orbit(0.6, 0, -90, [0, 0, 0]);
    await stage.shot();
    const meshes = [sheet.mesh, ...sheet.mesh.getChildMeshes()];
    const triangles = meshes.reduce((sum, mesh) => sum + mesh.getTotalIndices() / 3, 0);
    const floats = meshes.flatMap((mesh) =>
      mesh.getVerticesDataKinds().map((kind) => mesh.getVerticesData(kind).length),
    );
    const textures = measure.textureBytes(stage.scene);
    const bytes = textures - 4 * 2048 ** 2 + 12 * triangles + 4 * floats.reduce((sum, count) => sum + count);
    const compiles = stage.countNewPrograms();
    for (let at = 1; at < 30; at++) N.createSheet("sheet", { width: 0.02, height: 0.02, artwork }, stage.scene);
    // Each stock has a nap of its own, which goes with its last sheet.
    for (const stock of N.PAPER_PARAMETERS.stock.choices.toReversed()) {
      sheet.set({ stock });
      await stage.shot();
    }
    return { triangles, bytes, more: measure.textureBytes(stage.scene) - textures, compiles: compiles.count };
  });
  expect(seen.triangles).toBeLessThanOrEqual(60_000);
  expect(seen.bytes).toBeLessThanOrEqual(25e6);
  expect(seen).toMatchObject({ more: 0, compiles: 0 });
});
