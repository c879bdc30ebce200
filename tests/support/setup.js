import { rmSync } from "node:fs";
import { findBrowser } from "./findBrowser.js";
import { bundleLab } from "./lab.js";
import { serveLabs } from "./labServer.js";
import { PLAYGROUND_BUILT } from "./playground.js";

export default async function setup() {
  process.env.CHROME_PATH = findBrowser();
  rmSync(PLAYGROUND_BUILT, { force: true });
  await bundleLab();
  globalThis.labServer = await serveLabs();
  process.env.LAB_URL = globalThis.labServer.url;
}
