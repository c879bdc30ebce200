// Other drivers, compilers and image codecs than those of `npm test`, each held against what SwiftShader makes.
import { NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { PNG } from "pngjs";
import { launchBrowser } from "../support/browser.js";
import { expectReadmeToDraw, writeExampleFiles } from "../support/examples.js";
import { installHelpers, validate } from "../support/exporting.js";
import { openLab, runInSharedLab } from "../support/lab.js";
import { launchFirefox, launchOnMesa } from "../support/otherBrowsers.js";
import { bytesFrom, difference, shareUnlike } from "../support/pngs.js";

const MAC =
  "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36";

const STACKS = [
  { name: "Chromium on Mesa", engine: "webgl2", launch: launchOnMesa, renderer: /llvmpipe.*Chromium/ },
  { name: "Firefox's WebGL2", engine: "webgl2", launch: launchFirefox, renderer: /^WebGL2 .*Firefox/ },
  { name: "Firefox's WebGPU", engine: "webgpu", launch: launchFirefox, renderer: /^WebGPU .*Firefox/ },
  {
    name: "Chrome that says it is on a Mac",
    engine: "webgl2",
    launch: () => launchBrowser(`--user-agent=${MAC}`),
    renderer: /no uniform buffers/,
  },
];

/** In gray levels, RMS: the limit that holds between the two engines too. */
const ALIKE = 2;

async function drawPresets(stage) {
  stage.resize(120, 80);
  stage.view("macro");
  const board = stage.board();
  const pictures = {};
  for (const surface of ["wood", "cloth", "paper"]) {
    const [[key, { choices }]] = Object.entries(N[`${surface.toUpperCase()}_PARAMETERS`]);
    for (const preset of choices) {
      N.applySurface(board, { surface, [key]: preset });
      stage.withoutAnisotropy();
      pictures[preset] = (await stage.shot()).toPng();
    }
  }
  return pictures;
}

/** A texel that is nearly clear, and whose color a canvas would lose. */
const FAINT = [200, 100, 50, 2];

async function exportAll(stage, faint) {
  const artwork = B.RawTexture.CreateRGBATexture(new Uint8Array(faint), 1, 1, stage.scene);
  const recipes = [{ surface: "wood" }, { surface: "cloth", fabric: "voile" }, { surface: "paper", artwork }];
  recipes.forEach((recipe, at) => {
    const sheet = Object.assign(stage.sheet({ width: 0.05, height: 0.05 }), { name: recipe.surface });
    sheet.position.x = 0.06 * (at - 1);
    N.applySurface(sheet, recipe);
  });
  stage.view("arm");
  stage.withoutAnisotropy();
  const live = await stage.shot();
  const glb = await G.exportGlb(stage.scene, { maxTextureSize: 128, imageFormat: "png" });
  await X.open(stage, glb);
  return { file: await X.toText(glb), error: (await stage.shot()).differenceFrom(live) };
}

async function picturesIn(file) {
  const document = await new NodeIO().registerExtensions(ALL_EXTENSIONS).readBinary(new Uint8Array(bytesFrom(file)));
  const [root, pngOf] = [document.getRoot(), (texture) => Buffer.from(texture.getImage())];
  return {
    colors: root.listMaterials().map((material) => pngOf(material.getBaseColorTexture())),
    all: root.listTextures().map((texture) => PNG.sync.read(pngOf(texture))),
  };
}

const expected = {};
beforeAll(async () => {
  await writeExampleFiles(".cache/lab");
  await runInSharedLab("webgl2", installHelpers);
  expected.pictures = await runInSharedLab("webgl2", drawPresets);
  const { file } = await runInSharedLab("webgl2", exportAll, FAINT);
  expected.colors = (await picturesIn(file)).colors;
});

describe.each(STACKS)("$name", ({ engine, launch, renderer }) => {
  let lab;
  beforeAll(async () => (lab = await openLab(undefined, launch)));
  afterAll(() => lab?.close());

  test("is what it is meant to be", async () => {
    const seen = await lab.run(engine, ({ engine }) => {
      const buffers = engine.supportsUniformBuffers ? "" : "no uniform buffers";
      return [engine.isWebGPU ? "WebGPU" : "WebGL2", ...Object.values(engine.getInfo()), navigator.userAgent, buffers];
    });
    expect(seen.join(" ")).toMatch(renderer);
  });

  test("draws all three surfaces from the README's examples", () => expectReadmeToDraw(lab.run, engine));

  test("draws every preset as SwiftShader does", async () => {
    const pictures = await lab.run(engine, drawPresets);
    const differences = Object.entries(expected.pictures).map(([preset, picture]) => [
      preset,
      difference(bytesFrom(picture), bytesFrom(pictures[preset])),
    ]);
    expect(differences.filter(([, levels]) => levels > ALIKE)).toEqual([]);
  });

  test("filters anisotropically, but on llvmpipe, where a floor could take the context away", async () => {
    const { renderer, most } = await lab.run(engine, async (stage) => {
      N.applySurface(stage.board(), { surface: "cloth", fabric: "jersey" });
      await stage.shot();
      const ours = stage.scene.textures.filter(({ name }) => name.startsWith("natural"));
      return { ...stage.engine.getInfo(), most: Math.max(...ours.map((each) => each.anisotropicFilteringLevel)) };
    });
    expect(most > 1).toBe(!renderer.includes("llvmpipe"));
  });

  test("exports a valid file that looks like the scene, with the color of its clearest texels", async () => {
    await lab.run(engine, installHelpers);
    const { file, error } = await lab.run(engine, exportAll, FAINT);
    expect(await validate(bytesFrom(file))).toEqual([]);
    expect(error).toBeLessThan(4);
    const { colors, all } = await picturesIn(file);
    expect(colors).toHaveLength(3);
    // At the edge of a gap in a sheer cloth the color is a ratio of two small numbers, so single texels stray far.
    colors.forEach((map, at) => expect(shareUnlike(map, expected.colors[at])).toBeLessThan(0.02));
    expect(all.filter(({ width }) => width === 1).map(({ data }) => [...data])).toContainEqual(FAINT);
  });
});
