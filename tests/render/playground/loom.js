import { parseWif } from "../../../dist/index.js";
import { randomDraft, times, toWif } from "../../support/drafts.js";
import { coarse } from "../../support/playground.js";
import { difference, middleOf } from "../../support/pngs.js";

export function testLoom({ show }) {
  test("the loom takes a draft, and then a click, a yarn and a sett with no new program; so does the curtain", async () => {
    const { page, picture, status, choose, drop, enter, goTo } = await show("loom", {
      viewport: { width: 400, height: 400 },
    });
    // Those that are used, since the page may have compiled others for an earlier test.
    await page.evaluate(() => {
      const gl = document.querySelector("canvas").getContext("webgl2");
      window.programs = new Set();
      gl.useProgram = (program) => {
        window.programs.add(program);
        WebGL2RenderingContext.prototype.useProgram.call(gl, program);
      };
    });
    await choose("view", "close");
    const pictures = [await picture()];
    const expectChange = async (action) => {
      await action();
      pictures.unshift(await picture());
      expect(difference(pictures[0], pictures[1])).toBeGreaterThan(2);
    };
    const text = `${toWif(randomDraft(6, 4, 4))}\n[TEXT]\nTitle=<img src=x>\n[WARP]\nSpacing=0.212`;
    await expectChange(() => choose("example", "tartan"));
    await expectChange(() => drop([["mine.WIF", text]]));
    expect(await page.$eval(".loom", ({ textContent }) => textContent)).toMatch(
      /<img src=x>: 6 ends, 4 picks.*12 × .* per inch.*program's default/,
    );
    const programs = await page.evaluate(() => window.programs.size);
    expect(programs).toBeGreaterThan(0);
    await page.$eval(".draft-paper", (paper) => paper.scrollIntoView());
    await expectChange(() => page.click(".draft-paper canvas", { offset: { x: 5, y: 5 } }));
    expect(await status()).toMatch(/^End 1, pick 4: (warp|weft) on top/);
    await expectChange(() => page.keyboard.press("Space"));
    expect(difference(pictures[0], pictures[2])).toBe(0);
    await expectChange(() => enter("warpYarn", "#00ffff"));
    await expectChange(() => enter("warpSett", "8"));
    await page.waitForFunction(() => location.search.includes("cloth.warpPitch=0.00125"), { polling: 50 });
    expect(decodeURIComponent(page.url())).toMatch(/cloth.weave=.*#00ffff/);
    await drop([["notes.wif", "Dear diary"]]);
    expect(await status()).toMatch(/^Could not open notes.wif: WIF: this is not a weaving draft/);
    expect(difference(await picture(), pictures[0])).toBe(0);
    expect(await page.evaluate(() => window.programs.size)).toBe(programs);

    await goTo("curtain");
    pictures.unshift(await picture());
    await expectChange(() => drop([["mine.wif", text]]));
    expect(await status()).toBe("Opened mine.wif.");
  });

  test("it saves its draft at the sett that is seen, keeps a title from Windows, and has a well for every yarn", async () => {
    const { page, drop, saved, shown, enter } = await show("loom", { viewport: coarse(760, 200) });
    const colors = (count, blue) => times(count, (at) => `#${(16 + at).toString(16)}00${blue}`);
    const draft = { ...randomDraft(70, 60, 4), warp: { colors: colors(70, "00"), spacing: 0.000185 } };
    const text = `${toWif({ ...draft, weft: { colors: colors(60, "ff"), spacing: 0.000185 } })}\n[TEXT]\nTitle=Gåsöga, sergé`;
    await drop([["mine.wif", Buffer.from(text, "latin1")]]);
    expect(await page.$eval(".loom h3", ({ textContent }) => textContent)).toMatch(/^Gåsöga, sergé: 70 ends/);
    expect([(await page.$$('[name="warpYarn"]')).length, (await page.$$('[name="weftYarn"]')).length]).toEqual([
      70, 60,
    ]);
    // The file's 54 to the centimeter would look like plain cloth.
    expect(await shown("warpSett")).toBe("10");
    await enter("weftSett", "8");
    const { warp, weft, ...rest } = parseWif(text);
    expect(parseWif(String(await saved("Save the draft")))).toMatchObject({
      ...rest,
      warp: { ...warp, spacing: 0.001 },
      weft: { ...weft, spacing: 0.00125 },
    });
  });

  test("it lights the back of the cloth as it does the face, and says what files it takes", async () => {
    const { picture, choose, drop } = await show("loom", { viewport: coarse() });
    await choose("example", "gingham");
    const lightIn = async (view) => (await choose("view", view), middleOf(await picture()).red);
    expect(await lightIn("back")).toBeGreaterThan(0.8 * (await lightIn("close")));
    expect(await drop([["notes.pdf", "%PDF"]])).toBe("Could not open notes.pdf. Loom takes a draft (.wif).");
  });
}
