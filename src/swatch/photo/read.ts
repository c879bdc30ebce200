// From a user's picture to pixels, at the size that is worked with.
import { refuse } from "../../basics/errors.js";
import type { Pixels } from "../pixels.js";

const SHORTEST_SIDE = 128;
const MOST_MEGAPIXELS = 100;
/** A picture is reduced no further than to this short side, unless that leaves it over this many pixels. */
const USEFUL_SIDE = 256;
const MOST_KEPT = 6e6;
/** The most pixels along a side of a close-up. */
const CLOSE_UP = 640;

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
  const [width, height] = [whole.width, whole.height].map((side) => Math.min(Math.floor(side / step), most));
  const [left, top] = [whole.width - step * width, whole.height - step * height].map((spare) => spare >> 1);
  const size = { resizeWidth: width, resizeHeight: height, resizeQuality: "medium" } as const;
  const small = await createImageBitmap(whole, left, top, step * width, step * height, size);
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  pen?.drawImage(small, 0, 0);
  small.close();
  return pen?.getImageData(0, 0, width, height) as ImageData;
}

/** `longSideFor` gives the pixels that are wanted, from its long side over its width. */
export async function readPicture(
  picture: ImageBitmapSource,
  longSideFor: (ratio: number) => number,
): Promise<{ pixels: Pixels; closeUp: Pixels | undefined }> {
  const whole = await decodePicture(picture, "matchSwatch: picture");
  try {
    const [short, long] = [whole.width, whole.height].sort((a, b) => a - b);
    // A browser halves a picture truly. At any other scale it would give the threads a moiré.
    const wanted = Math.min(
      Math.round(Math.log2(long / longSideFor(long / whole.width))),
      Math.log2(short / USEFUL_SIDE),
    );
    const needed = Math.min(Math.ceil(Math.log2((short * long) / MOST_KEPT) / 2), Math.log2(short / SHORTEST_SIDE));
    const step = 2 ** Math.floor(Math.max(wanted, needed, 0));
    return {
      pixels: await middleOf(whole, step),
      closeUp: step > 1 ? await middleOf(whole, step / 2, CLOSE_UP) : undefined,
    };
  } finally {
    whole.close();
  }
}
