// Which way a hanging cloth turns at each place: even pleats at the heading, which give way to folds that each have
// their own width and depth, and that drift and merge as they fall.
import { Lerp, SmoothStep } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { seededRandom } from "../../basics/seed.js";
import type { Hand } from "./drapes.js";

export const PLEATS_PER_FOLD = 2;

const TURN = 2 * Math.PI;
const NOISE_VALUES = 257;
/** At full variety: how far a fold strays in depth, as a share, and in place, in fold widths. */
const STRAY = { depth: 0.5, place: 0.4 };
/** Fold widths aside for each of height, at full drift. */
const DRIFT = 0.028;
/** Merged folds come so often for each fold, and are grown after so many fold widths of height. */
const MERGED = { rate: 0.45, depth: 5 };
/** Kinks for each fold width across and down, and their strength. */
const KINKS = { across: 3.3, down: 1.1, strength: 0.26 };

/** Gives about −1 to 1 for a place in folds across, and in fold widths down. */
export type Folds = (across: number, down: number) => number;

export function foldsOf({ settling, variety, merging, drift, crumpling }: Hand, seed: number): Folds {
  const random = seededRandom(seed);
  const values = Array.from({ length: NOISE_VALUES }, () => 2 * random() - 1);
  const noiseAt = (place: number, layer: number): number => {
    const cell = Math.floor(place);
    const first = cell + 37 * layer + NOISE_VALUES;
    return Lerp(values[first % NOISE_VALUES], values[(first + 1) % NOISE_VALUES], SmoothStep(0, 1, place - cell));
  };
  return (across, down) => {
    const place =
      across + variety * STRAY.place * noiseAt(0.75 * across, 1) + drift * DRIFT * down * noiseAt(0.5 * across, 2);
    const fold = -(1 + variety * STRAY.depth * noiseAt(0.9 * across, 3)) * Math.sin(TURN * place);
    const merged =
      merging *
      Math.tanh(down / MERGED.depth) *
      Math.sin(TURN * (MERGED.rate * across + 0.5 * noiseAt(0.35 * across, 4)));
    const row = KINKS.down * down + 0.4 * noiseAt(across, 5) + 1;
    const kinkAt = (step: number): number => noiseAt(KINKS.across * across, 7 + Math.floor(row) + step);
    const kinks = crumpling * KINKS.strength * Lerp(kinkAt(0), kinkAt(1), row % 1);
    // Some pleats run far down before they are taken into a fold.
    const pleated = Math.exp(-down / (settling * (1.3 + 0.9 * variety * noiseAt(1.1 * across, 6))));
    return Lerp(fold + merged + kinks, -Math.sin(TURN * PLEATS_PER_FOLD * across), pleated);
  };
}
