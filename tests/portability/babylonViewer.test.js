import { mkdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { launchBrowser, openWatchedPage, serve } from "../support/browser.js";
import { boxesDocument, toGlb } from "../support/gltfFiles.js";
import { middleOf } from "../support/pngs.js";

const FOLDER = ".cache/babylon-viewer";
const ENGINES = { WebGL: 'engine="WebGL"', default: "" };
const MATERIALS = {
  object: { naturalSurface: { surface: "wood", species: "sugi" } },
  "Blender's text": { naturalSurface: ' {"surface": "wood", "species": "ash"}\r\n' },
  parts: {
    naturalSurface: [
      { surface: "wood", parts: [0] },
      { surface: "wood", species: "teak", parts: [2] },
    ],
  },
  "bad value": { naturalSurface: { surface: "wood", species: "balsa" } },
  "bad text": { naturalSurface: "{'surface': 'wood'}" },
  "bad part": { naturalSurface: [{ surface: "wood" }, { surface: "wood", parts: [3] }] },
  none: { other: 1 },
};

async function dress(element, isBusy, color) {
  const { scene, model, viewer, markSceneMutated } = element.viewerDetails;
  const engine = scene.getEngine();
  const frames = async (count) => {
    while (count-- > 0) await new Promise(requestAnimationFrame);
  };
  const untilIdle = async () => {
    do await frames(3);
    while (!viewer._isIdle);
  };
  await untilIdle();
  const keeper = isBusy && engine.onBeginFrameObservable.add(markSceneMutated);
  while (isBusy && engine.isWebGPU && !engine._snapshotRendering.play) await frames(1);
  const wasReplaying = engine.snapshotRendering;
  window.applySurface(model.assetContainer.meshes, { surface: "cloth", fabric: isBusy ? "denim" : "linen", color });
  if (keeper) await frames(12).then(() => keeper.remove());
  await untilIdle();
  return wasReplaying;
}

beforeAll(async () => {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/boxes.glb`, await toGlb(boxesDocument(MATERIALS)));
  for (const [engine, attribute] of Object.entries(ENGINES)) {
    writeFileSync(
      `${FOLDER}/${engine}.html`,
      `<!doctype html><script src="page.js"></script><babylon-viewer ${attribute} camera-target="0 0 0" camera-orbit="1.57 1.57 0.25" style="width: 200px; height: 200px"></babylon-viewer>`,
    );
  }
  const contents = `
    import "@babylonjs/viewer";
    import { applySurface, getSurface, listParts } from "babylonjs-natural-materials";
    import { registerSurfaceLoader } from "babylonjs-natural-materials/gltf";
    registerSurfaceLoader();
    window.applySurface = applySurface;
    window.speciesOf = (mesh) => listParts(mesh).map(({ material }) => getSurface(material)?.species ?? "none").join();`;
  await build({
    stdin: { contents, resolveDir: "." },
    outfile: `${FOLDER}/page.js`,
    bundle: true,
    logLevel: "error",
    tsconfigRaw: {},
  });
});

test.each(Object.keys(ENGINES))(
  "<babylon-viewer> on its %s engine shows a file's recipes and each later change, and names bad ones",
  async (engine) => {
    const [server, browser] = [await serve(FOLDER), await launchBrowser()];
    try {
      const { page, problems } = await openWatchedPage(browser, server.url);
      await page.goto(`${server.url}/${engine}.html`);
      const species = await page.$eval("babylon-viewer", async (viewer) => {
        const event = (name) => new Promise((resolve) => viewer.addEventListener(name, resolve, { once: true }));
        // It misses a source that is set while its engine starts.
        while (!viewer.viewerDetails) await event("viewerready");
        viewer.source = "boxes.glb";
        while (!viewer.viewerDetails?.model) await event("modelchange");
        const { scene, model, markSceneMutated } = viewer.viewerDetails;
        await scene.whenReadyAsync();
        // An idle viewer draws no more frames.
        markSceneMutated();
        await event("viewerrender");
        return model.assetContainer.meshes.filter((mesh) => mesh.geometry).map(window.speciesOf);
      });
      expect(species).toEqual([
        "sugi,sugi,sugi",
        "ash,ash,ash",
        "keyaki,none,teak",
        ...Array(4).fill("none,none,none"),
      ]);
      const { red, blue, deviation } = middleOf(Buffer.from(await (await page.$("babylon-viewer")).screenshot()));
      expect(red).toBeGreaterThan(1.2 * blue);
      expect(deviation).toBeGreaterThan(3);

      // The first comes while the viewer is idle, and the second while it replays a snapshot.
      for (const [isBusy, color, channel] of [
        [false, "#2030c0", "blue"],
        [true, "#20c030", "green"],
      ]) {
        const wasReplaying = await page.$eval("babylon-viewer", dress, isBusy, color);
        expect(wasReplaying).toBe(isBusy && engine === "default");
        const seen = middleOf(Buffer.from(await (await page.$("babylon-viewer")).screenshot()));
        expect(seen[channel]).toBeGreaterThan(1.5 * seen.red + 10);
      }
      expect(problems).toEqual([
        expect.stringMatching(/material "bad value": wood: species is "balsa"; it must be one of/),
        expect.stringMatching(/material "bad text": .* is not JSON .* straight double quotes/),
        expect.stringMatching(/material "bad part": parts is \[3\]; "boxes 5" has no part 3/),
      ]);
    } finally {
      await browser.close();
      server.close();
    }
  },
);
