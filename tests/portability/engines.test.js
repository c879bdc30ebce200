import { readFileSync } from "node:fs";
import { ignoreFonts, scenesOn, usePlayground } from "../support/playground.js";
import { shareUnlike } from "../support/pngs.js";

const { visit } = usePlayground();

test("after a switch to WebGPU, every scene of the playground looks like its reference image from WebGL2", async () => {
  const { page, picture, settle, status, choose } = await visit("", { prepare: ignoreFonts });
  await choose("engine", "webgpu");
  await settle();
  expect(await status()).toMatch(/WebGPU/);
  const scenes = await scenesOn(page);
  expect(scenes.length).toBeGreaterThan(0);
  for (const scene of scenes) {
    await page.click(`nav a[href$="=${scene}"]`);
    const reference = readFileSync(`tests/fixtures/images/scene-${scene}.png`);
    expect(shareUnlike(await picture(), reference) < 0.02 || scene).toBe(true);
  }
});
