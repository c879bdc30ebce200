import { AxePuppeteer } from "@axe-core/puppeteer";
import { toMatchImageSnapshot } from "jest-image-snapshot";
import { WOOD_PARAMETERS } from "../../../dist/index.js";
import { difference } from "../../support/pngs.js";
import { coarse, ignoreFonts, REFERENCE, scenesOn } from "../../support/playground.js";

expect.extend({ toMatchImageSnapshot });

const queryHolds = (page, text) =>
  page.waitForFunction((text) => location.search.includes(text), { polling: 50 }, text);

export function testPages({ show, visit }) {
  test("every scene looks like its reference image, and passes axe", async () => {
    const { page, picture } = await show("bench", { viewport: coarse() });
    // The room takes longest, and is among the portability tests.
    const scenes = (await scenesOn(page)).filter((scene) => scene !== "room");
    expect(scenes.length).toBeGreaterThan(8);
    for (const scene of scenes) {
      await show(scene);
      expect(await picture()).toMatchImageSnapshot({ ...REFERENCE, customSnapshotIdentifier: `scene-${scene}` });
      await page.$$eval("details", (all) => all.forEach((details) => (details.open = true)));
      expect((await new AxePuppeteer(page).analyze()).violations).toEqual([]);
    }
  }, 900_000);

  test("every parameter has a control, a change redraws the still, and the URL brings it back, or says what it cannot", async () => {
    const { page, picture, status, choose } = await show("bench", { viewport: coarse() });
    await choose("view", "face");
    const names = await page.$$eval("#panel [name]", (controls) => controls.map(({ name }) => name));
    expect(names).toEqual(expect.arrayContaining(Object.keys(WOOD_PARAMETERS)));
    const before = await picture();
    await choose("species", "charred");
    await page.$eval("#panel details", (details) => (details.open = true));
    await page.focus('[name="ringWidth"]');
    await page.keyboard.press("End");
    const after = await picture();
    expect(difference(before, after)).toBeGreaterThan(20);
    expect(await status()).toBe("Ring width: 20 mm.");
    expect(await page.$eval(":focus", (control) => getComputedStyle(control).outlineStyle)).toBe("solid");
    await queryHolds(page, "wood.ringWidth=0.02");
    const again = await visit(`${new URL(page.url()).search.slice(1)}&wood.finish=tar`, {
      prepare: ignoreFonts,
      viewport: coarse(),
    });
    expect(await again.status()).toMatch(/finish is "tar"; it must be one of/);
    expect(difference(await again.picture(), after)).toBeLessThan(0.5);
  });

  test("at phone width nothing overflows, and the pixel ratio is 2", async () => {
    const { page, settle } = await show("sheet", {
      viewport: { width: 360, height: 600, deviceScaleFactor: 3 },
    });
    const sizes = () =>
      page.$eval("canvas", ({ width, clientWidth }) => [width, clientWidth, document.documentElement.scrollWidth]);
    expect(await sizes()).toEqual([720, 360, 360]);
    expect((await new AxePuppeteer(page).analyze()).violations).toEqual([]);
    await page.setViewport({ width: 320, height: 500, deviceScaleFactor: 3 });
    await page.waitForFunction(() => document.querySelector("canvas").width === 640, { polling: 50 });
    await settle();
    expect(await sizes()).toEqual([640, 320, 320]);
  });

  test("the sheet takes the visitor's words and picture, and a layer can be hidden and shown", async () => {
    const { page, picture, choose } = await show("sheet", { withFonts: true, viewport: coarse() });
    const pictures = [await picture()];
    const differsAfter = async (action) => {
      await action();
      pictures.unshift(await picture());
      return difference(pictures[0], pictures[1]) > 0.5;
    };
    expect(await differsAfter(() => choose("layer", "edges"))).toBe(true);
    expect(await differsAfter(() => choose("layer", "edges"))).toBe(true);
    expect(difference(pictures[0], pictures[2])).toBe(0);
    expect(await differsAfter(() => page.type('[name="text"]', "<b>WWWW</b>"))).toBe(true);
    expect(await differsAfter(async () => (await page.$("[type=file]")).uploadFile("docs/images/bench.jpg"))).toBe(
      true,
    );
  });

  test("it draws all the time, except while the page is hidden", async () => {
    const { page } = await show("sheet", { viewport: coarse(300, 300) });
    const first = await page.evaluate(() => window.drawn.count);
    await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "no-preference" }]);
    const setHidden = (hidden) =>
      page.evaluate((hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        return [window.drawn.count, window.drawn.pending.size];
      }, hidden);
    await page.waitForFunction((first) => window.drawn.count > first + 3, { polling: 50 }, first);
    const [count, pending] = await setHidden(true);
    expect(pending).toBe(0);
    await setHidden(false);
    await page.waitForFunction((count) => window.drawn.count > count + 3, { polling: 50 }, count);
  });
}
