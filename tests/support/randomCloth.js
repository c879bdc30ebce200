import { seededRandom } from "../../dist/basics/seed.js";

const FABRICS = ["linen", "fineLinen", "canvas", "denim", "oxford", "wool", "herringbone"];
const MAKINGS = [
  "plain",
  "twill",
  "denimTwill",
  "satin",
  "basket",
  "herringbone",
  "evenTwill",
  "hopsack",
  "plain",
  "jersey",
];
const DYES = ["#22355c", "#a8322a", "#e9e3d2", "#3d6b45", "#d1a53a", "#8d8f94", "#5a3a2a"];

/** A cloth of one dye, of two, striped or checked; and the meters across a photo of it. */
export function randomCloth(seed) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const warpPitch = Number((0.0004 * 4 ** random()).toPrecision(3));
  const weftPitch = Number((warpPitch * (0.85 + 0.6 * random())).toPrecision(3));
  const making = MAKINGS[seed % MAKINGS.length];
  const width = warpPitch * (110 + 90 * random());
  const dyes = DYES.map((dye) => [random(), dye])
    .sort()
    .map(([, dye]) => dye);
  const pitches = { surface: "cloth", warpPitch, weftPitch };
  if (making === "jersey")
    return { width, recipe: { ...pitches, fabric: "jersey", weftPitch: 0.7 * weftPitch, color: dyes[0] } };
  const order = dyes.slice(0, pick([2, 2, 3])).map((dye) => [dye, 4 + Math.floor(14 * random())]);
  const dyeing = pick([
    { color: dyes[0] },
    { warpColor: dyes[0], weftColor: dyes[1] },
    { warpOrder: order, weftColor: dyes[0] },
    { warpOrder: order, weftOrder: order },
  ]);
  return { width, recipe: { ...pitches, fabric: pick(FABRICS), weave: making, ...dyeing } };
}

/** Whether the step from the warp's dye to the weft's goes the recipe's way, and over 0.3 as far. */
function hasDyes(match, recipe) {
  if (!match.warpColor) return false;
  const levelOf = (hex, channel) => parseInt(hex.substr(1 + 2 * channel, 2), 16);
  const [found, step] = [match, recipe].map(({ warpColor, weftColor }) =>
    [0, 1, 2].map((channel) => levelOf(weftColor, channel) - levelOf(warpColor, channel)),
  );
  return found.reduce((sum, each, channel) => sum + each * step[channel], 0) > 0.3 * Math.hypot(...step) ** 2;
}

const runsOf = (order = []) => order.map(([, threads]) => threads).sort((a, b) => a - b);

/** What a match has wrong of a recipe's making. */
export function faultsOf(match, recipe) {
  const faults = ["warpPitch", "weftPitch"].filter((name) => !(Math.abs(match[name] / recipe[name] - 1) < 0.05));
  if ((match.knit ?? match.weave) !== (recipe.weave ?? "jersey") || match.rotation) faults.push("weave");
  for (const name of ["warpOrder", "weftOrder"]) {
    const [found, runs] = [runsOf(match[name]), runsOf(recipe[name])];
    if (found.length !== runs.length || runs.some((threads, at) => Math.abs(threads - found[at]) > 1))
      faults.push(name);
  }
  if (recipe.warpColor && !hasDyes(match, recipe)) faults.push("dyes");
  return faults;
}
