// These reload their page, which then compiles its programs anew, so each does much on one visit.
import { randomDraft, toWif } from "../../support/drafts.js";
import { boxesDocument, toGlb } from "../../support/gltfFiles.js";
import { coarse, ignoreFonts } from "../../support/playground.js";
import { difference } from "../../support/pngs.js";

const options = { viewport: coarse(760, 260), prepare: ignoreFonts };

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
    const { page, drop, choose, press, goTo, settle, saved, shown, query } = await visit("", options);
    const draft = async () => String(await saved("Save the draft"));
    await choose("subject", "cloth");
    await press("Back to the preset");
    const color = await shown("warpColor");
    await drop([["box.glb", await toGlb(boxesDocument({ box: {} }))]]);
    await choose("surface", "paper");
    const links = [await query()];
    await drop([["large.wif", toWif(randomDraft(900, 900, 16))]]);
    await goTo("showroom");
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
    links.push(await query());

    await page.reload();
    await settle();
    expect(await draft()).toBe(edited);
    await goTo("showroom");
    expect(await shown("warpColor")).toBe(color);
    await goTo("model");
    await press("Undo");
    await choose("engine", "webgpu");
    expect([await shown("engine"), await shown("material"), await shown("surface")]).toEqual([
      "webgpu",
      "box",
      "paper",
    ]);

    const other = await show("bench", options);
    for (const [link, lacking] of [
      [links[0], "box.glb"],
      [links[1], "the draft"],
    ]) {
      // prettier-ignore
      await other.page.goto(`${other.page.url().split("?")[0]}?${new URLSearchParams(link)}`);
      await other.settle();
      expect(await other.status()).toMatch(`A link cannot carry ${lacking}`);
    }
  });
}
