// What matchSwatch makes of the scans, of photos as people take them, and of random recipes.
import { faultsOf, randomCloth } from "../tests/support/randomCloth.js";
import { SCAN_RECIPES } from "../tests/support/scans.js";

export const MISHAPS = [
  "turned",
  "onWhite",
  "onClear",
  "uneven",
  "vignette",
  "flash",
  "hotSpot",
  "veil",
  "blurred",
  "exif",
  "huge",
];
/** Every scan is given the hardest, and the woods and a few others are given them all. */
const HARDEST = ["turned", "onWhite", "blurred"];
const MISHANDLED = ["linen", "gingham", "denim", "fibrous", "long fibres"];

async function matchInPage(stage, scan, mishap) {
  const clean = await swatches.photoOfScan(scan);
  const photo = mishap ? await swatches.MISHAPS[mishap](clean) : clean;
  const match = await swatches.timedMatch(stage, photo, { surface: scan.surface });
  // A cloth's recipe lies to the nearest quarter turn as the photo does, and this photo is nearer to its side.
  const isOnItsSide = mishap === "onWhite" && scan.surface === "cloth";
  const upright = { ...match.recipe, ...(isOnItsSide && { rotation: Math.PI / 2 - (match.recipe.rotation ?? 0) }) };
  return { ...match, ...(await swatches.holdAgainst(stage, scan, upright)) };
}

const makingOf = ({ species, stock, weave, knit, fabric, warpPitch, cut, ringWidth }) =>
  [
    species ?? stock ?? knit ?? (Array.isArray(weave) ? "a grid" : weave) ?? fabric,
    warpPitch && `${(1000 * warpPitch).toFixed(2)} mm`,
    cut && `${cut}, ${(1000 * ringWidth).toFixed(1)} mm`,
  ]
    .filter(Boolean)
    .join(", ");

export const SCAN_HEADINGS = [
  "Scan",
  "Found",
  "Stops",
  "Its own recipe's",
  "ΔE",
  "Renders",
  "Seconds",
  "Longest stall, ms",
];

export async function matchScan(lab, scan) {
  const { recipe, likeness: stops, deltaE, renders, seconds, longest } = await lab.run("webgl2", matchInPage, scan);
  const own = await lab.run(
    "webgl2",
    async (...all) => (await likeness.likenessOf(...all)).likeness,
    scan,
    SCAN_RECIPES[scan.name],
  );
  return [
    scan.name,
    makingOf(recipe),
    stops.toFixed(2),
    own.toFixed(2),
    deltaE.toFixed(1),
    renders,
    seconds.toFixed(0),
    longest.toFixed(0),
  ];
}

/** Each cell is what was found, and its stops and its ΔE from the clean scan. */
export async function matchMishaps(lab, scan) {
  const row = [scan.name];
  for (const mishap of MISHAPS) {
    const isTried = HARDEST.includes(mishap) || scan.surface === "wood" || MISHANDLED.includes(scan.name);
    const match = isTried && (await lab.run("webgl2", matchInPage, scan, mishap));
    row.push(match ? `${makingOf(match.recipe)}: ${match.likeness.toFixed(2)}, ${match.deltaE.toFixed(1)}` : "");
  }
  return row;
}

export async function matchRandomCloth(lab, seed) {
  const { recipe, width } = randomCloth(seed);
  const match = await lab.run(
    "webgl2",
    async (stage, recipe, width) =>
      S.matchSwatch(
        await swatches.photoOf(stage, recipe, width),
        { surface: "cloth", width, maxRenders: 110 },
        stage.scene,
      ),
    recipe,
    width,
  );
  return [seed, makingOf(recipe), makingOf(match.recipe), faultsOf(match.recipe, recipe).join(", ")];
}
