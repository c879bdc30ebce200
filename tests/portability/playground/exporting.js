import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { jsonOf, validate } from "../../support/exporting.js";
import { boxesDocument, toGlb } from "../../support/gltfFiles.js";
import { coarse } from "../../support/playground.js";

export function testExporting({ show }) {
  test("the viewer exports its product alone, shows progress, and cancels", async () => {
    const document = boxesDocument({ "../oak": { naturalSurface: { surface: "wood", unitsPerMeter: 24 } } });
    mkdirSync(".cache/model", { recursive: true });
    writeFileSync(".cache/model/boxes.glb", await toGlb(document));
    const { page, settle, status, saved: savedBy } = await show("model", { viewport: coarse(760, 200) });
    await page.evaluate(() => (window.saved = null));
    await (await page.$("[type=file]")).uploadFile(resolve(".cache/model/boxes.glb"));
    await settle();

    const idle = () => page.waitForSelector(".export .working", { hidden: true });
    async function saved(button) {
      const file = await savedBy(button);
      await idle();
      expect(await status()).toMatch(/^Saved boxes/);
      return file;
    }

    await page.$eval(".export progress", (bar) => {
      const cancel = () =>
        bar.value > 0 && bar.checkVisibility() && !window.canceled && (window.canceled = !bar.nextSibling.click());
      new MutationObserver(cancel).observe(bar, { attributes: true });
    });
    await page.$eval('[name="Export a GLB"]', (button) => button.click());
    await idle();
    expect([await status(), await page.evaluate(() => window.saved)]).toEqual(["The export was canceled.", null]);

    const [baked, recipes] = [await saved("Export a GLB"), await saved("Export with recipes only")];
    for (const file of [baked, recipes]) {
      expect(await validate(file)).toEqual([]);
      const { nodes, materials } = jsonOf(file);
      expect(nodes).toEqual([
        { name: "boxes 0", mesh: 0, extras: expect.anything() },
        { name: "meters", children: [0], scale: Array(3).fill(1 / 24) },
      ]);
      expect(materials).toMatchObject([{ extras: { naturalSurface: { surface: "wood" } } }]);
    }
    expect([baked, recipes].map((file) => "images" in jsonOf(file))).toEqual([true, false]);
    expect(Object.keys(unzipSync(new Uint8Array(await saved("Export a USDZ"))))).toContain("model.usda");
    const maps = unzipSync(new Uint8Array(await saved("Export PNG maps")));
    expect(Object.keys(maps)).toContain("1--oak/material.json");
    const { data } = PNG.sync.read(Buffer.from(maps["1--oak/baseColor.png"]));
    expect(data[0]).toBeGreaterThan(data[2] + 20);
  });
}
