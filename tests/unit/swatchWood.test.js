import { Photo } from "../../dist/swatch/photo/photo.js";
import { firstRecipeOf, missesOf } from "../../dist/swatch/plan.js";
import { openPoresOf } from "../../dist/swatch/wood/pores.js";
import { planWood } from "../../dist/swatch/wood/wood.js";
import { check, photoOf, ringed, STRAIGHT, wave } from "../support/drawnPhotos.js";
import { between } from "../support/properties.js";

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

  test("is of a larger log where the arches are broader", async () => {
    const archedAt = (radius) => photoOf(ringed((x, y) => (Math.hypot(x, radius) + 0.05 * y) / 3));
    const [narrow, broad] = [await startFor(archedAt(20)), await startFor(archedAt(60))];
    expect([narrow.cut, broad.cut, broad.girth > 1.5 * narrow.girth]).toEqual(["flat", "flat", true]);
  });

  test("does not take one dark band in a small sample for its rings", async () => {
    const banded = (x, y, noise) =>
      STRAIGHT(x, y, noise).map((light) => light * (1 - 0.9 * wave(x / 11) * Math.exp(-((x / 9) ** 2))));
    const { ringWidth } = await startFor(photoOf(banded, { width: 160, height: 160 }));
    expect(ringWidth).toBeCloseTo(0.004, 3);
  });

  test("has the spacing of six clear rings, and not that of their overtone", async () => {
    const steep = (x, y, noise) => ringed(() => x / 7)(x, y, noise).map((light) => light * (1 + 0.11 * wave(x / 3.5)));
    const { ringWidth } = await startFor(photoOf(steep, { width: 128, height: 128 }));
    expect(Math.abs(ringWidth / 0.007 - 1)).toBeLessThan(0.1);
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

test("thin dark lines are told from thin pale ones, which have the same spectrum", async () => {
  const lined = (depth) =>
    photoOf((x, y, noise) => STRAIGHT(0, y, noise).map((light) => light * (1 + depth * wave(x / 12) ** 20)));
  const [dark, pale] = [(await planWood(lined(-0.2))).starts[0], (await planWood(lined(0.2))).starts[0]];
  const misses = missesOf(pale, dark.bands);
  expect(misses.pop()).toBeGreaterThan(2);
  expect(Math.max(...misses.map(Math.abs))).toBeLessThan(0.5);
});

test("the rings of a sample 2 cm wide are not taken for its light", async () => {
  const { pixels } = photoOf(
    ringed((x) => x / 14),
    { width: 128, height: 128 },
  );
  const photo = new Photo(pixels, 0.02 / 128);
  await planWood(photo);
  expect(Math.max(...photo.gains) / Math.min(...photo.gains)).toBeLessThan(1.08);
});

test("open pores are told from grit", () => {
  const pitted = (x, y, noise) => STRAIGHT(x, y, 0.5).map((light) => light * (noise < 0.02 ? 0.2 : 1));
  expect([openPoresOf(photoOf(pitted)), openPoresOf(photoOf(STRAIGHT))]).toEqual([1, expect.closeTo(0, 0)]);
});
