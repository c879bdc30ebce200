// The two workers take turns at the shared labs, so while one is there the other should have a file that needs none.
// Each of those comes after as many others as fill its forerunner's time.
const ORDER = [
  ...["package", "playground", "features", "export", "cloth"],
  ...["viewer", "looks", "models", "faults"],
  ...["loader", "meshes", "loom", "paper", "exportControls", "lifecycle", "benchmark"],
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
