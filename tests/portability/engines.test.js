import { ignoreFonts, scenesOn, usePlayground } from "../support/playground.js";
import { shareUnlike } from "../support/pngs.js";

const { visit } = usePlayground();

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
