import { bandsOf, likenessOf } from "../../dist/swatch/likeness.js";
import { takeOutFlash } from "../../dist/swatch/photo/flash.js";
import { distanceOf } from "../../dist/swatch/pixels.js";
import { check, photoOf, STRAIGHT, wave } from "../support/drawnPhotos.js";
import { between } from "../support/properties.js";

const STRIP = { height: 128 };
const BOARDS = (x, y, noise) => STRAIGHT(x, y, noise).map((light) => light * (x > 10 ? 1.2 : 1));
/** Darker wood is deeper in hue, as a real one's is. */
const BLOTCHY = (x, y, noise) =>
  STRAIGHT(x, y, noise).map(
    (light, channel) => light * (1 + 0.25 * wave(x / 23) * wave(y / 31)) ** (0.5 + 0.5 * channel),
  );
const plain = (color) => (x, y, noise) => color.map((light) => light * (0.9 + 0.2 * noise));
const CHECK = (x, y, noise) => {
  const dyed = (Number(wave(x / 18) > 0) + Number(wave(y / 18) > 0)) / 2;
  return plain([0.5 - 0.2 * dyed, 0.5 - 0.45 * dyed, 0.45 - 0.4 * dyed])(x, y, noise);
};

/** The photo is 90 mm across, and the spot's `deviation` and place are in millimeters too. */
const flashed =
  (lightAt, { veil = 0, gain = 0, deviation = 10, left = 0 }) =>
  (x, y, noise) => {
    const spot = Math.exp(-((x - left) ** 2 + y ** 2) / (2 * deviation ** 2));
    return lightAt(x, y, noise).map((light) => light * (1 + gain * spot) + veil * spot);
  };

async function seenIn(photo, surface) {
  await takeOutFlash(photo, surface);
  return { color: photo.meanColor(), bands: bandsOf(await photo.spectrum(128)) };
}

describe("a flash", () => {
  test("leaves the color and the contrast, as a veil or as more light, on a strip too", async () => {
    const clean = await seenIn(photoOf(BOARDS, STRIP), "wood");
    await check(3, between(0, 1), between(-20, 20), async (share, left) => {
      const photo = photoOf(flashed(BOARDS, { veil: 0.3 * share, gain: 0.5 * (1 - share), left }), STRIP);
      const { color, bands } = await seenIn(photo, "wood");
      expect(distanceOf(color, clean.color)).toBeLessThan(0.3);
      expect(likenessOf(clean.bands, bands)).toBeLessThan(0.06);
    });
  });

  test.each([
    ["is broad, on a blotchy wood", BLOTCHY, { gain: 0.5, deviation: 15 }, "wood"],
    ["veils most of a dark cloth", plain([0.01, 0.015, 0.03]), { veil: 0.08, deviation: 18 }, "cloth"],
    ["burns out a pale paper's red", plain([0.85, 0.6, 0.45]), { gain: 0.5, deviation: 15 }, "paper"],
    ["lies on a check", CHECK, { veil: 0.15, gain: 0.3, deviation: 15 }, "cloth"],
  ])("leaves them if it %s", async (_, lightAt, flash, surface) => {
    const clean = await seenIn(photoOf(lightAt), surface);
    const photo = photoOf(flashed(lightAt, flash));
    expect(distanceOf(photo.meanColor(), clean.color)).toBeGreaterThan(2);
    const { color, bands } = await seenIn(photo, surface);
    expect(distanceOf(color, clean.color)).toBeLessThan(0.7);
    expect(likenessOf(clean.bands, bands)).toBeLessThan(0.1);
  });

  test.each([
    ["two boards", BOARDS, {}],
    ["blotches", BLOTCHY, {}],
    ["a check", CHECK, {}, "cloth"],
    [
      "a lens's dark corners",
      (x, y, noise) => STRAIGHT(x, y, noise).map((light) => light / (1 + (x * x + y * y) / 6400) ** 2),
      {},
    ],
    ["black", () => [0, 0, 0], { width: 128, height: 128 }],
    ["white", () => [1, 1, 1], { width: 128, height: 128 }],
    ["a sliver", STRAIGHT, { width: 1024, height: 16 }],
  ])("is not found in %s", async (...[, lightAt, size, surface = "wood"]) => {
    const photo = photoOf(lightAt, size);
    await takeOutFlash(photo, surface);
    expect(Buffer.compare(Buffer.from(photo.pixels.data), Buffer.from(photoOf(lightAt, size).pixels.data))).toBe(0);
  });
});
