// Each weave or knit has its own lattice of peaks, which its pitches scale. Those that fit a photo's are its guesses.
import { sumOf } from "../../basics/sums.js";
import { averagesOf, crossingAt, type Drawdown } from "../../drafts/drawdown.js";
import { WEAVES, type WeaveName } from "../../drafts/namedWeaves.js";
import { listOf } from "../numbers.js";
import { isHidden, type Peak } from "../peaks.js";

/** A wave in cycles a thread, and from 0 to 1 how sure it is to show. */
interface Wave {
  readonly across: number;
  readonly down: number;
  readonly weight: number;
}

/** One repeat in rows from the top, with 1 where the thread that runs down is on top. */
export type Face = readonly (readonly number[])[];

/** A way to make cloth, as it lies in a photo. */
export interface Structure {
  readonly options: { readonly weave?: WeaveName | readonly string[]; readonly knit?: "jersey" | "rib" };
  /** The named weave that it is, or is the mirror image of. */
  readonly kind: WeaveName | "jersey" | "rib";
  /** Whether its warp runs across the photo. */
  readonly isTurned: boolean;
  /** The share of its face that is warp. */
  readonly warpUp: number;
  /** From 0 to 1, how likely it is before the photo is seen. */
  readonly odds: number;
  readonly waves: readonly Wave[];
  /** A knit has none. */
  readonly face?: Face;
}

export interface Guess {
  readonly structure: Structure;
  /** The threads over the spectrum's side: across the photo, and down it. */
  readonly counts: readonly [number, number];
  readonly fit: number;
}

const THREAD_WAVES: Wave[] = [
  { across: 1, down: 0, weight: 0.5 },
  { across: 0, down: 1, weight: 0.5 },
];
const KNIT_WAVES = {
  jersey: [[1, 0, 1], [2, 0, 0.6], [0, 1, 0.5], [1, 1, 0.6], [1, -1, 0.6], [2, 1, 0.3], [2, -1, 0.3]],
  rib: [[0.5, 0, 1], [1, 0, 0.6], [1.5, 0, 0.3], [0, 1, 0.5], [0.5, 1, 0.5], [0.5, -1, 0.5], [1, 1, 0.3], [1, -1, 0.3]],
}; // prettier-ignore
const ALIKE_WHEN_TURNED: readonly string[] = ["plain", "hopsack", "diamondTwill"];
/** The odds of a photo that lies on its side, of one that is then like another, and of a twill that leans the other way. */
const ODDS = { turned: 0.9, turnedAlike: 0.75, mirrored: 0.98 };
/** Those of the rare weaves, and of the two that are easily taken for a plain weave or a jersey of twice the pitch. */
// prettier-ignore
const KIND_ODDS: Partial<Record<Structure["kind"], number>> = {
  weftTwill: 0.88, brokenTwill: 0.88, diamondTwill: 0.88, longSatin: 0.88, hopsack: 0.96, rib: 0.78,
};
/** Against a peak's frequency, how far it may be from a wave that explains it. */
const TOLERANCE = 0.05;
/** The most that one pitch is of the other. */
const MOST_SQUAT = 2.6;
const MOST_ANCHORS = 5;
/** The weights of a wave that is sure to show, and of one that may. */
const SURE = 0.5;
const LESSER = 0.3;

function wavesOf(weave: Drawdown): Wave[] {
  const { ends, picks } = weave;
  const blur = (cycles: number): number => (cycles ? Math.sin(Math.PI * cycles) / (Math.PI * cycles) : 1);
  const waves = listOf(2 * ends * (2 * picks + 1), (at) => {
    const [across, up] = [(at % (2 * ends)) / ends, Math.floor(at / (2 * ends)) / picks - 1];
    const parts = [Math.cos, Math.sin].map((wave) =>
      sumOf(
        listOf(ends * picks, (crossing) => {
          const [end, pick] = [crossing % ends, Math.floor(crossing / ends)];
          return crossingAt(weave, end, pick) * wave(2 * Math.PI * (across * end + up * pick));
        }),
      ),
    );
    return {
      across,
      down: -up,
      strength: Math.hypot(...parts),
      weight: Math.hypot(...parts) * Math.abs(blur(across) * blur(up)),
    };
  }).filter(({ across, down, strength }) => strength > 1e-6 && (across > 0 || down > 0));
  const strongest = Math.max(...waves.map(({ weight }) => weight));
  return [...THREAD_WAVES, ...waves.map((wave) => ({ ...wave, weight: wave.weight / strongest }))];
}

function turned(structure: Structure): Structure {
  const waves = structure.waves.map(({ across, down, weight }) => ({
    across: Math.abs(down),
    down: down < 0 ? across : -across,
    weight,
  }));
  const face = structure.face?.[0].map((_, end) => (structure.face as Face).map((row) => 1 - row[end]).reverse());
  // On its side, a weft-faced cloth is like a warp-faced one that is upright, and a basket like a plain weave.
  const odds =
    (structure.warpUp < 0.5 || structure.kind === "basket" ? ODDS.turnedAlike : ODDS.turned) * structure.odds;
  return { ...structure, waves, face, isTurned: true, odds };
}

const faceOf = (weave: Drawdown, sign = 1): Face =>
  listOf(weave.picks, (row) => listOf(weave.ends, (end) => crossingAt(weave, sign * end, -row)));

function mirrored(structure: Structure, weave: Drawdown): Structure {
  const face = faceOf(weave, -1);
  const rows = face.map((row) => row.map((crossing) => ".x"[crossing]).join(""));
  const waves = structure.waves.map((wave) => ({ ...wave, down: -wave.down }));
  return { ...structure, waves, face, options: { weave: rows }, odds: ODDS.mirrored * structure.odds };
}

function makeStructures(): Structure[] {
  const woven = (Object.entries(WEAVES) as [WeaveName, Drawdown][]).flatMap(([kind, weave]) => {
    const { warpUp, lean } = averagesOf(weave);
    const upright: Structure = {
      kind,
      options: { weave: kind },
      isTurned: false,
      warpUp,
      odds: KIND_ODDS[kind] ?? 1,
      waves: wavesOf(weave),
      face: faceOf(weave),
    };
    if (ALIKE_WHEN_TURNED.includes(kind)) return [upright];
    const hands = Math.abs(lean) > 0.5 ? [upright, mirrored(upright, weave)] : [upright];
    return hands.flatMap((hand) => [hand, turned(hand)]);
  });
  const knitted = (["jersey", "rib"] as const).flatMap((kind) => {
    const waves = KNIT_WAVES[kind].map(([across, down, weight]) => ({ across, down, weight }));
    const upright: Structure = {
      kind,
      options: { knit: kind },
      isTurned: false,
      warpUp: 0.5,
      odds: KIND_ODDS[kind] ?? 1,
      waves,
    };
    return [upright, turned(upright)];
  });
  return [...woven, ...knitted];
}

let structures: readonly Structure[] | undefined;
export const listStructures = (): readonly Structure[] => (structures ??= makeStructures());

const isOnAxis = (along: number, aside: number): boolean => Math.abs(aside) < TOLERANCE * Math.abs(along) + 1;

/** The counts that would put one of a structure's waves on a strong peak, or two of them on two. */
function countsFor({ waves }: Structure, peaks: readonly Peak[]): [number, number][] {
  const sure = waves.filter(({ weight }) => weight >= SURE);
  const slanted = peaks
    .filter(({ across, down }) => !isOnAxis(across, down) && !isOnAxis(down, across))
    .slice(0, MOST_ANCHORS);
  const fromSlanted = slanted.flatMap((peak, rank) =>
    // Stripes may split the sure waves, and leave a lesser one the strongest.
    (rank === 0 ? waves.filter(({ weight }) => weight >= LESSER) : sure)
      .filter(({ across, down }) => across * down * peak.down > 0)
      .map(({ across, down }): [number, number] => [peak.across / across, peak.down / down]),
  );
  const [acrosses, downs] = (
    [
      ["across", "down"],
      ["down", "across"],
    ] as const
  ).map(([along, aside]) =>
    peaks
      .filter((peak) => isOnAxis(peak[along], peak[aside]))
      .slice(0, 3)
      .flatMap((peak) => sure.filter((wave) => wave[aside] === 0).map((wave) => Math.abs(peak[along] / wave[along]))),
  );
  // Often only one set has a peak of its own, which is still the better measure of that set.
  const mixed = fromSlanted.flatMap(([across, down]): [number, number][] => [
    [acrosses[0] ?? across, down],
    [across, downs[0] ?? down],
  ]);
  const fromAxes = acrosses.flatMap((across) => downs.map((down): [number, number] => [across, down]));
  return [...fromSlanted, ...mixed, ...fromAxes];
}

/** How much of the peaks a structure explains, and how many of its own waves are among them. It refines the counts. */
function guessAt(
  structure: Structure,
  counts: readonly number[],
  peaks: readonly Peak[],
  shows: (across: number, down: number) => boolean,
): Guess {
  const explained = new Set<Peak>();
  const [sums, weights] = [
    [0, 0],
    [0, 0],
  ];
  const missed: { x: number; y: number; weight: number }[] = [];
  let found = 0;
  for (const { across, down, weight } of structure.waves) {
    const [x, y] = [across * counts[0], down * counts[1]];
    if (!shows(x, y)) continue;
    const signFor = (peak: Peak): number => (across === 0 && peak.down * y < 0 ? -1 : 1);
    const peak = peaks.find(
      (each) => Math.hypot(each.across - x, signFor(each) * each.down - y) < TOLERANCE * Math.hypot(x, y) + 0.5,
    );
    if (!peak) {
      missed.push({ x, y, weight });
      continue;
    }
    found += weight;
    explained.add(peak);
    [
      [across, peak.across],
      [down, signFor(peak) * peak.down],
    ].forEach(([wave, seen], axis) => {
      sums[axis] += Math.sqrt(peak.power) * wave * seen;
      weights[axis] += Math.sqrt(peak.power) * wave * wave;
    });
  }
  // A herringbone has waves close beside its strongest, which would not be found.
  const expected = found + sumOf(missed.map(({ x, y, weight }) => (isHidden(x, y, [...explained]) ? 0 : weight)));
  const strengthOf = (some: Iterable<Peak>): number => sumOf([...some].map(({ power }) => power ** 0.7));
  return {
    structure,
    counts: [sums[0] / weights[0] || counts[0], sums[1] / weights[1] || counts[1]],
    fit: (structure.odds * strengthOf(explained) * Math.sqrt(found / expected)) / strengthOf(peaks) || 0,
  };
}

/** The best first. `shows` says which waves the photo can have, and `most` is the most threads that it can tell. */
export function guessStructures(
  peaks: readonly Peak[],
  shows: (across: number, down: number) => boolean,
  most: number,
): Guess[] {
  const guesses = listStructures()
    .flatMap((structure) => countsFor(structure, peaks).map((counts) => guessAt(structure, counts, peaks, shows)))
    .filter(
      ({ counts: [across, down] }) =>
        Math.max(across / down, down / across) < MOST_SQUAT && Math.max(across, down) < most,
    )
    .sort((a, b) => b.fit - a.fit);
  const isSame = (a: Guess, b: Guess): boolean =>
    a.structure === b.structure && a.counts.every((count, axis) => Math.abs(count / b.counts[axis] - 1) < TOLERANCE);
  return guesses.filter((guess, at) => guesses.findIndex((other) => isSame(guess, other)) === at);
}
