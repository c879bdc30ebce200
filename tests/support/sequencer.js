// The two workers take turns at the shared labs, so while one is there the other should have a file that needs none.
// The playground's lasts as long as the next seven. The unit tests, which are short, come last.
const ORDER = [
  ...["package", "playground", "features", "export", "cloth", "looks", "models", "faults", "meshes"],
  ...["loader", "paper", "benchmark", "lifecycle"],
];

export default class Interleaved {
  sort(tests) {
    const rank = ({ path }) => {
      const at = ORDER.findIndex((name) => !path.includes("unit") && path.endsWith(`${name}.test.js`));
      return at < 0 ? ORDER.length : at;
    };
    return tests.toSorted((a, b) => rank(a) - rank(b) || a.path.localeCompare(b.path));
  }

  cacheResults() {}
}
