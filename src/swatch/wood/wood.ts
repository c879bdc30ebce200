// What a photo of wood tells: the way of the grain, the rings' spacing, the cut and the colors.
import type { SurfaceRecipe } from "../../apply/surfaces.js";
import { mapRgb, toRgb, type Rgb } from "../../recipe/color.js";
import type { WoodOptions } from "../../wood/woodPlugin.js";
import { SPECIES, type Species } from "../../wood/species.js";
import { bandsOf, SECTORS, SIDE } from "../likeness.js";
import { pause } from "../pause.js";
import { takeOutFlash } from "../photo/flash.js";
import { focusOf } from "../photo/focus.js";
import { extentOf } from "../photo/ground.js";
import { evenOut } from "../photo/light.js";
import { spectrumOf } from "../photo/photo.js";
import { distanceOf, toHex } from "../pixels.js";
import { firstRecipeOf, knobsOf, withValues, type Knob, type Planner, type Ranges, type Start } from "../plan.js";
import { bearingOf } from "./fan.js";
import { figureOf } from "./figure.js";
import { openPoresOf } from "./pores.js";
import { lineBandOf } from "./skew.js";

type Name = keyof typeof SPECIES;

/** Char and curl are not in a photo's contrast, but in how it changes with the light. */
const UNTOLD: readonly string[] = ["charred", "curlyMaple"];
/** In meters, the widest photo that may be of one piece. */
const WIDEST_PLANK = 0.32;
/** What agrees less than this has no grain. */
const FAINTEST_GRAIN = 0.13;
/** A face's fibers give its fine detail so many times the variance across them that it has along. */
const FIBROUS = 1.8;
/** What is too slow a change to be the wood's own: against the photo's long side, and in meters, so as to spare its rings. */
const LIGHT_REACH = { share: 0.13, least: 0.008 };
/** A wood's own bright figure is as deep as the rest, so only what is clearly paler is glare. */
const PALING = 1.5;
/** A species whose pores crowd into less than this share of a ring shows them as open dashes. */
const RING_POROUS = 0.5;
/** Stops: for each ΔE from a species' own color, for pores unlike the photo's, and for an end. */
const HANDICAPS = { color: 0.01, pores: 0.15, end: 0.06 };

// A narrow latewood has much the spectrum of a wide one, so it is dear to change. More mottling than any
// species has would stand in for a seam or a shadow, and drown the rings.
// prettier-ignore
const RANGES: Ranges = {
  streaks: [0, 3], mottling: [0, 1.8], fibers: [0, 4], grit: [0, 5], gritSize: [0.0002, 0.003, 3],
  latewood: [0.05, 0.8, 5],
};
const POROUS_RANGES: Ranges = { pores: [0.1, 1], poreSize: [0.00006, 0.0005], rays: [0, 1] };
/** Veins are too few for a few seeds to show what they do to a pale wood, so a species with under `VEINED` gets none. */
const VEINED = 0.3;
const VEINED_RANGES: Ranges = { veins: [0, 2, 2] };
const SAWN_RANGES: Ranges = { toolMarks: [0, 1] };
const BOARD_RANGES: Ranges = { boardVariation: [0, 0.25], boardWidth: [0.06, 0.3] };
/** Rings may fade only a little. Streaks would make up their contrast, and not look like them. */
const DARKENING: Knob = { name: "darkening", low: -0.06, high: 0.7, start: 0 };

/** The latewood of a species whose rings have so much more contrast, as a logarithm. */
function ringColorOf({ ringColor }: Species, darkening: number): string {
  return toHex(mapRgb(toRgb(ringColor), (light, channel) => light * Math.exp(-darkening * (1 + 0.25 * channel))));
}

/** What was measured is the same for every species, so that a near tie between two changes little of the look. */
function startOf(species: Name, measured: WoodOptions, isWide: boolean): Pick<Start, "knobs" | "recipeWith"> {
  const own: Species = SPECIES[species];
  const recipe = { surface: "wood", species, finish: "raw", ...measured, knots: 0 } as SurfaceRecipe;
  if (own.sapwood) Object.assign(recipe, { sapwood: 0 });
  if (own.checks) Object.assign(recipe, { checks: 0 });
  const isVeined = (own.veins ?? 0) >= VEINED;
  if (own.veins && !isVeined) Object.assign(recipe, { veins: 0 });
  if (isWide) Object.assign(recipe, { construction: "boards", boardVariation: 0.15 });
  const ranges = {
    ...RANGES,
    ...(own.pores > 0 && POROUS_RANGES),
    ...(isVeined && VEINED_RANGES),
    ...(isWide && BOARD_RANGES),
    ...(measured.toolMarks && SAWN_RANGES),
  };
  return {
    knobs: [...knobsOf(recipe, ranges), DARKENING],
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
  const grain = bearingOf(await photo.spectrum(side));
  photo.angle = grain.angle;
  const extent = extentOf(photo);
  await takeOutFlash(photo, "wood");
  evenOut(photo, Math.max(LIGHT_REACH.share * extent.long, LIGHT_REACH.least / metersPerPixel), { paling: PALING });
  const squares = [...photo.squares(side)];
  const blurred = await spectrumOf(squares);
  const inFocus = await focusOf(photo, blurred);
  const spectrum = inFocus(blurred);
  // A flash or a blur had a say in the first bearing.
  photo.angle = bearingOf(spectrum).angle;
  const color: Rgb = photo.meanColor();
  const isWide = extent.across * metersPerPixel > WIDEST_PLANK;
  const scan = { span: side * metersPerPixel, side, isSoft: inFocus.isSoft, lastBandOf: lineBandOf };
  const lines = lineBandOf(squares, scan.span);
  await pause();
  const face = { bands: [...bandsOf(spectrum, photo.angle), lines], scan };
  // The rings of an end run across it.
  const end = { bands: [...bandsOf(spectrum, photo.angle + Math.PI / 2), lines], scan: { ...scan, isEndGrain: true } };
  const figure = figureOf(photo, spectrum, extent.across);
  // A saw's marks would hide that its fibers run one way.
  const mayBeEnd = !isWide && !figure.ofFace.toolMarks && face.bands[SECTORS] < FIBROUS * face.bands[2 * SECTORS - 1];

  const openPores = openPoresOf(photo);
  const handicapOf = (name: Name): number =>
    HANDICAPS.color * distanceOf(color, toRgb(SPECIES[name].color)) +
    HANDICAPS.pores * Math.abs(openPores - Number(SPECIES[name].poreBand < RING_POROUS));
  const names = (Object.keys(SPECIES) as Name[]).filter((name) => !UNTOLD.includes(name));
  const nearest = names.sort((a, b) => handicapOf(a) - handicapOf(b));
  const startsOf = (some: readonly Name[], rings: WoodOptions, seen: typeof face, handicap = 0): Start[] =>
    some.map((name) => ({
      ...startOf(name, { finishedColor: toHex(color), ...rings }, isWide),
      ...seen,
      handicap: handicapOf(name) + handicap,
    }));
  const starts = [
    ...startsOf(nearest, figure.ofFace, face),
    ...startsOf(nearest.slice(0, mayBeEnd ? 4 : 0), figure.ofEnd, end, HANDICAPS.end),
  ];
  // A search would bend a wood until it had the contrast of a stone, and call that a likeness.
  if (grain.strength < FAINTEST_GRAIN)
    return { starts: starts.slice(0, 1).map(unchanging), color, seeds: 4, isUniform: false };
  return { starts, color, seeds: 6, isUniform: false };
};
