// What repeats in a picture shows in its spectrum as peaks.
import { blurred, listOf, medianOf } from "./numbers.js";
import type { Spectrum } from "./spectrum.js";

/** A wave and its twin, in cycles over the spectrum's side. `across` is never negative. */
export interface Peak {
  readonly across: number;
  readonly down: number;
  /** The variance of L* that it has. */
  readonly power: number;
}

/** The fewest cycles of a peak, and how many times it must stand above its ring. */
const FEWEST_CYCLES = 4;
const PROMINENT = 5;
/** Against its own frequency: how far a peak may be spread by uneven threads, and how near to it another may be. */
const SPREAD = 0.03;
const CLEARANCE = 0.16;
/** A peak is so many times as strong as the waves before and behind it on its ray, where a streak is not. */
const ABOVE_RAY = 1.8;
const MOST_PEAKS = 24;
/** Enough to part the two peaks of a herringbone. */
const SIGNATURE_CELLS = 300;

/** The usual power at each number of cycles. */
function floorsOf(spectrum: Spectrum): number[] {
  const turns = listOf(61, (step) => (Math.PI * (step + 0.5)) / 61);
  return listOf(spectrum.side, (radius) =>
    medianOf(turns.map((turn) => spectrum.at(radius * Math.cos(turn), radius * Math.sin(turn)))),
  );
}

/** The power about a wave, and its middle. */
function gather(spectrum: Spectrum, across: number, down: number): Peak {
  const reach = Math.max(2, Math.round(SPREAD * Math.hypot(across, down)));
  let [power, weights, right, below] = [0, 0, 0, 0];
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const each = spectrum.at(across + x, down + y);
      power += each;
      weights += each ** 2;
      right += x * each ** 2;
      below += y * each ** 2;
    }
  }
  return { across: Math.abs(across + right / weights), down: down + below / weights, power: 2 * power };
}

/** Whether a wave is too near to one of some peaks to be found as another. */
export function isHidden(across: number, down: number, peaks: readonly Peak[]): boolean {
  const clearance = CLEARANCE * Math.hypot(across, down);
  return peaks.some((peak) =>
    [1, -1].some((sign) => Math.hypot(across - sign * peak.across, down - sign * peak.down) < clearance),
  );
}

/** The strongest first. */
export function findPeaks(spectrum: Spectrum): Peak[] {
  const floors = floorsOf(spectrum);
  const tops: Peak[] = [];
  spectrum.forWaves((power, across, down) => {
    const radius = Math.hypot(across, down);
    if (across < 0 || (across === 0 && down < 0) || radius < FEWEST_CYCLES || radius > spectrum.side / 2) return;
    if (!(power > PROMINENT * floors[Math.round(radius)])) return;
    for (let at = 0; at < 9; at++)
      if (spectrum.at(across + (at % 3) - 1, down + Math.floor(at / 3) - 1) > power) return;
    tops.push(gather(spectrum, across, down));
  });
  const peaks: Peak[] = [];
  for (const top of tops.sort((a, b) => b.power - a.power)) {
    const radius = Math.hypot(top.across, top.down);
    if (isHidden(top.across, top.down, peaks)) continue;
    const step = Math.max(0.25, 4 / radius);
    const beside = [1 - step, 1 + step].map(
      (scale) => gather(spectrum, Math.round(scale * top.across), Math.round(scale * top.down)).power,
    );
    if (top.power > ABOVE_RAY * Math.sqrt(beside[0] * beside[1])) peaks.push(top);
    if (peaks.length === MOST_PEAKS) break;
  }
  return peaks;
}

/** How far each wave stands out, on a small grid about the middle, with a length of 1: two are alike by their product. */
export function signatureOf(
  spectrum: Spectrum,
  reach: number,
  counts: (across: number, down: number) => boolean,
): Float32Array {
  const cells = SIGNATURE_CELLS;
  const floors = floorsOf(spectrum);
  const grid = new Float32Array((cells + 1) ** 2);
  spectrum.forWaves((power, across, down) => {
    const radius = Math.hypot(across, down);
    if (radius < FEWEST_CYCLES || Math.max(Math.abs(across), Math.abs(down)) > reach || !counts(across, down)) return;
    const [x, y] = [across, down].map((cycles) => Math.round((cells / 2) * (1 + cycles / reach)));
    grid[(cells + 1) * y + x] += Math.max(power - PROMINENT * floors[Math.round(radius)], 0);
  });
  const signature = blurred(grid, cells + 1, 1).map((power) => power ** 0.25);
  const length = Math.sqrt(signature.reduce((sum, value) => sum + value ** 2, 0));
  return signature.map((value) => value / length || 0);
}
