import { mkdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { launchBrowser, openWatchedPage, serve } from "../support/browser.js";
import { boxesDocument, toGlb } from "../support/gltfFiles.js";
import { middleOf } from "../support/pngs.js";

const FOLDER = ".cache/babylon-viewer";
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

test("inside <babylon-viewer>, a file's recipes are applied as it loads, and bad ones are reported by name", async () => {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/boxes.glb`, await toGlb(boxesDocument(MATERIALS)));
  writeFileSync(
    `${FOLDER}/index.html`,
    '<!doctype html><script src="page.js"></script><babylon-viewer engine="WebGL" camera-target="0 0 0" camera-orbit="1.57 1.57 0.25" style="width: 200px; height: 200px"></babylon-viewer>',
  );
  const contents = `
    import "@babylonjs/viewer";
    import { getSurface, listParts } from "babylonjs-natural-materials";
    import { registerSurfaceLoader } from "babylonjs-natural-materials/gltf";
    registerSurfaceLoader();
    window.speciesOf = (mesh) => listParts(mesh).map(({ material }) => getSurface(material)?.species ?? "none").join();`;
  await build({
    stdin: { contents, resolveDir: "." },
    outfile: `${FOLDER}/page.js`,
    bundle: true,
    logLevel: "error",
    tsconfigRaw: {},
  });

  const [server, browser] = [await serve(FOLDER), await launchBrowser()];
  try {
    const { page, problems } = await openWatchedPage(browser, server.url);
    await page.goto(`${server.url}/`);
    const species = await page.$eval("babylon-viewer", async (viewer) => {
      const event = (name) => new Promise((resolve) => viewer.addEventListener(name, resolve, { once: true }));
      viewer.source = "boxes.glb";
      while (!viewer.viewerDetails?.model) await event("modelchange");
      const { scene, model, markSceneMutated } = viewer.viewerDetails;
      await scene.whenReadyAsync();
      // An idle viewer draws no more frames.
      markSceneMutated();
      await event("viewerrender");
      return model.assetContainer.meshes.filter((mesh) => mesh.geometry).map(window.speciesOf);
    });
    expect(species).toEqual(["sugi,sugi,sugi", "ash,ash,ash", "keyaki,none,teak", ...Array(4).fill("none,none,none")]);
    const { red, blue, deviation } = middleOf(Buffer.from(await (await page.$("babylon-viewer")).screenshot()));
    expect(red).toBeGreaterThan(1.2 * blue);
    expect(deviation).toBeGreaterThan(3);
    expect(problems).toEqual([
      expect.stringMatching(/material "bad value": wood: species is "balsa"; it must be one of/),
      expect.stringMatching(/material "bad text": .* is not JSON .* straight double quotes/),
      expect.stringMatching(/material "bad part": parts is \[3\]; "boxes 5" has no part 3/),
    ]);
  } finally {
    await browser.close();
    server.close();
  }
});
