import { execFile, execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import semver from "semver";
import { ENGINES, launchBrowser, openWatchedPage, serve } from "../support/browser.js";
import { testChannels } from "../support/channels.js";
import { bundleLab, openLab } from "../support/lab.js";
import { testHardMixes } from "../support/mixes.js";
import { testRoundTrips } from "../support/roundTrips.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const { peerDependencies: ranges } = manifest;
const work = mkdtempSync(join(tmpdir(), "natural-materials-"));
const tarball = join(work, `${manifest.name}-${manifest.version}.tgz`);

function sh(cwd, command, ...args) {
  try {
    return execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe", shell: process.platform === "win32" });
  } catch (error) {
    throw new Error(`${command} ${args.join(" ")}\n${error.stdout}\n${error.stderr}`, { cause: error });
  }
}

const tool = (cwd, name, ...args) => sh(cwd, resolve("node_modules/.bin", name), ...args);

/** The working tree as a git repository of its own, with nothing built. */
function gitUrl() {
  const repository = join(work, "repository");
  const files = sh(".", "git", "ls-files", "--cached", "--others", "--exclude-standard").trim().split("\n");
  for (const file of files.filter(existsSync)) cpSync(file, join(repository, file));
  sh(repository, "git", "init");
  sh(repository, "git", "add", ".");
  sh(repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "test");
  return `git+${pathToFileURL(repository)}`;
}

function bundle(project, entry, output) {
  tool(
    project,
    "webpack",
    "--mode",
    "production",
    "--entry",
    entry,
    "--output-path",
    output,
    "--no-optimization-minimize",
  );
  const folder = join(project, output);
  return readdirSync(folder)
    .map((file) => readFileSync(join(folder, file), "utf8"))
    .join();
}

async function visit(html, folders, script) {
  const site = mkdtempSync(join(work, "site-"));
  writeFileSync(join(site, "index.html"), `<!doctype html>${html}`);
  const [server, browser] = [await serve(site, ...folders), await launchBrowser()];
  try {
    const { page, problems } = await openWatchedPage(browser, server.url);
    await page.goto(`${server.url}/`);
    const result = await page.evaluate(script);
    expect(problems).toEqual([]);
    return result;
  } finally {
    await browser.close();
    server.close();
  }
}

function expectWood(pixels) {
  const [reds, blues] = [0, 2].map((channel) => pixels.filter((_, at) => at % 4 === channel));
  expect(reds.every((red, at) => red > blues[at])).toBe(true);
  expect(Math.max(...reds) - Math.min(...reds)).toBeGreaterThan(30);
}

const published = (name) => JSON.parse(sh(".", "npm", "view", name, "versions", "--json"));
const projectFor = (name) => join(work, name.replace(/\W+/g, "-"));

const INSTALLS = [
  [
    "npm pack with no script, on the lowest Babylon",
    () => ["--ignore-scripts", tarball],
    (name = "@babylonjs/core") => semver.minVersion(ranges[name]).version,
  ],
  [
    "a git URL, on the newest Babylon",
    () => ["--allow-git=root", gitUrl()],
    (name = "@babylonjs/core") => semver.maxSatisfying(published(name), ranges[name]),
  ],
];
const installing = new Map();

function install(name, source, babylon) {
  const cwd = projectFor(name);
  mkdirSync(cwd);
  cpSync("tests/portability/consumer", cwd, { recursive: true });
  writeFileSync(join(cwd, "package.json"), '{ "type": "module", "private": true }');
  return promisify(execFile)("npm", ["install", `@babylonjs/core@${babylon()}`, ...source()], {
    cwd,
    shell: process.platform === "win32",
  });
}

// The installs run beside the first tests. A failure is reported by the tests that wait for it.
beforeAll(() => {
  sh(".", "npm", "pack", "--ignore-scripts", "--pack-destination", work);
  for (const row of INSTALLS) installing.set(row[0], install(...row));
  void Promise.allSettled(installing.values());
});
afterAll(async () => {
  await Promise.allSettled(installing.values());
  rmSync(work, { recursive: true, force: true });
});

test("publint and the type resolver find nothing wrong", () => {
  expect(tool(".", "publint", "--strict", tarball)).toMatch(/All good/);
  expect(tool(".", "attw", tarball, "--profile", "esm-only")).toMatch(/🟢/);
});

test("neither the tarball nor what it depends on has a script that an install would run", async () => {
  const [[name]] = INSTALLS;
  await installing.get(name);
  for (const each of [manifest.name, ...Object.keys(manifest.dependencies)]) {
    const { scripts = {} } = JSON.parse(
      readFileSync(join(projectFor(name), "node_modules", each, "package.json"), "utf8"),
    );
    // A registry's package is never prepared, but a tarball's counts as one that wants to be.
    const refused = ["preinstall", "install", "postinstall", ...(each === manifest.name ? ["prepare"] : [])];
    expect(refused.filter((script) => script in scripts)).toEqual([]);
  }
}, 600_000);

test("the script-tag file draws with the global BABYLON", async () => {
  const html = `<script src="babylon.js"></script><script src="${manifest.unpkg}"></script>`;
  const pixels = await visit(html, ["node_modules/babylonjs", "."], async () => {
    const { BABYLON, NaturalMaterials } = window;
    const engine = new BABYLON.Engine(Object.assign(document.createElement("canvas"), { width: 96, height: 96 }));
    const scene = new BABYLON.Scene(engine);
    new BABYLON.ArcRotateCamera("camera", 0, 0.3, 0.12, BABYLON.Vector3.Zero()).minZ = 0.01;
    new BABYLON.HemisphericLight("sky", BABYLON.Vector3.Up());
    const { mesh } = NaturalMaterials.createBoard("board", { species: "sugi" }, scene);
    for (const surface of ["cloth", "paper"])
      NaturalMaterials.applySurface(BABYLON.MeshBuilder.CreateBox(surface, { size: 0.01 }), { surface });
    mesh.material = mesh.material.clone("clone");
    await scene.whenReadyAsync();
    scene.render();
    return [...(await engine.readPixels(0, 0, 96, 96))];
  });
  expectWood(pixels);
});

describe.each(INSTALLS)("installed into an empty project from %s", (name, _source, babylon) => {
  const project = projectFor(name);

  beforeAll(() => installing.get(name), 600_000);

  test("it type-checks, and a tree-shaken bundle of one plugin draws, clones and parses", async () => {
    tool(project, "tsc", "main.ts", "--strict", "--skipLibCheck", "--target", "es2022", "--module", "nodenext");
    const code = bundle(project, "./main.js", "site");
    expect(
      ["WoodPlugin", "ClothPlugin", "PaperPlugin", "washi", "nmYarnField"].filter((word) => code.includes(`"${word}"`)),
    ).toEqual(["WoodPlugin"]);
    const [original, ...copies] = await visit(
      '<script src="main.js"></script>',
      [join(project, "site")],
      () => window.pictures,
    );
    expectWood(original);
    expect(copies).toEqual([original, original]);
  });

  describe("with all of that Babylon", () => {
    let lab;
    beforeAll(async () => {
      // Only now, since the test above must do without them.
      const optional = Object.keys(manifest.peerDependenciesMeta).map((each) => `${each}@${babylon(each)}`);
      sh(project, "npm", "install", "--ignore-scripts", "--allow-git=root", ...optional);
      lab = await openLab(await bundleLab(join(project, "lab"), project));
    });
    afterAll(() => lab?.close());

    describe("with its loader and serializer", () => testRoundTrips((...args) => lab.run(...args)));

    describe.each(ENGINES)("on %s", (engine) => {
      testChannels((...args) => lab.run(...args), engine);
      testHardMixes((...args) => lab.run(...args), engine);

      test("a surface comes off again", async () => {
        const seen = await lab.run(engine, async (stage) => {
          const { material } = stage.board();
          const bare = await stage.shot();
          new N.WoodPlugin(material).dispose();
          const cloth = new N.ClothPlugin(material);
          const dressed = (await stage.shot()).differenceFrom(bare);
          cloth.dispose();
          return { version: B.Engine.Version, dressed, restored: (await stage.shot()).differenceFrom(bare) };
        });
        expect(seen).toMatchObject({ version: babylon(), restored: 0 });
        expect(seen.dressed).toBeGreaterThan(8);
      });
    });
  });
});
