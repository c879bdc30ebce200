import { once } from "node:events";
import { createServer } from "node:http";
import puppeteer from "puppeteer";
import sirv from "sirv";
import { findBrowser, isRoot } from "./findBrowser.js";

export const ENGINES = ["webgl2", "webgpu"];

// Both engines on the CPU, so that every machine draws the same pixels.
const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--enable-precise-memory-info",
];

// Advice from the driver about the read-backs that tests are made of.
const HARMLESS = /GPU stall due to ReadPixels/;

export function launchBrowser() {
  const args = isRoot ? [...FLAGS, "--no-sandbox"] : FLAGS;
  return puppeteer.launch({ executablePath: findBrowser(), args, protocolTimeout: 300_000 });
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
    if (["error", "warn"].includes(message.type()) && !HARMLESS.test(message.text())) {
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
