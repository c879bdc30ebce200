// What a photo of wood tells: the way of the grain, the rings' spacing, the cut and the colors.
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { SurfaceRecipe } from "../apply/surfaces.js";
import { mapRgb, toRgb, type Rgb } from "../recipe/color.js";
import { SPECIES, type Species } from "../wood/species.js";
import { bandsOf, SECTORS, SIDE } from "./likeness.js";
import { bestOf, listOf, rounded } from "./numbers.js";
import { grainOf } from "./photo/bearing.js";
import { focusOf } from "./photo/focus.js";
import { extentOf } from "./photo/ground.js";
import { evenOut } from "./photo/light.js";
import { distanceOf, toHex } from "./pixels.js";
import { firstRecipeOf, knobsOf, withValues, type Planner, type Ranges, type Start } from "./plan.js";
import type { Spectrum } from "./spectrum.js";

type Name = keyof typeof SPECIES;
type Cut = "flat" | "rift";

/** Char and curl are not in a photo's contrast, but in how it changes with the light. */
const UNTOLD: readonly string[] = ["charred", "curlyMaple"];
/** In meters: the spacings that rings may show, and the widest photo that may be of one piece. */
const SPACINGS = { least: 0.0015, most: 0.02 };
const WIDEST_PLANK = 0.32;
/** A flat cut shows its rings so many times as far apart as they grew. */
const FLAT_SPREAD = 1.6;
/** Where rings are faint, the bands that show may each be so many years wide. */
const RUN_OF_YEARS = 4;
/** Rings that agree this far in their direction are straight. */
const STRAIGHT = 0.85;
/** What agrees less than this has no grain. */
const FAINTEST_GRAIN = 0.13;
/** A face's fibers give its fine detail so many times the variance across them that it has along. */
const FIBROUS = 1.8;
/** Against the photo's long side, what is too slow a change to be the wood's own. */
const LIGHT_REACH = 0.13;
/** Stops: for each ΔE from a species' own color, for the cut that was not measured, for such runs, and for an end. */
const HANDICAPS = { color: 0.005, cut: 0.1, run: 0.03, end: 0.08 };

// prettier-ignore
const RANGES: Ranges = {
  streaks: [0, 3], mottling: [0, 3], fibers: [0, 4], grit: [0, 5], gritSize: [0.0002, 0.003], toolMarks: [0, 1],
  figure: [0, 3], waviness: [0, 2], girth: [0.3, 2], latewood: [0.05, 0.8], veins: [0, 2, 2],
};
const POROUS_RANGES: Ranges = { pores: [0.1, 1], poreSize: [0.00006, 0.0005], rays: [0, 1] };
const BOARD_RANGES: Ranges = { boardVariation: [0, 0.25], boardWidth: [0.06, 0.3] };

/** The period, in pixels, of the waves across the grain that have the most contrast for their octave. */
function ringPeriodOf(spectrum: Spectrum, shortest: number, longest: number): number {
  const powers = new Float64Array(spectrum.side);
  spectrum.forWaves((power, across, down) => {
    if (Math.abs(down) < 0.6 * Math.abs(across)) powers[Math.round(Math.hypot(across, down))] += power;
  });
  const periods = listOf(40, (step) => shortest * (longest / shortest) ** (step / 39));
  const near = (cycles: number, period: number): number =>
    Math.exp(-((Math.log((cycles * period) / spectrum.side) / 0.25) ** 2));
  return bestOf(periods, (period) => powers.reduce((sum, power, cycles) => sum + power * near(cycles, period), 0));
}

/** The latewood of a species whose rings have so much more contrast, as a logarithm. */
function ringColorOf({ ringColor }: Species, darkening: number): string {
  return toHex(mapRgb(toRgb(ringColor), (light, channel) => light * Math.exp(-darkening * (1 + 0.25 * channel))));
}

function startOf(
  species: Name,
  measured: object,
  { spacing, isWide }: { spacing: number; isWide: boolean },
  cut: Cut,
): Pick<Start, "knobs" | "recipeWith"> {
  const own: Species = SPECIES[species];
  const grown = spacing / (cut === "flat" ? FLAT_SPREAD : 1);
  // The spacing that shows may be that of a run of years, so the species has a say.
  const ringWidth = rounded(Clamp(grown, own.ringWidth / 1.6, 1.6 * own.ringWidth), 2);
  const recipe = { surface: "wood", species, finish: "raw", ...measured, cut, ringWidth, knots: 0 } as SurfaceRecipe;
  if (own.checks) Object.assign(recipe, { checks: 0 });
  if (isWide) Object.assign(recipe, { construction: "boards", boardVariation: 0.15 });
  const ranges = { ...RANGES, ...(own.pores > 0 && POROUS_RANGES), ...(isWide && BOARD_RANGES) };
  return {
    knobs: [
      ...knobsOf(recipe, { ...ranges, ringWidth: [ringWidth / 2, 2 * ringWidth, 2] }),
      { name: "darkening", low: -0.3, high: 0.7, start: 0 },
    ],
    recipeWith: ({ darkening, ...values }) => ({
      ...withValues(recipe, values),
      ...(darkening !== 0 && { ringColor: ringColorOf(own, darkening) }),
    }),
  };
}

const unchanging = (start: Start): Start => ({ ...start, knobs: [], recipeWith: () => firstRecipeOf(start) });

export const planWood: Planner = async (photo) => {
  const { metersPerPixel } = photo;
  const side = photo.sideUpTo(SIDE);
  const grain = grainOf(await photo.spectrum(side), 4, side / 3);
  photo.angle = grain.angle;
  const extent = extentOf(photo);
  evenOut(photo, LIGHT_REACH * extent.long);
  const blurred = await photo.spectrum(side);
  const inFocus = await focusOf(photo, blurred);
  const spectrum = inFocus(blurred);
  const color: Rgb = photo.meanColor();
  const [shortest, longest] = [SPACINGS.least, SPACINGS.most].map((meters) =>
    Clamp(meters / metersPerPixel, 2.5, side / 3),
  );
  const period = ringPeriodOf(spectrum.turned(photo.angle), shortest, longest);
  const cuts: Cut[] =
    grainOf(spectrum, period / 1.5, 1.5 * period).strength > STRAIGHT ? ["rift", "flat"] : ["flat", "rift"];
  const rings = { spacing: period * metersPerPixel, isWide: extent.across * metersPerPixel > WIDEST_PLANK };
  const face = {
    bands: bandsOf(spectrum, photo.angle),
    scan: { span: side * metersPerPixel, side, isSoft: inFocus.isSoft },
  };
  // The rings of an end run across it.
  const end = { bands: bandsOf(spectrum, photo.angle + Math.PI / 2), scan: { ...face.scan, isEndGrain: true } };
  const mayBeEnd = !rings.isWide && face.bands[SECTORS] < FIBROUS * face.bands[2 * SECTORS - 1];
  const measured = { finishedColor: toHex(color) };

  const handicapOf = (name: Name): number => HANDICAPS.color * distanceOf(color, toRgb(SPECIES[name].color));
  const names = (Object.keys(SPECIES) as Name[]).filter((name) => !UNTOLD.includes(name));
  const nearest = names.sort((a, b) => handicapOf(a) - handicapOf(b));
  const closeGrown = nearest.slice(0, 3).filter((name) => rings.spacing > 2 * SPECIES[name].ringWidth);
  const startsOf = (
    some: readonly Name[],
    { handicap = 0, cut = cuts[0], spacing = rings.spacing, seen = face },
  ): Start[] =>
    some.map((name) => ({
      ...startOf(name, measured, { ...rings, spacing }, cut),
      ...seen,
      handicap: handicapOf(name) + handicap,
    }));
  const starts = [
    ...startsOf(nearest, {}),
    ...startsOf(nearest.slice(0, 4), { handicap: HANDICAPS.cut, cut: cuts[1] }),
    ...startsOf(closeGrown, { handicap: HANDICAPS.run, spacing: rings.spacing / RUN_OF_YEARS }),
    ...startsOf(nearest.slice(0, mayBeEnd ? 4 : 0), {
      handicap: HANDICAPS.end,
      cut: "flat",
      spacing: FLAT_SPREAD * rings.spacing,
      seen: end,
    }),
  ];
  // A search would bend a wood until it had the contrast of a stone, and call that a likeness.
  if (grain.strength < FAINTEST_GRAIN)
    return { starts: starts.slice(0, 1).map(unchanging), color, seeds: 4, isUniform: false };
  return { starts, color, seeds: 6, isUniform: false };
};
