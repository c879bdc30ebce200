import { execSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { AxePuppeteer } from "@axe-core/puppeteer";
import { toMatchImageSnapshot } from "jest-image-snapshot";
import { PNG } from "pngjs";
import { WOOD_PARAMETERS } from "../../dist/index.js";
import { openPlayground } from "../support/playground.js";

expect.extend({ toMatchImageSnapshot });

const SMALL = { width: 832, height: 380 };
let playground;
let visits = [];

async function visit(query, options) {
  visits.push(await playground.visit(query, { viewport: SMALL, ...options }));
  return visits.at(-1);
}

function difference(...pngs) {
  const [a, b] = pngs.map((png) => PNG.sync.read(png).data);
  return Math.sqrt(a.reduce((sum, value, at) => sum + (value - b[at]) ** 2, 0) / (0.75 * a.length));
}

/** The share of values that are more than 6 levels apart. The two APIs place MSAA samples differently, so edges are. */
function shareUnlike(...pngs) {
  const [a, b] = pngs.map((png) => PNG.sync.read(png).data);
  return a.filter((value, at) => Math.abs(value - b[at]) > 6).length / a.length;
}

// Machines differ in their fonts, which would show on the labels and, through the header, in the canvas's size.
function ignoreFonts() {
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D])
    prototype.fillText = () => {};
  addEventListener("DOMContentLoaded", () => (document.querySelector("header").style.height = "100px"));
}

const queryHolds = (page, text) =>
  page.waitForFunction((text) => location.search.includes(text), { polling: 50 }, text);

/** A .gltf of one upright square with a separate buffer, in a material whose name is markup. */
function writeModel() {
  const folder = resolve(".cache/model");
  const positions = new Float32Array([0, 0, 0, 0.1, 0, 0, 0.1, 0.1, 0, 0, 0, 0, 0.1, 0.1, 0, 0, 0.1, 0]);
  const gltf = {
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ name: "<img src=x>", doubleSided: true, pbrMetallicRoughness: { baseColorFactor: [0, 0, 1, 1] } }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: "VEC3", min: [0, 0, 0], max: [0.1, 0.1, 0] }],
    bufferViews: [{ buffer: 0, byteLength: 72 }],
    buffers: [{ uri: "my%20square.bin", byteLength: 72 }],
  };
  mkdirSync(folder, { recursive: true });
  const files = { "square.gltf": JSON.stringify(gltf), "my square.bin": positions, "broken.glb": "not a model" };
  return Object.entries(files).map(([name, content]) => {
    writeFileSync(`${folder}/${name}`, content);
    return `${folder}/${name}`;
  });
}

beforeAll(async () => {
  execSync("npm run build:playground", { stdio: "pipe" });
  playground = await openPlayground();
});
afterEach(async () => {
  const closing = visits;
  visits = [];
  for (const { page } of closing) await page.close();
  expect(closing.flatMap(({ problems }) => problems)).toEqual([]);
});
afterAll(() => playground?.close());

test("every scene looks like its reference image, on both engines, and passes axe", async () => {
  const { page, picture, settle, status, choose } = await visit("", { prepare: ignoreFonts });
  const scenes = await page.$$eval("nav a", (links) =>
    links.map((link) => new URL(link.href).searchParams.get("scene")),
  );
  const pictures = {};
  const open = async (scene) => {
    await page.click(`nav a[href$="=${scene}"]`);
    return picture();
  };
  for (const scene of scenes) {
    pictures[scene] = await open(scene);
    expect(pictures[scene]).toMatchImageSnapshot({
      customSnapshotsDir: "tests/fixtures/images",
      customSnapshotIdentifier: `scene-${scene}`,
      customDiffConfig: { threshold: 0.05 },
      failureThreshold: 0.01,
      failureThresholdType: "percent",
    });
    await page.$$eval("details", (all) => all.forEach((details) => (details.open = true)));
    expect((await new AxePuppeteer(page).analyze()).violations).toEqual([]);
  }
  await choose("engine", "webgpu");
  await settle();
  expect(await status()).toMatch(/WebGPU/);
  for (const scene of scenes) expect(shareUnlike(await open(scene), pictures[scene]) < 0.02 || scene).toBe(true);
}, 600_000);

test("every parameter has a control, a change redraws the still, and the URL brings it back", async () => {
  const { page, picture, status, choose } = await visit("view=wood");
  const names = await page.$$eval("#panel [name]", (controls) => controls.map(({ name }) => name));
  expect(names).toEqual(expect.arrayContaining(Object.keys(WOOD_PARAMETERS)));
  const before = await picture();
  await choose("species", "charred");
  await page.$eval("details", (details) => (details.open = true));
  await page.focus('[name="ringWidth"]');
  await page.keyboard.press("End");
  const after = await picture();
  expect(difference(before, after)).toBeGreaterThan(20);
  expect(await status()).toBe("Ring width: 20 mm.");
  expect(await page.$eval(":focus", (control) => getComputedStyle(control).outlineStyle)).toBe("solid");
  await queryHolds(page, "wood.ringWidth=0.02");
  const again = await visit(new URL(page.url()).search.slice(1));
  expect(difference(await again.picture(), after)).toBeLessThan(0.5);
});

test("at phone width nothing overflows, the pixel ratio is 2, and a bad URL is explained", async () => {
  const { page, status, settle } = await visit("wood.species=balsa&view=nowhere", {
    viewport: { width: 360, height: 600, deviceScaleFactor: 3 },
  });
  const sizes = () =>
    page.$eval("canvas", ({ width, clientWidth }) => [width, clientWidth, document.documentElement.scrollWidth]);
  expect(await status()).toMatch(/species is "balsa"; it must be one of/);
  expect(await sizes()).toEqual([720, 360, 360]);
  expect((await new AxePuppeteer(page).analyze()).violations).toEqual([]);
  await page.setViewport({ width: 320, height: 500, deviceScaleFactor: 3 });
  await page.waitForFunction(() => document.querySelector("canvas").width === 640, { polling: 50 });
  await settle();
  expect(await sizes()).toEqual([640, 320, 320]);
});

test("the sheet takes the visitor's words and picture, and a layer can be hidden and shown", async () => {
  const { page, picture, choose } = await visit("scene=sheet");
  const pictures = [await picture()];
  const differsAfter = async (action) => {
    await action();
    pictures.unshift(await picture());
    return difference(pictures[0], pictures[1]) > 0.5;
  };
  expect(await differsAfter(() => choose("layer", "edges"))).toBe(true);
  expect(await differsAfter(() => choose("layer", "edges"))).toBe(true);
  expect(difference(pictures[0], pictures[2])).toBe(0);
  expect(await differsAfter(() => page.type('[name="text"]', "<b>WWWW</b>"))).toBe(true);
  expect(await differsAfter(async () => (await page.$("[type=file]")).uploadFile("docs/images/bench.jpg"))).toBe(true);
});

test("it draws all the time, except while the page is hidden", async () => {
  const { page } = await visit("", { motion: true, viewport: { width: 300, height: 300 } });
  const setHidden = (hidden) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      return [window.drawn.count, window.drawn.pending.size];
    }, hidden);
  await page.waitForFunction(() => window.drawn.count > 3, { polling: 50 });
  const [count, pending] = await setHidden(true);
  expect(pending).toBe(0);
  await setHidden(false);
  await page.waitForFunction((count) => window.drawn.count > count + 3, { polling: 50 }, count);
});

test("a dropped model takes a surface and gives it back, and a broken one leaves it on screen", async () => {
  const [gltf, buffer, broken] = writeModel();
  const { page, picture, status, settle, problems, choose } = await visit("");
  const contents = [gltf, buffer].map((path) => [path.split("/").pop(), [...readFileSync(path)]]);
  await page.evaluate((contents) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of contents) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, contents);
  const original = await picture();
  await choose("surface", "wood");
  expect(difference(await picture(), original)).toBeGreaterThan(10);
  expect(await status()).toBe("<img src=x>: wood.");
  expect(await page.$("img")).toBeNull();
  await choose("surface", "original");
  expect(difference(await picture(), original)).toBe(0);

  for (const [file, message] of [
    [broken, /^Could not open broken.glb: .+/],
    [gltf, /needs my square.bin/],
  ]) {
    await (await page.$("[type=file]")).uploadFile(file);
    await settle();
    expect(await status()).toMatch(message);
    // Babylon logs the failure too.
    problems.length = 0;
    expect(difference(await picture(), original)).toBe(0);
  }
});
