import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { describe, isRecord, refuse } from "../basics/errors.js";
import type { Fit } from "../fit/fit.js";
import type { Anchor, locateAnchor } from "../geometry/anchor.js";
import type { locateSheet } from "../geometry/sheets.js";
import type { Shader, Uniforms, UniformValue } from "../gpu/shader.js";
import type { TextureSource } from "../gpu/sharedTextures.js";
import type { ParameterTable, Values } from "../recipe/parameters.js";
import type { Pictures } from "../recipe/pictures.js";
import type { RecipeFormat } from "../recipe/recipe.js";
import type { Baking } from "./baking.js";
import type { Appearance, Blending, Lobe } from "./shaderInputs.js";

/** How a surface is drawn. */
export interface SurfaceProgram {
  readonly name: string;
  readonly className: string;
  readonly fit: Fit;
  /** All that it may draw with. */
  readonly lobes: readonly Lobe[];
  readonly vertex: Shader;
  readonly fragment: Shader;
  /** The samplers that take a user's picture. */
  readonly pictures: readonly string[];
  /** For a surface that can run across several meshes. It is passed in, so that others need not bundle it. */
  readonly locateSheet?: typeof locateSheet;
  /** The same for one that can put a picture at a point. */
  readonly locateAnchor?: typeof locateAnchor;
  /** Whether a fitted mesh, as it is scaled now, has no use for the code that `nmIsPlain` takes out. */
  readonly isPlain?: (mesh: Mesh, appearance: Appearance) => boolean;
  /** Whether the shader reads `nmExtra`, which costs an attribute and a varying. */
  readsExtra(variant: Pick<Appearance, "isOnObject" | "hasPictures" | "followsUvs">): boolean;
}

/** Everything that makes one surface differ from another. */
export interface SurfaceDefinition<Name extends string, Table extends ParameterTable>
  extends RecipeFormat<Name, Table>, Omit<SurfaceProgram, "name" | "pictures"> {
  /** The uniforms that a finished object sets, as they are on any other mesh. */
  readonly withoutObject?: Uniforms;
  /** Works out the values that depend on others. */
  inForce?(values: Values<Table>): Values<Table>;
  uniforms(values: Values<Table>, pictures: Pictures, ofObject?: Uniforms): Uniforms;
  /** Whether the values need each of the fragment shader's structures. Another answer is another program. */
  structures?(values: Values<Table>): Readonly<Record<string, boolean>>;
  idleLobes?(values: Values<Table>): readonly Lobe[];
  isOneSheet?(values: Values<Table>): boolean;
  followsUvs?(values: Values<Table>): boolean;
  anchor?(values: Values<Table>): Anchor | null;
  blending?(values: Values<Table>, isOnObject: boolean): Blending;
  baking(values: Values<Table>, appearance: Appearance): Baking;
  textures(values: Values<Table>, pictures: Pictures): Readonly<Record<string, TextureSource>>;
}

/** A value for every uniform that a shader declares, but the seeds and the handedness, which the plugin sets. */
export type UniformsOf<S extends Shader, Supplied = never> = Record<
  Exclude<keyof S["offsets"], "seed" | "piece" | "handedness" | Supplied>,
  UniformValue
>;

/** A texture for every sampler that a shader declares. */
export type TexturesOf<S extends Shader> = Record<keyof S["samplers"], TextureSource>;

export type StructuresOf<S extends Shader> = Record<S["structures"][number], boolean>;

/** Throws unless a finished object's stored uniforms are the surface's own, each with as many finite numbers as it takes. */
export function checkObjectUniforms(
  { name, withoutObject = {} }: { name: string; withoutObject?: Uniforms },
  stored: Uniforms = {},
): void {
  const allowed = "as serialize() wrote it";
  if (!isRecord(stored)) refuse(`${name}: tailoring`, stored, allowed);
  for (const [key, value] of Object.entries(stored)) {
    const numbers: readonly unknown[] = Array.isArray(value) ? value : [value];
    const fits = Object.hasOwn(withoutObject, key) && numbers.length === [withoutObject[key]].flat().length;
    if (!fits || ![...numbers].every(Number.isFinite)) refuse(`${name}: tailoring ${describe(key)}`, value, allowed);
  }
}
