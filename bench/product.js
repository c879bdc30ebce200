// The comparison that a shop makes: a real chair in its own textures, and the same chair dressed.
import { readFileSync, writeFileSync } from "node:fs";
import { NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { medianOf } from "../dist/swatch/numbers.js";
import { installHelpers, PRODUCTS } from "../tests/support/exporting.js";
import { bundleLab, openLab, SHARED } from "../tests/support/lab.js";
import { bundleOf, kilobytes } from "./size.js";

const CHAIR = "sheen-chair";
const FILE = `${SHARED}/models/${CHAIR}.glb`;

/** The chair as a shop would ship it to be dressed: of its textures, only the occlusion maps still show. */
async function withoutTextures() {
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
  const document = await io.read(FILE);
  const shown = document
    .getRoot()
    .listMaterials()
    .map((material) => material.getOcclusionTexture());
  for (const texture of document.getRoot().listTextures()) if (!shown.includes(texture)) texture.dispose();
  return io.writeBinary(document);
}

/** Runs in the page. Milliseconds from asking for the file to the first finished frame, and for each frame after. */
async function timeChair(stage, url, recipes, view) {
  stage.resize(640, 480);
  await stage.studio();
  const start = performance.now();
  const { meshes } = await B.ImportMeshAsync(url, stage.scene);
  if (recipes) N.applySurfaces(stage.scene, recipes);
  X.frame(stage, meshes[0], view);
  await stage.shot();
  const first = performance.now() - start;
  const frames = [];
  for (let frame = 0; frame < 9; frame++) {
    const before = performance.now();
    stage.draw();
    await stage.engine.readPixels(0, 0, 1, 1);
    frames.push(performance.now() - before);
  }
  return [measure.median(frames), first];
}

/** Rows of a table. Each time is taken in a browser of its own, so that no program has been compiled before. */
export async function measureProduct(launch, rounds) {
  const [folder, bare] = [await bundleLab(), await withoutTextures()];
  writeFileSync(`${folder}/bare.glb`, bare);
  const { fabric, wood } = PRODUCTS[CHAIR].recipes;
  const chairs = [[`/models/${CHAIR}.glb`], ["/bare.glb", { "fabric*": fabric, "wood*": wood }]];
  const times = [[], []];
  for (let round = 0; round < rounds; round++) {
    for (const [at, [url, recipes]] of chairs.entries()) {
      const lab = await openLab(folder, launch);
      try {
        await lab.run("webgl2", installHelpers);
        times[at].push(await lab.run("webgl2", timeChair, url, recipes, PRODUCTS[CHAIR]));
      } finally {
        await lab.close();
      }
    }
  }
  const medians = (at) => times.map((each) => medianOf(each.map((time) => time[at])));
  const row = (name, [own, dressed]) => [name, own.toFixed(0), dressed.toFixed(0), (dressed / own).toFixed(2)];
  return [
    ["Figure", "Its own textures", "Dressed", "Ratio"],
    row("A frame, ms", medians(0)),
    row("The first picture, ms", medians(1)),
    row("Downloaded, gzipped kB", [
      kilobytes(readFileSync(FILE)),
      kilobytes(bare) + kilobytes(await bundleOf("applySurfaces")),
    ]),
  ];
}
