import { CLOTH_PATTERNS } from "../../dist/index.js";
import { ENGINES } from "../support/browser.js";
import { installHelpers } from "../support/exporting.js";
import { hasShared, runInSharedLab, runOnBoth } from "../support/lab.js";
import { CLEARLY } from "../support/surfaces.js";

const run = (script, ...args) => runInSharedLab("webgl2", script, ...args);
const withShared = hasShared ? test : test.skip;

const STRIPE = { surface: "cloth", fabric: "canvas", weave: "satin", warpOrder: [["#1d2b4a", 12], ["#eee8da", 12]] }; // prettier-ignore
/** One red stripe 2 cm wide in every 20. */
const LINE = { ...STRIPE, threadPitch: 0.001, warpOrder: [["#c00000", { width: 0.02 }], ["#ffffff", { width: 0.18 }]] }; // prettier-ignore

function expectUnbroken(views) {
  for (const { pairs, share } of views) {
    expect(pairs).toBeGreaterThan(90);
    expect(share).toBeLessThanOrEqual(0.02);
  }
}

describe.each(ENGINES)("on %s", (engine) => {
  test.each([2, 4])("a stripe runs unbroken over both faces of a cushion of power %d with no UVs", async (power) => {
    const views = await runOnBoth(
      engine,
      async (stage, recipe, power) => {
        const mesh = B.CreateSphere("cushion", { segments: 24 }, stage.scene);
        const ball = mesh.getVerticesData("position");
        const normOf = (at) =>
          [0, 1, 2].reduce((sum, axis) => sum + Math.abs(ball[at + axis]) ** power, 0) ** (1 / power);
        mesh.setVerticesData(
          "position",
          ball.map((value, at) => ([0.25, 0.08, 0.25][at % 3] * value) / normOf(at - (at % 3))),
        );
        mesh.removeVerticesData("uv");
        mesh.forceSharedVertices();
        mesh.createNormals(false);
        N.applySurface(mesh, recipe);
        // An even light, since the shading at its rim would count as stripes.
        stage.key.intensity = 0;
        Object.assign(stage.fill, { intensity: 1, groundColor: B.Color3.White() });
        stage.resize(300, 300);
        stage.planView(0.5, 0.5);
        const top = stripes.breaksIn(stage, await stage.shot());
        stage.orbit(20, -89.9);
        return [top, stripes.breaksIn(stage, await stage.shot())];
      },
      STRIPE,
      power,
    );
    expectUnbroken(views);
  });

  test("a cube whose faces share their vertices is drawn as one whose faces do not", async () => {
    const differences = await runOnBoth(
      engine,
      async (stage, recipe) => {
        const cube = stage.board({ width: 0.1, height: 0.1, depth: 0.1 });
        // The twill leans one way, and the seeds, which differ, change little.
        N.applySurface(cube, { ...recipe, weave: "evenTwill", threadPitch: 0.004, unevenness: 0, heather: 0 });
        const shots = async () => {
          const shots = [];
          for (const view of [[35, -50], [-35, 130]]) shots.push((stage.orbit(0.25, ...view, [0, 0, 0]), await stage.shot())); // prettier-ignore
          return shots;
        };
        stage.fill.groundColor.set(0.5, 0.5, 0.5);
        cube.removeVerticesData("normal");
        const apart = await shots();
        cube.removeVerticesData("uv");
        cube.forceSharedVertices();
        cube.removeVerticesData("normal");
        const likenesses = (await shots()).map((shot, at) => shot.middle.likenessTo(apart[at].middle));
        return { vertices: cube.getTotalVertices(), least: Math.min(...likenesses) };
      },
      { ...STRIPE, warpOrder: [["#1d2b4a", 1]], weftOrder: [["#eee8da", 1]] }, // prettier-ignore
    );
    expect(differences.vertices).toBe(8);
    expect(differences.least).toBeGreaterThan(0.85);
  });

  test("artwork is put once at a point, at its width and angle, on a scaled mesh with ruined UVs", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      const box = stage.board({ width: 1, height: 1, depth: 1 });
      box.scaling.set(0.3, 0.04, 0.2);
      box.setVerticesData(
        "uv",
        box.getVerticesData("uv").map((value) => 31 * value),
      );
      const artwork = stage.drawing((pen) => Object.assign(pen, { fillStyle: "red" }).fillRect(0, 0, 64, 32), {
        width: 64,
        height: 32,
      });
      stage.planView(0.3, 0.2);
      await stage.shot();
      const artworkAt = N.pointAt(stage.scene.pickWithRay(new B.Ray(new B.Vector3(0.06, 1, -0.02), B.Vector3.Down())));
      const [paper] = N.applySurface(box, { surface: "paper", bleed: 0, artwork, artworkAt, artworkAngle: 0.5 });
      const placed = stripes.redIn(await stage.shot());
      stage.orbit(20, -89.9);
      stage.fill.groundColor.set(1, 1, 1);
      const below = stripes.redIn(await stage.shot()).share;
      stage.planView(0.3, 0.2);
      paper.artworkAt = new B.Vector3(0, 9, 0);
      return { placed, below, missed: stripes.redIn(await stage.shot()).share };
    });
    expect(seen).toEqual({
      placed: {
        share: expect.closeTo((0.1 * 0.05) / (0.3 * 0.2), 2),
        middle: [expect.closeTo(0.7, 2), expect.closeTo(0.4, 2)],
        angle: expect.closeTo(0.5, 1),
      },
      below: 0,
      missed: 0,
    });
  });

  test("holes in a model's alpha stay, but its glass and its tiled gauze do not", async () => {
    const seen = await runOnBoth(engine, async (stage) => {
      const sheet = stage.sheet();
      const { material } = sheet;
      const paint = (alpha, width) =>
        stage.drawing((pen) => Object.assign(pen, { fillStyle: `rgb(0 255 0 / ${alpha})` }).fillRect(0, 0, width, 256));
      const [half, glass] = [paint(1, 128), paint(0.3, 256)].map((texture) =>
        Object.assign(texture, { hasAlpha: true, wrapU: 1 }),
      );
      stage.planView(0.4, 0.15);
      const [cloth] = N.applySurface(sheet, { surface: "cloth", normalMap: "drop" });
      const plain = await stage.shot();
      const coverageWith = async (settings) => {
        Object.assign(material, { albedoTexture: null, opacityTexture: null }, settings);
        return stage.coverage(await stage.shot()).toFixed(1);
      };
      const tested = await coverageWith({ albedoTexture: half, transparencyMode: 1 });
      const left = (await stage.shot()).crop(0, 0, 0.45, 1).differenceFrom(plain.crop(0, 0, 0.45, 1));
      const blended = await coverageWith({ opacityTexture: half, transparencyMode: 2 });
      const glassy = await coverageWith({ opacityTexture: glass });
      half.uScale = half.vScale = 8;
      const tiled = await coverageWith({ opacityTexture: half });
      cloth.cutout = "keep";
      return { tested, left, blended, glassy, tiled, kept: stage.coverage(await stage.shot()).toFixed(1) };
    });
    expect(seen).toEqual({ tested: "0.5", left: 0, blended: "0.5", glassy: "1.0", tiled: "1.0", kept: "0.5" });
  });
});

test("a stripe has its width in meters, is centered, and moves by an offset; the uv layout follows the UVs", async () => {
  const seen = await run(async (stage, recipe) => {
    const sheet = stage.sheet({ width: 0.3, height: 0.2 });
    // Turned by a quarter, at five units to a meter, and off center by 3 cm.
    const points = sheet.getVerticesData("position");
    sheet.setVerticesData(
      "uv",
      [0, 3, 6, 9].flatMap((at) => [0.65 + 5 * points[at + 2], -5 * points[at]]),
    );
    const [cloth] = N.applySurface(sheet, recipe);
    stage.planView(0.3, 0.2);
    const redWith = async (options) => (cloth.set(options), stripes.redIn(await stage.shot()));
    return [
      await redWith({}),
      await redWith({ offsetX: 0.03, threadPitch: 0.0005 }),
      await redWith({ offsetX: 0, layout: "uv" }),
    ];
  }, LINE);
  const near = (...values) => values.map((value) => expect.closeTo(value, 2));
  const [centered, moved, byUvs] = seen;
  expect([centered.share, centered.middle[0], moved.share, moved.middle[0]]).toEqual(
    near(0.02 / 0.3, 0.5, 0.02 / 0.3, 0.6),
  );
  expect([byUvs.share, byUvs.middle[1], byUvs.angle]).toEqual(near(0.1, 0.35, 0));
});

test.each([false, true])("offsetAt brings a print under the pointer; right-handed: %s", async (isRightHanded) => {
  const middles = await run(async (usual, isRightHanded) => {
    const stage = isRightHanded ? usual.rightHanded() : usual;
    const box = stage.board({ width: 1, height: 1, depth: 1 });
    const print = stage.drawing((pen) => Object.assign(pen, { fillStyle: "red" }).fillRect(0, 0, 32, 32), 32);
    const recipe = { surface: "cloth", print, printRepeats: false, printSize: 0.02, rotation: 0.6, unitsPerMeter: 2 };
    const [cloth] = N.applySurface(box, recipe);
    stage.planView(0.3, 0.2);
    const middles = [];
    for (const width of [0.3, -0.3]) {
      box.scaling.set(width, 0.04, 0.2);
      const picture = await stage.shot();
      cloth.set(N.offsetAt(stage.scene.pick(0.7 * picture.width, 0.3 * picture.height)));
      middles.push(stripes.redIn(await stage.shot()).middle);
    }
    return middles;
  }, isRightHanded);
  expect(middles.flat()).toEqual(Array(4).fill(expect.closeTo(0.7, 1.7)));
});

test("the bold stripe is navy and cream, on any woven fabric", async () => {
  const seen = await run(async (stage, pattern) => {
    const [cloth] = N.applySurface(stage.board(), { surface: "cloth", ...pattern });
    stage.planView(0.16, 0.1);
    const ratios = [];
    for (const fabric of ["linen", "canvas", "silk"]) {
      cloth.fabric = fabric;
      const picture = await stage.shot();
      const [navy, cream] = [0.42, 0.67].map((left) => picture.crop(left, 0, left + 0.16, 1).meanLight);
      ratios.push({ blueness: navy[2] / navy[0], darkness: navy[1] / cream[1] });
    }
    return ratios;
  }, CLOTH_PATTERNS.boldStripe);
  for (const { blueness, darkness } of seen) {
    expect(blueness).toBeGreaterThan(1.5);
    expect(darkness).toBeLessThan(0.1);
  }
});

test("a print that is laid once, a logo and a cut-out survive undo, serializing and the export", async () => {
  await run(installHelpers);
  const seen = await run(async (stage) => {
    const red = stage.drawing((pen) => Object.assign(pen, { fillStyle: "red" }).fillRect(0, 0, 32, 32), 32);
    const lace = stage.drawing((pen) => Object.assign(pen, { fillStyle: "white" }).fillRect(0, 0, 16, 32), 32);
    const [pillow, card] = [-0.1, 0].map((x) => {
      const mesh = B.CreateSphere("ball", { diameter: 0.1, diameterY: 0.03, segments: 12 }, stage.scene);
      return Object.assign(mesh, { position: new B.Vector3(x, 0, 0) });
    });
    const net = stage.sheet({ width: 0.1, height: 0.1 });
    net.position.x = 0.1;
    Object.assign(net.material, { albedoTexture: Object.assign(lace, { hasAlpha: true }), transparencyMode: 1 });
    N.applySurface(pillow, { surface: "cloth", print: red, printSize: 0.03, printRepeats: false, offsetY: 0.01 });
    N.applySurface(card, {
      surface: "paper",
      artwork: red,
      artworkAt: [0.01, 0.015, 0],
      artworkWidth: 0.03,
      parts: [0],
    });
    N.applySurface(net, { surface: "cloth" });
    stage.planView(0.3, 0.2);
    const live = await stage.shot();
    const measured = (picture) => {
      const [print, logo] = [0, 1].map((at) => stripes.redIn(picture.crop(at / 3, 0.25, (at + 1) / 3, 0.75)));
      return [
        print.share,
        ...print.middle,
        logo.share,
        ...logo.middle,
        stage.coverage(picture.crop(2 / 3, 0.25, 1, 0.75)),
      ];
    };
    N.applySurface([pillow, card, net], { surface: "wood" }).undo();
    const pictures = [live, await stage.shot()];
    const stored = JSON.stringify(B.SceneSerializer.SerializeMesh([pillow, card, net]));
    const other = stage.anotherScene();
    await B.ImportMeshAsync(`data:${stored}`, other.scene, { pluginExtension: ".babylon" });
    other.planView(0.3, 0.2);
    pictures.push(await other.shot());
    const glb = await G.exportGlb(stage.scene, { maxTextureSize: 256 });
    for (const live of [false, true]) pictures.push((await X.open(stage, glb, { live }), await stage.shot()));
    return pictures.map(measured);
  });
  const expected = [0.09, 0.5, 0.6, 0.09, 0.6, 0.5, 0.5];
  for (const numbers of seen)
    expect(numbers.filter((value, at) => !(Math.abs(value - expected[at]) < 0.015))).toEqual([]);
});

withShared("a stripe runs unbroken over both faces of the pillow", async () => {
  const views = await run(async (stage, recipe) => {
    const { meshes } = await B.ImportMeshAsync("/models/pillow.glb", stage.scene);
    N.applySurface(meshes[0], { ...recipe, unitsPerMeter: 3 });
    const { min, max } = meshes[0].getHierarchyBoundingVectors();
    stage.fill.groundColor.set(0.5, 0.5, 0.5);
    stage.resize(300, 300);
    stage.planView(1.5, 1.25);
    const views = [];
    for (const view of [
      [50, 90],
      [-50, -90],
    ]) {
      stage.orbit(20, ...view, B.Vector3.Center(min, max).asArray());
      views.push(stripes.breaksIn(stage, await stage.shot()));
    }
    return views;
  }, STRIPE);
  expectUnbroken(views);
});

withShared("the sofa's fringe stays a fringe, though its JPEG has lost its alpha", async () => {
  const seen = await run(async (stage) => {
    const { meshes } = await B.ImportMeshAsync("/models/sofa-03.glb", stage.scene);
    const fringe = meshes.find(({ material }) => material?.name === "sofa_03_fringe");
    for (const mesh of meshes) mesh.isVisible = mesh === fringe;
    const [cloth] = N.applySurface(fringe, { surface: "cloth" });
    stage.resize(480, 320);
    stage.orbit(1, 10, 90, fringe.getBoundingInfo().boundingBox.centerWorld.asArray());
    const kept = await stage.shot();
    cloth.cutout = "drop";
    const solid = await stage.shot();
    return { left: stage.coverage(kept) / stage.coverage(solid), difference: kept.differenceFrom(solid) };
  });
  expect(seen.left).toBeGreaterThan(0.5);
  expect(seen.left).toBeLessThan(0.85);
  expect(seen.difference).toBeGreaterThan(CLEARLY);
});
