import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DOC_PAGES } from "../support/docPages.js";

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
    const entries = await Promise.all([import("babylonjs-natural-materials"), import("babylonjs-natural-materials/gltf")]);
    console.log(entries.flatMap(Object.keys).join());`;
  const names = execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" })
    .trim()
    .split(",");
  const page = readFileSync("docs/api.md", "utf8");
  expect(names).toContain("exportGlb");
  expect(names.filter((name) => !new RegExp(`[\` ]${name}[\`(]`).test(page))).toEqual([]);
});
