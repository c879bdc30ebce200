// Holds the recipes of scanRecipes.json against their scans, and writes the pictures for a judge.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { seededRandom } from "../dist/basics/seed.js";
import { bytesFrom } from "../tests/support/pngs.js";
import { SCAN_RECIPES, scans } from "../tests/support/scans.js";

export const FOLDER = ".cache/likeness";
const FEWEST_PAIRS = 24;

function save(path, jpeg) {
  mkdirSync(dirname(`${FOLDER}/${path}`), { recursive: true });
  writeFileSync(`${FOLDER}/${path}`, bytesFrom(jpeg));
}

/** A scan's likeness. It also saves the scan, on the left, beside its render. */
export async function measureScan(lab, scan) {
  const { value, jpeg } = await lab.run(
    "webgl2",
    async (stage, scan, recipe) => {
      const { likeness: value, crops, renders } = await likeness.likenessOf(stage, scan, recipe);
      return { value, jpeg: await likeness.sideBySide([crops[0], renders[0]]) };
    },
    scan,
    SCAN_RECIPES[scan.name],
  );
  save(`pairs/${scan.name}.jpg`, jpeg);
  return value;
}

/** For each surface, a folder of numbered pairs, and apart from it their key. Another `seed` gives other crops. */
export async function writeBlindTests(lab, seed) {
  const random = seededRandom(seed);
  rmSync(`${FOLDER}/blind`, { recursive: true, force: true });
  const key = {};
  for (const surface of new Set(scans().map((scan) => scan.surface))) {
    const own = scans().filter((scan) => scan.surface === surface);
    const pairs = own
      .flatMap((scan) => Array(Math.ceil(FEWEST_PAIRS / own.length)).fill(scan))
      .map((scan) => ({ scan, rank: random(), corner: [random(), random()], isScanFirst: random() < 0.5 }))
      .sort((a, b) => a.rank - b.rank)
      .map((pair, at) => ({ ...pair, seed: 100 * seed + at, name: `${surface}/${String(at + 1).padStart(2, "0")}` }));
    for (const scan of own) {
      const ofScan = pairs.filter((pair) => pair.scan === scan);
      const jpegs = await lab.run(
        "webgl2",
        (...all) => likeness.blindPairs(...all),
        scan,
        SCAN_RECIPES[scan.name],
        ofScan,
      );
      ofScan.forEach(({ name }, at) => save(`blind/${name}.jpg`, jpegs[at]));
    }
    for (const { name, scan, isScanFirst } of pairs) key[name] = `${isScanFirst ? "left" : "right"}: ${scan.name}`;
  }
  writeFileSync(`${FOLDER}/key.json`, JSON.stringify(key, null, 2));
}
