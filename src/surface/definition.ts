import type { Fit } from "../fit/fit.js";
import type { ParameterTable, Values } from "./parameters.js";
import type { RecipeFormat } from "./recipe.js";
import type { Shader, UniformValue } from "./shader.js";
import type { TextureSource } from "./sharedTextures.js";

/** Babylon's optional lobes. Each surface always has the same ones, so that no option changes the program. */
export type Lobe = "anisotropy" | "clearCoat" | "sheen" | "translucency";

/** How a surface is drawn. */
export interface SurfaceProgram {
  readonly name: string;
  readonly fit: Fit;
  readonly lobes: readonly Lobe[];
  readonly vertex: Shader;
  readonly fragment: Shader;
}

/** Everything that makes one surface differ from another. */
export interface SurfaceDefinition<Name extends string, Table extends ParameterTable>
  extends RecipeFormat<Name, Table>, Omit<SurfaceProgram, "name"> {
  readonly className: string;
  uniforms(values: Values<Table>): Readonly<Record<string, UniformValue>>;
  textures(values: Values<Table>): Readonly<Record<string, TextureSource>>;
}

/** A value for every uniform that a shader declares, but the seeds, which the plugin sets. */
export type UniformsOf<S extends Shader> = Record<Exclude<keyof S["offsets"], "seed" | "piece">, UniformValue>;

/** A texture for every sampler that a shader declares. */
export type TexturesOf<S extends Shader> = Record<keyof S["samplers"], TextureSource>;
