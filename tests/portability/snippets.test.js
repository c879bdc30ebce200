import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { ENGINES } from "../support/browser.js";
import { usePlayground } from "../support/playground.js";
import { middleOf, shareUnlike } from "../support/pngs.js";
import { bundled, openSnippetPage } from "../support/snippets.js";

let babylon;
afterAll(() => babylon?.close());
const { visit, browser } = usePlayground();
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
  expect(JSON.parse(long.match(/\{"text":.*?"baseline":[\d.]+\}/)[0]).text).toBe(text);
  expect(short).toContain('import { createSheet } from "babylonjs-natural-materials";');

  const { width, height } = PNG.sync.read(expected);
  for (const code of [long, await bundled(short)])
    expect(shareUnlike(await babylon.run(code, "webgl2", width, height), expected)).toBeLessThan(0.005);
  expect(await babylon.page.evaluate(() => [window.ran, window.NaturalMaterials])).toEqual([null, null]);
});

const snippetOf = (surface) => readFileSync(`docs/snippets/${surface}.js`, "utf8");

test.each(["wood", "cloth", "paper"])(
  "the docs' snippet of %s runs twice in a row in one page, on one engine and then the other",
  async (surface) => {
    const pictures = [];
    for (const engine of ENGINES) pictures.push(await babylon.run(snippetOf(surface), engine, 160, 120));
    for (const { red, blue, deviation } of pictures.map(middleOf)) {
      expect(red).toBeGreaterThan(Math.max(blue, 80));
      expect(deviation).toBeGreaterThan(1);
    }
    expect(Math.abs(middleOf(pictures[0]).red - middleOf(pictures[1]).red)).toBeLessThan(3);
  },
);
