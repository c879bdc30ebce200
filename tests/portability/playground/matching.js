import { PNG } from "pngjs";
import { seededRandom } from "../../../dist/basics/seed.js";
import { coarse } from "../../support/playground.js";

/** Green on the left, and on the right a red with blotches that no paper has. */
function stone() {
  const png = new PNG({ width: 320, height: 160 });
  const blotches = Array.from({ length: 800 }, seededRandom(1));
  for (let at = 0; at < 320 * 160; at++) {
    const level = 60 + 180 * blotches[40 * Math.floor(at / 320 / 8) + ((at % 320) >> 3)];
    png.data.set(at % 320 < 160 ? [0, level, 0, 255] : [level, 30, 30, 255], 4 * at);
  }
  return PNG.sync.write(png);
}

export function testMatching({ show }) {
  test("a photo is cropped, matched, worn, shown beside its match and undone, and a poor match is called one", async () => {
    const { page, drop, choose, enter, press, status, saved, settle } = await show("model", {
      viewport: coarse(761, 320),
    });
    const recipes = async () => Object.values(JSON.parse(await saved("Save the recipes")).materials);
    const statusAfter = async (words) => {
      await page.waitForFunction(
        (words) => document.getElementById("status").textContent.includes(words),
        { polling: 100 },
        words,
      );
      return (await settle(), status());
    };
    const before = await recipes();
    await page.$eval(".matching", (section) => (section.open = true));
    expect(await drop([["notes.png", "Dear diary"]])).toMatch(/^Could not open notes.png: it is 10 bytes that/);
    await drop([["stone.png", stone()]]);
    await press("Match");
    expect(await status()).toMatch(/^Say how wide/);
    await enter("cropLeft", "0.5");
    await enter("photoWidth", "8");
    await choose("photoOf", "paper");
    await press("Match");
    await press("Stop matching");
    await statusAfter("stopped");
    expect(await recipes()).toEqual(before);

    await press("Match");
    expect(await statusAfter(" match. ")).toMatch(/^A poor match.*may not be paper/);
    await page.waitForFunction(() => document.querySelector(".comparison img").naturalWidth > 0, { polling: 100 });
    const [worn] = await recipes();
    expect(worn).toMatchObject({ surface: "paper", color: expect.stringMatching(/^#[9a].[12].[12].$/) });
    await page.$eval(".swatches", (grid) => grid.scrollIntoView());
    await page.waitForFunction(
      () => [...document.querySelectorAll(".swatches i")].every(({ style }) => style.backgroundImage),
      { polling: 100 },
    );
    await press("Undo");
    expect(await recipes()).toEqual(before);
    await page.$eval("#panel", (panel) => panel.scrollTo(0, 0));
  });
}
