import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

/** Builds one of the playground's pages with esbuild, which takes a second where webpack takes fifteen. */
export async function bundlePage(source, folder) {
  rmSync(folder, { recursive: true, force: true });
  await build({
    ...{ entryPoints: [`${source}/main.ts`], outdir: folder, bundle: true, splitting: true, format: "esm" },
    // The built library, and not its sources, which the playground's settings would choose.
    ...{ tsconfigRaw: {}, logLevel: "error" },
  });
  const tags = '<link rel="stylesheet" href="main.css" /><script type="module" src="main.js"></script></head>';
  writeFileSync(join(folder, "index.html"), readFileSync(`${source}/index.html`, "utf8").replace("</head>", tags));
  return folder;
}

/** The folders to serve. esbuild copies no pictures or decoders, so those come from where they are. */
export const bundlePlayground = async () => [await bundlePage("playground", ".cache/playground"), "node_modules", "."];
