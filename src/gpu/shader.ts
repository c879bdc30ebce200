/** A shader library, as the build makes it from a `.glsl` entry file. Its entry function is `nmMain`. */
export interface Shader<
  Uniform extends string = string,
  Sampler extends string = string,
  Structure extends string = string,
> {
  readonly glsl: string;
  readonly wgsl: string;
  /** The vec4 uniforms that the declared ones are packed into. */
  readonly slots: readonly string[];
  /** Where each declared uniform starts, counted in floats. */
  readonly offsets: Readonly<Record<Uniform, number>>;
  /** What each declared sampler is called in the built code. */
  readonly samplers: Readonly<Record<Sampler, string>>;
  /** What a program may be compiled with or without. `bool nmWithPile = false;` declares `pile`. */
  readonly structures: readonly Structure[];
}

/** The two languages are shipped as one text, which is the same in both but for `$this in GLSL@that in WGSL$`. */
export function unpackShader<Uniform extends string, Sampler extends string, Structure extends string>({
  code,
  ...layout
}: Omit<Shader<Uniform, Sampler, Structure>, "glsl" | "wgsl"> & { code: string }): Shader<Uniform, Sampler, Structure> {
  const [glsl, wgsl] = ["$1", "$2"].map((side) => code.replace(/\$([^@]*)@([^$]*)\$/g, side));
  return { glsl, wgsl, ...layout };
}

/** The switches that any library may read, besides those of its structures. The glue declares them all. */
export const SWITCHES = ["nmIsLow", "nmIsOnObject", "nmHasPictures", "nmIsPlain"] as const;

export const switchOf = (structure: string): string => `nmWith${structure[0].toUpperCase()}${structure.slice(1)}`;

export type UniformValue = number | readonly number[];
export type Uniforms = Readonly<Record<string, UniformValue>>;
