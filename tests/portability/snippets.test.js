import { readFileSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { ENGINES } from "../support/browser.js";
import { boxesDocument, toGlb } from "../support/gltfFiles.js";
import { buildSite, usePlayground } from "../support/playground.js";
import { difference, middleOf, shareUnlike } from "../support/pngs.js";
import { bundled, openSnippetPage } from "../support/snippets.js";

let babylon;
afterAll(() => babylon?.close());
const { visit, browser } = usePlayground(buildSite);
beforeAll(async () => (babylon = await openSnippetPage(browser())));

test("a snippet shows its scene as it is now, in both forms, and typed text stays text", async () => {
  // The Playground turns a full-width quote into a plain one.
  const text = '\uff02+(window.ran=1)+\uff02"`${window.ran=1}`</script>\\';
  const { picture, copy, choose } = await visit(`scene=sheet&text=${encodeURIComponent(text)}`, {
    viewport: { width: 760, height: 320 },
  });
  await choose("stock", "kraft");
  const expected = await picture();
  const [long, short] = [await copy(), await copy("Copy the short form")];
  expect(long).toMatch(/^[\n -~]*$/);
  expect(long).not.toMatch(/^import |<\/script/m);
  expect(eval(`(${long.match(/data\[\d\], (\{.*?baseline: [\d.]+,\s*\})/s)[1]})`).lines.join("")).toBe(text);
  expect(short).toContain('import { createSheet } from "babylonjs-natural-materials";');

  const { width, height } = PNG.sync.read(expected);
  for (const code of [long, await bundled(short)])
    expect(shareUnlike(await babylon.run(code, "webgl2", width, height), expected)).toBeLessThan(0.005);
  expect(await babylon.page.evaluate(() => [window.ran, window.NaturalMaterials])).toEqual([null, null]);
});

test("a viewer's snippet carries its model and its print, or loads that model from an address", async () => {
  const { picture, copy, choose, drop, enter } = await visit("scene=model", { viewport: { width: 760, height: 320 } });
  const glb = await toGlb(boxesDocument({ one: {}, two: {} }));
  writeFileSync(".cache/snippets/boxes.glb", glb);
  await drop([["boxes.glb", glb]]);
  await choose("surface", "cloth");
  await drop([["print.jpg", readFileSync("docs/images/bench.jpg")]]);
  await choose("part", "2");
  await choose("surface", "wood");
  await choose("part", "0");
  const expected = await picture();
  const carrying = await copy();
  await enter("modelAddress", `${babylon.page.url()}boxes.glb`);
  const loading = await copy("Copy the short form");
  expect(loading).not.toContain("shape(");
  const { width, height } = PNG.sync.read(expected);
  const [carried, loaded] = [
    await babylon.run(carrying, "webgl2", width, height),
    await babylon.run(await bundled(loading), "webgl2", width, height),
  ];
  // The shadow on the floor is the viewer's alone.
  expect(shareUnlike(carried, expected)).toBeLessThan(0.1);
  expect(shareUnlike(loaded, carried)).toBeLessThan(0.005);
});

describe.each(["wood", "cloth", "paper"])("the docs' snippet of %s", (surface) => {
  test.each(ENGINES)("gives the same pixels twice in a row in one page, on %s", async (engine) => {
    const code = readFileSync(`docs/snippets/${surface}.js`, "utf8");
    const [first, second] = [await babylon.run(code, engine, 160, 120), await babylon.run(code, engine, 160, 120)];
    const { red, blue, deviation } = middleOf(first);
    expect(red).toBeGreaterThan(Math.max(blue, 80));
    expect(deviation).toBeGreaterThan(1);
    expect(difference(first, second)).toBeLessThan(0.01);
  });
});
