// How far a photo's extremes stray depends on its focus, so every photo is first brought to one blur.
import { blurred } from "../numbers.js";
import { pause } from "../pause.js";

/** In square pixels: that blur, and the least that is added. */
export const COMMON_BLUR = 2.5;
const LEAST_BLUR = 0.25;
/** In pixels, the deviation past which a change is a cloud. */
const CLOUD = 5;

/** How far each of a grid's values, whose mean is 0, is from those about it. It has a `blur` of so many square pixels. */
export async function straysOf(values: Float32Array, width: number, blur: number): Promise<Float32Array> {
  const soft = blurred(values, width, Math.sqrt(Math.max(COMMON_BLUR - blur, LEAST_BLUR)));
  await pause();
  const clouds = blurred(values, width, CLOUD);
  await pause();
  return soft.map((value, at) => value - clouds[at]);
}
