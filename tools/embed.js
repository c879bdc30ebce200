// Bundles the export's libraries into modules of our own, so that no user's bundler needs a setting.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const FOLDER = fileURLToPath(new URL("../src/gltf/", import.meta.url));

const UNWRAPPER = `
  import { Atlas, Initialize } from "watlas";
  import { packAtlas } from "./bake/packAtlas.ts";
  onmessage = ({ data }) => Initialize().then(() => postMessage(packAtlas(new Atlas(), data))).catch(reportError);`;

const PNG_ENCODER = `
  import { encode } from "fast-png";
  onmessage = ({ data }) => postMessage(encode(data, { zlib: { level: 6 } }));`;

// watlas fetches its WebAssembly and takes no options, so it is given a `fetch` that answers with the bundle's bytes.
const PRELUDE = `
  import embedded from "./watlas.wasm";
  const fetch = async () => new Response(embedded, { headers: { "content-type": "application/wasm" } });`;

const withWasm = {
  name: "watlas",
  setup: (bundler) =>
    bundler.onLoad({ filter: /watlas\.js$/ }, ({ path }) => ({ contents: `${PRELUDE}\n${readFileSync(path)}` })),
};

function noticeOf(library) {
  const files = ["LICENSE", "LICENSE.md"].map((name) => new URL(`../node_modules/${library}/${name}`, import.meta.url));
  const license = readFileSync(files.find(existsSync), "utf8");
  return `/*! ${library}\n\n${license.trim()} */\n`;
}

/** Writes a module that `declare` makes of the bundled code. An unchanged one is left alone. */
async function embed(name, contents, libraries, declare, options) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: FOLDER },
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    loader: { ".wasm": "binary" },
    define: { process: "undefined", "import.meta.url": '"bundled:/"' },
    external: ["module", "fs", "path", "url", "crypto", "node:*"],
    plugins: [withWasm],
    ...options,
  });
  const text = `${libraries.map(noticeOf).join("")}${declare(outputFiles[0].text)}\n`;
  const target = `${FOLDER}${name}.generated.ts`;
  if (!existsSync(target) || readFileSync(target, "utf8") !== text) writeFileSync(target, text);
}

const asWorkerText = (code) => `export const source: string = ${JSON.stringify(code)};`;

// Its own build imports node:fs, for a class that is left out here, and webpack and esbuild both stop at that.
const CORE = 'export { Extension, WebIO } from "@gltf-transform/core";';
const asCore = (code) => `// @ts-nocheck
${code}export const core: Pick<typeof import("@gltf-transform/core"), "Extension" | "WebIO"> = bundled;`;

export async function embedLibraries() {
  await embed("bake/unwrapper", UNWRAPPER, ["watlas"], asWorkerText);
  await embed("bake/pngEncoder", PNG_ENCODER, ["fast-png", "fflate", "iobuffer"], asWorkerText);
  const libraries = ["@gltf-transform/core", "property-graph"];
  await embed("export/gltfTransform", CORE, libraries, asCore, { globalName: "bundled" });
}
