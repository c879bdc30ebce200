// A material's contrast falls off with the size of its detail as a power does. A lens's blur is a Gaussian, which
// falls ever faster, so the one can be told from the other and given back.
import { meanOf, sumOf } from "../../basics/sums.js";
import { SIDE } from "../likeness.js";
import { listOf } from "../numbers.js";
import { Spectrum } from "../spectrum.js";
import { Photo } from "./photo.js";
import { BLENDING, wasTurned } from "./resampling.js";

/** In cycles a pixel: the waves that are fitted, and the coarsest at which noise may have taken over. */
const FITTED = { from: 0.05, to: 0.38, atLeastTo: 0.22 };
const RINGS = 22;
/** A ring is noise unless its power is e to this times that in the corners. */
const ABOVE_NOISE = 1.2;
/** A blur leaves the corners weaker than the strongest ring by e to this at least. */
const BLURRED_FALL = 5.5;
/** In square pixels, the most blur that a sharp photo seems to have. Past that, what is given back rises this steeply. */
const SHARP = 0.5;
const ONSET = 2;
/** A lens cuts off more suddenly than a Gaussian, so only this share of what it seems past one square pixel is real. */
const TRUSTED = 0.6;
/** No wave is raised by more than e to this, since a slight error in the blur would then be a great one. */
const MOST_GAIN = 5.4;
/** In square pixels, a blur that is undone whatever that raises. */
const MILD = 1.35;
/** In square pixels, a blur that leaves too little of the finest octave to give it back. */
const ERASING = 0.8;
/** The most that a close-up may give back. A greater blur is told from the photo itself. */
const SLIGHT = 0.3;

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

interface Blur {
  /** In square pixels. */
  readonly variance: number;
  /** The finest wave that is not lost in noise, in cycles a pixel. */
  readonly limit: number;
}

function blurOf(spectrum: Spectrum): Blur {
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
  return { variance: isSharp ? 0 : variance, limit: Math.max(...rings) };
}

export interface Focus {
  /**
   * Gives the spectrum that a photo would have had in focus. Its pixels may be `step` of the photo's wide, and only a
   * `share` of the blur undone.
   */
  (spectrum: Spectrum, options?: { step?: number; share?: number }): Spectrum;
  /** That blur, in square pixels. */
  readonly blur: number;
  readonly isSoft: boolean;
}

/** `seen` is the photo's spectrum. Its material may itself look as `soft` as a blur of so many square pixels. */
export async function focusOf(photo: Photo, seen: Spectrum, soft = SHARP): Promise<Focus> {
  const undoneOf = (variance: number): number =>
    Math.max(Math.min(ONSET * (variance - soft), 1 + TRUSTED * (variance - 1)), 0);
  const own = blurOf(seen);
  // A blur that is too slight to tell from the material is plain at twice the size, where it has four times the variance.
  const closeUp = photo.closeUp && new Photo(photo.closeUp, photo.metersPerPixel / 2);
  const closer = closeUp && blurOf(await closeUp.spectrum(closeUp.sideUpTo(SIDE)));
  const edited = photo.wasEnlarged ? BLENDING.enlarged : wasTurned(photo, seen.side) ? BLENDING.turned : 0;
  const most = Math.max(MOST_GAIN / (2 * Math.PI * own.limit) ** 2, MILD);
  const undone = Math.max(
    Math.min(edited + undoneOf(own.variance - edited), most),
    Math.min(undoneOf(closer?.variance ?? 0) / 4, SLIGHT),
  );
  if (!(undone > 0)) return Object.assign((spectrum: Spectrum) => spectrum, { blur: 0, isSoft: false });
  const inFocus = (spectrum: Spectrum, { step = 1, share = 1 } = {}): Spectrum => {
    const { side } = spectrum;
    const powers = spectrum.powers.map((power, at) => {
      const cycles = Math.hypot(spectrum.cyclesAt(at % side), spectrum.cyclesAt(Math.floor(at / side)));
      return power * Math.exp(share * undone * (2 * Math.PI * Math.min(cycles / side / step, own.limit)) ** 2);
    });
    return new Spectrum(powers, side);
  };
  return Object.assign(inFocus, { blur: undone, isSoft: undone > ERASING });
}
