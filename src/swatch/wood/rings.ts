// How far apart a wood's rings show, and whether they are arched.
import { Clamp, Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { sumOf } from "../../basics/sums.js";
import { deviationOf, listOf, weightedMeanOf } from "../numbers.js";
import type { Photo } from "../photo/photo.js";
import { Spectrum } from "../spectrum.js";
import { DEGREE, FINEST } from "./fan.js";

/** In meters: the spacings that rings may show, the likeliest, and as a logarithm how widely they vary about that. */
const SPACINGS = { least: 0.0015, most: 0.02, usual: 0.004, spread: 0.6 };
/** A spacing counts by these powers of its contrast and of how that stands out, so a clear peak has all the say. */
const SHARPNESS = { power: 3, prominence: 3 };
/** As a logarithm, how near a spacing its own waves are; and as a factor, how far are those it stands out from. */
const PEAK = { width: 0.18, foot: 1.6 };
/** Waves that a sample has fewer of than this count ever less: one dark band would pass for them. */
const FEW_RINGS = { unclear: 12, clear: 10, power: 6 };
/** In meters, about the side of the patches between which a flat cut's rings differ. */
const PATCH = 0.028;
/** Rings are arched if their slant, in degrees, times their spacing, as a logarithm, varies by more than this. */
const ARCHED = 1;
/** Years differ by this much in any cut. */
const YEARLY = 0.1;

/**
 * In pixels, the period of the waves across the grain that have most contrast; and from 0 to 1, how they stand out.
 * The sample is `breadth` pixels across its grain.
 */
export function ringsOf(
  { angle, metersPerPixel }: Photo,
  spectrum: Spectrum,
  breadth: number,
): { period: number; clarity: number } {
  const { side } = spectrum;
  const powers = listOf(side, () => 0);
  spectrum.turned(angle).forWaves((power, across, down) => {
    if (Math.abs(down) < 0.6 * Math.abs(across)) powers[Math.round(Math.hypot(across, down))] += power;
  });
  const [shortest, longest] = [SPACINGS.least, SPACINGS.most].map((meters) =>
    Clamp(meters / metersPerPixel, FINEST, side / 3),
  );
  // From too far or too near, no rings can be counted.
  if (shortest === longest) return { period: SPACINGS.usual / metersPerPixel, clarity: 0 };
  const periods = listOf(40, (step) => shortest * (longest / shortest) ** (step / 39));
  const bellOf = (ratio: number, deviation: number): number => Math.exp(-0.5 * (Math.log(ratio) / deviation) ** 2);
  const powerAbout = (period: number): number =>
    sumOf(powers.map((power, cycles) => power * bellOf((cycles * period) / side, PEAK.width)));
  const prominenceOf = (period: number): number =>
    powerAbout(period) / Math.sqrt(powerAbout(period / PEAK.foot) * powerAbout(PEAK.foot * period)) || 0;
  const clarityOf = (period: number): number => Clamp(prominenceOf(period) - 1);
  const fewnessOf = (period: number): number =>
    (Lerp(FEW_RINGS.unclear, FEW_RINGS.clear, clarityOf(period)) * period) / breadth;
  const weights = periods.map(
    (period) =>
      (powerAbout(period) ** SHARPNESS.power / (1 + fewnessOf(period) ** FEW_RINGS.power)) *
        prominenceOf(period) ** SHARPNESS.prominence *
        bellOf((period * metersPerPixel) / SPACINGS.usual, SPACINGS.spread) +
      Number.MIN_VALUE,
  );
  const period = Math.exp(weightedMeanOf(periods.map(Math.log), weights));
  return { period, clarity: clarityOf(period) };
}

/**
 * A flat cut's rings run together and part again, and those of a straight one are alike in every patch.
 * `splay` is the degrees by which their slant varies.
 */
export function archesOf(photo: Photo, ringPeriod: number): { isArched: boolean; splay: number } {
  const side = photo.sideUpTo(Clamp(2 ** Math.round(Math.log2(PATCH / photo.metersPerPixel)), 64, 128));
  const [cosine, sine] = [Math.cos(photo.angle), Math.sin(photo.angle)];
  const patches = Array.from(photo.squares(side), (square) => {
    let [logs, all, slants, ofRings] = [0, 0, 0, 0];
    Spectrum.of(square).forWaves((power, x, y) => {
      const [across, down, period] = [cosine * x + sine * y, cosine * y - sine * x, side / Math.hypot(x, y)];
      if (Math.abs(down) >= 1.2 * Math.abs(across) || period < Math.max(ringPeriod / 3, FINEST)) return;
      logs += power * Math.log(period);
      all += power;
      if (period < ringPeriod / 1.5) return;
      slants += (power * Math.atan(down / across)) / DEGREE;
      ofRings += power;
    });
    return { spacing: logs / all || 0, slant: slants / ofRings || 0, power: ofRings };
  });
  const [spacings, slants, powers] = (["spacing", "slant", "power"] as const).map((key) =>
    patches.map((patch) => patch[key]),
  );
  const splay = deviationOf(slants, powers);
  return { isArched: splay * (deviationOf(spacings) + YEARLY) > ARCHED, splay };
}
