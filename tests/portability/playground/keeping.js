import { randomDraft, toWif } from "../../support/drafts.js";
import { boxesDocument, toGlb } from "../../support/gltfFiles.js";
import { coarse, ignoreFonts } from "../../support/playground.js";
import { difference } from "../../support/pngs.js";

const options = { viewport: coarse(760, 260), prepare: ignoreFonts };

// Runs in the page. A page that is loaded anew compiles at its first draw, which a test with no picture can do without.
function skipDrawing() {
  for (const name of ["drawElements", "drawElementsInstanced", "drawArrays"])
    WebGL2RenderingContext.prototype[name] = () => {};
  for (const name of ["draw", "drawIndexed"]) GPURenderPassEncoder.prototype[name] = () => {};
}

const unseen = { ...options, prepare: skipDrawing };

export function testKeeping({ show, visit }) {
  test("Back and Forward move between scenes, and each keeps its work", async () => {
    const { page, choose, goTo, drop, shown, settle, query } = await show("bench", options);
    await choose("species", "walnut");
    await drop([["box.glb", await toGlb(boxesDocument({ box: {} }))]]);
    await choose("surface", "wood");
    const step = async (by) => {
      await page.evaluate(
        (by) => new Promise((onpopstate) => Object.assign(window, { onpopstate }).history.go(by)),
        by,
      );
      await settle();
      return (await query()).scene;
    };
    expect([await step(-1), await shown("species")]).toEqual(["bench", "walnut"]);
    expect([await step(1), await shown("material"), await shown("surface")]).toEqual(["model", "box", "wood"]);
    await page.$eval('nav a[href$="=bench"]', (link) => link.click());
    expect(await step(-1)).toBe("model");
    await goTo("bench");
    expect(await drop([["bad.wif", "Dear diary"], ["bad.glb", "no"]])).toMatch(/^Could not open bad.glb.*bad.wif/); // prettier-ignore
    expect([(await query()).scene, await shown("species")]).toEqual(["bench", "walnut"]);
  });

  test("a link's bad value is named and dropped; and a reload shows what was there, after Back to the preset too", async () => {
    const { page, status, shown, query, press, picture, settle } = await visit(
      "scene=bench&view=knot&wood.species=walnut&wood.finish=shellac&wood.pores=0.5&light=9",
      options,
    );
    expect(await status()).toMatch(/finish is "shellac"; it must be one of.*light is 9; it must be a number/);
    expect(await shown("species")).toBe("walnut");
    await press("Back to the preset");
    expect(await query()).toEqual({ scene: "bench", view: "knot", "wood.species": "walnut" });
    const before = await picture();
    await page.reload();
    await settle();
    expect(difference(await picture(), before)).toBe(0);
    await press("Undo");
    expect(await shown("pores")).toBe("0.5");
  });

  test("a large draft and a model outlast a reload and a change of engine, and another browser says what it lacks", async () => {
    const { page, drop, choose, press, goTo, settle, saved, shown, query } = await visit("scene=curtain", unseen);
    const draft = async () => String(await saved("Save the draft"));
    await press("Back to the preset");
    const color = await shown("warpColor");
    await drop([["box.glb", await toGlb(boxesDocument({ box: {} }))]]);
    await choose("surface", "paper");
    const link = await query();
    await drop([["large.wif", toWif(randomDraft(900, 900, 16))]]);
    await goTo("bench");
    await drop([["large.wif", toWif(randomDraft(900, 900, 16))]]);
    const dropped = await draft();
    await page.$eval(".draft-paper", (paper) => paper.scrollIntoView());
    await page.click(".draft-paper canvas", { offset: { x: 3, y: 3 } });
    await settle();
    const edited = await draft();
    expect(edited).not.toBe(dropped);
    expect(await page.$eval("#left-out", ({ textContent }) => textContent)).toMatch(/^A link cannot carry the draft/);
    for (const replace of [() => choose("example", "tartan"), () => press("Back to the preset")]) {
      await replace();
      expect(await draft()).not.toBe(edited);
      await press("Undo");
    }

    await page.reload();
    await settle();
    expect(await draft()).toBe(edited);
    await goTo("curtain");
    expect(await shown("warpColor")).toBe(color);
    await goTo("model");
    await press("Undo");
    await choose("engine", "webgpu");
    expect([await shown("engine"), await shown("material"), await shown("surface")]).toEqual([
      "webgpu",
      "box",
      "paper",
    ]);

    const other = await visit(new URLSearchParams(link), unseen);
    expect(await other.status()).toBe("A link cannot carry box.glb. Drop what is missing here.");
    await other.drop([["box.glb", await toGlb(boxesDocument({ box: {} }))]]);
    expect([await other.shown("material"), await other.shown("surface")]).toEqual(["box", "paper"]);
  });

  test("two tabs keep each other's work, and a reload straight after a drag has its last value", async () => {
    const first = await visit("scene=sheet&utm_source=mail", unseen);
    const second = await first.anotherTab("scene=sheet");
    await second.enter("text", "from the second");
    await second.page.close();
    await first.page.bringToFront();
    await first.page.$eval('[name="curl"]', (slider) => {
      for (let value = 170; value <= 200; value++) Object.assign(slider, { value }).oninput();
    });
    await first.settle();
    await first.page.reload();
    await first.settle();
    expect(await first.shown("curl")).toBe("1");
    while (await first.page.$('[name="Undo"]:not([aria-disabled="true"])')) await first.press("Undo");
    expect(await first.shown("text")).toBe("from the second");
  });

  test("where the browser stores nothing, the page works and says so", async () => {
    const prepare = `(${skipDrawing})(); Object.defineProperty(window, "indexedDB", { value: undefined });`;
    const { page, status } = await visit("scene=sheet&picture=@file/a/mine.png&leftOut=cloth.weave:1-1", {
      ...options,
      prepare,
    });
    expect(await status()).toMatch(/^A link cannot carry the draft and mine.png/);
    expect(await page.$eval("#left-out", ({ textContent }) => textContent)).toMatch(/would not store your work/);
  });
}
