import type { ColorInput, Rgb, StoredColor } from "./color.js";

interface Described<Stored> {
  /** One line for a tooltip or a reference table. */
  readonly help: string;
  /** The value when neither the user nor the preset gives one. */
  readonly default: Stored;
}

export interface NumberParameter extends Described<number> {
  readonly kind: "number";
  readonly min: number;
  readonly max: number;
  readonly unit?: "m" | "rad" | "g/m²";
}

export interface ChoiceParameter<Choice extends string = string> extends Described<Choice> {
  readonly kind: "choice";
  readonly choices: readonly Choice[];
}

export interface ColorParameter extends Described<StoredColor> {
  readonly kind: "color";
}

export interface FlagParameter extends Described<boolean> {
  readonly kind: "flag";
}

/** A value with a structure of its own, which is kept as plain JSON. */
export interface DataParameter<Input = unknown, Kept = unknown> extends Described<Kept> {
  readonly kind: "data";
  /** What it may be, in words that follow "it must be". */
  readonly allowed: string;
  /** Its kept form, as a copy; or undefined if it is not allowed. It may throw a more exact error. */
  read(value: Input): Kept | undefined;
}

export type Parameter = NumberParameter | ChoiceParameter | ColorParameter | FlagParameter | DataParameter;

/** A surface's parameters. Its option types, checks, properties, controls and reference docs all come from this. */
export type ParameterTable = Readonly<Record<string, Parameter>>;

type ValueOf<Row, Color> =
  Row extends DataParameter<infer Input, infer Kept>
    ? [ColorInput] extends [Color]
      ? Input
      : Kept
    : Row extends ChoiceParameter<infer Choice>
      ? Choice
      : Row extends ColorParameter
        ? Color
        : Row extends FlagParameter
          ? boolean
          : number;

/**
 * Every parameter but the colors, as a property of a plugin. A color reads as a new `Color3` and takes any
 * `ColorInput`, which a mapped type cannot say, so each plugin declares its own.
 */
export type Properties<Table> = {
  -readonly [Name in keyof Table as Table[Name] extends ColorParameter ? never : Name]: ValueOf<
    Table[Name],
    ColorInput
  >;
};

/** What a user may set. `undefined` gives a parameter back to the preset. */
export type Options<Table> = { [Name in keyof Table]?: ValueOf<Table[Name], ColorInput> | undefined };

/** Some parameters, as plain JSON. */
export type Stored<Table> = { -readonly [Name in keyof Table]?: ValueOf<Table[Name], StoredColor> };

/** Every parameter's value in force, with linear colors. */
export type Values<Table> = { readonly [Name in keyof Table]: ValueOf<Table[Name], Rgb> };

export function number(
  min: number,
  max: number,
  fallback: number,
  help: string,
  unit?: NumberParameter["unit"],
): NumberParameter {
  return { kind: "number", min, max, unit, default: fallback, help };
}

/** A number from 0 to 1. */
export function amount(fallback: number, help: string): NumberParameter {
  return number(0, 1, fallback, help);
}

/** One of a table's keys; the first is the default. */
export function choice<Choice extends string>(
  table: Readonly<Record<Choice, unknown>>,
  help: string,
): ChoiceParameter<Choice> {
  const choices = Object.keys(table) as Choice[];
  return { kind: "choice", choices, default: choices[0], help };
}

export function color(fallback: string, help: string): ColorParameter {
  return { kind: "color", default: fallback, help };
}

export function flag(fallback: boolean, help: string): FlagParameter {
  return { kind: "flag", default: fallback, help };
}

/** The rows that every surface has. */
export const COMMON_PARAMETERS = {
  relief: number(0, 2, 1, "Scales the depth of the surface's relief."),
  normalMap: choice(
    { auto: null, keep: true, drop: false },
    "Whether the model's own normal map stays. Auto keeps one that was made for the model, and drops a tiled one.",
  ),
  cutout: choice(
    { auto: null, keep: true, drop: false },
    "Whether the holes in the model's own alpha stay. Auto keeps those of a fringe or a lace, and drops a tiled gauze.",
  ),
  seed: number(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER, 0, "Picks another piece of the same material."),
  unitsPerMeter: number(0.001, 1e6, 1, "Scene units in a meter: 100 for a model made in centimeters."),
};
