import { findBrowser } from "./findBrowser.js";
import { bundleLab } from "./lab.js";

export default async function setup() {
  process.env.CHROME_PATH = findBrowser();
  await bundleLab();
}
