/** Each surface with its class, and two recipes that look nothing alike. */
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
    second: { fabric: "silk" },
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
