import { randomDraft, toWif } from "../../support/drafts.js";
import { difference } from "../../support/pngs.js";

export function testLoom({ show }) {
  test("the loom takes a draft, and then a click, a yarn and a sett with no new program; so does the curtain", async () => {
    const { page, picture, status, choose, settle } = await show("loom", { viewport: { width: 400, height: 400 } });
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
    const drop = (name, text) =>
      page.evaluate(
        (name, text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], name));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        },
        name,
        text,
      );
    const enter = (name, value) =>
      page.$eval(
        `[name="${name}"]`,
        (input, value) => {
          input.value = value;
          for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
        },
        value,
      );
    const text = `${toWif(randomDraft(6, 4, 4))}\n[TEXT]\nTitle=<img src=x>\n[WARP]\nSpacing=0.212`;
    await expectChange(() => choose("example", "tartan"));
    await expectChange(() => drop("mine.WIF", text));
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
    await expectChange(() => enter("yarn", "#00ffff"));
    await expectChange(() => enter("warpSett", "8"));
    await page.waitForFunction(() => location.search.includes("cloth.warpPitch=0.00125"), { polling: 50 });
    expect(decodeURIComponent(page.url())).toMatch(/cloth.weave=.*#00ffff/);
    await drop("notes.wif", "Dear diary");
    await settle();
    expect(await status()).toMatch(/^Could not open notes.wif: WIF: this is not a weaving draft/);
    expect(difference(await picture(), pictures[0])).toBe(0);
    expect(await page.evaluate(() => window.programs.size)).toBe(programs);

    await page.click('nav a[href$="=curtain"]');
    pictures.unshift(await picture());
    await expectChange(() => drop("mine.wif", text));
    expect(await status()).toBe("mine.wif: 6 ends by 4 picks.");
  });
}
