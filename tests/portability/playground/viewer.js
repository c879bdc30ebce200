import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { boxesDocument, toGlb, toGltf } from "../../support/gltfFiles.js";
import { coarse } from "../../support/playground.js";
import { difference, middleOf } from "../../support/pngs.js";

const MARKUP = "<img src=x>";
const FIXTURE = "tests/fixtures/viewer-recipes-1.json";

function write(name, content) {
  mkdirSync(".cache/model", { recursive: true });
  writeFileSync(`.cache/model/${name}`, content);
  return resolve(".cache/model", name);
}

/** A Radiance picture of one color, its rows run-length encoded. */
function hdrOf(rgbe) {
  const row = [2, 2, 0, 16, ...rgbe.flatMap((value) => [128 + 16, value])];
  return Buffer.concat([
    Buffer.from("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8 +X 16\n"),
    Buffer.from(Array(8).fill(row).flat()),
  ]);
}

/** A .glb with another binary chunk, and lengths to match. */
function withBinary(glb, change) {
  const file = Buffer.from(glb);
  const start = 28 + file.readUInt32LE(12);
  const changed = Buffer.concat([file.subarray(0, start), change(file.subarray(start))]);
  changed.writeUInt32LE(changed.length, 8);
  changed.writeUInt32LE(changed.length - start, start - 8);
  return changed;
}

// Runs in the page.
function noteProgress() {
  const bar = document.getElementById("progress");
  window.showedProgress = false;
  new MutationObserver(() => (window.showedProgress ||= !bar.hidden)).observe(bar, { attributes: true });
}

// Whole pixels at half scale, since a saved picture is held against a screenshot.
const viewport = coarse(761, 320);

export function testViewer({ show, visit }) {
  async function openViewer() {
    const viewer = await show("model", { viewport });
    const { page, settle } = viewer;
    await page.evaluate(noteProgress);
    return {
      ...viewer,
      async open(...files) {
        await (await page.$("[type=file]")).uploadFile(...files);
        await settle();
      },
    };
  }

  test("a visitor clicks a part, chooses, tunes, compares and undoes, and the recipes are saved and loaded", async () => {
    const { page, picture, status, choose, press, saved, open, settle, enter } = await openViewer();
    const recipes = async () => JSON.parse(await saved("Save the recipes"));
    const first = await picture();
    const start = await recipes();
    const { x, y, width, height } = await (await page.$("canvas")).boundingBox();
    for (const expected of ["Cushions.", "Cushions, part 3."]) {
      const before = await status();
      // Sooner, it would be a double click.
      await setTimeout(400);
      await page.mouse.click(x + 0.41 * width, y + 0.33 * height);

      await page.waitForFunction(
        (before) => document.getElementById("status").textContent !== before,
        { polling: 50 },
        before,
      );
      expect(await status()).toBe(expected);
    }
    await choose("fabric", "silk");
    await page.$eval("details:not(.matching)", (details) => (details.open = true));
    await page.focus('[name="fuzz"]');
    await page.keyboard.press("End");
    await settle();
    expect((await recipes()).meshes).toEqual({
      Cushions: [{ ...start.materials.Cushions, fabric: "silk", fuzz: 1, parts: [3] }],
    });

    await choose("part", "0");
    const chosen = await picture();
    expect(difference(chosen, first)).toBeGreaterThan(1);
    expect(difference(await saved("Save a picture"), chosen)).toBeLessThan(1);
    await choose("compare", "on");
    expect(difference(await picture(), chosen)).toBeGreaterThan(10);
    for (let steps = 0; steps < 2; steps++) await press("Undo");
    expect(await recipes()).toEqual(start);
    await choose("part", "0");
    expect(difference(await picture(), first)).toBe(0);

    await enter("unitsPerMeter", 5);
    expect(Object.values((await recipes()).materials).map(({ unitsPerMeter }) => unitsPerMeter)).toEqual([5, 5, 5, 5]);
    await press("Undo");

    const stored = JSON.parse(readFileSync(FIXTURE, "utf8"));
    await open(write("windows.json", `\ufeff${JSON.stringify(stored, null, 2).replaceAll("\n", "\r\n")}`));
    expect(await recipes()).toEqual(stored);
    for (const [content, message] of [
      ['{ "materials": { "Legs": { "surface": "wood" } } }', 'no material named "Legs"; it has "Frame", "Cushions"'],
      ['{ "Table": { "surface": "wood" }, "Frame": { "surface": "wood", "species": "oak" } }', 'species is "oak"'],
      ['{ "version": 3 }', "version is 3"],
      ["{}", "it holds no recipes"],
      ["{ materials", "it is not JSON"],
    ]) {
      await open(write("bad.json", content));
      expect(await status()).toContain(message);
      expect(await recipes()).toEqual(stored);
    }
    await page.waitForFunction(() => location.search.includes("maple"), { polling: 50 });
    const again = await visit(`${new URL(page.url()).search.slice(1)}&view=nowhere`, { viewport });
    expect(JSON.parse(await again.saved("Save the recipes"))).toEqual(stored);
  });

  test("dropped files open, compressed ones too, and a broken one is explained and leaves the model on screen", async () => {
    const model = () => boxesDocument({ [MARKUP]: {} });
    const [text, bytes] = await toGltf(model());
    const { page, picture, status, problems, choose, open, press, enter } = await openViewer();
    await page.evaluate(
      (contents) => {
        const dataTransfer = new DataTransfer();
        for (const [name, content] of contents)
          dataTransfer.items.add(new File([Array.isArray(content) ? new Uint8Array(content) : content], name));
        document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [
        ["boxes.gltf", `\ufeff${text}`],
        ["My Boxes.bin", [...bytes]],
      ],
    );
    const original = await picture();
    expect(middleOf(original).blue).toBeGreaterThan(2 * middleOf(original).red);
    expect(await page.evaluate(() => [window.showedProgress, document.getElementById("progress").hidden])).toEqual([
      true,
      true,
    ]);
    await choose("surface", "wood");
    expect(difference(await picture(), original)).toBeGreaterThan(10);
    expect(await status()).toBe(`${MARKUP}: wood.`);
    expect(await page.$("img")).toBeNull();
    await choose("surface", "original");
    expect(difference(await picture(), original)).toBe(0);

    const whole = await toGlb(model());
    for (const [name, content, message] of [
      ["text.glb", "not a model at all", 'Could not open text.glb: it does not start with "glTF"'],
      ["short.glb", whole.slice(0, 500), `it is cut short: it has 500 of its ${whole.length} bytes`],
      ["alone.gltf", text, "needs my boxes.bin"],
      ["half.gltf", text.slice(0, 99), "its JSON is broken"],
      ["empty.gltf", '{ "asset": { "version": "2.0" } }', "it has no meshes"],
      ["chair.obj", "v 0 0 0", "Could not open chair.obj. Viewer takes a model"],
      ["sky.hdr", "not a picture\n", "Could not open sky.hdr: it is not a Radiance picture"],
      ["cut.hdr", hdrOf([128, 128, 128, 129]).subarray(0, -12), "Could not open cut.hdr: it is cut short"],
      [
        "zeros.glb",
        withBinary(whole, (bytes) => bytes.fill(0)),
        "Could not open zeros.glb: its binary data is damaged",
      ],
      [
        "ones.glb",
        withBinary(whole, (bytes) => bytes.fill(255)),
        "Could not open ones.glb: its binary data is damaged",
      ],
      ["less.glb", withBinary(whole, (bytes) => bytes.subarray(0, 40)), "Could not open less.glb: its binary data is"],
      ["sky.env", "not a picture", "Could not open sky.env: it is not one of Babylon's .env files"],
    ]) {
      await open(write(name, content));
      expect(await status()).toContain(message);
    }
    // Babylon logs the failures too.
    problems.length = 0;
    expect(difference(await picture(), original)).toBe(0);

    for (const compression of ["draco", "meshopt"]) {
      await open(write(`${compression}.glb`, await toGlb(model(), compression)));
      expect(await status()).toBe(`Opened ${compression}.glb.`);
      expect(difference(await picture(), original)).toBeLessThan(1);
    }
    await open(
      write(
        "red.wif",
        "[WIF]\n[COLOR TABLE]\n1=255,0,0\n[WARP]\nColor=1\n[WEFT]\nColor=1\n[THREADING]\n1=1\n2=2\n[LIFTPLAN]\n1=1\n2=2",
      ),
    );
    const woven = middleOf(await picture());
    expect(woven.red).toBeGreaterThan(2 * woven.blue);
    await press("Undo");
    await open(write("bright.hdr", hdrOf([128, 128, 128, 138])));
    const lit = middleOf(await picture());
    expect(lit.blue).toBeGreaterThan(middleOf(original).blue + 3);
    expect(lit.red).toBeLessThan(1.5 * middleOf(original).red);
    await press("Back to the studio's light");
    expect(difference(await picture(), original)).toBeLessThan(1);
    await enter("exposure", 50);
    expect(middleOf(await picture()).blue).toBeLessThan(middleOf(original).blue - 20);
  });
}
