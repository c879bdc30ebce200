/** Each surface with its class, and two recipes that look nothing alike. */
export const SURFACES = [
  {
    surface: "wood",
    plugin: "WoodPlugin",
    first: { species: "sugi", finish: "wax", seed: 3 },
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
