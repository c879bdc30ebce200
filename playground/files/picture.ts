import { checkSize } from "./kinds.js";

const MOST_MEGABYTES = 32;
const LONGEST_SIDE = 2048;

/** A picture as a canvas of a size that any device takes. An SVG is drawn as an image, so it runs and loads nothing. */
export async function readPicture(file: File): Promise<HTMLCanvasElement> {
  checkSize(file, MOST_MEGABYTES);
  const isSvg = /\.svg$/i.test(file.name);
  const image = new Image();
  image.src = URL.createObjectURL(isSvg ? new Blob([file], { type: "image/svg+xml" }) : file);
  try {
    await image.decode();
    const scale = Math.min(LONGEST_SIDE / Math.max(image.width, image.height), isSvg ? Infinity : 1);
    const [width, height] = [image.width, image.height].map((side) => Math.max(Math.round(scale * side), 1));
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
    return canvas;
  } catch (cause) {
    throw new Error("it is damaged, or is not a PNG, JPEG, WebP, GIF or SVG picture.", { cause });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
