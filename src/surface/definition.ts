import type { Fit } from "../fit/fit.js";
import { describe, isRecord } from "../basics/errors.js";
import type { ParameterTable, Values } from "../recipe/parameters.js";
import type { Pictures } from "../recipe/pictures.js";
import type { RecipeFormat } from "../recipe/recipe.js";
import type { Shader, UniformValue } from "../gpu/shader.js";
import type { Blending } from "./shaderInputs.js";
import type { TextureSource } from "../gpu/sharedTextures.js";

/** Babylon's optional lobes. Each surface always has the same ones, so that no option changes the program. */
export type Lobe = "anisotropy" | "clearCoat" | "sheen" | "translucency";

/** Uniforms that describe a finished object. */
export type Tailoring = Readonly<Record<string, UniformValue>>;

/** How a surface is drawn. */
export interface SurfaceProgram {
  readonly name: string;
  readonly className: string;
  readonly fit: Fit;
  readonly lobes: readonly Lobe[];
  readonly vertex: Shader;
  readonly fragment: Shader;
  /** The samplers that take a user's picture. */
  readonly pictures: readonly string[];
  /** Whether the shader reads `Point.extra`, which costs an attribute and a varying. */
  readsExtra(variant: { isTailored: boolean; hasPictures: boolean }): boolean;
}

/** Everything that makes one surface differ from another. */
export interface SurfaceDefinition<Name extends string, Table extends ParameterTable>
  extends RecipeFormat<Name, Table>, Omit<SurfaceProgram, "name" | "pictures"> {
  /** The uniforms that a finished object sets, as they are on any other mesh. */
  readonly untailored?: Tailoring;
  uniforms(values: Values<Table>, pictures: Pictures): Readonly<Record<string, UniformValue>>;
  blending?(values: Values<Table>, isTailored: boolean): Blending;
  textures(values: Values<Table>, pictures: Pictures): Readonly<Record<string, TextureSource>>;
}

/** A value for every uniform that a shader declares, but the seeds and the handedness, which the plugin sets. */
export type UniformsOf<S extends Shader, Tailored = never> = Record<
  Exclude<keyof S["offsets"], "seed" | "piece" | "handedness" | Tailored>,
  UniformValue
>;

/** A texture for every sampler that a shader declares. */
export type TexturesOf<S extends Shader> = Record<keyof S["samplers"], TextureSource>;

/** Throws unless stored tailoring has the surface's own uniforms, each with as many finite numbers as it takes. */
export function checkTailoring(
  { name, untailored = {} }: { name: string; untailored?: Tailoring },
  stored: Tailoring = {},
): void {
  const refuse = (what: string, value: unknown): never => {
    throw new RangeError(`${name}: ${what} is ${describe(value)}; it must be as serialize() wrote it.`);
  };
  if (!isRecord(stored)) refuse("tailoring", stored);
  for (const [key, value] of Object.entries(stored)) {
    const numbers: readonly unknown[] = Array.isArray(value) ? value : [value];
    const fits = Object.hasOwn(untailored, key) && numbers.length === [untailored[key]].flat().length;
    if (!fits || ![...numbers].every(Number.isFinite)) refuse(`tailoring ${describe(key)}`, value);
  }
}
