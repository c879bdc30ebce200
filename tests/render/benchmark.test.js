import { AxePuppeteer } from "@axe-core/puppeteer";
import { bundleBenchmark, runPage } from "../../bench/page.js";
import { launchBrowser, openWatchedPage, serve } from "../support/browser.js";

let browser;
let folder;
beforeAll(async () => ([browser, folder] = await Promise.all([launchBrowser(), bundleBenchmark()])));
afterAll(() => browser?.close());

const tablesOf = ({ tables }) =>
  Object.fromEntries(
    tables.map(({ title, rows }) => [title, Object.fromEntries(rows.map(([name, ...cells]) => [name, cells]))]),
  );

// Runs in the page. Time passes only in a draw, and three times as fast under a surface, so every ratio is known.
function useMadeUpClock() {
  let now = 0;
  performance.now = () => now;
  const { drawElements } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawElements = function (...call) {
    now += this.getAttribLocation(this.getParameter(this.CURRENT_PROGRAM), "nmBlankPoint") < 0 ? 64 : 192;
    drawElements.apply(this, call);
  };
}

test("the page names its renderer, sets each time against its baseline, and finds every count within its target", async () => {
  const inspect = async (page) => expect((await new AxePuppeteer(page).analyze()).violations).toEqual([]);
  const query = { only: "webgl2,pine,full,switch,counts", rounds: 1 };
  const shown = await runPage(browser, folder, query, { prepare: useMadeUpClock, inspect });
  expect(shown.renderers).toEqual([expect.stringMatching(/^WebGL2: .*SwiftShader/)]);
  const tables = tablesOf(shown);
  expect(tables["Frame time over tiled maps, full quality"].pine).toEqual([...Array(4).fill("3 (over)"), "1.4"]);
  expect(tables["Frame time over tiled maps with no lobes"].pine).toEqual(["3 (over)", "1.68"]);
  expect(tables["A preset switch, in frames"].wood).toEqual(["1", "3"]);
  const counts = Object.entries(tables.Counts)
    .slice(1)
    .filter(([, [, target]]) => target);
  expect(counts).toHaveLength(6);
  expect(counts.filter(([, [value, target]]) => !(Number(value) <= Number(target)))).toEqual([]);
});

test("the short run shows progress and what its figures mean, and Stop ends it", async () => {
  const server = await serve(folder);
  const { page, problems } = await openWatchedPage(browser, server.url);
  try {
    await page.evaluateOnNewDocument(useMadeUpClock);
    await page.goto(`${server.url}/`);
    await page.$eval("#done", (bar) => {
      const stop = () => bar.value > 0 && document.getElementById("stop").click();
      new MutationObserver(stop).observe(bar, { attributes: true });
    });
    await page.click("#run");
    await page.waitForFunction(() => /^(Stopped|Done)/.test(document.getElementById("measuring").textContent), {
      polling: 100,
      timeout: 0,
    });
    expect(await page.$eval("#done", ({ value }) => value)).toBeCloseTo(1 / 3);
    expect(await page.$eval("main", ({ textContent }) => textContent)).toMatch(
      /Stopped\..*whiteOak.*How long a frame takes/s,
    );
    expect(problems).toEqual([]);
  } finally {
    await page.close();
    server.close();
  }
});

test("a word that it does not know stops it", async () => {
  await expect(runPage(browser, folder, { only: "oak" })).rejects.toThrow('only holds "oak"; it may hold webgl2');
});
