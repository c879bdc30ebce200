// The glue around a shader library is written once, in GLSL whose names have the owners that WGSL asks for: `in.`,
// `out.`, `uniforms.`, `scene.` or `mesh.`. The word LIBRARY stands for the library's code.
import type { Shader } from "./shader.js";

export type Stage = "vertex" | "fragment";

const IN_GLSL: Readonly<Record<string, string>> = {
  "in.instanceIndex": "gl_InstanceID",
  "out.position": "gl_Position",
  "out.pointSize": "gl_PointSize",
  "out.color": "gl_FragColor",
};

const MAIN_IN_WGSL = {
  vertex: "@vertex\nfn main(input: VertexInputs) -> FragmentInputs",
  fragment: "@fragment\nfn main(input: FragmentInputs) -> FragmentOutputs",
};

function toGlsl(glue: string): string {
  return glue
    .replaceAll("textureBiased", "texture")
    .replace(/\b(?:in|out|uniforms|scene|mesh)\.(\w+)/g, (whole, name: string) => IN_GLSL[whole] ?? name);
}

function toWgsl(glue: string, stage: Stage): string {
  return glue
    .replace(/precision .*|out\.pointSize.*/g, "")
    .replace(/uniform highp sampler2D (\w+);/g, "var $1Sampler: sampler;\nvar $1: texture_2d<f32>;")
    .replace(/\b(attribute|varying|uniform) (\w+) (\w+);/g, "$1 $3: $2;")
    .replaceAll("const bool", "const")
    .replace(/: vec4;/g, ": vec4f;")
    .replace(/\b(?:float|vec\d|mat3x3) (?=uniforms\.)/g, "")
    .replace(/\b(?:float|vec\d|mat3x3) /g, "var ")
    .replace(/\bfloat\b/g, "f32")
    .replace(/\bin\./g, `${stage}Inputs.`)
    .replace(/\bout\./g, `${stage}Outputs.`)
    .replace(/\btextureBiased\((\w+)/g, "textureSampleBias($1, $1Sampler")
    .replace(/\btexture\((\w+)/g, "textureSample($1, $1Sampler")
    .replace(/\bdFd(?=[xy])/g, "dpd")
    .replace("void main()", MAIN_IN_WGSL[stage]);
}

/** Glue in the language of the engine. */
export function spell(glue: string, stage: Stage, wgsl: boolean, library?: Shader): string {
  const spelled = wgsl ? toWgsl(glue, stage) : toGlsl(glue);
  return spelled.replace("LIBRARY", () => library?.[wgsl ? "wgsl" : "glsl"] ?? "");
}
