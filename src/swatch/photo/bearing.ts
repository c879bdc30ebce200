// Which way a photo's material lies: how far clockwise of down its lines run.
import { bestOf, listOf } from "../numbers.js";
import { findPeaks, type Peak } from "../peaks.js";
import type { Spectrum } from "../spectrum.js";

/** The tangents between which a set of threads is askew. */
const SKEW = { least: 0.02, most: 0.11 };
/** A peak that is askew is so many times as strong as its mirror image. */
const LONE = 4;

/** The mean direction of the waves with periods between two numbers of pixels, and from 0 to 1 how far they agree. */
export function grainOf(spectrum: Spectrum, shortest: number, longest: number): { angle: number; strength: number } {
  let [cosines, sines, total] = [0, 0, 0];
  spectrum.forWaves((power, across, down) => {
    const squared = across ** 2 + down ** 2;
    if (squared > (spectrum.side / shortest) ** 2 || squared < (spectrum.side / longest) ** 2) return;
    cosines += (power * (across ** 2 - down ** 2)) / squared;
    sines += (power * 2 * across * down) / squared;
    total += power;
  });
  return { angle: Math.atan2(sines, cosines) / 2, strength: Math.hypot(sines, cosines) / total };
}

/** Only the threads, which each differ from the next, make waves of every length. So their ray's logarithms are great. */
export function levelAlong(spectrum: Spectrum, angle: number): number {
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  let level = 0;
  for (let radius = 6; radius < 6 + Math.round(0.4 * spectrum.side); radius++)
    level += Math.log(1e-12 + spectrum.between(radius * cosine, radius * sine)) / Math.sqrt(radius);
  return level;
}

/** Within an eighth of a turn. A weave's strongest waves would not tell, since they may be its diagonals. */
export function threadsOf(spectrum: Spectrum): number {
  return bestOf(
    listOf(900, (step) => ((step - 450) * Math.PI) / 1800),
    (angle) => levelAlong(spectrum, angle) + levelAlong(spectrum, angle + Math.PI / 2),
  );
}

/** A loose piece of cloth seldom lies with its threads square. Each set's strongest peak tells how it leans. */
export function squared(upright: Spectrum): Spectrum {
  const peaks = findPeaks(upright);
  const leanOf = (tangentOf: (peak: Peak) => number): number => {
    const peak = peaks.find((each) => Math.abs(tangentOf(each)) < SKEW.most);
    if (!peak || Math.abs(tangentOf(peak)) < SKEW.least) return 0;
    // A stripe or a twill may put a peak there too, but with no threads along its ray.
    const angle = Math.atan2(peak.down, peak.across);
    const axis = (Math.PI / 2) * Math.round(angle / (Math.PI / 2));
    const isLone = upright.at(peak.across, peak.down) > LONE * upright.at(peak.across, -peak.down);
    return isLone && levelAlong(upright, angle) > levelAlong(upright, axis) ? tangentOf(peak) : 0;
  };
  const [first, second] = [leanOf(({ across, down }) => down / across), leanOf(({ across, down }) => across / down)];
  return first || second ? upright.along([1, first], [second, 1]) : upright;
}
