import { findBrowser } from "./findBrowser.js";
import { bundleLab } from "./lab.js";
import { serveLabs } from "./labServer.js";

export default async function setup() {
  process.env.CHROME_PATH = findBrowser();

  await bundleLab();
  globalThis.labServer = await serveLabs();
  process.env.LAB_URL = globalThis.labServer.url;
}
