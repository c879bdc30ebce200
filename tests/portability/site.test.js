// The playground as webpack builds it.
import { validate } from "../support/exporting.js";
import { buildSite, coarse, ignoreFonts, scenesOn, usePlayground } from "../support/playground.js";
import { shareUnlike } from "../support/pngs.js";

const { visit } = usePlayground(buildSite);

test("every scene of the playground looks the same on both engines", async () => {
  const { page, picture, settle, status, choose } = await visit("", { prepare: ignoreFonts });
  const scenes = await scenesOn(page);
  expect(scenes.length).toBeGreaterThan(0);
  const open = async (scene) => {
    await page.click(`nav a[href$="=${scene}"]`);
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
