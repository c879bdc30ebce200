// Tells a cloth's structure and its pitches: the likeliest guesses are rendered, and held against the photo's peaks.
import { sumOf } from "../../basics/sums.js";
import type { SurfaceRecipe } from "../../apply/surfaces.js";
import { CLOTH_PARAMETERS } from "../../cloth/parameters.js";
import type { Rgb } from "../../recipe/color.js";
import { rounded } from "../numbers.js";
import { findPeaks, signatureOf, type Peak } from "../peaks.js";
import { luminancesOf, toHex } from "../pixels.js";
import type { Eyes } from "../plan.js";
import { Spectrum } from "../spectrum.js";
import { agreeingWith, type Crossings } from "./crossings.js";
import { canGlint, type Glints } from "./glints.js";
import { guessStructures, type Structure } from "./structures.js";

/** What a photo's cloth is made as. With neither a structure nor wales, no thread shows. */
export interface Making {
  readonly structure?: Structure;
  /** In meters: between the threads across the photo, and down it. */
  readonly pitches?: readonly number[];
  readonly walePitch?: number;
  readonly isTurned: boolean;
  /** Whether its peaks are those of a warp and a weft that differ. */
  readonly hasTwoTones?: boolean;
  /** From 0 to 1, how much of what repeats in the photo it explains. */
  readonly fit: number;
}

/** A making that was rendered, and how well it did. */
export interface Trial {
  readonly making: Making;
  readonly merit: number;
}

export const NO_THREADS: Making = { isTurned: false, fit: 1 };

/** The least share of a photo's contrast that its peaks have, if threads show. */
const LEAST_REGULAR = 0.025;
/** So many guesses are rendered, of those that fit this well against the best. */
const MOST_TRIED = 12;
const NEARLY = 0.4;
/** No more are of one structure. A herringbone has so many waves that it fits a stripe's at almost any pitch. */
const MOST_ALIKE = 3;
/** The best of those are rendered in the other looks too. */
const FINALISTS = 4;
/** Wales have this share of all the peaks' contrast, on one axis. */
const LEAST_WALES = 0.7;
/** What a render's likeness to the photo's peaks counts for, and a guess's fit. */
const RENDER_WEIGHT = 4;
const FIT_WEIGHT = 0.7;
/** What counts against it: each doubling of the picks; and threads too fine for the photo to gainsay it. */
const CROWDED_PICKS = 0.25;
const UNSEEN_THREADS = 0.5;
/** In pixels, how fine that is. Only a faint line tells two threads that go as one from a single thick one. */
const FINEST_THREADS = { single: 2, paired: 4 };
const PAIRED: readonly unknown[] = ["basket", "hopsack"];

/** A weave's peaks differ in strength with its yarn, and with its dyes. */
const LOOKS = [
  { fabric: "canvas", warpCover: 0.9, weftCover: 0.85 },
  { fabric: "canvas", warpCover: 0.9, weftCover: 0.85, warpColor: "#555", weftColor: "#ccc" },
  { fabric: "fineLinen" },
  { fabric: "wool" },
  { fabric: "denim", warpColor: "#345", weftColor: "#89a" },
];
const OWN_LOOKS = { jersey: { fabric: "jersey" }, rib: { fabric: "ribKnit" }, wales: { fabric: "corduroy" } };

export const isWithin = (value: number, { min, max }: { min: number; max: number }): boolean =>
  value >= min && value <= max;

/** The options that make it, with its warp or its wales as they lie in the photo. */
export function optionsOf({ structure, pitches, walePitch, isTurned }: Making): object {
  const [warpPitch, weftPitch] = (isTurned ? [...(pitches ?? [])].reverse() : (pitches ?? [])).map((pitch) =>
    rounded(pitch),
  );
  return {
    ...structure?.options,
    ...(pitches && { warpPitch, weftPitch }),
    ...(walePitch && { walePitch: rounded(walePitch) }),
    ...(isTurned && { rotation: rounded(Math.PI / 2, 5) }),
  };
}

/** A mill seldom beats in far more picks than it has ends, so that decides between guesses that look alike. */
function crowdingOf({ pitches = [1, 1], isTurned }: Making): number {
  const doublings = Math.log2(pitches[0] / pitches[1]) * (isTurned ? -1 : 1);
  return CROWDED_PICKS * Math.max(doublings - 0.5, 0);
}

function findWales(peaks: readonly Peak[], span: number): Making | undefined {
  const [{ across, down }] = peaks;
  const isTurned = Math.abs(down) > across;
  const inLine = peaks.filter((peak) => Math.abs(isTurned ? peak.across : peak.down) < 2);
  const powerOf = (some: readonly Peak[]): number => sumOf(some.map(({ power }) => power));
  const walePitch = span / Math.hypot(across, down);
  const isCorded = inLine[0] === peaks[0] && powerOf(inLine) > LEAST_WALES * powerOf(peaks);
  return isCorded && isWithin(walePitch, CLOTH_PARAMETERS.walePitch) ? { walePitch, isTurned, fit: 1 } : undefined;
}

/** A pattern's own waves along an axis are passed over. */
function countsBeside(isPatterned: readonly boolean[]): (across: number, down: number) => boolean {
  return (across, down) =>
    !(isPatterned[0] && Math.abs(down) < 3 + 0.05 * Math.abs(across)) &&
    !(isPatterned[1] && Math.abs(across) < 3 + 0.05 * Math.abs(down));
}

/** The peaks of a straightened photo, over `span` meters, and a judge of makings by them. */
export class Jury {
  readonly counts: (across: number, down: number) => boolean;
  readonly peaks: readonly Peak[];
  private readonly reach: number;
  private readonly seen: Float32Array;

  constructor(
    readonly spectrum: Spectrum,
    readonly span: number,
    isPatterned: readonly boolean[],
    private readonly eyes: Eyes,
  ) {
    this.counts = countsBeside(isPatterned);
    this.peaks = findPeaks(spectrum).filter(({ across, down }) => this.counts(across, down));
    const radii = this.peaks.slice(0, 3).map(({ across, down }) => Math.hypot(across, down));
    this.reach = Math.min(spectrum.side / 2, 2.5 * Math.max(...radii));
    this.seen = signatureOf(spectrum, this.reach, this.counts);
  }

  /** Renders a making in a look, and says how like the photo's its peaks are. */
  async meritOf(making: Making, look: object): Promise<number> {
    const recipe = { surface: "cloth", ...look, ...optionsOf(making) } as SurfaceRecipe;
    const pixels = await this.eyes.look(recipe, this.span, this.spectrum.side);
    const render = signatureOf(Spectrum.of(luminancesOf(pixels)), this.reach, this.counts);
    const likeness = render.reduce((sum, value, at) => sum + value * this.seen[at], 0);
    return RENDER_WEIGHT * likeness * Math.sqrt(making.structure?.odds ?? 1) - crowdingOf(making);
  }
}

/** What a cloth in several dyes shows. A plain one's two are those of the threads that run down it, and across. */
export interface Dyed {
  readonly crossings?: Crossings;
  readonly dyes?: readonly Rgb[];
}

function looksFor({ isTurned }: Making, { crossings, dyes }: Dyed): object[] {
  if (!dyes) return crossings ? [LOOKS[1], LOOKS[0]] : LOOKS;
  const [warpColor, weftColor] = (isTurned ? [...dyes].reverse() : dyes).map(toHex);
  return LOOKS.slice(1).map((look) => ({ ...look, warpColor, weftColor }));
}

/** The best first, each once. There are none if no thread shows. `dyedAt` is given the likeliest pitches. */
export async function tryMakings(
  jury: Jury,
  glints: Glints | undefined,
  dyedAt: (pitches: readonly number[]) => Dyed,
): Promise<Trial[]> {
  const { spectrum, span, peaks, counts } = jury;
  const { side } = spectrum;
  let total = 0;
  spectrum.forWaves((power, across, down) => (total += power * Number(counts(across, down))));
  if (!(sumOf(peaks.map(({ power }) => power)) > LEAST_REGULAR * total)) return [];

  const shows = (across: number, down: number): boolean => Math.hypot(across, down) < side / 2 && counts(across, down);
  const guesses = guessStructures(peaks, shows, 0.75 * side).filter(
    (guess) =>
      guess.counts.every((count) => isWithin(span / count, CLOTH_PARAMETERS.threadPitch)) &&
      (!glints || canGlint(guess, glints)),
  );
  const likeliest = guesses
    .filter(({ fit }) => fit > NEARLY * guesses[0].fit)
    .filter(
      (guess, at, all) => all.slice(0, at).filter((each) => each.structure === guess.structure).length < MOST_ALIKE,
    )
    .slice(0, MOST_TRIED);
  const dyed = likeliest[0] ? dyedAt(likeliest[0].counts.map((count) => span / count)) : {};
  const tried: Making[] = (dyed.crossings ? await agreeingWith(dyed.crossings, likeliest) : likeliest)
    .slice(0, MOST_TRIED)
    .map(({ structure, counts, fit }) => ({
      structure,
      pitches: counts.map((count) => span / count),
      isTurned: structure.isTurned,
      fit,
    }));
  const wales = findWales(peaks, span);

  const trials = new Map<Making, Trial>();
  const tryOut = async (making: Making, look: object): Promise<void> => {
    const finest = FINEST_THREADS[PAIRED.includes(making.structure?.kind) ? "paired" : "single"];
    const isUnseen = making.pitches?.some((pitch) => pitch < (finest * span) / side);
    const merit = FIT_WEIGHT * making.fit + (await jury.meritOf(making, look)) - (isUnseen ? UNSEEN_THREADS : 0);
    if (merit > (trials.get(making)?.merit ?? -Infinity))
      trials.set(making, { making: { ...making, hasTwoTones: "warpColor" in look }, merit });
  };
  const ranked = (): [Making, Trial][] => [...trials].sort((a, b) => b[1].merit - a[1].merit);
  for (const making of tried)
    await tryOut(
      making,
      making.structure?.options.knit ? OWN_LOOKS[making.structure.options.knit] : looksFor(making, dyed)[0],
    );
  if (wales) await tryOut(wales, OWN_LOOKS.wales);
  const woven = ranked().filter(([{ structure }]) => structure?.options.weave);
  for (const [making] of woven.slice(0, FINALISTS))
    for (const look of looksFor(making, dyed).slice(1)) await tryOut(making, look);
  return ranked().map(([, trial]) => trial);
}
