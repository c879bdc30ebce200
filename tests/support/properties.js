// What the property tests share.
import fc from "fast-check";

/** Gives a `check(...arbitraries, predicate)` that runs with these of fast-check's settings. */
export function checkWith(settings) {
  return (...args) => fc.assert(fc.property(...args), settings);
}

/** A number in a range, in a thousand even steps. */
export const between = (min, max) => fc.integer({ min: 0, max: 1000 }).map((step) => min + ((max - min) * step) / 1000);

export const three = (value) => fc.tuple(value, value, value);
