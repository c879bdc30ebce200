// From a user's picture to a photo, at the size that is worked with.
import { refuse } from "../../basics/errors.js";
import type { Pixels } from "../pixels.js";
import { withoutGround } from "./ground.js";
import { enlargementOf } from "./resampling.js";
import { Photo } from "./photo.js";

const SHORTEST_SIDE = 128;
const MOST_MEGAPIXELS = 100;
/** A picture is reduced no further than to this short side, unless that leaves it over this many pixels. */
const USEFUL_SIDE = 256;
const MOST_KEPT = 6e6;
/** The most pixels along a side of a close-up. */
const CLOSE_UP = 640;
/** And of the view that tells whether it was enlarged, which is so many times as close as the photo. */
const CLOSEST = { side: 1024, times: 4 };
/** A grid that is finer than this share of a reduced pixel does no harm, and may be a finer one's moiré. */
const NEARLY_UNDONE = 0.75;

function checkSize(field: string, width: number, height: number): void {
  const size = `${width} × ${height} pixels`;
  if (Math.min(width, height) < SHORTEST_SIDE)
    throw new RangeError(`${field} is ${size}; each side must be at least ${SHORTEST_SIDE}.`);
  if (width * height > 1e6 * MOST_MEGAPIXELS)
    throw new RangeError(`${field} is ${size}; it must be at most ${MOST_MEGAPIXELS} megapixels.`);
}

/** An image element reads a file's size without decoding it, which a huge one would not survive. */
async function checkFile(field: string, file: Blob): Promise<void> {
  const image = new Image();
  const isPicture = await new Promise<boolean>((resolve) => {
    Object.assign(image, { onload: () => resolve(true), onerror: () => resolve(false) });
    image.src = URL.createObjectURL(file);
  });
  URL.revokeObjectURL(image.src);
  if (!isPicture) refuseFile(field, file);
  checkSize(field, image.naturalWidth, image.naturalHeight);
}

function refuseFile(field: string, { size }: Blob): never {
  throw new TypeError(`${field} is ${size} bytes that this browser cannot read; it must be a JPEG, PNG or WebP photo.`);
}

/** Upright, as its EXIF data says. `field` names it in an error. */
export async function decodePicture(picture: ImageBitmapSource, field: string): Promise<ImageBitmap> {
  if (picture instanceof Blob) await checkFile(field, picture);
  const bitmap = await createImageBitmap(picture).catch(() =>
    picture instanceof Blob
      ? refuseFile(field, picture)
      : refuse(field, picture, "a Blob, or a loaded image, a canvas or an ImageData", TypeError),
  );
  checkSize(field, bitmap.width, bitmap.height);
  return bitmap;
}

/** At most so many pixels a side from its middle, each of which is `step` of its own wide. */
async function middleOf(whole: ImageBitmap, step: number, most = Infinity): Promise<Pixels> {
  const [width, height] = [whole.width, whole.height].map((side) => Math.min(Math.floor(side / step + 1e-6), most));
  const [wide, high] = [width, height].map((side) => Math.round(step * side));
  const size = { resizeWidth: width, resizeHeight: height, resizeQuality: "medium" } as const;
  const small = await createImageBitmap(whole, (whole.width - wide) >> 1, (whole.height - high) >> 1, wide, high, size);
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  pen?.drawImage(small, 0, 0);
  small.close();
  return pen?.getImageData(0, 0, width, height) as ImageData;
}

/** What a picture is reduced by. A browser halves one truly, and gives threads a moiré at any other scale. */
function stepFor({ width, height }: ImageBitmap, longSide: number): number {
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  const wanted = Math.min(Math.round(Math.log2(long / longSide)), Math.log2(short / USEFUL_SIDE));
  const needed = Math.min(Math.ceil(Math.log2((short * long) / MOST_KEPT) / 2), Math.log2(short / SHORTEST_SIDE));
  return 2 ** Math.floor(Math.max(wanted, needed, 0));
}

/** The sides that a picture had before it was enlarged, if it was, and reducing it by `step` would not undo that. */
async function firstSidesOf(whole: ImageBitmap, step: number): Promise<number[] | undefined> {
  const closest = Math.max(step / CLOSEST.times, 1);
  const times = await enlargementOf(new Photo(await middleOf(whole, closest, CLOSEST.side), 1), closest);
  if (!(times > NEARLY_UNDONE * step && times > 1)) return undefined;
  const short = Math.min(whole.width, whole.height);
  const scale = Math.max(Math.round(short / times), SHORTEST_SIDE) / short;
  return [whole.width, whole.height].map((side) => Math.round(scale * side));
}

/** It is `width` meters across. `longSideFor` gives the pixels that are wanted along a long side of so many meters. */
export async function readPhoto(
  picture: ImageBitmapSource,
  width: number,
  longSideFor: (meters: number) => number,
): Promise<Photo> {
  let whole = await decodePicture(picture, "matchSwatch: picture");
  try {
    const longSide = longSideFor((width * Math.max(whole.width, whole.height)) / whole.width);
    const [resizeWidth, resizeHeight] = (await firstSidesOf(whole, stepFor(whole, longSide))) ?? [];
    if (resizeWidth) {
      // Its old pixels are still there between the new ones. A better quality would blend them again.
      const first = await createImageBitmap(whole, { resizeWidth, resizeHeight, resizeQuality: "low" });
      whole.close();
      whole = first;
    }
    const step = stepFor(whole, longSide);
    const closeUp = step > 1 ? await middleOf(whole, step / 2, CLOSE_UP) : undefined;
    const photo = new Photo(withoutGround(await middleOf(whole, step)), (step * width) / whole.width, closeUp);
    if (!photo.isUsable.includes(1))
      throw new RangeError("matchSwatch: picture is see-through all over; it must be an opaque photo.");
    return Object.assign(photo, { wasEnlarged: resizeWidth !== undefined && step === 1 });
  } finally {
    whole.close();
  }
}
