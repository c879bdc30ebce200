// Rewrites the parameter tables, the snippets and the pictures in docs/. The last two come from the playground's scenes.
// `npm run docs -- joinery woods` takes the pictures of those scenes alone.
import { mkdirSync, writeFileSync } from "node:fs";
import { CLOTH_PARAMETERS, PAPER_PARAMETERS, WOOD_PARAMETERS } from "../../dist/index.js";
import { openPlayground } from "../../tests/support/playground.js";
import { PAGES, withReference } from "./reference.js";
import { writeThumbnails } from "./swatches.js";

const words = process.argv.slice(2);

const PANEL_WIDTH = 352;

const SAMPLE = [420, 320];

const CONSTRUCTIONS = ["boards", "herringbone", "chevron", "veneer", "plywood", "bends"];

const choosing = (name, { choices }, prefix) => choices.map((value) => [`${prefix}-${value}`, name, value]);

/** A query, a size, the pictures to take there (each one's file, and the control to set first) and their pixel ratio. */
const SITTINGS = [
  ["scene=room", [1200, 760], [["room"]], 2],
  ["scene=room", [420, 300], choosing("view", { choices: ["wood", "cloth", "paper"] }, "room"), 2],
  ["scene=bench", [900, 520], [["bench"]]],
  ["scene=model", [900, 600], [["viewer"]]],
  ["scene=curtain", [900, 600], [["curtain"]]],
  ["scene=loom", [960, 760], [["loom"]]],
  ["scene=sheet&backlight=0.8", [900, 600], [["sheet"]]],
  ["scene=woods", SAMPLE, choosing("view", WOOD_PARAMETERS.species, "wood")],
  ["scene=joinery", [600, 430], choosing("view", { choices: CONSTRUCTIONS }, "joinery")],
  ["scene=fabrics", SAMPLE, choosing("view", CLOTH_PARAMETERS.fabric, "cloth")],
  ["scene=sheet&view=margin&paper.age=0", SAMPLE, choosing("stock", PAPER_PARAMETERS.stock, "paper")],
];

const SNIPPETS = { wood: "scene=bench", cloth: "scene=curtain", paper: "scene=sheet" };

/** The scene alone; but the loom is nothing without the draft beside it. */
async function pictureOf({ page, picture }, file) {
  const options = { type: "jpeg", quality: 88 };
  const scene = await picture(options);
  return file === "loom" ? (await page.$("main")).screenshot(options) : scene;
}

for (const page of PAGES) writeFileSync(page, await withReference(page));

const playground = await openPlayground();
try {
  mkdirSync("docs/snippets", { recursive: true });
  for (const [surface, query] of Object.entries(SNIPPETS)) {
    const visit = await playground.visit(query);
    writeFileSync(`docs/snippets/${surface}.js`, await visit.copy());
    await visit.page.close();
  }
  const chosen = SITTINGS.filter(([query]) => words.length === 0 || words.some((word) => query.includes(word)));
  for (const [query, [width, height], pictures, deviceScaleFactor = 1] of chosen) {
    const visit = await playground.visit(query, {
      viewport: { width: width + PANEL_WIDTH, height, deviceScaleFactor },
      // Its height depends on the width, and on the fonts.
      prepare: () =>
        addEventListener("DOMContentLoaded", () =>
          Object.assign(document.querySelector("header").style, {
            height: 0,
            padding: 0,
            border: 0,
            overflow: "hidden",
          }),
        ),
    });
    for (const [file, control, value] of pictures) {
      if (control) await visit.choose(control, value);
      writeFileSync(`docs/images/${file}.jpg`, await pictureOf(visit, file));
    }
    await visit.page.close();
  }
} finally {
  await playground.close();
}
if (words.length === 0 || words.includes("swatches")) await writeThumbnails();
