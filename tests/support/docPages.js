import { readdirSync, readFileSync } from "node:fs";

export const DOC_PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export const examplesIn = (page) =>
  [...readFileSync(page, "utf8").matchAll(/^```js\n([^]*?)^```$/gm)].map((match) => match[1]);
