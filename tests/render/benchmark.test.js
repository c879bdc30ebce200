import { AxePuppeteer } from "@axe-core/puppeteer";
import { bundlePage, runPage } from "../../bench/page.js";
import { launchBrowser } from "../support/browser.js";

let browser;
let folder;
beforeAll(async () => ([browser, folder] = await Promise.all([launchBrowser(), bundlePage()])));
afterAll(() => browser?.close());

const tablesOf = ({ tables }) =>
  Object.fromEntries(
    tables.map(({ title, rows }) => [title, Object.fromEntries(rows.map(([name, ...cells]) => [name, cells]))]),
  );

test("the page names its renderer, times a surface, and finds every count within its target", async () => {
  const inspect = async (page) => expect((await new AxePuppeteer(page).analyze()).violations).toEqual([]);
  const shown = await runPage(browser, folder, { only: "webgl2,pine,switch,counts", rounds: 1 }, inspect);
  expect(shown.renderers).toEqual([expect.stringMatching(/^WebGL2: .*SwiftShader/)]);
  const tables = tablesOf(shown);
  expect(parseFloat(tables["A preset switch, in frames"].wood[0])).toBeGreaterThan(0);
  const counts = Object.entries(tables.Counts)
    .slice(1)
    .filter(([, [, target]]) => target);
  expect(counts).toHaveLength(5);
  expect(counts.filter(([, [value, target]]) => !(Number(value) <= Number(target)))).toEqual([]);
});

test("a word that it does not know stops it", async () => {
  await expect(runPage(browser, folder, { only: "oak" })).rejects.toThrow('only holds "oak"; it may hold webgl2');
});
