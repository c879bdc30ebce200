import type { FABRICS } from "../fabrics.js";

/** How a kind of cloth falls. All but the first two are from 0 to 1. */
export interface Hand {
  /** In radians, the most that the cloth turns from the rod. Less gives flat faces and sharp creases. */
  readonly roundness: number;
  /** The fold widths of height over which the heading's pleats give way to folds. */
  readonly settling: number;
  /** How much folds differ in width and depth, how far they merge, and how far they drift sideways. */
  readonly variety: number;
  readonly merging: number;
  readonly drift: number;
  /** Kinks along a fold. */
  readonly crumpling: number;
}

/** How a fabric hangs, and how its edges are finished. Lengths are in meters. */
export interface Drape extends Hand {
  /** The cloth in one fold, and the share of its width that the folds take up. */
  readonly foldWidth: number;
  readonly gather: number;
  /** From 0 to 1, how far the wind moves it. */
  readonly lightness: number;
  /** The radius of a turned edge, and the depth of the bottom hem. */
  readonly turnRadius: number;
  readonly hem: number;
  /** Whether it is left without that. */
  readonly isRaw?: boolean;
}

const CRISP: Hand = { roundness: 0.98, settling: 1.8, variety: 1, merging: 0.8, drift: 0.5, crumpling: 1 };
const FLUID: Hand = { roundness: 1.5, settling: 5, variety: 0.9, merging: 0.7, drift: 1, crumpling: 0 };
const HEAVY: Hand = { roundness: 3, settling: 1.3, variety: 0.5, merging: 0.25, drift: 0.2, crumpling: 0 };
const SOFT: Hand = { roundness: 1.4, settling: 2.2, variety: 0.8, merging: 0.55, drift: 0.5, crumpling: 0.3 };

// prettier-ignore
export const DRAPES: Record<keyof typeof FABRICS, Drape> = {
  linen:       { ...CRISP, foldWidth: 0.34, gather: 0.24, lightness: 0.7,  turnRadius: 0.0022, hem: 0.05, isRaw: true },
  silk:        { ...FLUID, foldWidth: 0.16, gather: 0.26, lightness: 1,    turnRadius: 0.0011, hem: 0.035 },
  wool:        { ...HEAVY, foldWidth: 0.32, gather: 0.19, lightness: 0.4,  turnRadius: 0.0046, hem: 0.05, variety: 0.7 },
  fineLinen:   { ...CRISP, foldWidth: 0.27, gather: 0.25, lightness: 0.85, turnRadius: 0.001,  hem: 0.05, isRaw: true, roundness: 1.1 },
  canvas:      { ...CRISP, foldWidth: 0.5,  gather: 0.13, lightness: 0.45, turnRadius: 0.002,  hem: 0.05, roundness: 0.75 },
  denim:       { ...SOFT,  foldWidth: 0.45, gather: 0.15, lightness: 0.35, turnRadius: 0.002,  hem: 0.03, roundness: 0.9 },
  herringbone: { ...SOFT,  foldWidth: 0.38, gather: 0.18, lightness: 0.45, turnRadius: 0.0028, hem: 0.05 },
  oxford:      { ...SOFT,  foldWidth: 0.3,  gather: 0.21, lightness: 0.8,  turnRadius: 0.0009, hem: 0.03 },
  voile:       { ...FLUID, foldWidth: 0.2,  gather: 0.26, lightness: 1,    turnRadius: 0.0005, hem: 0.05, crumpling: 0.25 },
  taffeta:     { ...CRISP, foldWidth: 0.44, gather: 0.22, lightness: 0.9,  turnRadius: 0.0006, hem: 0.03, roundness: 0.88 },
  velvet:      { ...HEAVY, foldWidth: 0.36, gather: 0.3,  lightness: 0.25, turnRadius: 0.003,  hem: 0.05 },
  boucle:      { ...HEAVY, foldWidth: 0.48, gather: 0.16, lightness: 0.25, turnRadius: 0.0046, hem: 0.05 },
  corduroy:    { ...HEAVY, foldWidth: 0.38, gather: 0.19, lightness: 0.35, turnRadius: 0.0025, hem: 0.04 },
  jersey:      { ...FLUID, foldWidth: 0.22, gather: 0.26, lightness: 0.6,  turnRadius: 0.0012, hem: 0.025 },
  ribKnit:     { ...HEAVY, foldWidth: 0.3,  gather: 0.22, lightness: 0.4,  turnRadius: 0.004,  hem: 0.04 },
};
