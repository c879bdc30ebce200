import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import puppeteer from "puppeteer";
import which from "which";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

export const isRoot = process.getuid?.() === 0;

function installed() {
  const onPath = NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  return onPath ?? [puppeteer.executablePath()].find(existsSync);
}

function install() {
  const run = (command, ...args) => execFileSync(command, args, { stdio: ["ignore", "inherit", "inherit"] });
  if (isRoot && which.sync("apt-get", { nothrow: true })) {
    console.log("\nNo Chrome or Chromium was found on PATH or in CHROME_PATH. Installing the chromium package.");
    run("apt-get", "update", "-qq");
    run("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y", "-qq", "chromium");
    if (installed()) return;
  }
  console.log("\nNo Chrome or Chromium was found on PATH or in CHROME_PATH. Downloading Puppeteer's Chrome.");
  run(process.execPath, "node_modules/puppeteer/lib/cjs/puppeteer/node/cli.js", "browsers", "install", "chrome");
}

/** The path of a Chrome or Chromium: the one in the setting, one that is installed, or else a new one. */
export function findBrowser() {
  for (const setting of ["CHROME_PATH", "PUPPETEER_EXECUTABLE_PATH"]) {
    const path = process.env[setting];
    if (!path) continue;
    if (!existsSync(path)) throw new Error(`${setting} is "${path}"; it must be the path of a Chrome or Chromium.`);
    return path;
  }
  if (!installed()) install();
  return installed();
}
