/** A shader library, as the build makes it from a `.glsl` entry file. Its entry function is `nmMain`. */
export interface Shader<Uniform extends string = string, Sampler extends string = string> {
  readonly glsl: string;
  readonly wgsl: string;
  /** The vec4 uniforms that the declared ones are packed into. */
  readonly slots: readonly string[];
  /** Where each declared uniform starts, counted in floats. */
  readonly offsets: Readonly<Record<Uniform, number>>;
  /** What each declared sampler is called in the built code. */
  readonly samplers: Readonly<Record<Sampler, string>>;
}

export type UniformValue = number | readonly number[];

/** The declarations of a shader's samplers. */
export function declareSamplers(shader: Shader, wgsl: boolean): string {
  return Object.values(shader.samplers)
    .map((name) =>
      wgsl ? `var ${name}Sampler: sampler;\nvar ${name}: texture_2d<f32>;` : `uniform highp sampler2D ${name};`,
    )
    .join("\n");
}
