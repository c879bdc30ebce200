import { amount, choice, color, COMMON_PARAMETERS, number } from "../surface/parameters.js";
import { SHEET_PARAMETERS } from "../surface/sheet.js";
import { FABRICS } from "./presets.js";
import { WEAVES } from "./weave/weaves.js";

export const CLOTH_PARAMETERS = {
  fabric: choice(FABRICS, "The kind of cloth. It sets every value that you do not."),
  weave: choice(WEAVES, "How the threads interlace."),
  color: color("#c2b49c", "Dyes the warp and the weft alike, unless their own colors are set."),
  warpColor: color("#c2b49c", "The dye of the threads that run along the cloth."),
  weftColor: color("#cfc4ae", "The dye of the threads that run across it."),
  threadPitch: number(0.00005, 0.02, 0.001, "The distance between threads.", "m"),
  cover: number(0.3, 1, 0.85, "The share of its pitch that a thread fills."),
  unevenness: number(0, 1.5, 0.5, "How much the threads differ in width and tone, and wander."),
  slubs: amount(0, "Thick, pale lengths in the yarn."),
  twist: amount(0.5, "How steeply the fibers wind round the yarn."),
  fuzz: amount(0, "Loose fibers on the surface."),
  mottling: amount(0.5, "Blotches in the dye."),
  wear: amount(0, "How much dye has been rubbed off."),
  roughness: number(0.2, 1, 0.8, "The breadth of the highlight."),
  luster: amount(0, "The long, colored highlight of smooth filaments."),
  sheen: amount(0.5, "The glow of the fibers at a grazing angle."),
  sheenRoughness: number(0.1, 1, 0.5, "How far from the edge that glow reaches."),
  translucency: amount(0.5, "How much light passes, where transmission lets it."),
  ...SHEET_PARAMETERS,
  ...COMMON_PARAMETERS,
};
