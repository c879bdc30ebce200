import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

export const kilobytes = (code) => gzipSync(code, { level: 9 }).length / 1000;

export async function bundleOf(name) {
  const { outputFiles } = await build({
    stdin: { contents: `export { ${name} } from "./dist/index.js";`, resolveDir: "." },
    external: ["@babylonjs/*"],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  return outputFiles[0].contents;
}

/** What each plugin adds to a bundle that has Babylon already, and the script-tag file: gzipped kB, and the target. */
export async function sizes() {
  const found = {};
  for (const [name, target] of Object.entries({ WoodPlugin: 32, ClothPlugin: 40, PaperPlugin: 28 }))
    found[name] = [kilobytes(await bundleOf(name)), target];
  found["The script-tag file"] = [kilobytes(readFileSync("dist/natural-materials.min.js")), 95];
  return found;
}
