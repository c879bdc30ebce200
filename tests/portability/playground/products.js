import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { PNG } from "pngjs";
import { randomDraft, toWif } from "../../support/drafts.js";
import { jsonOf } from "../../support/exporting.js";
import { boxesDocument, toGlb } from "../../support/gltfFiles.js";
import { hasShared, SHARED } from "../../support/lab.js";
import { coarse } from "../../support/playground.js";
import { difference } from "../../support/pngs.js";

const viewport = coarse(761, 320);
const withShared = hasShared ? test : test.skip;
const sharedModel = (name) => [`${name}.glb`, readFileSync(`${SHARED}/models/${name}.glb`)];

/** The middle box of three, 0.4 m wide. */
function oneBox() {
  const document = boxesDocument({ box: {} });
  const indices = document.getRoot().listMeshes()[0].listPrimitives()[0].getIndices();
  indices.setArray(indices.getArray().slice(-36));
  document.getRoot().listNodes()[0].setScale([4, 4, 1]);
  return document;
}

/** Red above, and clear below. */
function logo() {
  const png = new PNG({ width: 8, height: 8 });
  for (let at = 0; at < 4 * 32; at += 4) png.data.set([255, 0, 0, 255], at);
  return PNG.sync.write(png);
}

/** The share of a picture that is red, and the middle of that in fractions. */
function redIn(picture) {
  const { data, width, height } = PNG.sync.read(picture);
  const reds = Array.from({ length: width * height }, (_, at) => at).filter(
    (at) => data[4 * at] > 2.5 * data[4 * at + 1] + 20,
  );
  const meanOf = (valueOf) => reds.reduce((sum, at) => sum + valueOf(at), 0) / reds.length;
  return {
    share: reds.length / (width * height),
    x: meanOf((at) => at % width) / width,
    y: meanOf((at) => at / width) / height,
  };
}

export function testProducts({ show }) {
  async function openViewer() {
    const viewer = await show("model", { viewport });
    const { page, settle, saved } = viewer;
    const { x, y, width, height } = await (await page.$("canvas")).boundingBox();
    return {
      ...viewer,
      recipes: async () => JSON.parse(await saved("Save the recipes")),
      /** Places are in fractions of the canvas. */
      async point(from, to = from) {
        // Sooner, it would be a double click.
        await setTimeout(400);
        await page.mouse.move(x + from[0] * width, y + from[1] * height);
        await page.mouse.down();
        if (to !== from) await page.mouse.move(x + to[0] * width, y + to[1] * height);
        await page.mouse.up();
        await setTimeout(400);
        await settle();
      },
    };
  }

  test.each(["paper", "cloth"])(
    "a picture on %s is placed and sized by pointing, and travels with all that is saved",
    async (surface) => {
      const { drop, choose, press, picture, point, saved, copy, recipes } = await openViewer();
      const model = ["box.glb", await toGlb(oneBox())];
      expect(await drop([model, ["logo.png", logo()]])).toMatch(
        /^Opened box.glb. Could not open logo.png: a picture goes on cloth or paper/,
      );
      await choose("surface", surface);
      expect(await drop([["logo.png", logo()]])).toBe("Opened logo.png.");
      if (surface === "cloth") await choose("printRepeats", "false");
      await choose("placing", "on");
      await point([0.52, 0.55], [0.54, 0.55]);
      const small = redIn(await picture());
      expect([small.x, small.y]).toEqual([expect.closeTo(0.52, 1.7), expect.closeTo(0.53, 1.5)]);
      await point([0.52, 0.55], [0.56, 0.55]);
      const placed = await picture();
      expect(redIn(placed).share).toBeGreaterThan(2.5 * small.share);

      const [file, glb] = [await saved("Save the recipes"), await saved("Export with recipes only")];
      expect(await copy("Copy the short form")).toMatch(/(print|artwork): await picture\(/);
      await press("Remove the picture");
      expect([redIn(await picture()).share, (await recipes()).version]).toEqual([0, 1]);
      await drop([["box.json", file]]);
      expect(difference(await picture(), placed)).toBe(0);
      await drop([["export.glb", glb]]);
      expect(difference(await picture(), placed)).toBeLessThan(1);
      await drop([model, ["again.json", await saved("Save the recipes")]]);
      expect(difference(await picture(), placed)).toBeLessThan(1);
    },
  );

  test("a draft goes on what it falls on, or else on the cloth", async () => {
    const { drop, recipes, press, choose } = await openViewer();
    const woven = async () =>
      Object.entries((await recipes()).materials).flatMap(([name, { weave }]) => (weave ? name : []));
    const draft = ["mine.wif", toWif(randomDraft(6, 4, 4))];
    await drop([draft]);
    expect(await woven()).toEqual(["Cushions"]);
    await press("Undo");
    await choose("material", "Table");
    await drop([draft], [0.41, 0.33]);
    expect(await woven()).toEqual(["Cushions"]);
  });

  test("recipes with a picture in them open as they were saved", async () => {
    const { drop, recipes } = await openViewer();
    const stored = readFileSync("tests/fixtures/viewer-recipes-2.json");
    await drop([["stored.json", stored]]);
    expect(await recipes()).toEqual(JSON.parse(stored));
  });

  test("an export is dressed while the original shows, and takes the recipes of its own parts", async () => {
    const { drop, choose, saved, picture, recipes } = await openViewer();
    const stored = ["stored.json", readFileSync("tests/fixtures/viewer-recipes-1.json")];
    await drop([stored]);
    await choose("compare", "on");
    const glb = await saved("Export with recipes only");
    expect(jsonOf(glb).materials.filter(({ extras }) => extras?.naturalSurface)).toHaveLength(3);
    await drop([["export.glb", glb]]);
    const exported = await picture();
    await drop([["plain.json", JSON.stringify({ version: 1, materials: {} })]]);
    expect(difference(await picture(), exported)).toBeGreaterThan(3);
    expect(await drop([stored])).toBe("Opened stored.json.");
    expect(difference(await picture(), exported)).toBeLessThan(0.5);
    expect(Object.values((await recipes()).meshes).flat()).toContainEqual(expect.objectContaining({ fabric: "denim" }));
  });

  test("Shift takes a part away again, and the original of a whole is that of its parts", async () => {
    const { page, point, status, choose, recipes } = await openViewer();
    await page.keyboard.down("Shift");
    await point([0.41, 0.33]);
    expect(await status()).toBe("Cushions, part 3.");
    await choose("surface", "wood");
    await point([0.41, 0.33]);
    await page.keyboard.up("Shift");
    expect(await status()).toBe("Cushions.");
    await choose("surface", "original");
    expect(await recipes()).toMatchObject({ materials: expect.not.objectContaining({ Cushions: expect.anything() }) });
    expect((await recipes()).meshes).toEqual({});
  });

  withShared(
    "real models: units are offered, a mesh with a child is dressed alone, and variants are chosen",
    async () => {
      const { page, drop, press, choose, picture, recipes, status, problems, saved, shown } = await openViewer();
      const size = () => page.$eval("#size", ({ textContent }) => textContent);
      await drop([sharedModel("shell-chair")]);
      expect(await size()).toMatch(/^It measures \d\d.* If it does not/);
      await press("It is in centimeters");
      expect(await size()).toMatch(/^It measures 0\.\d+ × 0\.\d+ × 0\.\d+ m\.$/);
      await choose("surface", "wood");
      expect(Object.values((await recipes()).materials)).toMatchObject([{ unitsPerMeter: 100 }]);

      await drop([sharedModel("pizza-box")]);
      for (const part of ["1", "2"]) {
        await choose("part", part);
        await choose("surface", "paper");
        expect([await status(), Object.keys((await recipes()).meshes).length]).toEqual([
          expect.stringMatching(/: paper.$/),
          Number(part),
        ]);
      }

      await drop([sharedModel("variants-shoe")]);
      await choose("surface", "paper");
      const dressed = await picture();
      await choose("variant", "beach");
      expect(difference(await picture(), dressed)).toBeGreaterThan(3);
      const beach = await saved("Save the recipes");
      await press("Undo");
      expect(difference(await picture(), dressed)).toBe(0);
      await drop([["beach.json", beach]]);
      expect(await shown("variant")).toBe("beach");
      expect(problems).toEqual([]);
    },
  );
}
