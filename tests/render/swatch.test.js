import { ENGINES } from "../support/browser.js";
import { runInSharedLab, runOnBoth } from "../support/lab.js";
import { faultsOf } from "../support/randomCloth.js";

const run = (script, ...args) => runInSharedLab("webgl2", script, ...args);

const ORDER = [["#22355c", 12], ["#e9e3d2", 7]]; // prettier-ignore
const CHECK = {
  surface: "cloth",
  fabric: "canvas",
  weave: "twill",
  warpPitch: 0.0008,
  weftPitch: 0.001,
  warpOrder: ORDER,
  weftOrder: ORDER,
};

test("a check is read from a photo that is turned, has a flash's spot and lies on its side, and the same each time", async () => {
  const { first, isRepeated, done } = await run(async (stage, recipe) => {
    const { turned, flash, exif } = swatches.MISHAPS;
    const { picture, width } = await exif(
      flash(turned({ picture: await swatches.photoOf(stage, recipe, 0.09, 640), width: 0.09 })),
    );
    const done = [];
    const match = (onProgress) =>
      S.matchSwatch(picture, { surface: "cloth", width, maxRenders: 60, onProgress }, stage.scene);
    const first = await match((share) => done.push(share));
    return { first, done, isRepeated: JSON.stringify(await match()) === JSON.stringify(first) };
  }, CHECK);
  expect(faultsOf(first.recipe, CHECK)).toEqual([]);
  expect((180 * first.angle) / Math.PI).toBeCloseTo(27, 0);
  expect(isRepeated).toBe(true);
  expect([done[0], done.at(-1), done.length <= 62]).toEqual([0, 1, true]);
  expect(done).toEqual(done.toSorted((a, b) => a - b));
});

test("a green weft that lies deep in a red warp, and so looks brown, is found to be green", async () => {
  const dyes = { warpColor: "#a8322a", weftColor: "#3d6b45" };
  const cloth = { surface: "cloth", fabric: "denim", weave: "evenTwill", warpPitch: 0.001, weftPitch: 0.0012, ...dyes };
  const { recipe } = await run(async (stage, cloth) => {
    const picture = await swatches.photoOf(stage, cloth, 0.04, 320);
    return S.matchSwatch(picture, { surface: "cloth", width: 0.04, maxRenders: 110 }, stage.scene);
  }, cloth);
  expect(faultsOf(recipe, cloth)).toEqual([]);
  const [red, green] = [1, 3].map((at) => parseInt(recipe.weftColor.slice(at, at + 2), 16));
  expect(green).toBeGreaterThan(red);
});

test("a flat color gives the default preset, a bad picture a clear error, and a signal ends a match", async () => {
  const seen = await run(async (stage) => {
    const filled = (side) => {
      const pen = Object.assign(new OffscreenCanvas(side, side).getContext("2d"), { fillStyle: "#5577aa" });
      return (pen.fillRect(0, 0, side, side), pen.canvas);
    };
    const outcomeOf = (picture, options) =>
      S.matchSwatch(picture, { surface: "cloth", width: 0.1, ...options }, stage.scene).catch(({ message }) => message);
    const huge = new Blob(['<svg xmlns="http://www.w3.org/2000/svg" width="20000" height="9000"/>'], {
      type: "image/svg+xml",
    });
    const clear = new ImageData(200, 200);
    const stop = new AbortController();
    const onProgress = (done) => done > 0 && stop.abort(new Error("Enough."));
    const outcomes = [];
    for (const picture of [filled(128), new Blob(["Dear diary"]), "photo.jpg", filled(127), huge, clear])
      outcomes.push(await outcomeOf(picture));
    return [...outcomes, await outcomeOf(filled(128), { signal: stop.signal, onProgress })];
  });
  expect(seen).toEqual([
    expect.objectContaining({ recipe: { surface: "cloth", fabric: "linen", color: "#5577aa" }, isFlat: true }),
    "matchSwatch: picture is 10 bytes that this browser cannot read; it must be a JPEG, PNG or WebP photo.",
    'matchSwatch: picture is "photo.jpg"; it must be a Blob, or a loaded image, a canvas or an ImageData.',
    "matchSwatch: picture is 127 × 127 pixels; each side must be at least 128.",
    "matchSwatch: picture is 20000 × 9000 pixels; it must be at most 100 megapixels.",
    "matchSwatch: picture is see-through all over; it must be an opaque photo.",
    "Enough.",
  ]);
});

test.each(ENGINES)(
  "on %s, twenty thumbnails are true in color, share a program, and leave the scene alone",
  async (engine) => {
    const seen = await runOnBoth(engine, async (stage) => {
      const { scene, engine } = stage;
      stage.board();
      const stateOf = () =>
        String(
          [engine.scenes, scene.meshes, scene.materials, scene.textures, scene.lights].map(({ length }) => length),
        );
      const [before, state] = [await stage.shot(), stateOf()];
      const dyes = Array.from({ length: 20 }, (_, at) => B.Color3.FromHSV(18 * at, 0.7, 0.25 + 0.03 * at));
      const swatchOf = (dye) => S.renderSwatch({ surface: "cloth", color: dye.toHexString() }, { size: 48 }, scene);
      await swatchOf(dyes[0]);
      const compiles = stage.countCompiles();
      const all = Promise.all(dyes.map(swatchOf));
      const during = await stage.frame();
      const pictures = await Promise.all((await all).map(swatches.pictureOf));
      return {
        compiles: compiles.count,
        size: [pictures[0].width, pictures[0].height],
        worst: Math.max(
          ...pictures.map(({ meanLight }, at) => color.difference(meanLight, dyes[at].toLinearSpace(true).asArray())),
        ),
        texture: Math.min(...pictures.map(({ grain }) => grain.across)),
        changes: [
          during.differenceFrom(before),
          (await stage.shot()).differenceFrom(before),
          stateOf() === state,
          B.EngineStore.LastCreatedScene === scene,
        ],
      };
    });
    expect(seen).toMatchObject({ compiles: 0, size: [48, 48], changes: [0, 0, true, true] });
    expect(seen.worst).toBeLessThan(3);
    expect(seen.texture).toBeGreaterThan(2);
  },
);
