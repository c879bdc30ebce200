// How much of a wood's detail is in thin dark marks. A spectrum does not tell those from a grain that is as often pale.
import { blurred, shrunk } from "../numbers.js";
import { lightnessOf } from "../pixels.js";

/** In pixels: the deviations between which detail is kept, so that a slight blur changes little, and their reach. */
const DETAIL = { finest: 0.8, broadest: 2, reach: 5 };
/** In meters, about the pixel in which a ring's line is such a mark, and a pore is lost. */
const LINE_PIXEL = 0.0006;
const SMALLEST_SIDE = 32;
/** The stops that a unit of skewness counts for, beside the bands of a spectrum. */
const STOPS = 2;
/** A variance that is far from faint. */
const STRONG = 1e4;

/** The skewness of the fine detail in some squares of luminances: below 0 where that is dark. */
export function skewOf(squares: Iterable<Float32Array>): number {
  let [count, seconds, thirds] = [0, 0, 0];
  for (const square of squares) {
    const [side, lightness] = [Math.sqrt(square.length), square.map(lightnessOf)];
    const [fine, broad] = [DETAIL.finest, DETAIL.broadest].map((deviation) => blurred(lightness, side, deviation));
    for (let y = DETAIL.reach; y < side - DETAIL.reach; y++) {
      for (let x = DETAIL.reach; x < side - DETAIL.reach; x++, count++) {
        const detail = fine[side * y + x] - broad[side * y + x];
        seconds += detail ** 2;
        thirds += detail ** 3;
      }
    }
  }
  return thirds / count / (seconds / count) ** 1.5 || 0;
}

/** How far the rings show as lines in squares of some `span`, as one more band for a search to match. */
export function lineBandOf(squares: readonly Float32Array[], span: number): number {
  const side = Math.sqrt(squares[0].length);
  const step = Math.max(Math.min(2 ** Math.round(Math.log2((LINE_PIXEL * side) / span)), side / SMALLEST_SIDE), 1);
  return (
    STRONG * 4 ** (-STOPS * skewOf(squares.map((square) => shrunk(side / step, step, (x, y) => square[side * y + x]))))
  );
}
