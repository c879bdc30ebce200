// Prints the figures of docs/figures.md, which also lists the arguments.
import { parseArgs } from "node:util";
import { launchChromium, launchOnGpu, ON_CPU } from "../tests/support/browser.js";
import { bundleLab, hasShared, openLab } from "../tests/support/lab.js";
import { launchOnMesa } from "../tests/support/otherBrowsers.js";
import { scans } from "../tests/support/scans.js";
import { curtainUpdate } from "./curtain.js";
import { FOLDER, measureScan, writeBlindTests } from "./likeness.js";
import { bundleBenchmark, runPage } from "./page.js";
import { measureProduct } from "./product.js";
import { sizes } from "./size.js";
import { matchMishaps, matchRandomCloth, matchScan, MISHAPS, SCAN_HEADINGS } from "./swatches.js";

const { values, positionals: words } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string", default: "9" },
    software: { type: "boolean" },
    mesa: { type: "boolean" },
    seed: { type: "string", default: "1" },
  },
});

const FABRICS = ["linen", "silk", "wool", "denim"];
const RECIPES = [
  ...["keyaki", "whiteOak", "pine"].map((species) => ({ surface: "wood", species })),
  ...FABRICS.map((fabric) => ({ surface: "cloth", fabric })),
  ...["washi", "watercolor", "kraft"].map((stock) => ({ surface: "paper", stock })),
];

function print(title, rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  const line = (row) => `| ${row.map((cell, column) => String(cell).padEnd(widths[column])).join(" | ")} |`;
  const rule = widths.map((width) => "-".repeat(width));
  console.log(`\n${title}\n\n${[rows[0], rule, ...rows.slice(1)].map(line).join("\n")}`);
}

async function launch() {
  if (values.mesa) return launchOnMesa();
  return (!values.software && (await launchOnGpu())) || launchChromium(ON_CPU);
}

async function page(words) {
  const only = values.mesa ? [...words, "webgl2"] : words;
  const browser = await launch();
  try {
    const { renderers, tables } = await runPage(browser, await bundleBenchmark(), { only, rounds: values.rounds });
    console.log([await browser.version(), ...renderers].join("\n"));
    for (const { title, rows } of tables) print(title, rows);
  } finally {
    await browser.close();
  }
}

async function inLab(title, headings, subjects, rowOf, afterward) {
  const lab = await openLab(await bundleLab());
  try {
    const rows = [headings];
    for (const subject of subjects) rows.push(await rowOf(lab, subject));
    print(title, rows);
    await afterward?.(lab);
  } finally {
    await lab.close();
  }
}

/** The parts that the page cannot measure, or that do not depend on the GPU. */
const OTHER_PARTS = {
  async size() {
    const rows = Object.entries(await sizes()).map(([name, [size, target]]) => [name, size.toFixed(1), target]);
    print("Added to a bundle, gzipped", [["Subject", "kB", "Target"], ...rows]);
  },
  async product() {
    if (!hasShared) return console.log("\nThe product needs the models in ../shared/models.");
    print("A chair", await measureProduct(launch, Number(values.rounds)));
  },
  filtering: () =>
    inLab("Error / contrast / moiré", ["Subject", "far", "arm", "graze"], RECIPES, async (lab, recipe) => {
      const views = await lab.run("webgl2", (stage, recipe) => measure.filteringOf(stage, recipe), recipe);
      const format = ({ error, contrast, moire }) => [error, contrast, moire].map((n) => n.toFixed(2)).join(" / ");
      return [Object.values(recipe)[1], ...Object.values(views).map(format)];
    }),
  async likeness() {
    if (scans().length === 0) return console.log("\nLikeness needs the scans in ../shared/photos.");
    const rowOf = async (lab, scan) => [scan.name, (await measureScan(lab, scan)).toFixed(2)];
    await inLab("Likeness", ["Scan", "Stops"], scans(), rowOf, (lab) => writeBlindTests(lab, Number(values.seed)));
    console.log(`\nThe pairs, the blind tests and their key are in ${FOLDER}.`);
  },
  curtain: () =>
    inLab("One update of the curtain", ["Subject", "Over ComputeNormals", "Bytes"], FABRICS, async (lab, fabric) => [
      fabric,
      ...Object.values(await lab.run("webgl2", curtainUpdate, fabric)),
    ]),
};

/** These take minutes each, so they run only when they are named. */
const LONG_PARTS = {
  swatches: () => inLab("Matching the scans", SCAN_HEADINGS, scans(), matchScan),
  mishaps: () => inLab("Matching photos as people take them", ["Scan", ...MISHAPS], scans(), matchMishaps),
  weaves() {
    const seeds = Array.from({ length: 40 }, (_, at) => 100 * Number(values.seed) + at);
    return inLab("Matching random cloths", ["Seed", "Is", "Found", "Wrong"], seeds, matchRandomCloth);
  },
};

const forPage = words.filter((word) => !Object.hasOwn({ ...OTHER_PARTS, ...LONG_PARTS }, word));
if (words.length === 0 || forPage.length > 0) await page(forPage);
for (const [name, part] of Object.entries(OTHER_PARTS)) if (words.length === 0 || words.includes(name)) await part();
for (const [name, part] of Object.entries(LONG_PARTS)) if (words.includes(name)) await part();
