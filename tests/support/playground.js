import { launchBrowser, openWatchedPage, serve } from "./browser.js";

/** The built playground, served and ready to be visited. */
export async function openPlayground(folder = "site") {
  const server = await serve(folder);
  const browser = await launchBrowser();
  await browser
    .defaultBrowserContext()
    .overridePermissions(server.url, ["clipboard-read", "clipboard-sanitized-write"]);
  return {
    browser,
    /** Opens it at a query, as a still unless `motion` is set, and waits for its first frame. */
    async visit(query, { viewport = { width: 900, height: 560 }, motion = false, prepare } = {}) {
      const { page, problems } = await openWatchedPage(browser, server.url);
      await page.setViewport(viewport);
      page.setDefaultTimeout(240_000);
      await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: motion ? "no-preference" : "reduce" }]);
      await page.evaluateOnNewDocument(countFrames);

      if (prepare) await page.evaluateOnNewDocument(prepare);
      await page.goto(`${server.url}/?${query}`);

      async function settle() {
        const wait = (condition) => page.waitForFunction(condition, { polling: 50 });
        await wait(() => document.getElementById("stage").ariaBusy === "false");
        await wait(motion ? () => window.drawn.count > 0 : () => window.drawn.pending.size === 0);
      }

      /** The scene alone, as a PNG unless the options say otherwise. */
      async function picture(options) {
        await settle();
        const status = await page.$("#status");
        await status.evaluate((line) => (line.hidden = true));
        const png = await (await page.$("canvas")).screenshot(options);
        await status.evaluate((line) => (line.hidden = false));
        if (problems.length > 0) throw new Error(problems.join("\n"));
        return Buffer.from(png);
      }

      await settle();
      const choose = (name, value) => page.evaluate(chooseInPage, name, value);
      return {
        page,
        problems,
        settle,
        picture,
        choose,
        press: (text) => page.$eval(`button[name="${text}"]`, (button) => button.click()),
        /** What a button of the snippets puts on the clipboard. */
        async copy(text = "Copy a Playground snippet") {
          await page.$eval("#status", (line) => (line.textContent = ""));
          await page.click(`button[name="${text}"]`);
          await page.waitForFunction(() => document.getElementById("status").textContent, { polling: 50 });
          const status = await page.$eval("#status", (line) => line.textContent);
          if (!status.startsWith("Copied")) throw new Error(status);
          return page.evaluate(() => navigator.clipboard.readText());
        },
        status: () => page.$eval("#status", (line) => line.textContent),
      };
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** The playground for one test file. It is built once a run, and a test fails on any problem in a page that it visited. */
export function usePlayground() {
  let playground;
  let visits = [];
  beforeAll(async () => {
    await fetch(`${process.env.LAB_URL}/playground`).then(async (response) =>
      expect(await response.json()).toEqual({}),
    );
    playground = await openPlayground();
  });
  afterEach(async () => {
    const closing = visits;
    visits = [];
    for (const { page } of closing) if (!page.isClosed()) await page.close();
    expect(closing.flatMap(({ problems }) => problems)).toEqual([]);
  });
  afterAll(() => playground?.close());
  return {
    browser: () => playground.browser,
    async visit(query, options) {
      visits.push(await playground.visit(query, { viewport: { width: 832, height: 380 }, ...options }));
      return visits.at(-1);
    },
  };
}

function chooseInPage(name, value) {
  const control = document.querySelector(`select[name="${name}"], [name="${name}"][value="${value}"]`);
  if (control.type !== "select-one") return control.click();
  control.value = value;
  control.dispatchEvent(new Event("change", { bubbles: true }));
}

// Runs in the page, so that a test can tell when it has stopped asking for frames.
function countFrames() {
  const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = window;
  const drawn = (window.drawn = { count: 0, pending: new Set() });
  window.requestAnimationFrame = (callback) => {
    const id = request((now) => {
      drawn.pending.delete(id);
      drawn.count++;
      callback(now);
    });
    drawn.pending.add(id);
    return id;
  };
  window.cancelAnimationFrame = (id) => {
    drawn.pending.delete(id);
    cancel(id);
  };
}

// Machines differ in their fonts, which would show on the labels and, through the header, in the canvas's size.
export function ignoreFonts() {
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D])
    prototype.fillText = () => {};
  addEventListener("DOMContentLoaded", () => (document.querySelector("header").style.height = "100px"));
}

export const scenesOn = (page) =>
  page.$$eval('nav a[href*="scene="]', (links) => links.map((link) => new URL(link.href).searchParams.get("scene")));
