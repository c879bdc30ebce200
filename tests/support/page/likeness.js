// Holds a recipe against a scan, by the matcher's own measure and renders; see docs/figures.md.
import { bandsOf, SIDE, likenessOf as likenessBetween } from "../../../dist/swatch/likeness.js";
import { luminancesOf } from "../../../dist/swatch/pixels.js";
import { shotFor } from "../../../dist/swatch/scanner.js";
import { Spectrum } from "../../../dist/swatch/spectrum.js";
import { inStudio } from "../../../dist/swatch/studio.js";
import { Picture, toEncoded, TO_LINEAR } from "./picture.js";

/** Enough of a slab to hold several checks. */
const CHECK_METERS = 0.11;

export const bandsIn = (pictures) => bandsOf(Spectrum.mean(pictures.map((each) => Spectrum.of(luminancesOf(each)))));

export const fileOf = async (scan) => createImageBitmap(await (await fetch(`/photos/${scan.file}`)).blob());

/** A square at the size that is compared. Each pixel is the mean light of its area, where a browser would add a moiré. */
function shrunk({ data, width }) {
  const step = width / SIDE;
  const spans = Array.from({ length: SIDE }, (_, at) => {
    const [from, to] = [at * step, (at + 1) * step];
    const places = Array.from(
      { length: Math.ceil(to - 1e-9) - Math.floor(from) },
      (_, each) => Math.floor(from) + each,
    );
    return places.map((place) => [place, (Math.min(place + 1, to) - Math.max(place, from)) / step]);
  });
  const small = new Uint8ClampedArray(4 * SIDE * SIDE).map((_, at) => {
    let light = 0;
    for (const [y, high] of spans[Math.floor(at / (4 * SIDE))])
      for (const [x, wide] of spans[(at >> 2) % SIDE])
        light += high * wide * TO_LINEAR[data[4 * (y * width + x) + (at & 3)]];
    return toEncoded(light);
  });
  return new Picture(small, SIDE, SIDE);
}

/** Squares of a scan, by their corners. */
async function cropsOf(scan, corners = scan.at) {
  const file = await fileOf(scan);
  const pen = new OffscreenCanvas(file.width, file.height).getContext("2d", { willReadFrequently: true });
  pen.drawImage(file, 0, 0);
  return corners.map(([x, y]) => shrunk(pen.getImageData(x, y, scan.side, scan.side)));
}

/** Some seeds of a recipe, as crops of a scan. `span` is the meters across each, where that is not a crop's. */
async function rendersOf(stage, scan, recipe, seeds = [1, 2, 3, 4], span) {
  const view = { ...scan, side: SIDE, span: span ?? (scan.width * scan.side) / (await fileOf(scan)).width };
  return inStudio("likeness", stage.scene, undefined, (studio, check) =>
    Promise.all(
      seeds.map(async (seed) =>
        shrunk(await studio.render({ surface: scan.surface, ...recipe, seed }, shotFor(view, seed), check)),
      ),
    ),
  );
}

export async function likenessOf(stage, scan, recipe, seeds) {
  const [crops, renders] = [await cropsOf(scan), await rendersOf(stage, scan, recipe, seeds)];
  return { likeness: likenessBetween(bandsIn(crops), bandsIn(renders)), crops, renders };
}

/** A picture whose light is scaled as if its mean had been `from` and were now `to`. */
function recolored({ data }, from, to) {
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
  const renders = await rendersOf(
    stage,
    scan,
    recipe,
    pairs.map(({ seed }) => seed),
  );
  // A crop of a check has the mean of the squares that it happens to hold, so there the whole of each is matched.
  let means = crops.map((crop, at) => [renders[at].meanLight, crop.meanLight]);
  if (recipe.warpOrder) {
    const [[ours], [real]] = [
      await rendersOf(stage, scan, recipe, [1], CHECK_METERS),
      await cropsOf({ ...scan, side: width }, [[0, 0]]),
    ];
    means = crops.map(() => [ours.meanLight, real.meanLight]);
  }
  const both = crops.map((crop, at) => [crop, recolored(renders[at], ...means[at])]);
  return Promise.all(both.map((pair, at) => sideBySide(pairs[at].isScanFirst ? pair : pair.toReversed())));
}
