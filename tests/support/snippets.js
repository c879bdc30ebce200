// Runs snippets as the Babylon Playground does: normalized, as a module, on a new engine, beside the global BABYLON.
import { mkdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { openWatchedPage, serve } from "./browser.js";
import { bytesFrom } from "./pngs.js";

const FOLDER = ".cache/snippets";

async function runInPage(code, engineName, width, height) {
  const { BABYLON } = window;
  window.engine?.dispose();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const engine =
    engineName === "webgpu" ? new BABYLON.WebGPUEngine(canvas, { antialias: true }) : new BABYLON.Engine(canvas, true);
  await engine.initAsync?.();
  // Or a curtain would have had a longer or a shorter moment of wind.
  engine.getDeltaTime = () => 0;
  window.engine = engine;
  const url = URL.createObjectURL(new Blob([code.normalize("NFKC")], { type: "text/javascript" }));
  const scene = await (await import(url)).createScene(engine, canvas);
  await scene.whenReadyAsync();
  engine.beginFrame();
  scene.render();
  engine.endFrame();
  return canvas.toDataURL();
}

export async function openSnippetPage(browser) {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/index.html`, '<!doctype html><script src="babylon.js"></script>');
  const server = await serve(FOLDER, "node_modules/babylonjs");
  const { page, problems } = await openWatchedPage(browser, server.url);
  await page.goto(`${server.url}/`);
  return {
    page,
    /** The snippet's first finished frame, as a PNG. */
    async run(code, engine, width, height) {
      await page.bringToFront();
      const url = await page.evaluate(runInPage, code, engine, width, height);
      if (problems.length > 0) throw new Error(problems.splice(0).join("\n"));
      return bytesFrom(url);
    },
    async close() {
      await page.close();
      server.close();
    },
  };
}

/** A snippet with imports, bundled as a user's project would bundle it. */
export async function bundled(code) {
  const options = { bundle: true, format: "esm", write: false, tsconfigRaw: {} };
  const { outputFiles } = await build({ stdin: { contents: code, resolveDir: "." }, ...options });
  return outputFiles[0].text;
}
