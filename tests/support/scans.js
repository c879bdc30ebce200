import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hasShared, SHARED } from "./lab.js";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));

/** The recipe that is matched to each scan, by the scan's name. */
export const SCAN_RECIPES = read("bench/scanRecipes.json");

/** The scans that have a recipe. There are none without the shared folder. */
export const scans = () =>
  hasShared ? read(join(SHARED, "photos/scans.json")).filter(({ name }) => name in SCAN_RECIPES) : [];
