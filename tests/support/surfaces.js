/** Each surface with its class, and two recipes that look nothing alike and share a program. */
export const SURFACES = [
  {
    surface: "wood",
    plugin: "WoodPlugin",
    first: { species: "ash", finish: "wax", seed: 3 },
    second: { species: "keyaki", finish: "urushi" },
  },
  {
    surface: "cloth",
    plugin: "ClothPlugin",
    first: { fabric: "linen", warpColor: "#22355c", seed: 3 },
    second: { fabric: "taffeta" },
  },
  { surface: "paper", plugin: "PaperPlugin", first: { stock: "kraft", seed: 3 }, second: { stock: "washi" } },
];

/** Gray levels (RMS) between two pictures that a person would call different at a glance. */
export const CLEARLY = 8;

/** The targets for cloth and paper, on what `measure.filteringOf` gives. */
export function expectSteady(views) {
  for (const [view, { variation, contrast, moire }] of Object.entries(views)) {
    const isSteady = moire <= 1.2 && (variation <= 2 || (contrast >= 0.7 && contrast <= 1.15));
    expect(isSteady || { view, variation, contrast, moire }).toBe(true);
  }
}

/** Those for wood, on any views. */
export function expectSharpAndSteady(views) {
  for (const [view, { error, contrast, moire }] of Object.entries(views)) {
    const holds = error <= 0.4 && contrast >= 0.8 && contrast <= 1.1 && moire <= 1.2;
    expect(holds || { view, error, contrast, moire }).toBe(true);
  }
}

/** In the page: a 10 m floor from 12 m at 10°, as each species from its heading. -20 looks into the light. */
export async function floorsAtGraze(stage, recipe, cases) {
  const floor = stage.board({ width: 10, depth: 10 });
  const [wood] = N.applySurface(floor, recipe);
  const views = {};
  for (const [species, heading] of cases) {
    wood.species = species;
    stage.orbit(12, 10, heading);
    views[`${species} from ${heading}`] = await measure.filtering(stage, floor);
  }
  return views;
}
