import { setTimeout } from "node:timers/promises";
import { launchBrowser, openWatchedPage, serve } from "./browser.js";
import { bytesFrom } from "./pngs.js";

const VIEWPORT = { width: 832, height: 380 };

/** How a scene is held against its reference image. */
export const REFERENCE = {
  customSnapshotsDir: "tests/fixtures/images",
  customDiffConfig: { threshold: 0.05 },
  failureThreshold: 0.01,
  failureThresholdType: "percent",
};

/** A viewport with a quarter of the pixels to draw, for a test that needs no detail. */
export const coarse = (width = VIEWPORT.width, height = VIEWPORT.height) => ({ width, height, deviceScaleFactor: 0.5 });

/** The built playground, served and ready to be visited. */
export async function openPlayground(folders = ["site"]) {
  const server = await serve(...folders);
  const browser = await launchBrowser();
  return {
    browser,
    /** Opens it at a query, as a new visitor and as a still, and waits for its first frame. */
    async visit(query, { viewport = { width: 900, height: 560 }, prepare, visitor } = {}) {
      visitor ??= await browser.createBrowserContext();
      await visitor.overridePermissions(server.url, ["clipboard-read", "clipboard-sanitized-write"]);
      const { page, problems } = await openWatchedPage(visitor, server.url);
      await page.setViewport(viewport);
      page.setDefaultTimeout(240_000);
      await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
      for (const script of [countFrames, keepWhatIsSaved, prepare ?? ""]) await page.evaluateOnNewDocument(script);
      await page.goto(`${server.url}/?${query}`);

      async function settle() {
        const wait = (condition) => page.waitForFunction(condition, { polling: 50 });
        await wait(() => document.getElementById("stage").ariaBusy === "false");
        await wait(() => window.drawn.pending.size === 0);
      }

      /** The scene alone, as a PNG unless the options say otherwise. */
      async function picture(options) {
        await settle();
        const status = await page.$("#status");
        await status.evaluate((line) => (line.hidden = true));
        await page.$eval("canvas", (canvas) => (canvas.style.outline = "none"));
        const png = await (await page.$("canvas")).screenshot(options);
        await status.evaluate((line) => (line.hidden = false));
        if (problems.length > 0) throw new Error(problems.join("\n"));
        return Buffer.from(png);
      }

      await settle();
      const settled = async (action) => (await action, settle());
      const choose = (name, value) => settled(page.evaluate(chooseInPage, name, value));
      const status = () => page.$eval("#status", (line) => line.textContent);
      return {
        page,
        problems,
        settle,
        picture,
        choose,
        anotherTab: (query) => this.visit(query, { viewport, prepare, visitor }),
        status,
        press: (text) => settled(page.$eval(`button[name="${text}"]`, (button) => button.click())),
        enter: (name, value) => settled(page.evaluate(enterInPage, name, value)),
        goTo: (scene) => settled(page.$eval(`nav a[href$="=${scene}"]`, (link) => link.click())),
        /** Each file is a name and its content. `at` is where on the canvas they fall, in fractions. */
        async drop(files, at) {
          const encoded = files.map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
          await settled(page.evaluate(dropInPage, encoded, at));
          return status();
        },
        /** What a control shows; or null if it is not offered. */
        shown: (name) => page.evaluate(shownInPage, name),
        /** The URL's query, once it has caught up. */
        async query() {
          await setTimeout(450);
          return page.evaluate(() => Object.fromEntries(new URLSearchParams(location.search)));
        },
        /** What a button of the snippets puts on the clipboard. */
        async copy(text = "Copy a Playground snippet") {
          await page.$eval("#status", (line) => (line.textContent = ""));
          await page.click(`button[name="${text}"]`);
          await page.waitForFunction(() => document.getElementById("status").textContent, { polling: 50 });
          const status = await page.$eval("#status", (line) => line.textContent);
          if (!status.startsWith("Copied")) throw new Error(status);
          return page.evaluate(() => navigator.clipboard.readText());
        },
        /** The file that a button saves. */
        async saved(text) {
          await page.evaluate(() => (window.saved = null));
          await page.$eval(`button[name="${text}"]`, (button) => button.click());
          await page.waitForFunction(() => window.saved, { polling: 50 });
          return bytesFrom(await page.evaluate(() => window.readSaved()));
        },
      };
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** The site as it is published. It is built once a run. */
export async function buildSite() {
  expect(await (await fetch(`${process.env.LAB_URL}/playground`)).json()).toEqual({});
  return ["site"];
}

/** The playground for one test file. `build` gives its folders. A test fails on any problem in a page that it visited. */
export function usePlayground(build) {
  let playground, shared;
  let visits = [];
  beforeAll(async () => (playground = await openPlayground(await build())));
  afterEach(async () => {
    const closing = visits;
    visits = [];
    for (const { page } of closing) await page.browserContext().close();
    expect([...closing, ...(shared ? [shared] : [])].flatMap(({ problems }) => problems.splice(0))).toEqual([]);
  });
  afterAll(() => playground?.close());
  return {
    browser: () => playground.browser,

    /** A page of its own, which has to compile its programs anew. */
    async visit(query, options) {
      visits.push(await playground.visit(query, { viewport: VIEWPORT, ...options }));
      return visits.at(-1);
    },

    /** A scene as it is at first, by way of the menu, in a page that the file's tests share. */
    async show(scene, { viewport = VIEWPORT, withFonts = false } = {}) {
      shared ??= await playground.visit("scene=bench", { viewport: VIEWPORT, prepare: ignoreFonts });
      const { page, settle } = shared;
      await page.bringToFront();
      await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
      await page.evaluate(followMenu, scene, withFonts);
      await page.setViewport(viewport);
      await page.waitForFunction(isSized, { polling: 50 });
      await settle();
      return shared;
    },
  };
}

function followMenu(scene, withFonts) {
  window.drawsText = withFonts;
  const links = [...document.querySelectorAll("nav a")];
  const link = links.find(({ href }) => href.endsWith(`=${scene}`));
  // The scene that shows would keep its camera. A real click would have it drawn once more.
  const route = link.ariaCurrent
    ? [links.find((other) => other !== link && /=(bench|sheet)$/.test(other.href)), link]
    : [link];
  const afresh = () => document.querySelector('[name="Start afresh"]').onclick();
  afresh();
  for (const each of route) each.onclick(new MouseEvent("click"));
  afresh();
  document.scrollingElement.scrollTop = 0;
}

function isSized() {
  const { width, height, clientWidth, clientHeight } = document.querySelector("canvas");
  const ratio = Math.min(devicePixelRatio, 2);
  return Math.abs(width - ratio * clientWidth) <= 2 && Math.abs(height - ratio * clientHeight) <= 2;
}

// Runs in the page. It keeps a file that is saved, in place of the download.
function keepWhatIsSaved() {
  const { createObjectURL } = URL;
  let last;
  URL.createObjectURL = (blob) => createObjectURL((last = blob));
  addEventListener("click", (event) => event.target.download && ((window.saved = last), event.preventDefault()), true);
  window.readSaved = () =>
    new Promise((done) =>
      Object.assign(new FileReader(), { onload: ({ target }) => done(target.result) }).readAsDataURL(window.saved),
    );
}

function chooseInPage(name, value) {
  const control = document.querySelector(`select[name="${name}"], [name="${name}"][value="${value}"]`);
  if (control.type !== "select-one") return control.click();
  control.value = value;
  control.dispatchEvent(new Event("change", { bubbles: true }));
}

function enterInPage(name, value) {
  const input = Object.assign(document.querySelector(`[name="${name}"]`), { value });
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
}

function dropInPage(files, at) {
  const dataTransfer = new DataTransfer();
  for (const [name, base64] of files)
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
  const target = document.querySelector(at ? "canvas" : "body");
  const { x, y, width, height } = target.getBoundingClientRect();
  const place = at && { clientX: x + at[0] * width, clientY: y + at[1] * height };
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, ...place }));
}

function shownInPage(name) {
  const controls = [...document.querySelectorAll(`[name="${name}"]`)].filter((each) => !each.closest("[hidden]"));
  if (controls.length === 0) return null;
  if (!/radio|checkbox/.test(controls[0].type)) return controls[0].ariaValueText ?? controls[0].value;
  return controls.flatMap(({ checked, value }) => (checked ? value : [])).join();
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
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    const { fillText } = prototype;
    prototype.fillText = function (...text) {
      if (window.drawsText) fillText.apply(this, text);
    };
  }
  addEventListener("DOMContentLoaded", () => (document.querySelector("header").style.height = "100px"));
}

export const scenesOn = (page) =>
  page.$$eval('nav a[href*="scene="]', (links) => links.map((link) => new URL(link.href).searchParams.get("scene")));
