// Other drivers and compilers than SwiftShader's, with no GPU. Both need a window, so they get a display of their own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import puppeteer from "puppeteer";
import which from "which";
import { launchChromium } from "./browser.js";

const PACKAGES = "xvfb, libgl1-mesa-dri, mesa-vulkan-drivers and firefox-esr";

function find(...names) {
  const path = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!path) throw new Error(`${names[0]} is not on PATH. These tests need Debian's ${PACKAGES}, or the like.`);
  return path;
}

async function onDisplay(launch) {
  const server = spawn(find("Xvfb"), ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  try {
    const [number] = await once(server.stdout, "data");
    const env = { ...process.env, DISPLAY: `:${Number(number)}`, LIBGL_ALWAYS_SOFTWARE: "1" };
    return (await launch({ headless: false, env })).once("disconnected", () => server.kill());
  } catch (error) {
    server.kill();
    throw error;
  }
}

/** Chromium on Mesa's llvmpipe, which has WebGL2 only. */
export const launchOnMesa = () =>
  onDisplay((options) => launchChromium(["--use-angle=gl", "--ignore-gpu-blocklist"], options));

export const launchFirefox = () =>
  onDisplay((options) =>
    puppeteer.launch({
      ...options,
      browser: "firefox",
      executablePath: find("firefox-esr", "firefox"),
      protocolTimeout: 300_000,
      extraPrefsFirefox: {
        "webgl.force-enabled": true,
        "dom.webgpu.enabled": true,
        "gfx.webgpu.ignore-blocklist": true,
      },
    }),
  );
