import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer";
import sirv from "sirv";
import { findBrowser, isRoot } from "./findBrowser.js";

export const ENGINES = ["webgl2", "webgpu"];

const FLAGS = [
  "--enable-unsafe-webgpu",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--enable-precise-memory-info",
  "--js-flags=--expose-gc",
  ...(isRoot ? ["--no-sandbox"] : []),
];

export const ON_CPU = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
];

/** Most of a test's time is SwiftShader compiling. These change no pixel. */
const COMPILING_LESS = [
  // With one cache for all pipelines, programs that differ only in their vertex stage share their pixel code.
  "--disable-angle-features=warmUpPipelineCacheAtLink,supportsGraphicsPipelineLibrary",
  "--enable-dawn-features=vulkan_monolithic_pipeline_cache",
  // The page around the canvas needs no programs at all.
  "--disable-gpu-rasterization",
  "--disable-accelerated-2d-canvas",
];

// On Linux, Vulkan is the way to the GPU that needs no display.
const ON_GPU = [
  "--enable-gpu",
  "--ignore-gpu-blocklist",
  ...(process.platform === "linux"
    ? ["--use-angle=vulkan", "--enable-features=Vulkan", "--disable-vulkan-surface"]
    : []),
];

const GPU_PATIENCE_MS = 15_000;

const HARMLESS = [
  // Advice from the driver about the read-backs that tests are made of.
  /GPU stall due to ReadPixels/,
  // A pipeline for videos, which Babylon makes as it starts, and which Firefox's WebGPU lacks a capability for.
  /_(CopyVideoToTexture|InternalVideoPipeline)_|TEXTURE_EXTERNAL/,
  /\[Frame 0\] WebGPU uncaptured error \(1\).* Shader module creation failed: Shader validation error$/,
];

export function launchChromium(flags, options) {
  const args = [...FLAGS, ...flags];
  return puppeteer.launch({ executablePath: findBrowser(), args, protocolTimeout: 300_000, ...options });
}

/** A browser with both engines on the CPU, so that every machine draws the same pixels. */
export const launchBrowser = (...flags) => launchChromium([...ON_CPU, ...COMPILING_LESS, ...flags]);

/** A browser on this machine's GPU, or null if it finds none. */
export async function launchOnGpu() {
  const browser = await launchChromium(ON_GPU);
  const [page] = await browser.pages();
  const asking = page.evaluate(() => {
    const gl = document.createElement("canvas").getContext("webgl2");
    return gl?.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
  });
  // With no GPU but Mesa's software Vulkan, it never answers.
  const renderer = await Promise.race([asking, setTimeout(GPU_PATIENCE_MS, null, { ref: false })]);
  if (renderer && !/swiftshader|llvmpipe/i.test(renderer)) return browser;
  await browser.close();
  return null;
}

/** Serves folders on the loopback address; the first that has a file answers. */
export async function serve(...folders) {
  const handlers = folders.map((folder) => sirv(folder, { dev: true }));
  const server = createServer((request, response) => {
    const notFound = () => response.writeHead(request.url === "/favicon.ico" ? 204 : 404).end();
    handlers.reduceRight((next, handler) => () => handler(request, response, next), notFound)();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/**
 * A page that keeps a list of its problems: errors, warnings (which is how both APIs report a GPU error), and
 * requests to anywhere but `origin`, which are also refused.
 */
export async function openWatchedPage(browser, origin) {
  const page = await browser.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(String(error.stack ?? error)));
  page.on("console", (message) => {
    if (["error", "warn"].includes(message.type()) && !HARMLESS.some((text) => text.test(message.text()))) {
      problems.push(message.text().slice(0, 1500));
    }
  });
  await page.setRequestInterception(true);
  page.on("request", (request) => {
    const url = request.url();
    if (url.startsWith(`${origin}/`) || /^(data|blob):/.test(url)) return request.continue();
    problems.push(`A request to ${url}`);
    return request.abort();
  });
  return { page, problems };
}
