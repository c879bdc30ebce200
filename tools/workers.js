// Builds each of the export's workers as one text, with its libraries inside, so that no bundler needs a setting.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const FOLDER = fileURLToPath(new URL("../src/gltf/bake/", import.meta.url));

const UNWRAPPER = `
  import { Atlas, Initialize } from "watlas";
  import { packAtlas } from "./packAtlas.ts";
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
  const license = readFileSync(new URL(`../node_modules/${library}/LICENSE`, import.meta.url), "utf8");
  return `/*! ${library}\n\n${license.trim()} */\n`;
}

async function generateWorker(name, contents, libraries) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: FOLDER },
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    loader: { ".wasm": "binary" },
    define: { process: "undefined", "import.meta.url": '"bundled:/"' },
    external: ["module", "fs", "path", "url", "crypto"],
    plugins: [withWasm],
  });
  const text = `${libraries.map(noticeOf).join("")}export const source: string = ${JSON.stringify(outputFiles[0].text)};\n`;
  const target = `${FOLDER}${name}.generated.ts`;
  if (!existsSync(target) || readFileSync(target, "utf8") !== text) writeFileSync(target, text);
}

export async function generateWorkers() {
  await generateWorker("unwrapper", UNWRAPPER, ["watlas"]);
  await generateWorker("pngEncoder", PNG_ENCODER, ["fast-png", "fflate", "iobuffer"]);
}
