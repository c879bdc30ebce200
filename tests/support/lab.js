// Runs functions in a page that has Babylon, the library and a stage to render on; see page/lab.js.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { ENGINES, launchBrowser, openWatchedPage, serve } from "./browser.js";

export const SHARED = resolve("../shared");
export const hasShared = existsSync(join(SHARED, "models"));

const BABYLON = ["@babylonjs/core", "@babylonjs/loaders", "@babylonjs/serializers"];

/** Bundles the page into a folder. `project` is one with the packed library and another Babylon installed. */
export async function bundleLab(folder = ".cache/lab", project) {
  const installed = (name) => join(project, "node_modules", name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "index.html"), '<!doctype html><script src="lab.js"></script>');
  await build({
    entryPoints: ["tests/support/page/lab.js"],
    outdir: folder,
    bundle: true,
    logLevel: "error",
    tsconfigRaw: {},
    alias: project && {
      ...Object.fromEntries(BABYLON.map((name) => [name, installed(name)])),
      "babylonjs-natural-materials/gltf": installed("babylonjs-natural-materials/dist/gltf/index.js"),
      "babylonjs-natural-materials/swatch": installed("babylonjs-natural-materials/dist/swatch/index.js"),
      "babylonjs-natural-materials": installed("babylonjs-natural-materials"),
    },
  });
  return folder;
}

export async function openLab(folder = ".cache/lab", launch = launchBrowser) {
  const server = await serve(folder, ...(hasShared ? [SHARED] : []));
  const browser = await launch();
  const { page, problems } = await openWatchedPage(browser, server.url);
  await page.goto(`${server.url}/`);
  return {
    /** Calls `script(stage, ...args)` in the page, on a new stage. Fails on any error or warning there. */
    async run(engine, script, ...args) {
      const call = `withStage(${JSON.stringify(engine)}, (stage) => (${script})(stage, ...${JSON.stringify(args)}))`;
      const outcome = await page.evaluate(call).then(
        (result) => ({ result }),
        (error) => void problems.push(error.message),
      );
      if (problems.length > 0) throw new Error(problems.splice(0).slice(0, 6).join("\n"));
      return outcome.result;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** A lab's `run`, in a page that all test files share, and that a test must leave as it was; see labServer.js. */
export async function runInSharedLab(engine, script, ...args) {
  const body = JSON.stringify({ engine, script: String(script), args });
  const response = await fetch(process.env.LAB_URL, { method: "POST", body });
  const { result, message } = JSON.parse(await response.text());
  if (message !== undefined) throw new Error(message);
  return result;
}

const runsAhead = new Map();

/**
 * The same for a script that is run on every engine. Compiling keeps only one core busy, so the first call runs it on
 * them all at once, and the other engines' calls take their own outcomes from that.
 */
export async function runOnBoth(engine, script, ...args) {
  const queueFor = (name) => {
    const key = JSON.stringify([name, String(script), args]);
    return runsAhead.get(key) ?? runsAhead.set(key, []).get(key);
  };
  if (queueFor(engine).length === 0) {
    const runs = ENGINES.map((name) => runInSharedLab(name, script, ...args));
    await Promise.allSettled(runs);
    ENGINES.forEach((name, at) => queueFor(name).push(runs[at]));
  }
  return queueFor(engine).shift();
}
