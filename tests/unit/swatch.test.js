import fc from "fast-check";
import { agreeingWith } from "../../dist/swatch/cloth/crossings.js";
import { canGlint, findGlints } from "../../dist/swatch/cloth/glints.js";
import { findStripes, profilesOf } from "../../dist/swatch/cloth/stripes.js";
import { guessStructures, listStructures } from "../../dist/swatch/cloth/structures.js";
import { tonesOf, withHues } from "../../dist/swatch/cloth/twoDyes.js";
import { weaveIn } from "../../dist/swatch/cloth/unpattern.js";
import { Jury, tryMakings } from "../../dist/swatch/cloth/weave.js";
import { findFibers } from "../../dist/swatch/fibers.js";
import { matchSwatch, renderSwatch } from "../../dist/swatch/index.js";
import { bandsOf, likenessOf } from "../../dist/swatch/likeness.js";
import { findPeaks } from "../../dist/swatch/peaks.js";
import { grainOf, squared, threadsOf } from "../../dist/swatch/photo/bearing.js";
import { focusOf } from "../../dist/swatch/photo/focus.js";
import { extentOf, withoutGround } from "../../dist/swatch/photo/ground.js";
import { evenOut } from "../../dist/swatch/photo/light.js";
import { Photo } from "../../dist/swatch/photo/photo.js";
import { enlargementOf, wasTurned } from "../../dist/swatch/photo/resampling.js";
import { squaresIn } from "../../dist/swatch/photo/squares.js";
import { distanceOf, toLevel } from "../../dist/swatch/pixels.js";
import { blurred } from "../../dist/swatch/numbers.js";
import { Search } from "../../dist/swatch/search.js";
import { Spectrum } from "../../dist/swatch/spectrum.js";
import { meanOf } from "../../dist/basics/sums.js";
import { seededRandom } from "../../dist/basics/seed.js";
import { isWarpUp } from "../../dist/index.js";
import { useNullScene } from "../support/nullScene.js";
import { between } from "../support/properties.js";

const SIDE = 128;
const check = (numRuns, ...args) => fc.assert(fc.property(...args), { seed: 3, numRuns, endOnFailure: true });
const randoms = (seed, length) => Float32Array.from({ length }, seededRandom(seed));

/** Luminances by their place across and down a material that is turned clockwise. */
function squareOf(angle, valueAt, side = SIDE) {
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  return Float32Array.from({ length: side * side }, (_, at) => {
    const [x, y] = [at % side, Math.floor(at / side)];
    return valueAt(side + cosine * x + sine * y, 2 * side + cosine * y - sine * x, at);
  });
}

function photoOf(luminances) {
  const side = Math.sqrt(luminances.length);
  const data = Uint8ClampedArray.from({ length: 4 * side * side }, (_, at) =>
    (at & 3) === 3 ? 255 : toLevel(luminances[at >> 2]),
  );
  return new Photo({ data, width: side, height: side }, 0.0001);
}

test("the way of a grain, and of a weave's threads and not its diagonals, is found at any angle", () => {
  const [tones, grit] = [randoms(1, 999), randoms(2, SIDE ** 2)];
  check(8, between(-0.75, 0.75), (angle) => {
    const grain = squareOf(2 * angle, (x, _, at) => 0.2 + 0.1 * tones[Math.floor(x / 4 + 50)] + 0.05 * grit[at]);
    expect(grainOf(Spectrum.of(grain), 4, 40).angle).toBeCloseTo(2 * angle, 1);
    const weave = squareOf(angle, (x, y, at) => {
      const threads = tones[Math.floor(x / 4 + 50)] + tones[Math.floor(y / 4 + 500)];
      return 0.3 + 0.1 * Math.sin(0.8 * x) * Math.sin(0.8 * y) + 0.04 * threads + 0.02 * grit[at];
    });
    expect(Math.abs(threadsOf(Spectrum.of(weave)) - angle)).toBeLessThan(0.02);
  });
});

test("a weave and its pitches are among the first guesses from its peaks", () => {
  const grit = randoms(2, 256 ** 2);
  const weaves = fc.constantFrom("plain", "twill", "denimTwill", "satin", "basket");
  check(6, weaves, between(5, 9), between(0.9, 1.4), (weave, pitch, ratio) => {
    const repeat = Array.from({ length: 3600 }, (_, at) => Number(isWarpUp(weave, at % 60, Math.floor(at / 60))));
    const cloth = squareOf(
      0,
      (x, y, at) => {
        const [end, pick] = [x / pitch, (999 - y) / pitch / ratio];
        const round = Math.abs(Math.sin(Math.PI * end) * Math.sin(Math.PI * pick));
        return (
          0.1 + 0.2 * repeat[60 * (Math.floor(pick) % 60) + (Math.floor(end) % 60)] + 0.1 * round + 0.05 * grit[at]
        );
      },
      256,
    );
    const guesses = guessStructures(findPeaks(Spectrum.of(cloth)), (x, y) => Math.hypot(x, y) < 128, 192);
    const { counts } = guesses
      .slice(0, 4)
      .find(({ structure }) => structure.options.weave === weave && !structure.isTurned);
    expect([(counts[0] * pitch) / 256, (counts[1] * pitch * ratio) / 256]).toEqual([
      expect.closeTo(1, 1),
      expect.closeTo(1, 1),
    ]);
  });
});

test.each([
  [6, "plain"],
  [10, "basket"],
])("of ends %d pixels wide that render a little more like pairs, the weave is %s", async (pitch, kind) => {
  const grit = randoms(2, 256 ** 2);
  const waveAt = (place) => Math.cos((Math.PI * place) / pitch);
  const cloth = squareOf(0, (x, y, at) => 0.3 + 0.1 * waveAt(x) * waveAt(y) + 0.05 * grit[at], 256);
  const jury = new Jury(Spectrum.of(cloth), 0.025, [], undefined);
  jury.meritOf = async ({ structure }) => ({ plain: 3, basket: 3.3 })[structure?.kind] ?? 0;
  const [best] = await tryMakings(jury, undefined, () => ({}));
  expect(best.making.structure.kind).toBe(kind);
});

// A band of a herringbone is a twill, so those two are left for a render to tell apart.
test.each([
  ["hopsack", ["hopsack"]],
  ["herringbone", ["herringbone", "evenTwill"]],
  ["denimTwill", ["denimTwill"]],
  ["satin", ["satin"]],
])("under narrow stripes, a %s is told from the weave that was guessed", async (weave, likely) => {
  const pitch = 6.3;
  const cloth = squareOf(
    0.2,
    (x, y) => {
      const [end, pick] = [Math.floor(x / pitch), Math.floor(400 - y / pitch)];
      return isWarpUp(weave, end, pick) && end % 17 < 10 ? 0.6 : 0.1;
    },
    512,
  );
  const { crossings } = await weaveIn(Object.assign(photoOf(cloth), { angle: 0.2 }), [true, false], 5, 256);
  const structure = listStructures().find(({ kind }) => kind === "diamondTwill");
  const kept = await agreeingWith(crossings, [{ structure, counts: [256 / pitch, 256 / pitch], fit: 1 }]);
  const upright = kept.filter(({ structure }) => !structure.isTurned && structure.options.weave === structure.kind);
  expect(upright.map(({ structure }) => structure.kind)).toEqual(likely);
});

test("the warp's dye is told from the weft's, though both show alike and are as light as each other", () => {
  const dyes = fc.shuffledSubarray([[0.39, 0.03, 0.02], [0.05, 0.15, 0.06], [0.02, 0.04, 0.11], [0.8, 0.77, 0.64]], { minLength: 2, maxLength: 2 }); // prettier-ignore
  const weaves = fc.constantFrom("plain", "evenTwill", "twill", "satin");
  check(12, dyes, weaves, between(6, 10), between(-0.7, 0.7), ([warp, weft], weave, pitch, angle) => {
    const repeat = Array.from({ length: 3600 }, (_, at) => isWarpUp(weave, at % 60, Math.floor(at / 60)));
    const channels = [0, 1, 2].map((channel) =>
      squareOf(
        angle,
        (x, y) => {
          const [end, pick] = [x / pitch + 60, y / pitch];
          const isWarp = repeat[60 * (Math.floor(pick) % 60) + (Math.floor(end) % 60)];
          const [onEnd, onPick] = [end, pick].map((place) => Math.abs((place % 1) - 0.5) < 0.38);
          if (onEnd && onPick) return (isWarp ? warp : weft)[channel];
          return onEnd ? 0.8 * warp[channel] : onPick ? 0.8 * weft[channel] : 0.2 * (warp[channel] + weft[channel]);
        },
        256,
      ),
    );
    const data = Uint8ClampedArray.from({ length: 4 * 256 ** 2 }, (_, at) => toLevel(channels[at & 3]?.[at >> 2] ?? 1));
    const photo = Object.assign(new Photo({ data, width: 256, height: 256 }, 0.0001), { angle });
    const { dyes } = tonesOf(photo, [pitch, pitch]);
    expect(Math.max(distanceOf(dyes[0], warp), distanceOf(dyes[1], weft))).toBeLessThan(8);
  });
});

test("threads that nearly fill the photo, and a dye that is pure black, still give colors", async () => {
  const { dyes } = tonesOf(photoOf(squareOf(0, () => 0.2)), [40, 40]);
  expect(dyes.flat()).toEqual(Array(6).fill(expect.closeTo(0.2, 2)));
  const recipe = { surface: "cloth", warpColor: "#202020", weftColor: "#e0e0e0" };
  const grays = (...lights) => lights.map((light) => [light, light, light]);
  expect(await withHues(recipe, grays(0, 0.7), async () => grays(0.02, 0.6))).toEqual(recipe);
});

test("the runs of any stripe are found, from anywhere in it", () => {
  const dyes = [[0.02, 0.03, 0.1], [0.8, 0.75, 0.6], [0.4, 0.03, 0.03], [0.1, 0.4, 0.1]]; // prettier-ignore
  check(
    25,
    fc.array(fc.integer({ min: 12, max: 70 }), { minLength: 2, maxLength: 4 }),
    fc.nat(200),
    (widths, start) => {
      const repeat = widths.flatMap((width, at) => Array(width).fill(dyes[at]));
      const colors = Array.from({ length: 700 }, (_, at) =>
        repeat[(start + at) % repeat.length].map((light) => light * (1 + 0.1 * Math.sin(1.57 * at))),
      );
      const { runs, period } = findStripes({ colors, start: 0 }, 4);
      const sorted = (values) => values.toSorted((a, b) => a - b);
      expect(Math.abs(period - repeat.length)).toBeLessThan(1);
      expect(
        sorted(runs.map(({ width }) => width)).map((width, at) => Math.abs(width - sorted(widths)[at]) < 2.5),
      ).toEqual(widths.map(() => true));
    },
  );
});

test("a slope of the light and a flash's spot change neither the color nor the contrast", async () => {
  const grit = blurred(randoms(2, 512 ** 2), 512, 0.7);
  const seenUnder = async (lightAt) => {
    const photo = photoOf(
      squareOf(0, (x, y, at) => (0.1 + 0.2 * grit[at]) * lightAt(x / 512 - 1.5, y / 512 - 2.5), 512),
    );
    evenOut(photo, 40);
    return { light: photo.meanColor()[1], bands: bandsOf(await photo.spectrum(SIDE)) };
  };
  const clean = await seenUnder(() => 1);
  for (const lightAt of [(x, y) => 1 + 0.7 * x + 0.3 * y, (x, y) => 1 + 1.5 * Math.exp(-50 * (x * x + y * y))]) {
    const { light, bands } = await seenUnder(lightAt);
    expect(Math.abs(light / clean.light - 1)).toBeLessThan(0.04);
    expect(likenessOf(clean.bands, bands)).toBeLessThan(0.1);
  }
});

test("a bright patch of a deeper color is a wood's own, and one of the same color is the light's", () => {
  const redUnder = (gains) => {
    const spot = squareOf(0, (x, y) => Math.exp(-((x - 192) ** 2 + (y - 320) ** 2) / 500));
    const data = Uint8ClampedArray.from({ length: 4 * SIDE ** 2 }, (_, at) =>
      toLevel([0.06, 0.025, 0.012][at & 3] * (1 + gains[at & 3] * spot[at >> 2]) || 1),
    );
    const photo = new Photo({ data, width: SIDE, height: SIDE }, 0.0001);
    evenOut(photo, 16);
    return photo.meanColor()[0] / 0.06;
  };
  // The patch's mean over the photo is 0.096.
  expect(redUnder([2, 1, 0.3])).toBeGreaterThan(1.14);
  expect(redUnder([2, 2, 2])).toBeLessThan(1.08);
});

test("the contrast that a blur took is given back, and a sharp photo is left alone", async () => {
  const grit = blurred(randoms(2, 512 ** 2), 512, 0.5).map((each) => 0.4 * each);
  const [sharp, soft] = [grit, blurred(grit, 512, 1)].map(photoOf);
  const bandsIn = async (photo, focus = (spectrum) => spectrum) => bandsOf(focus(await photo.spectrum(256)));
  const wanted = await bandsIn(sharp);
  expect(await bandsIn(sharp, await focusOf(sharp, await sharp.spectrum(256)))).toEqual(wanted);
  expect(likenessOf(wanted, await bandsIn(soft))).toBeGreaterThan(0.4);
  expect(likenessOf(wanted, await bandsIn(soft, await focusOf(soft, await soft.spectrum(256))))).toBeLessThan(0.12);
});

test("a blur that is too slight to tell in a reduced picture is told from its close-up", async () => {
  const grit = blurred(randoms(2, 512 ** 2), 512, 0.5).map((each) => 0.4 * each);
  const halved = (luminances) =>
    photoOf(
      squareOf(
        0,
        (_, __, at) => meanOf([0, 1, 512, 513].map((step) => luminances[1024 * (at >> 8) + 2 * (at & 255) + step])),
        256,
      ),
    );
  const soft = blurred(grit, 512, 1);
  const wanted = bandsOf(await halved(grit).spectrum(128));
  const missWith = async (closeUp) => {
    const photo = new Photo(halved(soft).pixels, 0.0002, closeUp);
    return likenessOf(wanted, bandsOf((await focusOf(photo, await photo.spectrum(256)))(await photo.spectrum(128))));
  };
  expect(await missWith(photoOf(soft).pixels)).toBeLessThan(0.6 * (await missWith()));
});

describe("a paper's long fibers", () => {
  const grit = randoms(4, 256 ** 2);
  /** A pixel wide and 30 long, and lighter by a `share`. */
  async function fibersIn(share, blur, angle = 0) {
    const sharp = squareOf(
      angle,
      (x, y, at) => (0.4 + 0.06 * grit[at]) * (1 + share * (y % 60 < 30) * Math.max(1 - Math.abs((x % 24) - 12), 0)),
      256,
    );
    const strays = sharp.map((light) => light - 0.43);
    const photo = photoOf((blur ? blurred(strays, 256, Math.sqrt(blur)) : strays).map((stray) => stray + 0.43));
    return (await findFibers(photo, photo.meanColor(), { blur, isLaid: false }))?.[0];
  }
  const greenOf = ({ fiberColor }) => parseInt(fiberColor.slice(3, 5), 16);

  test.each([-0.3, 0.3])("that stray by %d keep their color, turned or blurred", async (share) => {
    const clean = greenOf(await fibersIn(share, 0, 0.05));
    expect(Math.sign(share) * (clean - toLevel(0.43))).toBeGreaterThan(10);
    expect(Math.abs(greenOf(await fibersIn(share, 0, 0.5)) - clean)).toBeLessThan(5);
    expect(Math.abs(greenOf(await fibersIn(share, 1.3, 0.05)) - clean)).toBeLessThan(5);
  });

  test("are not found in one that has none", async () => {
    expect([await fibersIn(0, 0), await fibersIn(0, 1.3)]).toEqual([undefined, undefined]);
  });
});

describe("a denim's glints", () => {
  const [picks, crossings] = [randoms(5, 400), randoms(6, 400 * 400)];
  /** A 2/1 twill at 5 pixels a thread. `paleAt` gives a weft float's light from its pick's number and its own. */
  function glintsIn(paleAt, angle, blur = 0) {
    const lightAt = (x, y) => {
      const [end, pick] = [Math.floor(x / 5) + 100, Math.floor(y / 5)];
      const isWeft = (end + pick) % 3 === 0 && (x + 500) % 5 < 3 && y % 5 < 3;
      return isWeft ? paleAt(picks[pick], crossings[400 * pick + end]) : 0.01 * crossings[400 * end + pick];
    };
    const sharp = squareOf(angle, lightAt, 384);
    const photo = photoOf((blur ? blurred(sharp, 384, Math.sqrt(blur)) : sharp).map((light) => light + 0.02));
    photo.angle = angle - (Math.PI / 2) * Math.round(angle / (Math.PI / 2));
    return findGlints(photo, 256, blur);
  }
  const peeping = (pick, crossing) => 0.5 * (pick * crossing) ** 5;

  test("tell which way its weft runs, turned or blurred", async () => {
    const found = [await glintsIn(peeping, 0.3), await glintsIn(peeping, 1.2), await glintsIn(peeping, 0, 1.3)];
    expect(found).toEqual([{ isTurned: false }, { isTurned: true }, { isTurned: false }]);
  });

  test("are not found where a pale weft shows at every float", async () => {
    expect(await glintsIn((_, crossing) => 0.3 + 0.1 * crossing, 0.3)).toBeUndefined();
  });

  test("leave a twill of either hand that lies their way, and no weave whose weft is on top", () => {
    const left = (counts) =>
      listStructures().filter(
        (structure) => /^(weftT|t)will$/.test(structure.kind) && canGlint({ structure, counts }, { isTurned: true }),
      );
    expect(left([50, 60]).map(({ kind, isTurned }) => [kind, isTurned])).toEqual(Array(2).fill(["twill", true]));
    expect(left([100, 50])).toEqual([]);
  });
});

describe("a sample on a ground", () => {
  const grit = randoms(7, 512 ** 2);
  const onGround = (angle, length, breadth, ground) => {
    const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
    const lightAt = (_, at) => {
      const [x, y] = [(at % 512) - 255.5, (at >> 9) - 255.5];
      const isOn = Math.abs(cosine * x + sine * y) < length / 2 && Math.abs(cosine * y - sine * x) < breadth / 2;
      return isOn ? 0.15 + 0.1 * grit[at] : ground;
    };
    return Object.assign(new Photo(withoutGround(photoOf(grit.map(lightAt)).pixels), 0.0001), { angle });
  };

  test("keeps its color and its size, and is measured from end to end, at any angle", () => {
    const grounds = fc.constantFrom(0, 0.5, 1);
    check(8, between(-1.5, 1.5), between(380, 450), between(150, 190), grounds, (angle, length, breadth, ground) => {
      const photo = onGround(angle, length, breadth, ground);
      expect(photo.meanColor()[1]).toBeCloseTo(0.2, 2);
      for (const size of Object.values(extentOf(photo))) expect(Math.abs(size - length)).toBeLessThan(10);
      expect(photo.sideUpTo(256)).toBe(128);
      const squares = squaresIn(photo, 128);
      expect(Math.min(...squares.map(({ share }) => share))).toBeGreaterThan(0.85);
      const places = squares.map(({ left, top }) => Math.cos(angle) * left + Math.sin(angle) * top);
      expect(Math.max(...places) - Math.min(...places)).toBeGreaterThan(length - 1.3 * 128);
    });
  });

  test("is not what a flat color, or a flash's spot on a smooth one, is taken for", () => {
    for (const spot of [0, 0.5]) {
      const { pixels } = photoOf(
        squareOf(0, (x, y) => 0.2 + spot * Math.exp(-((x - 768) ** 2 + (y - 1280) ** 2) / 8000), 512),
      );
      expect(withoutGround(pixels)).toBe(pixels);
    }
  });
});

describe("a picture from an editor", () => {
  const grit = blurred(randoms(2, 1024 ** 2), 1024, 0.6);
  const blended = (x, y) => {
    const at = 1024 * Math.floor(y) + Math.floor(x);
    const along = (from) => grit[from] + (x % 1) * (grit[from + 1] - grit[from]);
    return 0.4 * (along(at) + (y % 1) * (along(at + 1024) - along(at)));
  };
  const edited = (angle, scale) => photoOf(squareOf(angle, (x, y) => blended(x / scale, y / scale), 256));
  const checkOf = (pitch) =>
    photoOf(
      squareOf(
        0,
        (x, y, at) => {
          const [end, pick] = [x / pitch, y / pitch];
          const across = (Math.floor(end) + Math.floor(pick)) % 3 ? end : pick;
          return (across % 16 < 8 ? 0.1 : 0.6) * (0.7 + 0.3 * Math.sin(Math.PI * (across % 1)) + 0.1 * grit[at]);
        },
        256,
      ),
    );

  test("is known to have been turned, at any angle", () => {
    check(12, between(0.1, 1.47), (angle) => expect(wasTurned(edited(angle, 1), 256)).toBe(true));
    expect(wasTurned(edited(Math.PI / 4, 1), 256)).toBe(true);
    expect(wasTurned(edited(0, 1), 256)).toBe(false);
  });

  test("tells how many times it was enlarged", async () => {
    for (const scale of [1, 2.3, 3.4, 5.1, 6.75])
      expect(await enlargementOf(edited(0, scale), 1)).toBeCloseTo(scale, 1);
  });

  test("is not what a check of square threads is taken for", async () => {
    for (const pitch of [3, 4.3, 5, 7.7, 12])
      expect([wasTurned(checkOf(pitch), 256), await enlargementOf(checkOf(pitch), 1)]).toEqual([false, 1]);
  });
});

test("a flash's spot on a plain cloth is not taken for a check", () => {
  const grit = randoms(2, 512 ** 2);
  const spotAt = (x, y) => 0.45 * Math.exp(-50 * ((x / 512 - 1.45) ** 2 + (y / 512 - 2.45) ** 2));
  const photo = photoOf(squareOf(0, (x, y, at) => 0.1 + 0.1 * grit[at] + spotAt(x, y), 512));
  evenOut(photo, 150, { spot: 36 });
  expect(profilesOf(photo).map((profile) => findStripes(profile, 5))).toEqual([undefined, undefined]);
});

test("a weave whose threads lie askew is squared", () => {
  check(6, between(-0.1, 0.1), (skew) => {
    const cloth = squareOf(0, (x, y) => 0.3 + 0.1 * Math.sin(1.2 * (x + skew * y)) + 0.05 * Math.sin(y), 256);
    const [{ across, down }] = findPeaks(squared(Spectrum.of(cloth)));
    expect([across, Math.abs(down / across) < 0.025]).toEqual([expect.closeTo((256 * 1.2) / (2 * Math.PI), 0), true]);
  });
});

test("a search finds the layers that a photo has, within its renders, and leaves an idle knob alone", async () => {
  const layers = [1, 2, 3].map((seed) => Array.from(randoms(seed, 18), (each) => 4 * each ** 4));
  const bandsAt = ({ a, b, c }) =>
    layers[0].map((_, band) => [a, b, c].reduce((sum, each, at) => sum + each ** 2 * layers[at][band], 0.01));
  const knobs = ["a", "b", "c", "idle"].map((name) => ({ name, low: 0, high: 1, start: 0.5 }));
  let used = 0;
  const render = async (recipe) => (used++, bandsAt(recipe));
  const start = { knobs, scan: {}, bands: bandsAt({ a: 0.9, b: 0.15, c: 0.4 }), recipeWith: (values) => values };
  const search = new Search(start, {
    judge: render,
    probe: render,
    allows: (judgments, probes) => used + judgments + probes <= 40,
  });
  await search.run();
  expect(search.recipe).toEqual({
    a: expect.closeTo(0.9, 1),
    b: expect.closeTo(0.15, 1),
    c: expect.closeTo(0.4, 1),
    idle: 0.5,
  });
  expect(used).toBeLessThanOrEqual(40);
});

test("a search does not follow a soft photo's finest octave against the rest", async () => {
  const bandsAt = ({ grit }) => Array.from({ length: 18 }, (_, band) => (band < 5 ? (4 * grit) ** 2 : 1));
  const bands = bandsAt({ grit: 0.7 }).map((power, band) => (band < 3 ? power / 4 : power));
  const gritIn = async (scan) => {
    const knobs = [{ name: "grit", low: 0, high: 1, start: 0.5 }];
    const render = async (recipe) => bandsAt(recipe);
    const start = { knobs, scan, bands, recipeWith: (values) => values };
    const search = new Search(start, { judge: render, probe: render, allows: () => true });
    await search.run();
    return search.recipe.grit;
  };
  expect(await gritIn({ isSoft: true })).toBeCloseTo(0.7, 1);
  expect(await gritIn({})).toBeCloseTo(0.37, 1);
});

describe("bad input", () => {
  const world = useNullScene();

  test.each([
    [undefined, "matchSwatch: options is undefined; it must be an object"],
    [{ surface: "stone", width: 0.1 }, 'surface is "stone"; it must be one of wood, cloth, paper'],
    [{ surface: "cloth" }, "width is undefined; it must be the meters across the picture, from 0.005 to 5"],
    [{ surface: "cloth", width: 100 }, "width is 100;"],
    [{ surface: "cloth", width: "0.1" }, 'width is "0.1";'],
    [{ surface: "cloth", width: 0.1, maxRenders: 5 }, "maxRenders is 5; it must be a number, from 60 to 300"],
    [{ surface: "cloth", width: 0.1, onProgress: 1 }, "onProgress is 1; it must be a function"],
    [{ surface: "cloth", width: 0.1, size: 1 }, 'name is "size"; it must be one of surface, width'],
  ])("matchSwatch refuses %j", (options, message) =>
    expect(matchSwatch(null, options, world.scene)).rejects.toThrow(message),
  );

  test.each([
    [{ surface: "wood", species: "elm" }, {}, 'species is "elm"'],
    [{ surface: "wood" }, { size: 4096 }, "size is 4096; it must be a number of pixels, from 16 to 1024"],
    [{ surface: "wood" }, { size: 20.5 }, "a whole number"],
    [{ surface: "wood" }, { width: 0 }, "width is 0;"],
  ])("renderSwatch refuses %j, %j", (recipe, options, message) =>
    expect(renderSwatch(recipe, options, world.scene)).rejects.toThrow(message),
  );

  test("both need a scene", () =>
    expect(renderSwatch({ surface: "wood" }, {})).rejects.toThrow("scene is undefined; it must be a Scene"));
});
