/** The longest files, which must not be left to run alone at the end. The unit tests, which are short, come last. */
const FIRST = [
  "package",
  "playground",
  "site",
  "browsers",
  "snippets",
  "features",
  "export",
  "cloth",
  "models",
  "faults",
  "lifecycle",
  "meshes",
];

export default class LongestFirst {
  sort(tests) {
    const rank = ({ path }) => {
      const at = FIRST.findIndex((name) => !path.includes("unit") && path.endsWith(`${name}.test.js`));
      return at < 0 ? FIRST.length : at;
    };
    return tests.toSorted((a, b) => rank(a) - rank(b) || a.path.localeCompare(b.path));
  }

  cacheResults() {}
}
