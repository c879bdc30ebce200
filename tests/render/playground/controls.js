import { setTimeout } from "node:timers/promises";
import { PNG } from "pngjs";
import { times } from "../../support/drafts.js";
import { coarse } from "../../support/playground.js";
import { difference } from "../../support/pngs.js";

export function testControls({ show }) {
  test("undo and redo take one choice at a time, by their keys too, and a fresh start can be undone", async () => {
    const { page, enter, press, shown, settle, query } = await show("bench", { viewport: coarse(760, 200) });
    const own = await shown("finishedColor");
    await enter("finishedColor", "#aa0000");
    await enter("finishedColor", "#0000aa");
    const after = async (...keys) => {
      for (const key of keys) await page.keyboard.down(key);
      for (const key of keys) await page.keyboard.up(key);
      return (await settle(), shown("finishedColor"));
    };
    expect([await after("Control", "z"), await after("Meta", "z")]).toEqual(["#aa0000", own]);
    expect([await after("Control", "y"), await after("Control", "Shift", "Z")]).toEqual(["#aa0000", "#0000aa"]);
    await press("Start afresh");
    expect([await shown("finishedColor"), await query()]).toEqual([own, { scene: "bench" }]);
    await press("Undo");
    expect(await query()).toEqual({ scene: "bench", "wood.finishedColor": "#0000aa" });
  });

  test("a hidden layer, its slider, the URL and the picture agree", async () => {
    const { choose, enter, shown, query, picture } = await show("bench", { viewport: coarse() });
    await choose("view", "knot");
    await enter("knots", 200);
    const knotty = await picture();
    await choose("layer", "knots");
    expect([await shown("knots"), difference(await picture(), knotty) > 2]).toEqual(["0", true]);
    await enter("knots", 200);
    expect(await shown("layer")).toContain("knots");
    expect(await query()).toEqual({ scene: "bench", view: "knot", "wood.knots": "1" });
    expect(difference(await picture(), knotty)).toBe(0);
  });

  test("a control does what it says, or is not offered", async () => {
    const { page, choose, enter, shown, goTo, picture, settle } = await show("bench", { viewport: coarse() });
    const first = await picture();
    await page.mouse.move(100, 200);
    await page.mouse.down();
    await page.mouse.move(160, 200);
    await page.mouse.up();
    await setTimeout(100);
    await settle();
    expect([await shown("view"), difference(await picture(), first) > 2]).toEqual(["", true]);
    await choose("view", "bench");
    expect(difference(await picture(), first)).toBeLessThan(0.5);
    expect([await shown("species"), await shown("plyThickness")]).toEqual(["keyaki", null]);
    await choose("material", "tiledPicture");
    expect(await shown("species")).toBeNull();

    await goTo("curtain");
    expect(await shown("wales")).toBeNull();
    await enter("color", "#aa0000");
    expect([await shown("warpColor"), await shown("weftColor")]).toEqual(["#aa0000", "#aa0000"]);
    await choose("printRepeats", "false");
    expect(await page.$eval("pre", ({ textContent }) => textContent)).toContain('"printRepeats": false');
    await page.$eval('[name="Start afresh"]', (button) => button.click());
    await goTo("loom");
    await choose("example", "tartan");
    expect([await shown("example"), await shown("warpColor")]).toEqual(["tartan", null]);
  });

  test("the sheet wraps long words, keeps its seal off an SVG, and lets that go", async () => {
    const { page, enter, drop, press, picture, copy, shown, status } = await show("sheet", { viewport: coarse() });
    expect(await page.$$('[name="age"]')).toHaveLength(1);
    const first = await picture();
    const svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 7 7"><path d="M0 0h7v7h-7z" fill="#0f0"/></svg>';
    expect(await drop([["mine.svg", svg]])).toBe("Opened mine.svg.");
    expect(difference(await picture(), first)).toBeGreaterThan(5);

    const text = "吾輩は猫である。名前はまだ無い。どこで生れたかとんと見当がつかぬ。".repeat(4);
    await enter("text", text);
    const code = await copy("Copy the short form");
    const { lines } = eval(`(${code.match(/data\[\d\], (\{.*?\})\)/s)[1]})`);
    expect([lines.length > 3, lines.join(""), lines.some((line) => line.startsWith("。"))]).toEqual([
      true,
      text,
      false,
    ]);
    const url = eval(code.match(/\[\s*"data:image.*?\.join\(""\)/s)[0]);
    const { data, width } = PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
    const rowsWith = (channel) =>
      Array.from(data.keys())
        .filter((at) => at % 4 === 0 && data[at + 3] === 255 && data[at + channel] > 150)
        .map((at) => Math.floor(at / 4 / width));
    expect(rowsWith(0)[0]).toBeGreaterThan(rowsWith(1).at(-1));

    await enter("text", "a".repeat(1001));
    expect([await status(), await shown("text")]).toEqual([expect.stringContaining("the sheet holds 1000"), text]);
    await press("Remove the picture");
    expect(difference(await picture(), first)).toBe(0);
  });

  test("a snippet has its draft among short lines of ASCII, says its size, and is copied with no clipboard API", async () => {
    const { page, copy, status } = await show("loom", { viewport: coarse(760, 200) });
    const code = await copy();
    expect(await status()).toMatch(new RegExp(`^Copied ${Math.ceil(code.length / 1000)} kB`));
    const editable = code.split("// All that follows is built")[0];
    expect(editable).toMatch(/weave: \{\s+title: "Overshot"/);
    expect(editable.split("\n").filter(({ length }) => length > 120)).toEqual([]);
    expect(code.split("\n").filter(({ length }) => length > 600)).toEqual([]);
    expect(code).toMatch(/^[\n -~]*$/);

    await page.evaluate(() => void Object.defineProperty(navigator, "clipboard", { configurable: true }));
    await page.click('[name="Copy the short form"]');
    await page.waitForFunction(() => document.getElementById("status").textContent.includes("has the package"));
    const short = await page.evaluate(() => (delete navigator.clipboard, navigator.clipboard.readText()));
    expect(short).toMatch(/^import \* as BABYLON/);
  });

  test("a phone held sideways has a picture, and the sample wall is whole in a small window", async () => {
    const { page, picture } = await show("woods", { viewport: coarse(1000, 650) });
    const { data, width, height } = PNG.sync.read(await picture());
    const edges = [1, width - 2].flatMap((x) => times(height, (y) => data[4 * (y * width + x)]));
    expect(Math.max(...edges)).toBeLessThan(110);
    await page.$eval("header", ({ style }) => (style.height = ""));
    await page.setViewport(coarse(667, 375));
    const sizes = await page.$eval("canvas", (canvas) => [canvas.clientHeight, document.documentElement.scrollWidth]);
    await page.$eval("header", ({ style }) => (style.height = "100px"));
    expect([sizes[0] > 320, sizes[1]]).toEqual([true, 667]);
  });
}
