// Builds the code that snippets carry: function bodies that use the global BABYLON, and return what they export.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync, transformSync } from "esbuild";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TARGET = `${ROOT}/playground/snippets/carried.generated.ts`;

/** A snippet with one kind of object carries only that. Any other carries `library`. */
const BUNDLES = {
  createBoard: ["createBoard", "./src/index.ts"],
  createCurtain: ["createCurtain", "./src/index.ts"],
  createSheet: ["createSheet", "./src/index.ts"],
  library: ["applySurface, createBoard, createCurtain, createSheet, removeSurface", "./src/index.ts"],
  studio: ["addEnvironment", "./playground/stage/environment.ts"],
};

function carry([names, file]) {
  const { outputFiles } = buildSync({
    stdin: { contents: `import { ${names} } from "${file}"; CARRIED_EXPORTS({ ${names} });`, resolveDir: ROOT },
    bundle: true,
    format: "esm",
    target: "es2022",
    external: ["@babylonjs/*"],
    write: false,
  });
  const body = outputFiles[0].text
    .replace(/^import "@babylonjs\/.*";$/gm, "")
    .replace(
      /^import (\{[^}]*\}) from "@babylonjs\/.*";$/gm,
      (_, list) => `const ${list.replaceAll(" as ", ": ")} = BABYLON;`,
    )
    .replace("CARRIED_EXPORTS", "return ");
  // Short lines, because an editor stalls on a long one.
  const { code } = transformSync(`function carried() {${body}}`, {
    minify: true,
    lineLimit: 300,
    legalComments: "none",
  });
  // esbuild escapes all but what is in a regular expression.
  const ascii = code.replace(/[^\n -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `${ascii.slice(ascii.indexOf("{") + 1, ascii.lastIndexOf("}"))}\n`;
}

/** Writes the bundles as a module of the playground. An unchanged one is left alone, so a watcher stays quiet. */
export function generateCarriedCode() {
  const bundles = Object.fromEntries(Object.entries(BUNDLES).map(([name, source]) => [name, carry(source)]));
  const text = `export const CARRIED: Readonly<Record<string, string>> = ${JSON.stringify(bundles)};\n`;
  if (!existsSync(TARGET) || readFileSync(TARGET, "utf8") !== text) writeFileSync(TARGET, text);
}
