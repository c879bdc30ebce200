// The playground's benchmark page, run in Chromium.
import { openWatchedPage, serve } from "../tests/support/browser.js";
import { bundlePage } from "../tests/support/bundlePlayground.js";

export const bundleBenchmark = () => bundlePage("playground/benchmark", ".cache/benchmark");

function readPage() {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  return {
    progress: document.getElementById("measuring").textContent,
    renderers: all("#renderers li").map((item) => item.textContent),
    tables: all("table").map((table) => ({
      title: table.caption.textContent,
      rows: all("tr", table).map((row) => all("th, td", row).map((cell) => cell.textContent)),
    })),
    pictures: all("#pictures img").map(({ alt, src }) => ({ alt, src })),
  };
}

/** Runs all that the query allows, and returns what the page shows at the end. Throws if it stopped, or on any GPU error. */
export async function runPage(browser, folder, query, { prepare, inspect } = {}) {
  const server = await serve(folder);
  const { page, problems } = await openWatchedPage(browser, server.url);
  try {
    if (prepare) await page.evaluateOnNewDocument(prepare);
    await page.goto(`${server.url}/?${new URLSearchParams(query)}`);
    await page.click("#run-all");
    while (await page.$eval("#run", (button) => button.disabled)) await new Promise((next) => setTimeout(next, 500));
    const shown = await page.evaluate(readPage);
    if (shown.progress !== "Done.") problems.unshift(shown.progress);
    if (problems.length > 0) throw new Error(problems.slice(0, 6).join("\n"));
    await inspect?.(page);
    return shown;
  } finally {
    await page.close();
    server.close();
  }
}
