import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { describe, isRecord, refuse } from "../basics/errors.js";
import { toRgb, type StoredColor } from "./color.js";
import type { Options, ParameterTable, Stored, Values } from "./parameters.js";
import { readParts } from "./partIds.js";
import { withPictures } from "./pictures.js";
import { checkQuality, type Quality } from "./quality.js";
import { ruleFor } from "./rules.js";

/** The format of the recipes that this release writes. */
export const RECIPE_VERSION = 1;

/** A preset and the values that were set by name, as plain JSON. */
export type Recipe<Name, Table> = { version: number; surface: Name; parts?: number[] } & Stored<Table>;

/** Options for a plugin. A whole recipe is accepted too. */
export type RecipeOptions<Name, Table, Picture extends string = never> = {
  version?: number;
  surface?: Name;
  /** The ids of the parts that it covers, as `listParts` gives them. `applySurface` splits the mesh for them. */
  parts?: readonly number[] | undefined;
  /** It suits the device and not the material, so no recipe keeps it. */
  quality?: Quality | undefined;
} & Options<Table> & { [Key in Picture]?: BaseTexture | null | undefined };

/** What a surface's recipes may hold, and what they mean. */
export interface RecipeFormat<Name extends string, Table extends ParameterTable> {
  readonly name: Name;
  readonly parameters: Table;
  /** The options that take a texture. */
  readonly pictures: readonly string[];
  /** The parameter that chooses the preset. */
  readonly presetKey: keyof Table & string;
  /** The values that stand in for those that were not set. The preset key is always set. */
  preset(chosen: Stored<Table>): Stored<Table>;
  /** Throws if values that are each allowed do not go together. */
  checkTogether?(chosen: Stored<Table>): void;
}

/** Checks that a value is a recipe that this release can read. */
export function checkEnvelope(input: unknown, subject: string): Record<string, unknown> {
  if (!isRecord(input)) refuse(`${subject}: the recipe`, input, "an object of options", TypeError);
  const { version = RECIPE_VERSION } = input;
  if (version !== RECIPE_VERSION) {
    const advice = typeof version === "number" && version > RECIPE_VERSION ? " A newer release wrote it: upgrade." : "";
    throw new RangeError(
      `${subject}: version is ${describe(version)}; this release of babylonjs-natural-materials reads version ${RECIPE_VERSION}.${advice}`,
    );
  }
  return input;
}

/** `current` with the changes made, as a new object. Throws on the first bad one. */
export function withOptions<Table extends ParameterTable>(
  subject: string,
  parameters: Table,
  current: Stored<Table>,
  changes: Record<string, unknown>,
  otherOptions: readonly string[] = [],
): Stored<Table> {
  const result = new Map<string, unknown>(Object.entries(current));
  for (const [key, value] of Object.entries(changes)) {
    if (!Object.hasOwn(parameters, key)) {
      const options = [...Object.keys(parameters), ...otherOptions].join(", ");
      throw new RangeError(`${subject}: there is no option ${describe(key)}; the options are ${options}.`);
    }
    if (value === undefined) {
      result.delete(key);
      continue;
    }
    const { read, allowed } = ruleFor(parameters[key]);
    const kept = read(value);
    if (kept === undefined) refuse(`${subject}: ${key}`, value, allowed);
    result.set(key, kept);
  }
  return Object.fromEntries(result) as Stored<Table>;
}

/** The same for a surface, whose changes may be a whole recipe. */
export function withChanges<Table extends ParameterTable>(
  format: RecipeFormat<string, Table>,
  current: Stored<Table>,
  changes: unknown,
): Stored<Table> {
  const { name, parameters, pictures, presetKey } = format;
  const { surface = name, quality, parts, ...options } = checkEnvelope(changes, name);
  if (surface !== name) refuse(`${name}: surface`, surface, `"${name}" here`);
  if (quality !== undefined) checkQuality(quality, name);
  readParts(parts, name);
  withPictures(name, pictures, {}, options);
  for (const key of ["version", ...pictures]) Reflect.deleteProperty(options, key);
  // The preset is always written down, so that a stored recipe does not depend on which one is the default.
  const chosen = withOptions(name, parameters, current, options, [...pictures, "parts", "quality"]);
  format.checkTogether?.(chosen);
  return { [presetKey]: parameters[presetKey].default, ...chosen };
}

/** Every parameter's value in force: the given one, or else the table's default. */
export function resolve<Table extends ParameterTable>(parameters: Table, given: Stored<Table>): Values<Table> {
  const entries = Object.entries(parameters).map(([key, parameter]) => {
    const value: unknown = given[key] ?? parameter.default;
    return [key, parameter.kind === "color" ? toRgb(value as StoredColor) : value];
  });
  return Object.fromEntries(entries) as Values<Table>;
}
