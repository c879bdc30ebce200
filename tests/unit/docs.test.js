import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  CLOTH_PARAMETERS,
  ClothPlugin,
  PAPER_PARAMETERS,
  PaperPlugin,
  WOOD_PARAMETERS,
  WoodPlugin,
} from "babylonjs-natural-materials";
import { DOC_PAGES } from "../support/docPages.js";
import { useNullScene } from "../support/nullScene.js";

test("the parameter tables in the docs are current; `npm run docs` rewrites them", () => {
  const script = `
    import { readFileSync } from "node:fs";
    import { PAGES, withReference } from "./tools/docs/reference.js";
    for (const page of PAGES) if ((await withReference(page)) !== readFileSync(page, "utf8")) console.log(page);`;
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" })).toBe("");
});

test.each(DOC_PAGES)("every link and picture in %s exists", (page) => {
  const targets = [...readFileSync(page, "utf8").matchAll(/\]\((?!http)([^)#]+)/g)].map((match) =>
    join(dirname(page), match[1]),
  );
  expect(targets.filter((target) => !existsSync(target))).toEqual([]);
});

test("the API page names every export", () => {
  const script = `
    const entries = await Promise.all(["", "/gltf", "/swatch"].map((entry) => import("babylonjs-natural-materials" + entry)));
    console.log(entries.flatMap(Object.keys).join());`;
  const names = execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" })
    .trim()
    .split(",");
  const page = readFileSync("docs/api.md", "utf8");
  expect(names).toContain("exportGlb");
  expect(names.filter((name) => !new RegExp(`[\` ]${name}[\`(]`).test(page))).toEqual([]);
});

describe.each([
  ["wood", WoodPlugin, WOOD_PARAMETERS, "species"],
  ["cloth", ClothPlugin, CLOTH_PARAMETERS, "fabric"],
  ["paper", PaperPlugin, PAPER_PARAMETERS, "stock"],
])("the tables of %s", (surface, Plugin, parameters, presetKey) => {
  const world = useNullScene();
  const section = (name) =>
    new RegExp(`<!-- ${surface}_${name} -->([^]*?)<!-- end`, "i").exec(readFileSync(`docs/${surface}.md`, "utf8"))[1];
  const rowsIn = (table) =>
    table
      .trim()
      .split("\n")
      .map((row) =>
        row
          .split("|")
          .slice(1)
          .map((cell) => cell.trim().replaceAll("`", "")),
      );
  const options = Object.fromEntries(rowsIn(section("PARAMETERS")).map(([name, ...cells]) => [name, cells]));

  test("give each range to seven digits", () => {
    for (const [name, { kind, min, max }] of Object.entries(parameters)) {
      if (kind === "number" && name !== "seed")
        expect(options[name][0].split(" to ").map(parseFloat)).toEqual(
          [min, max].map((limit) => +limit.toPrecision(7)),
        );
    }
  });

  test.each(parameters[presetKey].choices)("give the numbers and colors that %s has", (preset) => {
    const printed = Object.fromEntries(Object.entries(options).map(([name, cells]) => [name, cells[1]]));
    for (const [head, , ...rows] of section("PRESETS").trim().split("\n\n").map(rowsIn)) {
      rows.find(([name]) => name === preset).forEach((cell, at) => (printed[head[at]] = cell));
    }
    const plugin = new Plugin(world.material(), { [presetKey]: preset });
    for (const [name, { kind }] of Object.entries(parameters)) {
      if (kind === "color" && name !== "finishedColor")
        expect(plugin[name].toGammaSpace(true).toHexString()).toBe(printed[name].toUpperCase());
      if (kind === "number" && !/^(wear|gloss|board(Width|Length))$/.test(name))
        expect(Math.abs(printed[name] - plugin[name])).toBeLessThanOrEqual(5e-3 * Math.abs(plugin[name]));
    }
  });
});
