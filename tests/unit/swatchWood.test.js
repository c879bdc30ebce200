import fc from "fast-check";
import { seededRandom } from "../../dist/basics/seed.js";
import { bandsOf, likenessOf } from "../../dist/swatch/likeness.js";
import { takeOutFlash } from "../../dist/swatch/photo/flash.js";
import { Photo } from "../../dist/swatch/photo/photo.js";
import { distanceOf, toLevel } from "../../dist/swatch/pixels.js";
import { firstRecipeOf } from "../../dist/swatch/plan.js";
import { openPoresOf } from "../../dist/swatch/wood/pores.js";
import { planWood } from "../../dist/swatch/wood/wood.js";
import { between } from "../support/properties.js";

const SIDE = 256;
/** In millimeters, as are the places in a wood. */
const PIXEL = 0.35;
const OAK = [0.45, 0.28, 0.14];
const NOISE = Float32Array.from({ length: SIDE ** 2 }, seededRandom(4));
const check = (numRuns, ...args) => fc.assert(fc.asyncProperty(...args), { seed: 3, numRuns, endOnFailure: true });

/** `lightAt` gives each channel's light by the place across and down a wood that is turned clockwise. */
function photoOf(lightAt, { angle = 0, width = SIDE, height = SIDE } = {}) {
  const [cosine, sine] = [PIXEL * Math.cos(angle), PIXEL * Math.sin(angle)];
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let at = 0; at < width * height; at++) {
    const [x, y] = [(at % width) - width / 2, Math.floor(at / width) - height / 2];
    const color = lightAt(cosine * x + sine * y, cosine * y - sine * x, NOISE[at % NOISE.length]);
    data.set(color.map(toLevel), 4 * at);
  }
  return new Photo({ data, width, height }, PIXEL / 1000);
}

const wave = (turns) => Math.sin(2 * Math.PI * turns);
const ringed = (yearAt) => (x, y, noise) => OAK.map((light) => light * (0.95 + 0.2 * wave(yearAt(x, y)) + 0.1 * noise));
const STRAIGHT = ringed((x) => x / 4);
const startFor = async (photo) => firstRecipeOf((await planWood(photo)).starts[0]);

describe("a wood's figure", () => {
  test("has its rings' spacing and its way, whatever a saw's marks across it", () =>
    check(2, between(-1.4, 1.4), between(2.5, 7), async (angle, spacing) => {
      const marked = (x, y, noise) =>
        ringed(() => x / spacing)(x, y, noise).map((light) => light * (1 + 0.12 * wave((y + 0.3 * x) / 2)));
      const photo = photoOf(marked, { angle });
      const { cut, ringWidth, waviness, toolMarks } = await startFor(photo);
      expect([cut, toolMarks > 0, waviness < 0.2]).toEqual(["rift", true, true]);
      expect(Math.abs((1000 * ringWidth) / spacing - 1)).toBeLessThan(0.1);
      expect(Math.abs(photo.angle - angle)).toBeLessThan(0.02);
    }));

  test.each([0.000003, 0.003, 0.03])("has rings that a tree could grow, where a pixel is %f m", async (pixel) => {
    const { ringWidth } = await startFor(new Photo(photoOf(STRAIGHT, { width: 128, height: 128 }).pixels, pixel));
    expect([ringWidth >= 0.001, ringWidth <= 0.01]).toEqual([true, true]);
  });

  test("is flat-cut where the rings are arched", async () => {
    const arched = ringed((x, y) => (Math.hypot(x, 25) + 0.06 * y) / 3);
    expect(await startFor(photoOf(arched))).toMatchObject({ cut: "flat", toolMarks: 0 });
  });

  test("is wavy where they ripple, and the same for every species", async () => {
    const { starts } = await planWood(photoOf(ringed((x, y) => (x + 1.8 * wave(y / 30)) / 4)));
    const faces = starts.filter(({ scan }) => !scan.isEndGrain).map(firstRecipeOf);
    const figures = faces.map(
      ({ cut, ringWidth, girth, waviness, figure }) => `${[cut, ringWidth, girth, waviness, figure]}`,
    );
    expect([faces.length > 10, new Set(figures).size, faces[0].waviness > 0.8]).toEqual([true, 1, true]);
  });
});

test("open pores are told from grit", async () => {
  const pitted = (x, y, noise) => STRAIGHT(x, y, 0.5).map((light) => light * (noise < 0.02 ? 0.2 : 1));
  expect([await openPoresOf(photoOf(pitted)), await openPoresOf(photoOf(STRAIGHT))]).toEqual([1, expect.closeTo(0, 0)]);
});

describe("a flash on wood", () => {
  const BOARDS = (x, y, noise) => STRAIGHT(x, y, noise).map((light) => light * (x > 10 ? 1.2 : 1));
  const flashed = (veil, gain, left) => (x, y, noise) => {
    const spot = Math.exp(-((x - left) ** 2 + y ** 2) / 200);
    return BOARDS(x, y, noise).map((light) => light * (1 + gain * spot) + veil * spot);
  };
  const seenIn = async (photo) => {
    await takeOutFlash(photo);
    return { color: photo.meanColor(), bands: bandsOf(await photo.spectrum(128)) };
  };

  test("leaves the color and the contrast, as a veil or as more light, on a strip too", async () => {
    const clean = await seenIn(photoOf(BOARDS, { height: 128 }));
    await check(3, between(0, 1), between(-20, 20), async (share, left) => {
      const { color, bands } = await seenIn(photoOf(flashed(0.3 * share, 0.5 * (1 - share), left), { height: 128 }));
      expect(distanceOf(color, clean.color)).toBeLessThan(0.3);
      expect(likenessOf(clean.bands, bands)).toBeLessThan(0.06);
    });
  });

  test.each([
    ["two boards", BOARDS, {}],
    ["black", () => [0, 0, 0], { width: 128, height: 128 }],
    ["a sliver", STRAIGHT, { width: 1024, height: 16 }],
  ])("is not found in %s", async (_, lightAt, size) => {
    const photo = photoOf(lightAt, size);
    await takeOutFlash(photo);
    expect(Buffer.compare(Buffer.from(photo.pixels.data), Buffer.from(photoOf(lightAt, size).pixels.data))).toBe(0);
  });
});
