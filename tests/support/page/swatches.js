// Photos for the matcher: of recipes, of scans, and as people take them.
import * as B from "@babylonjs/core";
import * as S from "babylonjs-natural-materials/swatch";
import { LIGHT_OF_LEVEL, toLevel } from "../../../dist/swatch/pixels.js";
import { shotFor } from "../../../dist/swatch/scanner.js";
import { inStudio } from "../../../dist/swatch/studio.js";
import { difference, furnace } from "./color.js";
import { fileOf, likenessOf } from "./likeness.js";
import { Picture } from "./picture.js";

const penFor = (width, height = width) =>
  Object.assign(new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true }), {
    imageSmoothingQuality: "high",
  });

function pixelsOf(bitmap) {
  const pen = penFor(bitmap.width, bitmap.height);
  pen.drawImage(bitmap, 0, 0);
  return new Picture(pen.getImageData(0, 0, bitmap.width, bitmap.height).data, bitmap.width, bitmap.height);
}

export const pictureOf = async (blob) => pixelsOf(await createImageBitmap(blob));

/** A render of a recipe that is `width` meters and `side` pixels across. */
export async function photoOf(stage, recipe, width, side = 1024) {
  const shot = shotFor({ span: width, side, isLit: recipe.surface === "paper" }, 9);
  const { data } = await inStudio("photo", stage.scene, undefined, (studio, check) =>
    studio.render({ seed: 9, ...recipe }, shot, check),
  );
  const pen = penFor(side);
  pen.drawImage(await createImageBitmap(new ImageData(new Uint8ClampedArray(data), 2 * side)), 0, 0, side, side);
  return pen.canvas;
}

/** The part of a scan's file that its crops are in, and the meters across that. */
export async function photoOfScan(scan) {
  const file = await fileOf(scan);
  const left = Math.min(...scan.at.map(([x]) => x));
  return {
    picture: await createImageBitmap(file, left, 0, file.width - left, file.height),
    width: scan.width * (1 - left / file.width),
  };
}

function redrawn({ picture, width }, draw) {
  const pen = penFor(picture.width, picture.height);
  pen.drawImage(picture, 0, 0);
  draw(pen, picture.width, picture.height);
  return { picture: pen.canvas, width };
}

/** A JPEG that lies on its side, and says in its EXIF data that it must be turned clockwise. */
async function onItsSide({ picture, width }) {
  const pen = penFor(picture.height, picture.width);
  pen.setTransform(0, -1, 1, 0, 0, picture.width);
  pen.drawImage(picture, 0, 0);
  const jpeg = await pen.canvas.convertToBlob({ type: "image/jpeg", quality: 0.97 });
  const tiff = [77, 77, 0, 42, 0, 0, 0, 8, 0, 1, 1, 18, 0, 3, 0, 0, 0, 1, 0, 6, 0, 0, 0, 0, 0, 0];
  const exif = Uint8Array.of(255, 225, 0, tiff.length + 8, ...new TextEncoder().encode("Exif\0\0"), ...tiff);
  return { picture: new Blob([jpeg.slice(0, 2), exif, jpeg.slice(2)]), width };
}

function turned({ picture, width }, degrees = 27) {
  const angle = (degrees * Math.PI) / 180;
  const side = Math.floor(
    Math.min(picture.width, picture.height) / (Math.abs(Math.cos(angle)) + Math.abs(Math.sin(angle))),
  );
  const pen = penFor(side);
  pen.setTransform(new DOMMatrix().translate(side / 2, side / 2).rotate(degrees));
  pen.drawImage(picture, -picture.width / 2, -picture.height / 2);
  return { picture: pen.canvas, width: (width * side) / picture.width };
}

/** All of it, as an editor saves that: on a clear ground, or as a JPEG on a `ground` of some color. */
async function turnedWhole({ picture, width }, degrees = 27, ground) {
  const [cosine, sine] = [Math.cos, Math.sin].map((wave) => Math.abs(wave((degrees * Math.PI) / 180)));
  const [wide, high] = [cosine * picture.width + sine * picture.height, sine * picture.width + cosine * picture.height];
  const pen = penFor(Math.ceil(wide), Math.ceil(high));
  if (ground) Object.assign(pen, { fillStyle: ground }).fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.setTransform(new DOMMatrix().translate(wide / 2, high / 2).rotate(degrees));
  pen.drawImage(picture, -picture.width / 2, -picture.height / 2);
  return {
    picture: ground ? await pen.canvas.convertToBlob({ type: "image/jpeg", quality: 0.95 }) : pen.canvas,
    width: (width * pen.canvas.width) / picture.width,
  };
}

/** `lightAt` gives a channel's new light from its old, and from how many widths its pixel is off the middle. */
const relit = (lightAt) => (photo) =>
  redrawn(photo, (pen, width, height) => {
    const image = pen.getImageData(0, 0, width, height);
    const levelOf = (level, pixel) => {
      const [x, y] = [(pixel % width) / width - 0.5, Math.floor(pixel / width - height / 2) / width];
      return toLevel(lightAt(LIGHT_OF_LEVEL[level], x, y, height / width));
    };
    image.data.set(Float32Array.from(image.data, (level, at) => ((at & 3) === 3 ? level : levelOf(level, at >> 2))));
    pen.putImageData(image, 0, 0);
  });

const bellAt = (x, y, deviation) => Math.exp(-0.5 * (Math.hypot(x, y) / deviation) ** 2);

/** Each takes a `picture` and its `width`, and gives them as a less careful hand would have. */
export const MISHAPS = {
  turned,
  onClear: turnedWhole,
  onWhite: (photo, degrees = 58) => turnedWhole(photo, degrees, "white"),
  // From 25% less light in one corner to 25% more in the other.
  uneven: relit((light, x, y, aspect) => light * (1 + 0.3 * x + (0.2 * y) / aspect)),
  flash: (photo) =>
    redrawn(photo, (pen, width, height) => {
      const spot = pen.createRadialGradient(0.42 * width, 0.45 * height, 0, 0.42 * width, 0.45 * height, 0.3 * width);
      for (let step = 0; step <= 10; step++)
        spot.addColorStop(step / 10, `rgb(255 255 255 / ${0.55 * Math.exp(-4.5 * (step / 10) ** 2) - 0.006})`);
      Object.assign(pen, { fillStyle: spot }).fillRect(0, 0, width, height);
    }),
  hotSpot: relit((light, x, y) => light * (1 + 0.6 * bellAt(x, y, 0.15))),
  veil: relit((light, x, y) => light + 0.12 * bellAt(x, y, 0.18)),
  // As a camera does, it keeps the mean.
  vignette: relit((light, x, y, aspect) => light * (1 - 0.6 * (x ** 2 + y ** 2 - (1 + aspect ** 2) / 12))),
  blurred: (photo) =>
    redrawn(photo, (pen) => Object.assign(pen, { filter: "blur(1px)" }).drawImage(photo.picture, 0, 0)),
  exif: onItsSide,
  async huge({ picture, width }, megapixels = 48) {
    const scale = Math.sqrt((1e6 * megapixels) / (picture.width * picture.height));
    const pen = penFor(Math.round(scale * picture.width), Math.round(scale * picture.height));
    pen.drawImage(picture, 0, 0, pen.canvas.width, pen.canvas.height);
    return { picture: await pen.canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 }), width };
  },
};

/** A match, with how many renders and seconds it took, and the longest that the page did not answer. */
export async function timedMatch(stage, { picture, width }, options) {
  let [renders, longest, last] = [-2, 0, performance.now()];
  const start = last;
  const ticking = setInterval(
    () => ([longest, last] = [Math.max(longest, performance.now() - last), performance.now()]),
    4,
  );
  try {
    const match = await S.matchSwatch(picture, { width, onProgress: () => renders++, ...options }, stage.scene);
    return { ...match, renders, longest, seconds: (performance.now() - start) / 1000 };
  } finally {
    clearInterval(ticking);
  }
}

/** A recipe's likeness to a scan, and its ΔE from a plain material in the scan's mean color. */
export async function holdAgainst(stage, scan, recipe) {
  const { likeness } = await likenessOf(stage, scan, recipe);
  const mean = pixelsOf((await photoOfScan(scan)).picture).meanLight;
  const other = stage.anotherScene();
  const { ofRecipe, ofPlain } = furnace(other, {
    isBall: scan.surface === "cloth",
    size: scan.surface === "cloth" ? {} : { width: 2, height: 2, depth: 0.03 },
  });
  const hex = new B.Color3(...mean).toGammaSpace(true).toHexString();
  const deltaE = difference(await ofRecipe(recipe), await ofPlain(hex));
  other.scene.dispose();
  return { likeness, deltaE };
}
