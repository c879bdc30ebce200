// Builds the worker that unwraps meshes as one text, with watlas and its WebAssembly inside. As published, watlas
// fetches its WebAssembly and imports Node's modules, and each bundler would need settings of its own for that.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const FOLDER = fileURLToPath(new URL("../src/gltf/bake/", import.meta.url));
const { resolve } = createRequire(import.meta.url);

const ENTRY = `
  import { Atlas, Initialize } from "watlas";
  import { packAtlas } from "./packAtlas.ts";
  onmessage = ({ data }) => Initialize().then(() => postMessage(packAtlas(new Atlas(), data))).catch(reportError);`;

// watlas takes no options, so it is given a `fetch` of its own, which answers with the bytes in the bundle.
const PRELUDE = `
  import embedded from "./watlas.wasm";
  const fetch = async () => new Response(embedded, { headers: { "content-type": "application/wasm" } });`;

const withWasm = {
  name: "watlas",
  setup: (bundler) =>
    bundler.onLoad({ filter: /watlas\.js$/ }, ({ path }) => ({ contents: `${PRELUDE}\n${readFileSync(path)}` })),
};

export async function generateUnwrapper() {
  const { outputFiles } = await build({
    stdin: { contents: ENTRY, resolveDir: FOLDER },
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    loader: { ".wasm": "binary" },
    define: { process: "undefined", "import.meta.url": '"bundled:/"' },
    external: ["module", "fs", "path", "url", "crypto"],
    plugins: [withWasm],
  });
  const license = readFileSync(resolve("watlas/LICENSE"), "utf8").trim();
  const notice = `/*! watlas and xatlas\n\n${license} */`;
  const text = `${notice}\nexport const source: string = ${JSON.stringify(outputFiles[0].text)};\n`;
  const target = `${FOLDER}unwrapper.generated.ts`;
  if (!existsSync(target) || readFileSync(target, "utf8") !== text) writeFileSync(target, text);
}
