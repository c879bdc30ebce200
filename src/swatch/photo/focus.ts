// A material's contrast falls off with the size of its detail as a power does. A lens's blur is a Gaussian, which
// falls ever faster, so the one can be told from the other and given back.
import { meanOf, sumOf } from "../../basics/sums.js";
import { listOf } from "../numbers.js";
import { Spectrum } from "../spectrum.js";

/** In cycles a pixel: the waves that are fitted, and the coarsest at which noise may have taken over. */
const FITTED = { from: 0.05, to: 0.38, atLeastTo: 0.22 };
const RINGS = 22;
/** A ring is noise unless its power is e to this times that in the corners. */
const ABOVE_NOISE = 1.2;
/** A blur leaves the corners weaker than the strongest ring by e to this at least. */
const BLURRED_FALL = 5.5;
/** In pixels, the deviation of the blur that a sharp scan has. */
const SHARP = 0.38;

function levelAt(spectrum: Spectrum, frequency: number, turns = listOf(90, (step) => (Math.PI * step) / 90)): number {
  const radius = frequency * spectrum.side;
  return meanOf(turns.map((turn) => Math.log(1e-12 + spectrum.at(radius * Math.cos(turn), radius * Math.sin(turn)))));
}

/** What is left of some values once a straight line in `places` is taken from them. */
function offLine(values: readonly number[], places: readonly number[]): number[] {
  const [centered, steps] = [values, places].map((list) => list.map((each) => each - meanOf(list)));
  const slope = sumOf(centered.map((value, at) => value * steps[at])) / sumOf(steps.map((step) => step ** 2));
  return centered.map((value, at) => value - slope * steps[at]);
}

/** The deviation of a picture's blur in pixels, and the finest wave that is not lost in noise. */
function blurOf(spectrum: Spectrum): { deviation: number; limit: number } {
  const noise = levelAt(
    spectrum,
    0.6,
    listOf(30, (step) => Math.PI / 4 + (step - 15) / 100),
  );
  const rings = listOf(RINGS + 1, (ring) => FITTED.from + (ring * (FITTED.to - FITTED.from)) / RINGS).filter(
    (frequency) => frequency < FITTED.atLeastTo || levelAt(spectrum, frequency) > noise + ABOVE_NOISE,
  );
  const logs = rings.map(Math.log);
  const levels = offLine(
    rings.map((frequency) => levelAt(spectrum, frequency)),
    logs,
  );
  const bends = offLine(
    rings.map((frequency) => -((2 * Math.PI * frequency) ** 2)),
    logs,
  );
  const variance = sumOf(levels.map((level, at) => level * bends[at])) / sumOf(bends.map((bend) => bend ** 2));
  const isSharp = Math.max(...rings.map((frequency) => levelAt(spectrum, frequency))) - noise < BLURRED_FALL;
  return { deviation: isSharp ? 0 : Math.sqrt(Math.max(variance, 0)), limit: Math.max(...rings) };
}

/**
 * The spectrum that a photo would have had in focus. Its material may itself look as `soft` as a blur of so many
 * pixels. The blur is told from `finest`, whose pixels are `step` times as fine.
 */
export function inFocus(spectrum: Spectrum, { soft = 0.75, finest = spectrum, step = 1 } = {}): Spectrum {
  const { deviation, limit } = blurOf(finest);
  if (deviation < soft) return spectrum;
  const { side } = spectrum;
  const powers = spectrum.powers.map((power, at) => {
    const cycles = Math.hypot(spectrum.cyclesAt(at % side), spectrum.cyclesAt(Math.floor(at / side)));
    return power * Math.exp((deviation ** 2 - SHARP ** 2) * (2 * Math.PI * Math.min(cycles / side / step, limit)) ** 2);
  });
  return new Spectrum(powers, side);
}
