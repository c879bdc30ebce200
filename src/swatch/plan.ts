// What a surface makes of a photo: the recipes that a search could start from, and what it may change in each.
import { SURFACES, type SurfaceRecipe } from "../apply/surfaces.js";
import type { Rgb } from "../recipe/color.js";
import { resolve } from "../recipe/recipe.js";
import { SECTORS, stopsBetween, type Bands } from "./likeness.js";
import type { Photo } from "./photo/photo.js";
import type { Pixels } from "./pixels.js";
import type { Scan } from "./scanner.js";

/** A number that a search may change. One that cannot reach 0 is changed by factors. */
export interface Knob {
  readonly name: string;
  readonly low: number;
  readonly high: number;
  readonly start: number;
  /** How many times dearer than usual it is to move, as for what was measured. */
  readonly price?: number;
}

export interface Start {
  readonly knobs: readonly Knob[];
  /** The photo's own, as it lies to this recipe. */
  readonly bands: Bands;
  readonly scan: Scan;
  /** The stops by which it must beat a likelier start. */
  readonly handicap: number;
  recipeWith(values: Readonly<Record<string, number>>): SurfaceRecipe;
}

export interface Plan {
  readonly starts: readonly Start[];
  /** The photo's mean. */
  readonly color: Rgb;
  /** How many seeds show what a recipe is like, and whether a quarter of a render shows what a knob does. */
  readonly seeds: number;
  readonly isUniform: boolean;
  /** Sets what a search cannot see, in at most `FINISHING` renders. */
  finish?(recipe: SurfaceRecipe): Promise<SurfaceRecipe>;
}

export const FINISHING = 3;
/** What a soft photo's finest octave counts for. It is often a stop out, either way. */
const HALF_GUESSED = 0.15;

/** For each band, the stops by which a render misses a photo, as far as that tells. */
export const missesOf = ({ bands, scan }: Pick<Start, "bands" | "scan">, render: Bands): number[] =>
  stopsBetween(bands, render).map((stops, band) => (scan.isSoft && band < SECTORS ? HALF_GUESSED : 1) * stops);

/** The renders that a plan may ask for. */
export interface Eyes {
  /** One that spans so many meters with so many pixels, and has one sample in each. */
  look(recipe: SurfaceRecipe, span: number, side: number): Promise<Pixels>;
  trueColorOf(recipe: SurfaceRecipe): Promise<Rgb>;
}

/** Straightens a photo, evens its light, and measures it. */
export type Planner = (photo: Photo, eyes: Eyes) => Promise<Plan>;

/** Every option's value in force. */
export function valuesOf({ surface, ...chosen }: SurfaceRecipe): Record<string, unknown> {
  const { definition } = SURFACES[surface];
  return resolve(definition.parameters, { ...definition.preset(chosen as never), ...chosen } as never);
}

export type Ranges = Readonly<Record<string, readonly [low: number, high: number, price?: number]>>;

/** Knobs for some of a recipe's options, which start from the values that it has. */
export function knobsOf(recipe: SurfaceRecipe, ranges: Ranges): Knob[] {
  const values = valuesOf(recipe);
  return Object.entries(ranges).map(([name, [low, high, price]]) => {
    const start = values[name] as number;
    return { name, low: Math.min(low, start || low), high: Math.max(high, start), start, price };
  });
}

/** The recipe with those of some values that differ from what it has. */
export function withValues(recipe: SurfaceRecipe, values: Readonly<Record<string, number>>): SurfaceRecipe {
  const own = valuesOf(recipe);
  return { ...recipe, ...Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== own[name])) };
}

export const firstRecipeOf = ({ knobs, recipeWith }: Start): SurfaceRecipe =>
  recipeWith(Object.fromEntries(knobs.map(({ name, start }) => [name, start])));
