import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { bytesFrom, jsonOf, validate } from "../support/exporting.js";
import { boxesDocument, toGlb } from "../support/gltfFiles.js";
import { usePlayground } from "../support/playground.js";

const { visit } = usePlayground();

// Runs in the page. It keeps what is saved.
function watch() {
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => createObjectURL((window.lastBlob = blob));
  const keep = (event) => event.target.download && ((window.saved = window.lastBlob), event.preventDefault());
  addEventListener("click", keep, true);
}

test("the viewer exports its product alone, shows progress, cancels, and loads the exporter only then", async () => {
  const document = boxesDocument({ "../oak": { naturalSurface: { surface: "wood", unitsPerMeter: 8 } } });
  mkdirSync(".cache/model", { recursive: true });
  writeFileSync(".cache/model/boxes.glb", await toGlb(document));
  const { page, settle, press, status } = await visit("scene=model", {
    prepare: watch,
    viewport: { width: 760, height: 200 },
  });
  await (await page.$("[type=file]")).uploadFile(resolve(".cache/model/boxes.glb"));
  await settle();

  const hasExporter = () =>
    page.evaluate(async () => {
      const scripts = performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".js"));
      const texts = await Promise.all(scripts.map(async ({ name }) => (await fetch(name)).text()));
      return texts.some((text) => text.includes("bakeWindow"));
    });
  const idle = () => page.waitForSelector(".export .working", { hidden: true });
  async function saved(button) {
    await press(button);
    await idle();
    expect(await status()).toMatch(/^Saved boxes/);
    const read = () =>
      new Promise((done) =>
        Object.assign(new FileReader(), { onload: ({ target }) => done(target.result) }).readAsDataURL(window.saved),
      );
    return bytesFrom(await page.evaluate(read));
  }

  expect(await hasExporter()).toBe(false);
  await page.$eval(".export progress", (bar) => {
    const cancel = () =>
      bar.value > 0 && bar.checkVisibility() && !window.canceled && (window.canceled = !bar.nextSibling.click());
    new MutationObserver(cancel).observe(bar, { attributes: true });
  });
  await press("Export a GLB");
  await idle();
  expect([await status(), await page.evaluate(() => "saved" in window)]).toEqual(["The export was canceled.", false]);
  expect(await hasExporter()).toBe(true);

  const [baked, recipes] = [await saved("Export a GLB"), await saved("Export with recipes only")];
  for (const file of [baked, recipes]) {
    expect(await validate(file)).toEqual([]);
    const { nodes, materials } = jsonOf(file);
    expect(nodes).toEqual([{ name: "boxes 0", mesh: 0, extras: expect.anything() }]);
    expect(materials).toMatchObject([{ extras: { naturalSurface: { surface: "wood", unitsPerMeter: 8 } } }]);
  }
  expect([baked, recipes].map((file) => "images" in jsonOf(file))).toEqual([true, false]);
  const maps = unzipSync(new Uint8Array(await saved("Export PNG maps")));
  expect(Object.keys(maps)).toContain("1--oak/material.json");
  const { data } = PNG.sync.read(Buffer.from(maps["1--oak/baseColor.png"]));
  expect(data[0]).toBeGreaterThan(data[2] + 20);
});
