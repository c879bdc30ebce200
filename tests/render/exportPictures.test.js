import { PNG } from "pngjs";
import { ENGINES } from "../support/browser.js";
import { installHelpers, jsonOf, validate } from "../support/exporting.js";
import { bytesFrom } from "../support/pngs.js";
import { runInSharedLab as run } from "../support/lab.js";

const [WEBGL] = ENGINES;

beforeAll(() => Promise.all(ENGINES.map((engine) => run(engine, installHelpers))));

test("WebP artwork, occlusion and a kept normal map go out as they are, and come back live", async () => {
  const { file, errors, names } = await run(WEBGL, async (stage) => {
    const webp = (name, fillStyle) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 8, height: 8 });
      Object.assign(canvas.getContext("2d"), { fillStyle }).fillRect(0, 0, 8, 8);
      return Object.assign(new B.Texture(canvas.toDataURL("image/webp"), stage.scene, { invertY: false }), { name });
    };
    const sheet = stage.sheet();
    Object.assign(sheet.material, { bumpTexture: webp("carving", "#88f"), ambientTexture: webp("shade", "#ccc") });
    N.applySurface(sheet, { surface: "paper", normalMap: "keep", artwork: webp("label", "#c00") });
    // The textures are still loading.
    const glb = await G.exportGlb(stage.scene, { maxTextureSize: 64 });
    const errors = [];
    const stop = G.registerSurfaceLoader({ onError: ({ message }) => errors.push(message) });
    const { meshes } = await B.ImportMeshAsync(glb, stage.scene, { pluginExtension: ".glb" }).finally(stop);
    const paper = N.getSurface(meshes[1].material);
    const names = [paper?.artwork?.name, paper?.keepsNormalMap, !!meshes[1].material.ambientTexture];
    return { file: await X.toText(glb), errors, names };
  });
  expect(errors).toEqual([]);
  expect(names).toEqual(["label", true, true]);
  expect(await validate(bytesFrom(file))).toEqual([]);
  expect(jsonOf(bytesFrom(file)).images.filter(({ mimeType }) => mimeType === "image/webp")).toHaveLength(3);
});

test.each(ENGINES)("on %s, pictures go out as they were at the call, whatever happens to them next", async (engine) => {
  const seen = await run(engine, async (stage) => {
    const fill = (pen, fillStyle) => Object.assign(pen, { fillStyle }).fillRect(0, 0, 8, 16);
    const artwork = stage.drawing((pen) => fill(pen, "#c00"), 16);
    const bumpTexture = stage.drawing((pen) => fill(pen, "#a8f"), 16);
    const sheet = stage.sheet({ width: 0.05, height: 0.05 });
    sheet.material.bumpTexture = bumpTexture;
    const [paper] = N.applySurface(sheet, { surface: "paper", normalMap: "keep", artwork });
    stage.board().material.albedoTexture = artwork;
    const both = () =>
      Promise.all([G.exportGlb, G.exportMaps].map((write) => write(stage.scene, { maxTextureSize: 64 })));
    const texts = ([glb, [{ maps }]]) => Promise.all([glb, maps.baseColor, maps.normal].map(X.toText));
    const before = await texts(await both());

    const exporting = both();
    fill(artwork.getContext(), "#00c");
    artwork.update();
    artwork.uOffset = 0.5;
    paper.stock = "kraft";
    N.removeSurface(sheet);
    for (const mesh of [...stage.scene.meshes]) mesh.dispose(false, true);
    for (const texture of [artwork, bumpTexture]) texture.dispose();
    return { before, after: await texts(await exporting) };
  });
  expect(seen.after).toEqual(seen.before);
  const { data } = PNG.sync.read(bytesFrom(seen.after[1]));
  expect(data.some((red, at) => at % 4 === 0 && red > data[at + 2] + 80)).toBe(true);
});

test("foil goes out as metal, and the paper round it does not", async () => {
  const { file, map } = await run(WEBGL, async (stage) => {
    const artwork = stage.drawing((pen) => Object.assign(pen, { fillStyle: "#e0b050" }).fillRect(0, 0, 8, 16), 16);
    N.applySurface(stage.sheet({ width: 0.05, height: 0.05 }), { surface: "paper", artwork, ink: "foil" });
    const options = { maxTextureSize: 64 };
    const [glb, [{ maps }]] = [await G.exportGlb(stage.scene, options), await G.exportMaps(stage.scene, options)];
    return { file: await X.toText(glb), map: await X.toText(maps.orm) };
  });
  expect(jsonOf(bytesFrom(file)).materials[0].pbrMetallicRoughness.metallicFactor ?? 1).toBe(1);
  const metal = PNG.sync.read(bytesFrom(map)).data.filter((_, at) => at % 4 === 2);
  for (const isOfKind of [(level) => level > 230, (level) => level < 10])
    expect(metal.filter(isOfKind).length / metal.length).toBeGreaterThan(0.3);
});

test("carried pictures keep their texels, even those that are nearly clear", async () => {
  const texels = [200, 100, 50, 1, 10, 20, 30, 0, 90, 160, 250, 3, 1, 2, 3, 255];
  const grays = [0, 60, 120, 250];
  const file = await run(
    WEBGL,
    async (stage, texels, grays) => {
      const artwork = B.RawTexture.CreateRGBATexture(Uint8Array.from(texels), 2, 2, stage.scene, false);
      const watermark = B.RawTexture.CreateLuminanceTexture(Uint8Array.from(grays), 4, 1, stage.scene, false);
      N.applySurface(stage.sheet(), { surface: "paper", artwork, watermark });
      return X.toText(await G.exportGlb(stage.scene, { recipesOnly: true }));
    },
    texels,
    grays,
  );
  const glb = bytesFrom(file);
  const { images, bufferViews } = jsonOf(glb);
  const [artwork, watermark] = images.map(({ bufferView }) => {
    const start = 28 + glb.readUInt32LE(12) + bufferViews[bufferView].byteOffset;
    return [...PNG.sync.read(glb.subarray(start, start + bufferViews[bufferView].byteLength)).data];
  });
  expect(artwork).toEqual(texels);
  expect(watermark).toEqual(grays.flatMap((gray) => [gray, gray, gray, 255]));
});

test("a texture that fails to load stops the export, which names it", async () => {
  const message = await run(WEBGL, (stage) => {
    const texture = new B.Texture("data:image/png;base64,AAAA", stage.scene);
    stage.board().material.albedoTexture = Object.assign(texture, { name: "veneer" });
    return G.exportGlb(stage.scene).catch(({ message }) => message);
  });
  expect(message).toMatch(/^The albedoTexture "veneer" cannot be exported: it failed to load/);
});

test("baked taffeta keeps its crinkle, and its second color in a sheen", async () => {
  const { factors, normal, sheen } = await run(WEBGL, async (stage) => {
    N.applySurface(stage.board(), { surface: "cloth", fabric: "taffeta" });
    const [{ maps, factors }] = await G.exportMaps(stage.scene, { maxTextureSize: 256 });
    return { factors, normal: await X.toText(maps.normal), sheen: await X.toText(maps.sheenColor) };
  });
  expect(factors.anisotropyStrength).toBeUndefined();
  const [red, green] = PNG.sync.read(bytesFrom(sheen)).data;
  expect(red).toBeGreaterThan(green + 60);
  // Threads would average out over a row of 16 texels, and creases do not.
  const { data } = PNG.sync.read(bytesFrom(normal));
  const leans = Array.from({ length: data.length >> 6 }, (_, row) =>
    data.subarray(64 * row, 64 * row + 64).reduce((sum, level, at) => sum + (at % 4 ? 0 : level / 16), -127.5),
  );
  expect(Math.hypot(...leans) / Math.sqrt(leans.length)).toBeGreaterThan(2);
});
