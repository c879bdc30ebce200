// The playground as webpack builds it.
import { AxePuppeteer } from "@axe-core/puppeteer";
import { toMatchImageSnapshot } from "jest-image-snapshot";
import { validate } from "../support/exporting.js";
import { buildSite, coarse, ignoreFonts, REFERENCE, scenesOn, usePlayground } from "../support/playground.js";
import { shareUnlike } from "../support/pngs.js";

expect.extend({ toMatchImageSnapshot });

const { visit } = usePlayground(buildSite);

test("the playground opens on the room, where a click chooses, and every scene looks the same on both engines", async () => {
  const { page, picture, settle, status, choose, goTo, shown } = await visit("", {
    viewport: coarse(900, 480),
    prepare: ignoreFonts,
  });
  expect(await picture()).toMatchImageSnapshot({ ...REFERENCE, customSnapshotIdentifier: "scene-room" });
  expect((await new AxePuppeteer(page).analyze()).violations).toEqual([]);
  const { x, y, width, height } = await (await page.$("canvas")).boundingBox();
  await page.mouse.click(x + 0.1 * width, y + 0.4 * height);
  await page.waitForFunction(() => document.querySelector("pre").textContent.includes("fineLinen"), { polling: 50 });
  expect([await shown("subject"), await shown("view")]).toEqual(["curtains", ""]);
  const scenes = (await scenesOn(page)).reverse();
  expect(scenes.length).toBeGreaterThan(0);
  const open = async (scene) => {
    await goTo(scene);
    return picture();
  };
  const pictures = {};
  for (const scene of scenes) pictures[scene] = await open(scene);
  await choose("engine", "webgpu");
  await settle();
  expect(await status()).toMatch(/WebGPU/);
  for (const scene of scenes) expect(shareUnlike(await open(scene), pictures[scene]) < 0.02 || scene).toBe(true);
}, 900_000);

/** Whether a page has loaded the code that bakes an export. */
const hasExporter = (page) =>
  page.evaluate(async () => {
    const scripts = performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".js"));
    const texts = await Promise.all(scripts.map(async ({ name }) => (await fetch(name)).text()));
    return texts.some((text) => text.includes("bakeWindow"));
  });

test("the viewer loads the exporter only when it is asked for a file", async () => {
  const { page, saved } = await visit("scene=model", { viewport: coarse() });
  expect(await hasExporter(page)).toBe(false);
  expect(await validate(await saved("Export with recipes only"))).toEqual([]);
  expect(await hasExporter(page)).toBe(true);
});
