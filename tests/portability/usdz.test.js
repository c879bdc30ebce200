import { strFromU8, unzipSync } from "fflate";
import { installHelpers, PRODUCTS } from "../support/exporting.js";
import { runInSharedLab } from "../support/lab.js";
import { bytesFrom } from "../support/pngs.js";

const run = (script, ...args) => runInSharedLab("webgl2", script, ...args);

test("a USDZ, as three.js reads it, looks like the scene from both sides, in meters, and leaves nothing behind", async () => {
  await run(installHelpers);
  const seen = await run(async (stage) => {
    const { scene } = stage;
    const box = stage.board({ width: 30, height: 10, depth: 20 });
    box.position.x = -20;
    N.applySurface(box, { surface: "wood", species: "sugi", finish: "raw", unitsPerMeter: 100 });
    const sheet = stage.sheet({ width: 30, height: 20 });
    sheet.position.x = 20;
    const warpOrder = [["#22355c", 20], ["#e9e3d2", 30]]; // prettier-ignore
    N.applySurface(sheet, { surface: "cloth", fabric: "canvas", warpOrder, transmission: "off", unitsPerMeter: 100 });
    stage.fill.groundColor.set(0.6, 0.6, 0.6);
    const views = async (meter) => {
      Object.assign(stage.camera, { minZ: 0.1 * meter, maxZ: 9 * meter });
      const from = (elevation) => (stage.orbit(0.9 * meter, elevation, -90, [0, 0, 0]), stage.shot());
      return [await from(55), await from(-55)];
    };
    const live = await views(100);
    G.registerSurfaceLoader();
    const [count, file] = [scene.meshes.length, await G.exportUsdz(scene, { maxTextureSize: 256 })];
    const isClean = scene.meshes.length === count && !("fflate" in globalThis);
    const parts = (await usdz.open(stage, file)).getChildMeshes().length;
    const read = await views(1);
    const errors = live.map((picture, at) => X.compare(stage, picture, read[at]).blurred);
    return {
      isClean,
      parts,
      errors,
      grain: X.likeness(...[live, read].map(([top]) => top.crop(0.15, 0.4, 0.4, 0.55))),
      file: await X.toText(file),
    };
  });
  // The sheet has a back, and the box needs none.
  expect(seen).toMatchObject({ isClean: true, parts: 3 });
  expect(Math.max(...seen.errors)).toBeLessThan(6);
  expect(seen.grain).toBeGreaterThan(0.7);

  const zip = bytesFrom(seen.file);
  const files = Object.entries(unzipSync(zip));
  expect(files[0][0]).toBe("model.usda");
  expect(strFromU8(files[0][1])).toContain("inputs:bias = (-1, -1, -1, 0)");
  let header = 0;
  for (const [, { length }] of files) {
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    expect(start % 64).toBe(0);
    header = start + length;
  }
});

test("a GLB is in meters and comes back live at that size, and surfaces that disagree need the option", async () => {
  await run(installHelpers);
  const seen = await run(async (stage) => {
    const { scene } = stage;
    N.applySurface(stage.board({ width: 40, height: 4, depth: 15 }), { surface: "wood", unitsPerMeter: 100 });
    const view = (meter) => (
      Object.assign(stage.camera, { maxZ: 9 * meter }),
      stage.orbit(0.5 * meter, 40, -90, [0, 0, 0]),
      stage.shot()
    );
    const live = await view(100);
    const glb = await G.exportGlb(scene, { recipesOnly: true });
    N.applySurface(stage.board(), { surface: "paper" });
    const refusal = await G.exportGlb(scene, { recipesOnly: true }).catch(({ message }) => message);
    await G.exportGlb(scene, { recipesOnly: true, unitsPerMeter: 100 });
    await X.open(stage, glb, { live: true });
    return { refusal, error: X.compare(stage, live, await view(1)).unblurred };
  });
  expect(seen.error).toBeLessThan(1);
  expect(seen.refusal).toMatch(
    /^exportGlb: the surfaces disagree in unitsPerMeter: "material" has 100, and "material" has 1\./,
  );
});

test("a curtain in a USDZ keeps the shade of its folds", async () => {
  await run(installHelpers);
  const error = await run(async (stage, product) => {
    await stage.studio();
    X.frame(stage, await X.build(stage, "curtain", product), product);
    const live = await stage.shot();
    await usdz.open(stage, await G.exportUsdz(stage.scene, { maxTextureSize: 256 }));
    return X.compare(stage, live, await stage.shot()).blurred;
  }, PRODUCTS.curtain);
  expect(error).toBeLessThan(4);
});
