// How far a recipe is from a scan, in contrast at each scale and in each direction; see docs/figures.md.
import * as B from "@babylonjs/core";
import * as N from "babylonjs-natural-materials";
import FFT from "fft.js";
import { Picture, toEncoded, TO_LINEAR } from "./picture.js";

const SIDE = 256;
const OCTAVES = 6;
const SECTORS = 3;
/** In L*: contrast too faint to see, which keeps a ratio of two faint ones from counting. */
const FAINT = 0.1;
/** Enough of a slab to hold several checks. */
const CHECK_METERS = 0.11;

const sum = (values) => values.reduce((total, value) => total + value, 0);

function lightnessOf({ data }) {
  return Float64Array.from({ length: SIDE * SIDE }, (_, at) => {
    const [red, green, blue] = [0, 1, 2].map((channel) => TO_LINEAR[data[4 * at + channel]]);
    const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    return luminance > 216 / 24389 ? 116 * Math.cbrt(luminance) - 16 : (24389 / 27) * luminance;
  });
}

/** Transforms each row of a square of complex numbers, and swaps rows and columns. */
function transformRows(square) {
  const fft = new FFT(SIDE);
  const [turned, row] = [new Float64Array(square.length), fft.createComplexArray()];
  for (let y = 0; y < SIDE; y++) {
    fft.transform(row, square.subarray(2 * SIDE * y, 2 * SIDE * (y + 1)));
    for (let at = 0; at < 2 * SIDE; at++) turned[2 * (SIDE * (at >> 1) + y) + (at & 1)] = row[at];
  }
  return turned;
}

/** The variance of L* in each octave, from the finest, and each sector: across, slanted and down. */
function powersOf(picture) {
  const lightness = lightnessOf(picture);
  const mean = sum(lightness) / lightness.length;
  const hann = Array.from({ length: SIDE }, (_, at) => Math.sin((Math.PI * (at + 0.5)) / SIDE) ** 2);
  const windowed = new Float64Array(2 * lightness.length);
  lightness.forEach((value, at) => (windowed[2 * at] = (value - mean) * hann[at % SIDE] * hann[Math.floor(at / SIDE)]));
  const waves = transformRows(transformRows(windowed));
  const scale = (SIDE * sum(hann.map((weight) => weight ** 2))) ** 2;
  const powers = Array(OCTAVES * SECTORS).fill(0);
  const cyclesAt = (index) => Math.min(index, SIDE - index);
  for (let at = 1; at < lightness.length; at++) {
    const [across, down] = [cyclesAt(at % SIDE), cyclesAt(Math.floor(at / SIDE))];
    const octave = Math.floor(Math.log2(SIDE / 2 / Math.hypot(across, down)));
    const sector = Math.min(Math.floor(Math.atan2(down, across) / (Math.PI / 2 / SECTORS)), SECTORS - 1);
    if (octave >= 0 && octave < OCTAVES)
      powers[SECTORS * octave + sector] += (waves[2 * at] ** 2 + waves[2 * at + 1] ** 2) / scale;
  }
  return powers;
}

export function spectrumOf(pictures) {
  const powers = pictures.map(powersOf);
  return powers[0].map((_, band) => FAINT + Math.sqrt(sum(powers.map((each) => each[band])) / powers.length));
}

/** For each band, the stops by which the render has more contrast than the scan; and their mean size. */
export function compare(scanSpectrum, renders) {
  const stops = spectrumOf(renders).map((contrast, band) => Math.log2(contrast / scanSpectrum[band]));
  return { stops, likeness: sum(stops.map(Math.abs)) / stops.length };
}

const fileOf = async (scan) => createImageBitmap(await (await fetch(`/photos/${scan.file}`)).blob());

/** Squares of a scan, by their corners. */
export async function cropsOf(scan, corners = scan.at) {
  const file = await fileOf(scan);
  const pen = new OffscreenCanvas(SIDE, SIDE).getContext("2d", { willReadFrequently: true });
  const size = { resizeWidth: SIDE, resizeHeight: SIDE, resizeQuality: "high" };
  const crops = [];
  for (const [x, y] of corners) {
    pen.drawImage(await createImageBitmap(file, x, y, scan.side, scan.side, size), 0, 0);
    crops.push(new Picture(pen.getImageData(0, 0, SIDE, SIDE).data, SIDE, SIDE));
  }
  return crops;
}

function halved({ data, width }) {
  const small = new Uint8ClampedArray(4 * SIDE * SIDE);
  for (let at = 0; at < small.length; at++) {
    const corner = 8 * (Math.floor(at / (4 * SIDE)) * width + ((at >> 2) % SIDE)) + (at & 3);
    const [above, below] = [corner, corner + 4 * width];
    const total =
      TO_LINEAR[data[above]] + TO_LINEAR[data[above + 4]] + TO_LINEAR[data[below]] + TO_LINEAR[data[below + 4]];
    small[at] = toEncoded(total / 4);
  }
  return new Picture(small, SIDE, SIDE);
}

/** Sets the stage as a scanner, and returns what renders a recipe's seeds there as crops of the scan. */
export async function scannerFor(stage, scan) {
  const meters = (scan.width * scan.side) / (await fileOf(scan)).width;
  const width = Math.max(1.1 * meters, 0.15);
  const size = scan.isEndGrain ? { height: width, depth: 4 * width } : { height: 4 * width, depth: 0.03 };
  const slab = stage.board({ width, ...size });
  stage.resize(2 * SIDE, 2 * SIDE);
  stage.planView(meters, meters);
  Object.assign(stage.fill, { groundColor: B.Color3.White(), specular: B.Color3.Black() });
  stage.fill.intensity = scan.isLit ? 0.55 : 1;
  Object.assign(stage.key, { direction: new B.Vector3(0, -1, 1), intensity: 2 }).setEnabled(!!scan.isLit);
  return async (recipe, seeds = [1, 2, 3, 4]) => {
    const renders = [];
    for (const seed of seeds) {
      // A check starts from the same corner of every piece, so each crop is from another place.
      const place = [0.618, 0.414].map((step) => (((seed * step) % 1) - 0.5) * (width - 1.05 * meters));
      stage.orbit(2.2 * size.depth + 1, 0, -90, [...place, 0]);
      N.applySurface(slab, { surface: scan.surface, ...recipe, seed });
      renders.push(halved(await stage.shot()));
    }
    return renders;
  };
}

export async function likenessOf(stage, scan, recipe) {
  const [crops, renders] = [await cropsOf(scan), await (await scannerFor(stage, scan))(recipe)];
  return { ...compare(spectrumOf(crops), renders), crops, renders };
}

/** A picture whose light is scaled as if its mean had been `from` and were now `to`. */
export function recolored({ data }, from, to) {
  const gains = [...to.map((value, channel) => value / from[channel]), 1];
  return new Picture(
    Uint8ClampedArray.from(data, (level, at) => toEncoded(TO_LINEAR[level] * gains[at & 3])),
    SIDE,
    SIDE,
  );
}

/** Pictures side by side at twice their size, as a JPEG. */
export async function sideBySide(pictures) {
  const gap = 8;
  const width = pictures.length * (2 * SIDE + gap) - gap;
  const canvas = Object.assign(document.createElement("canvas"), { width, height: 2 * SIDE });
  const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  for (const [place, { data }] of pictures.entries())
    pen.drawImage(await createImageBitmap(new ImageData(data, SIDE)), place * (2 * SIDE + gap), 0, 2 * SIDE, 2 * SIDE);
  return canvas.toDataURL("image/jpeg", 0.9);
}

/** Each pair is a crop from anywhere in the scan, by two numbers from 0 to 1, beside a render of one seed. */
export async function blindPairs(stage, scan, recipe, pairs) {
  const { width, height } = await fileOf(scan);
  // A strip is separate samples, of which only the listed ones are this scan's. They are turned over instead.
  const isStrip = height === scan.side && width > height;
  const corners = pairs.map(({ corner: [x, y] }) =>
    isStrip
      ? scan.at[Math.floor(x * scan.at.length)]
      : [x * (width - scan.side), y * (height - scan.side)].map(Math.floor),
  );
  const turns = (crop) => [crop, crop.mirrored, crop.upsideDown, crop.mirrored.upsideDown];
  const crops = (await cropsOf(scan, corners)).map((crop, at) =>
    isStrip ? turns(crop)[Math.floor(4 * pairs[at].corner[1])] : crop,
  );
  const render = await scannerFor(stage, scan);
  const renders = await render(
    recipe,
    pairs.map(({ seed }) => seed),
  );
  // A crop of a check has the mean of the squares that it happens to hold, so there the whole of each is matched.
  let means = crops.map((crop, at) => [renders[at].meanLight, crop.meanLight]);
  if (recipe.warpOrder) {
    stage.planView(CHECK_METERS, CHECK_METERS);
    const [[ours], [real]] = [await render(recipe, [1]), await cropsOf({ ...scan, side: width }, [[0, 0]])];
    means = crops.map(() => [ours.meanLight, real.meanLight]);
  }
  const both = crops.map((crop, at) => [crop, recolored(renders[at], ...means[at])]);
  return Promise.all(both.map((pair, at) => sideBySide(pairs[at].isScanFirst ? pair : pair.toReversed())));
}
