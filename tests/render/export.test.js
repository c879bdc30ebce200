import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { ENGINES } from "../support/browser.js";
import { jsonOf, PRODUCTS, validate } from "../support/exporting.js";
import { bytesFrom } from "../support/pngs.js";
import { hasShared, runInSharedLab as run } from "../support/lab.js";
import { expectFaithful, testRoundTrips } from "../support/roundTrips.js";

const [WEBGL, WEBGPU] = ENGINES;
const withModels = hasShared ? test : test.skip;

testRoundTrips(run);

withModels("the sofa goes out and comes back, split into parts and with its carving, on WebGPU", async () => {
  const { materials, meshes, accessors } = await expectFaithful(run, WEBGPU, "sofa-03", {
    ...PRODUCTS["sofa-03"],
    hidden: "sofa_03_fringe",
  });
  // WebGPU binds only eight vertex buffers, and a bake adds to what a model has.
  const views = ["POSITION", "TANGENT", "TEXCOORD_1"].map(
    (name) => accessors[meshes[0].primitives[0].attributes[name]].bufferView,
  );
  expect(new Set(views).size).toBe(1);
  const recipes = materials.map(({ extras }) => extras.naturalSurface);
  expect(recipes).toContainEqual({ version: 1, surface: "wood", species: "walnut", finish: "oil" });
  expect(materials.every(({ extras }) => extras.naturalSurfaceState.bare.normalTexture)).toBe(true);
});

test("close up, a board has the same grain in the same place, and no seam at any distance", async () => {
  const seen = await run(WEBGL, async (stage) => {
    const board = N.createBoard("board", { length: 0.16, width: 0.1, species: "sugi", finish: "raw" }, stage.scene);
    const views = async () => {
      const pictures = [];
      // The top, and then a corner where three charts meet, from ever farther away.
      for (const [distance, size] of [
        [0.1, 160],
        [0.3, 160],
        [0.3, 40],
        [0.3, 12],
      ]) {
        stage.resize(size, size);
        stage.orbit(distance, distance < 0.2 ? 80 : 35, distance < 0.2 ? -90 : -40);
        pictures.push(await stage.shot());
      }
      return pictures;
    };
    const live = await views();
    const glb = await G.exportGlb(stage.scene, { maxTextureSize: 768 });
    board.set({ seed: 1 });
    const [other] = await views();
    await X.open(stage, glb);
    const baked = await views();
    const darkest = ({ luma }, { luma: truth }) => Math.min(...luma.map((value, at) => value / truth[at]));
    return {
      same: X.likeness(live[0], baked[0]),
      other: X.likeness(other, baked[0]),
      darkest: baked.slice(1).map((picture, at) => darkest(picture, live[at + 1])),
    };
  });
  expect(seen.same).toBeGreaterThan(0.7);
  expect(Math.abs(seen.other)).toBeLessThan(0.3);
  expect(Math.min(...seen.darkest)).toBeGreaterThan(0.7);
});

test("threads keep their size on a scaled mesh, and a tartan and a print keep their place", async () => {
  const seen = await run(WEBGL, async (stage) => {
    const sheet = stage.sheet({ width: 0.2, height: 0.2 });
    sheet.scaling.set(3, 1, 2);
    const [cloth] = N.applySurface(sheet, { surface: "cloth", fabric: "canvas", warpPitch: 0.001, weftPitch: 0.0015 });
    const pair = async (width) => {
      stage.planView(width, (2 / 3) * width);
      const live = await stage.shot();
      const glb = await G.exportGlb(stage.scene, { maxTextureSize: 512 });
      const { meshes } = await X.open(stage, glb);
      const baked = await stage.shot();
      meshes[0].dispose();
      sheet.setEnabled(true);
      return { live, baked, file: await X.toText(glb) };
    };
    const threads = await pair(0.03);
    cloth.set({ ...N.CLOTH_PATTERNS.tartan, warpPitch: undefined, weftPitch: undefined });
    const tartan = await pair(0.5);
    const recipe = cloth.recipe;
    cloth.recipe = { fabric: "canvas", print: X.artwork(stage), printSize: 0.13, rotation: 0.5 };
    const print = await pair(0.5);
    return {
      periods: [threads.live, threads.baked].map((each) => [each.period("across", 6, 20), each.period("down", 10, 30)]),
      errors: [tartan, print].map(({ live, baked }) => X.compare(stage, live, baked).blurred),
      likeness: [tartan, print].map(({ live, baked }) => X.likeness(live, baked)),
      recipe,
      file: tartan.file,
    };
  });
  const [live, baked] = seen.periods;
  for (const axis of [0, 1]) expect(baked[axis] / live[axis]).toBeCloseTo(1, 1);
  expect(Math.max(...seen.errors)).toBeLessThan(4);
  expect(Math.min(...seen.likeness)).toBeGreaterThan(0.8);
  expect(jsonOf(bytesFrom(seen.file)).materials[0].extras.naturalSurface).toEqual(seen.recipe);
});

test.each([0, 30])("a highlight runs as it does live, on silk and on wood turned by %d°", async (degrees) => {
  const seen = await run(
    WEBGL,
    async (stage, angle) => {
      const mesh = stage.sheet({ width: 0.7, height: 0.5 });
      stage.resize(120, 120);
      stage.camera.fov = 1.2;
      stage.orbit(0.25, 89.9);
      stage.key.direction.set(0, -1, 0);
      stage.key.intensity = 0.7;
      /** The direction of the long axis of the brightest tenth, in degrees, and how much longer that axis is. */
      const highlight = async () => {
        const { luma, width } = await stage.shot();
        const floor = luma.toSorted()[Math.floor(0.9 * luma.length)];
        let [xx, yy, xy] = [0, 0, 0];
        luma.forEach((value, at) => {
          const [x, y] = [at % width, Math.floor(at / width)].map((place) => place + 0.5 - width / 2);
          if (value > floor) [xx, yy, xy] = [xx + x * x, yy + y * y, xy + x * y];
        });
        return { angle: (90 / Math.PI) * Math.atan2(2 * xy, xx - yy), length: Math.hypot(2 * xy, xx - yy) / (xx + yy) };
      };
      const results = [];
      for (const recipe of [
        { surface: "cloth", fabric: "silk", rotation: angle, creases: 0, shot: 0 },
        { surface: "wood", species: "maple", finish: "raw", luster: 1, roughness: 0.3, relief: 0, grainAxis: "x" },
      ]) {
        mesh.setEnabled(true);
        mesh.rotation.y = recipe.surface === "wood" ? angle : 0;
        N.applySurface(mesh, recipe);
        const live = await highlight();
        const { meshes } = await X.open(stage, await G.exportGlb(stage.scene, { maxTextureSize: 256 }));
        results.push({ live, baked: await highlight() });
        meshes[0].dispose();
      }
      return results;
    },
    (degrees * Math.PI) / 180,
  );
  const turnBetween = (a, b, whole) => Math.abs(((a - b + 4.5 * whole) % whole) - whole / 2);
  for (const { live, baked } of seen) {
    expect(Math.min(live.length, baked.length)).toBeGreaterThan(0.15);
    expect(turnBetween(live.angle, baked.angle, 180)).toBeLessThan(5);
    expect(Math.abs(turnBetween(baked.angle, 0, 90) - degrees)).toBeLessThan(7);
  }
});

test("a quantized model, a morphing mesh in parts with its own occlusion, and a ball with no UVs go out valid, in a right-handed scene", async () => {
  const seen = await run(WEBGL, async (left) => {
    const stage = left.rightHanded();
    const { scene, engine } = stage;
    const packed = Object.assign(stage.board({ width: 1, height: 1, depth: 1 }), { name: "packed" });
    for (const kind of ["position", "normal"]) {
      const values = packed.getVerticesData(kind);
      const shorts = Int16Array.from({ length: (4 * values.length) / 3 }, (_, at) => 32767 * values[at - (at >> 2)]);
      packed.setVerticesBuffer(new B.VertexBuffer(engine, shorts, kind, { size: 3, stride: 4, normalized: true }));
    }
    packed.scaling.setAll(0.06);
    N.applySurface(packed, { surface: "wood", species: "sugi" });

    const pair = B.Mesh.MergeMeshes(
      [-0.09, 0.09].map((x) =>
        Object.assign(B.CreateBox("pair", { size: 0.05 }, scene), { position: new B.Vector3(x, 0, 0) }),
      ),
    );
    pair.material = stage.material({ metallic: 0, roughness: 1 });
    pair.setVerticesData(
      "uv2",
      pair.getVerticesData("uv").map((value) => 1 - value),
    );
    const shade = (pen, size) => {
      for (const [color, side] of [
        ["white", size],
        ["#333", size / 2],
      ])
        Object.assign(pen, { fillStyle: color }).fillRect(0, 0, side, side);
    };
    Object.assign(pair.material, { ambientTexture: stage.drawing(shade, 16), useAmbientInGrayScale: true });
    pair.material.ambientTexture.coordinatesIndex = 1;
    pair.morphTargetManager = new B.MorphTargetManager(scene);
    const apart = new B.MorphTarget("apart", 1, scene);
    apart.setPositions(pair.getVerticesData("position").map((value) => 1.2 * value));
    pair.morphTargetManager.addTarget(apart);
    N.applySurface(pair, { surface: "wood", parts: [1] });

    const ball = B.CreateSphere("ball", { diameter: 0.08, segments: 12 }, scene);
    ball.removeVerticesData("uv");
    ball.position.z = 0.08;
    N.applySurface(ball, { surface: "cloth", fabric: "canvas", warpColor: "#c04030", threadPitch: 0.006 });

    stage.orbit(0.4, 70);
    const live = await stage.shot();
    const files = [await G.exportGlb(scene, { maxTextureSize: 256 }), await G.exportGlb(scene, { recipesOnly: true })];
    await X.open(stage, files[0]);
    const baked = X.compare(stage, live, await stage.shot()).blurred;
    await X.open(stage, files[0], { live: true });
    const back = X.compare(stage, live, await stage.shot()).unblurred;
    return { baked, back, files: await Promise.all(files.map(X.toText)) };
  });
  for (const file of seen.files) expect(await validate(bytesFrom(file))).toEqual([]);
  expect(seen.baked).toBeLessThan(4);
  expect(seen.back).toBeLessThan(1);
  const { nodes, meshes, materials, accessors } = jsonOf(bytesFrom(seen.files[0]));
  const [plain, wooden] = meshes[nodes.find(({ name }) => name.startsWith("pair")).mesh].primitives;
  const { occlusionTexture, normalTexture } = materials[wooden.material];
  expect(occlusionTexture).toMatchObject({ texCoord: 1, index: materials[plain.material].occlusionTexture.index });
  expect([normalTexture.texCoord, accessors[wooden.attributes.TEXCOORD_2].type]).toEqual([undefined, "VEC2"]);
  expect(materials[plain.material].extras).toBeUndefined();
});

test("a file that the first release wrote still comes back with its grain", async () => {
  const difference = await run(
    WEBGL,
    async (stage, bytes) => {
      N.applySurface(stage.board(), { surface: "wood", species: "sugi", seed: 4 });
      const live = await stage.shot();
      await X.open(stage, Uint8Array.from(bytes), { live: true });
      return (await stage.shot()).differenceFrom(live);
    },
    [...readFileSync("tests/fixtures/export-1.glb")],
  );
  expect(difference).toBeLessThan(0.5);
});

test("the maps come as PNG files, of the size asked for, and a tile has no seam", async () => {
  const seen = await run(WEBGL, async (stage) => {
    N.applySurface(stage.sheet(), { surface: "cloth", fabric: "linen", threadPitch: 0.001 });
    N.applySurface(stage.board({ width: 0.1, height: 0.1, depth: 0.1 }), { surface: "wood" });
    const materials = await G.exportMaps(stage.scene, { texelsPerMeter: 1000, maxTextureSize: 512 });
    const [linen] = await G.exportMaps(stage.scene, {
      maxTextureSize: 256,
      shouldExportNode: ({ name }) => name === "sheet",
    });
    return Promise.all(
      [...materials, linen].map(async ({ maps, tileSize }) => ({
        tileSize,
        names: Object.keys(maps),
        color: await X.toText(maps.baseColor),
      })),
    );
  });
  const [coarse, wood, linen] = seen.map(({ color }) => PNG.sync.read(bytesFrom(color)));
  expect(seen[1]).toMatchObject({
    tileSize: null,
    names: expect.arrayContaining(["baseColor", "normal", "orm", "clearcoat"]),
  });
  expect(coarse.width / seen[0].tileSize[0]).toBeCloseTo(1000, -1);
  // Six faces of 100 texels square, and their gutters, every texel of which is wood.
  expect((wood.width * wood.height) / 6e4).toBeGreaterThan(1);
  expect((wood.width * wood.height) / 6e4).toBeLessThan(2.5);
  expect(wood.data.every((value, at) => at % 4 !== 0 || value > wood.data[at + 2] + 10)).toBe(true);

  expect([linen.width, seen[2].tileSize[0]]).toEqual([256, 0.032]);
  for (const [along, across] of [
    [1, 256],
    [256, 1],
  ]) {
    const stepAt = (line) =>
      Array.from({ length: 256 }).reduce((sum, _, at) => {
        const [before, after] = [line - 1, line % 256].map((place) => linen.data[4 * (place * across + at * along)]);
        return sum + Math.abs(after - before);
      }, 0);
    const borders = Array.from({ length: 31 }, (_, thread) => stepAt(8 * (thread + 1)));
    expect(stepAt(256)).toBeLessThan(1.2 * Math.max(...borders));
  }
});

test.each(ENGINES)("on %s, an export that ends, fails or is canceled leaves the scene as it was", async (engine) => {
  const seen = await run(engine, async (stage) => {
    const { scene, engine } = stage;
    const sheet = N.createSheet("sheet", { width: 0.03, height: 0.03, edges: "cut", artwork: X.artwork(stage) }, scene);
    stage.orbit(0.07, 0, -90, [0, 0, 0]);
    const options = { texelsPerMeter: 6000 };
    const before = await stage.shot();
    await G.exportGlb(scene, options);

    const open = { workers: 0, urls: 0, buffers: 0 };
    const undo = [];
    const count = (owner, method, key, by) => {
      const own = owner[method];
      owner[method] = function (...args) {
        open[key] += by;
        return own.apply(this, args);
      };
      undo.push(() => (owner[method] = own));
    };
    count(Worker.prototype, "postMessage", "workers", 1);
    count(Worker.prototype, "terminate", "workers", -1);
    count(URL, "createObjectURL", "urls", 1);
    count(URL, "revokeObjectURL", "urls", -1);
    for (const method of ["createVertexBuffer", "createIndexBuffer"]) count(engine, method, "buffers", 1);
    const { _releaseBuffer: release } = engine;
    const made = new Set();
    for (const method of ["createVertexBuffer", "createIndexBuffer"]) {
      const own = engine[method];
      engine[method] = (...args) => [own.apply(engine, args)].find((buffer) => made.add(buffer));
    }
    engine._releaseBuffer = (buffer) => (made.delete(buffer) && open.buffers--, release.call(engine, buffer));
    undo.push(() => (engine._releaseBuffer = release));
    const census = () =>
      JSON.stringify([
        [scene.meshes, scene.materials, scene.textures, scene.geometries, engine.scenes].map(({ length }) => length),
        [engine.getLoadedTexturesCache(), engine._renderTargetWrapperCache, engine._uniformBuffers].map(
          ({ length }) => length,
        ),
        sheet.mesh.getVerticesDataKinds(),
        open,
      ]);
    const first = census();
    const outcomes = [];
    const attempt = async (more) => {
      const outcome = await G.exportGlb(scene, { ...options, ...more }).then(
        () => "done",
        ({ message }) => message,
      );
      outcomes.push([outcome, census() === first, (await stage.frame()).differenceFrom(before)]);
    };

    const progress = [];
    // Frames that are drawn meanwhile must not show it.
    const during = [];
    const timer = setInterval(() => during.length < 8 && during.push(stage.frame()));
    await attempt({ onProgress: (done) => progress.push(done) });
    clearInterval(timer);
    for (const when of [0, 0.04, 0.5]) {
      const canceler = new AbortController();
      const onProgress = (done) => done >= when && setTimeout(() => canceler.abort(new Error("canceled")));
      await attempt({ signal: canceler.signal, onProgress });
    }
    await attempt({ onProgress: (done) => done > 0.3 && undefined.fail });
    await attempt({ maxTextureSize: engine.getCaps().maxTextureSize + 1, onProgress: () => progress.push(-1) });
    for (const step of undo) step();
    sheet.plugin.artwork.dispose();
    const lost = await G.exportGlb(scene).catch(({ message }) => message);
    return {
      outcomes,
      progress,
      lost,
      during: (await Promise.all(during)).map((frame) => frame.differenceFrom(before)),
    };
  });
  const endings = [
    /done/,
    /canceled/,
    /canceled/,
    /canceled/,
    /fail/,
    /maxTextureSize is \d+; it must be .* limit of this device/,
  ];
  expect(seen.outcomes).toEqual(endings.map((ending) => [expect.stringMatching(ending), true, 0]));
  expect(seen.progress).toEqual(seen.progress.toSorted((a, b) => a - b));
  expect([seen.progress[0], seen.progress.at(-1), seen.progress.length > 8]).toEqual([0, 1, true]);
  expect(seen.during.length).toBeGreaterThan(2);
  expect(Math.max(...seen.during)).toBe(0);
  expect(seen.lost).toMatch(/^The artwork "drawing" cannot be exported/);
});
