const LONGEST = ["playground", "snippets", "export", "cloth", "viewer", "models", "looks"];

/** Starts the longest files first, so that the two workers finish together. */
export default class LongestFirst {
  sort(tests) {
    const rank = ({ path }) => {
      const at = LONGEST.findIndex((name) => !path.includes("unit") && path.endsWith(`${name}.test.js`));
      return at < 0 ? LONGEST.length : at;
    };
    return tests.toSorted((a, b) => rank(a) - rank(b) || a.path.localeCompare(b.path));
  }

  cacheResults() {}
}
