// What a photo of cloth tells: how it is made, its pitches, its dyes and their runs.
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { SurfaceRecipe } from "../../apply/surfaces.js";
import { FABRICS, type Fabric } from "../../cloth/fabrics.js";
import { mapRgb, type Rgb } from "../../recipe/color.js";
import { bandsOf, SIDE } from "../likeness.js";
import { squared, threadsOf } from "../photo/bearing.js";
import { takeOutFlash } from "../photo/flash.js";
import { focusOf } from "../photo/focus.js";
import { extentOf } from "../photo/ground.js";
import { evenOut } from "../photo/light.js";
import { Photo } from "../photo/photo.js";
import { pause } from "../pause.js";
import { distanceOf, luminanceOf, toHex } from "../pixels.js";
import { knobsOf, withValues, type Eyes, type Knob, type Planner, type Ranges, type Start } from "../plan.js";
import type { Spectrum } from "../spectrum.js";
import { findGlints, isWarpFaced } from "./glints.js";
import { likeliestPatterned, patternedAs } from "./patterned.js";
import { findStripes, profilesOf, type Stripes } from "./stripes.js";
import { spreadFrom, tonesOf, withHues, type Tones } from "./twoDyes.js";
import { crossingsBetween, weaveIn } from "./unpattern.js";
import { Jury, NO_THREADS, optionsOf, tryMakings, type Making } from "./weave.js";

type Values = Readonly<Record<string, number>>;
type Name = keyof typeof FABRICS;
/** A fabric, and what a search may change in it. */
type Preset = [object & { fabric: Name }, Ranges];
type Seen = Pick<Start, "bands" | "scan">;

/** Against the photo's long side: what is too slow a change to be a stripe, and to be a plain cloth's own. */
const LIGHT_REACH = { patterned: 0.3, plain: 0.07 };
/** A pattern has this contrast over a repeat of so many threads, or else is the weave's own. */
const PATTERNS = [
  { contrast: 8, threads: 2.5 },
  { contrast: 4, threads: 5 },
  { contrast: 2, threads: 9 },
  { contrast: 1.2, threads: 20 },
];
/** In meters; and how far the hues of a wale's crest and its groove may differ. */
const WIDEST_WALE = 0.009;
const ONE_HUE = 4;
/** In pixels: a thread before it has been measured. */
const SOME_THREAD = 5;
/** The share of a blur that is undone for telling the weave, where too much would raise false peaks. */
const SURE_BLUR = 0.7;
/** A structure that fits no better than this may be wrong. */
const DOUBTFUL = 0.33;
/**
 * Stops: for another weave than a fabric's own, for each doubling of its pitch, for more or fewer dyes than
 * were seen, and for a quarter turn that no threads tell.
 */
const HANDICAPS = { weave: 0.05, pitch: 0.05, tones: 0.12, turn: 0.03 };
/** Two dyes that lean less than this are tried each way round. */
const SURE_LEAN = 0.06;
/** A photo shows cloth square on, where it has no sheen. A recipe's color is its mean from all round, which is lighter. */
const ALL_ROUND = 1.055;
/** Each yarn takes some of the other's color, so their dyes are so many times as far from the mean as they look. */
const APART = { name: "apart", low: 0.4, high: 3, start: 1.3 };
/** A search leaves at least so many to a cloth that was seen to glint. */
const LEAST_GLINTS = 0.5;

const WOVEN: Name[] = ["linen", "fineLinen", "canvas", "denim", "oxford", "wool", "herringbone"];
// prettier-ignore
const SURFACE_RANGES: Ranges = {
  heather: [0, 1], mottling: [0, 1], streaks: [0, 1], fuzz: [0, 1], nap: [0, 1], lint: [0, 0.6],
};
// prettier-ignore
const YARN_RANGES: Ranges = { crimp: [0, 1], unevenness: [0, 1.5], barring: [0, 1], crepe: [0, 1], slubs: [0, 1] };
const WOVEN_RANGES: Ranges = {
  ...SURFACE_RANGES,
  ...YARN_RANGES,
  // A nap would hide threads that are seen.
  nap: [0, 0.5, 3],
  warpCover: [0.4, 1.2],
  weftCover: [0.4, 1],
  gapShade: [0, 1],
  twist: [0, 1],
  glints: [0, 1, 3],
};

function presetsFor({ structure, walePitch }: Making, isPatterned: boolean): Preset[] {
  const yarn = { ...SURFACE_RANGES, ...YARN_RANGES };
  if (walePitch)
    return [[{ fabric: "corduroy" }, { ...SURFACE_RANGES, wales: [0.1, 1], unevenness: [0, 1.5], crimp: [0, 1] }]];
  if (structure?.options.knit) return (["jersey", "ribKnit"] as const).map((fabric) => [{ fabric }, yarn]);
  const satin =
    !isPatterned && /sat/i.test(structure?.kind ?? "") ? [{ fabric: "silk" as const, shot: 0, luster: 0.4 }] : [];
  if (structure) return [...WOVEN.map((fabric) => ({ fabric })), ...satin].map((preset) => [preset, WOVEN_RANGES]);
  const unseen: Ranges = { ...yarn, threadPitch: [0.0002, 0.003] };
  return [
    ...(["fineLinen", "canvas", "oxford"] as const).map((fabric): Preset => [{ fabric }, unseen]),
    [{ fabric: "wool", nap: 0.9, threadPitch: 0.0007 } as { fabric: Name }, unseen],
    [{ fabric: "velvet" }, { mottling: [0, 1, 6], heather: [0, 1], fuzz: [0, 1] }],
    [{ fabric: "boucle" }, { ...SURFACE_RANGES, threadPitch: [0.001, 0.005], loops: [0.75, 1], gapShade: [0, 1] }],
  ];
}

function handicapOf({ weave, knit, warpPitch }: Fabric, { structure, pitches, isTurned }: Making): number {
  if (!structure || !pitches) return HANDICAPS.turn * Number(isTurned);
  return (
    HANDICAPS.weave * Number((knit ?? weave) !== structure.kind) +
    HANDICAPS.pitch * Math.abs(Math.log2(pitches[0] / warpPitch))
  );
}

interface Dyeing {
  readonly knobs: readonly Knob[];
  readonly handicap: number;
  /** The options that a search must then leave alone. */
  readonly fixed?: readonly string[];
  optionsAt(values: Values): object;
}

function twoDyesOf(color: Rgb, dyes: readonly Rgb[], handicap: number): Dyeing {
  const optionsAt = ({ apart }: Values): object => {
    const [warpColor, weftColor] = dyes.map((dye) => toHex(spreadFrom(color, dye, apart)));
    return { warpColor, weftColor };
  };
  return { knobs: [APART], handicap, optionsAt };
}

/** One dye first, and then a warp and a weft that differ. */
function plainDyeings(color: Rgb, { dyes, sureness, isTwoDyed }: Tones, making: Making): Dyeing[] {
  const hasTwoTones = making.hasTwoTones || isTwoDyed;
  const swapped = [...dyes].reverse();
  const orders = making.isTurned ? [swapped, dyes] : [dyes, swapped];
  const twoDyes = orders
    .slice(0, sureness > SURE_LEAN ? 1 : 2)
    .map((order) => twoDyesOf(color, order, hasTwoTones ? 0 : HANDICAPS.tones));
  return [
    { knobs: [], handicap: hasTwoTones ? HANDICAPS.tones : 0, optionsAt: () => ({ color: toHex(color) }) },
    ...twoDyes,
  ];
}

function stripesIn(photo: Photo, threads: readonly number[]): (Stripes | undefined)[] {
  return profilesOf(photo).map((profile, set) => {
    const stripes = findStripes(profile, threads[set]);
    const isPattern = PATTERNS.some(
      ({ contrast, threads: fewest }) =>
        stripes && stripes.contrast > contrast && stripes.period > fewest * threads[set],
    );
    return isPattern ? stripes : undefined;
  });
}

/** Broad wales are first taken for stripes: in one direction, and of one hue. */
function cordsIn([across, down]: readonly (Stripes | undefined)[], metersPerPixel: number): Making | undefined {
  const stripes = across && down ? undefined : (across ?? down);
  if (!stripes || stripes.period * metersPerPixel > WIDEST_WALE) return undefined;
  const hues = stripes.runs.map(({ color }) => mapRgb(color, (light) => (0.18 * light) / luminanceOf(...color)));
  const isOneHue = hues.every((hue) => distanceOf(hue, hues[0]) < ONE_HUE);
  return isOneHue
    ? { walePitch: Math.max(stripes.period * metersPerPixel, 0.001), isTurned: !across, fit: 1 }
    : undefined;
}

function startsOf(making: Making, presets: readonly Preset[], dyeings: readonly Dyeing[], seen: Seen): Start[] {
  return presets.flatMap(([preset, ranges]) =>
    dyeings.map((dyeing) => {
      const made = { surface: "cloth", ...preset, ...optionsOf(making) };
      const recipeAt = (values: Values): SurfaceRecipe => ({ ...made, ...dyeing.optionsAt(values) }) as SurfaceRecipe;
      const free = Object.entries(ranges).filter(([name]) => !dyeing.fixed?.includes(name));
      return {
        ...seen,
        knobs: [...knobsOf(recipeAt({ apart: 0 }), Object.fromEntries(free)), ...dyeing.knobs],
        recipeWith: ({ apart, ...values }: Values) => withValues(recipeAt({ apart }), values),
        handicap: handicapOf(FABRICS[preset.fabric], making) + dyeing.handicap,
      };
    }),
  );
}

function plainStarts(making: Making, color: Rgb, tones: Tones, seen: Seen): Start[] {
  const [oneDye, ...twoDyes] = plainDyeings(color, tones, making);
  const dyeings = making.structure?.options.weave ? [oneDye, ...twoDyes] : [oneDye];
  const threaded = making === NO_THREADS ? [] : startsOf(making, presetsFor(making, false), dyeings, seen);
  if (making !== NO_THREADS && making.fit >= DOUBTFUL) return threaded;
  // A nap lies one way too, which no peak tells.
  const napped = [false, true].flatMap((isTurned) =>
    startsOf({ ...NO_THREADS, isTurned }, presetsFor(NO_THREADS, false), [oneDye], seen),
  );
  return [...threaded, ...napped];
}

/** What glints is the weft, so that has the paler dye. */
function denimStarts(making: Making, color: Rgb, { dyes }: Tones, seen: Seen): Start[] {
  const darkFirst = [...dyes].sort((a, b) => luminanceOf(...a) - luminanceOf(...b));
  const ranges: Ranges = { ...WOVEN_RANGES, glints: [LEAST_GLINTS, 1] };
  return startsOf(making, [[{ fabric: "denim" }, ranges]], [twoDyesOf(color, darkFirst, 0)], seen);
}

/** Where a dark yarn crosses a pale one, a real cloth is darker than their mean. The photo's mean tells by how much. */
async function diffusionOf(options: object, color: Rgb, eyes: Eyes): Promise<number> {
  const luminanceAt = async (diffusion: number): Promise<number> =>
    luminanceOf(...(await eyes.trueColorOf({ surface: "cloth", fabric: "canvas", ...options, diffusion })));
  const [none, most] = [await luminanceAt(0), await luminanceAt(1)];
  return Math.round(20 * Clamp((none - luminanceOf(...color)) / (none - most) || 0)) / 20;
}

export const planCloth: Planner = async (photo, eyes) => {
  const { metersPerPixel } = photo;
  const [side, large, long] = [photo.sideUpTo(SIDE), photo.sideUpTo(2 * SIDE), extentOf(photo).long];
  photo.angle = threadsOf(await photo.spectrum(side));
  await takeOutFlash(photo, "cloth");
  evenOut(photo, LIGHT_REACH.patterned * long, { spot: LIGHT_REACH.plain * long });
  const rough = stripesIn(photo, [SOME_THREAD, SOME_THREAD]);
  await pause();
  evenOut(photo, Math.max(LIGHT_REACH.plain * long, ...rough.map((stripes) => 0.7 * (stripes?.period ?? 0))));
  const near = await photo.spectrum(side);
  const inFocus = await focusOf(photo, near);
  const juryOn = (spectrum: Spectrum, pattern: readonly unknown[]): Jury => {
    const upright = squared(inFocus(spectrum, { share: SURE_BLUR }).turned(photo.angle));
    return new Jury(upright, large * metersPerPixel, pattern.map(Boolean), eyes);
  };
  const { spectrum, crossings } = await weaveIn(photo, rough.map(Boolean), SOME_THREAD, large);
  await pause();
  const glints = rough.some(Boolean) ? undefined : await findGlints(photo, side, inFocus.blur);
  const trials = await tryMakings(juryOn(spectrum, rough), glints, (pitches) => {
    if (crossings) return { crossings };
    const { dyes, isTwoDyed } = tonesOf(
      photo,
      pitches.map((pitch) => pitch / metersPerPixel),
    );
    return isTwoDyed ? { crossings: crossingsBetween(photo, dyes, large), dyes } : {};
  });
  const woven = trials[0]?.making ?? NO_THREADS;
  const making = (woven.structure && woven.fit >= DOUBTFUL ? undefined : cordsIn(rough, metersPerPixel)) ?? woven;
  const hasFarView = large > side;
  const views = [inFocus(near), ...(hasFarView ? [inFocus(await photo.spectrum(side, 2), { step: 2 })] : [])];
  const bands = views.flatMap((view) => bandsOf(view, photo.angle));
  const seen = { bands, scan: { span: side * metersPerPixel, side, isSoft: inFocus.isSoft, hasFarView } };

  const color = mapRgb(photo.meanColor(), (light) => Math.min(ALL_ROUND * light, 1));
  const pitches = making.pitches ?? [0, 1].map(() => making.walePitch ?? FABRICS.canvas.warpPitch);
  const threads = pitches.map((pitch) => pitch / metersPerPixel);
  const stripes = stripesIn(photo, threads);
  if (!stripes.some(Boolean)) {
    const tones = tonesOf(photo, threads);
    const isDenim = glints && isWarpFaced(making.structure);
    const starts = isDenim ? denimStarts(making, color, tones, seen) : plainStarts(making, color, tones, seen);
    const dyesIn = async (recipe: SurfaceRecipe): Promise<readonly Rgb[]> =>
      tonesOf(new Photo(await eyes.look(recipe, seen.scan.span, side), metersPerPixel), threads).dyes;
    return { starts, color, seeds: 4, isUniform: true, finish: (recipe) => withHues(recipe, tones.dyes, dyesIn) };
  }

  const { making: patterned, dyes } = making.structure?.options.weave
    ? await likeliestPatterned(trials, photo, stripes, color, juryOn(await photo.spectrum(large), stripes))
    : patternedAs(making, pitches, photo, stripes, color);
  const diffusion = await diffusionOf({ ...optionsOf(patterned), ...dyes }, color, eyes);
  // A stripe's dyes were worked out for the share of the face that it has.
  const fixed = ["threadPitch", ...(stripes.every(Boolean) ? [] : ["warpCover", "weftCover"])];
  const dyeing = { knobs: [], handicap: 0, fixed, optionsAt: () => ({ ...dyes, diffusion }) };
  return {
    starts: startsOf(patterned, presetsFor(patterned, true), [dyeing], seen),
    color,
    seeds: 4,
    isUniform: false,
  };
};
