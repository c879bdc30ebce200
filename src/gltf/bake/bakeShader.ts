// The glue that runs a surface's own two shader libraries over a map instead of a screen.
import type { SurfaceProgram } from "../../surface/definition.js";
import { declareSamplers } from "../../gpu/shader.js";

/** A color may be this much brighter than white, as the crown of a thread is. */
export const BRIGHTEST = 2;

/**
 * Viewers draw an anisotropic highlight as if there were no normal map, which washes out a carving. So it is left
 * off wherever the model's map tilts the surface by more than this sine.
 */
const CARVING_TILT = 0.2;

const asNormal = (slope: string): string => `vec4(0.5 + 0.5 * normalize((shaped - ${slope}) * frame), 1.0)`;

/** What each pass writes. Colors are stored as their square roots, which suits eight bits. */
const PASSES = {
  color: "vec4(sqrt(nmColor.rgb / UNIFORM(bakeMode).y), nmColor.a)",
  normal: asNormal("nmSlopeW"),
  orm: "vec4(nmOcclusion, nmRoughness, 0.0, 1.0)",
  specular: "vec4(sqrt(nmSpecular.rgb * nmSpecular.a), nmSpecular.a)",
  anisotropy: "vec4(0.5 + 0.5 * across * sign(across.x + across.y + 1e-4), nmAnisotropy * uncarved, 1.0)",
  coat: "vec4(nmCoat, 0.0, 1.0)",
  coatNormal: asNormal("nmCoatSlopeW"),
  sheen: "vec4(sqrt(nmSheen.rgb), nmSheen.a)",
  transmission: "vec4(sqrt(nmTransmission), 1.0)",
};

export type Pass = keyof typeof PASSES;
export const PASS_NAMES = Object.keys(PASSES) as Pass[];

/**
 * Each is a vec4. `bakeUvs` is the place in the map and in the model's normal map. `bakeWorld` holds the columns of
 * the node's matrix, and in their last numbers the mesh's own normal. The position, which ends in the piece's seed,
 * the normal and the tangent are the file's, in meters.
 */
export const ATTRIBUTES = [
  ...["bakeUvs", "bakePosition", "bakeNormal", "bakeTangent"],
  ...["bakeWorld0", "bakeWorld1", "bakeWorld2", "bakeFit0", "bakeFit1", "bakeFit2"],
];

/**
 * Each is a vec4.
 * - `bakeWindow` is the scale and offset from the map to the part of it that is drawn.
 * - `bakeMode` is the pass, the range of the color, and 1 on a finished object and where there are pictures.
 * - `bakeFlat` is 1 for a flat piece with no mesh, 1 if that is thin, and how far the eye leans along u and v.
 * - `bakeShape` is the strength of the model's normal map along u and v.
 */
export const UNIFORMS = ["bakeWindow", "bakeMode", "bakeFlat", "bakeShape"];
export const SHAPE_SAMPLER = "bakeShapeMap";

const VARYINGS = ["vPlace", "vFacing", "vExtra", "vPosition", "vNormal", "vTangent", "vUvs"];

const VERTEX_MAIN = `
  nmFit0 = IN(bakeFit0); nmFit1 = IN(bakeFit1); nmFit2 = IN(bakeFit2);
  nmRestNormal = vec3(IN(bakeWorld0).w, IN(bakeWorld1).w, IN(bakeWorld2).w);
  nmWorld = mat4x4(vec4(IN(bakeWorld0).xyz, 0.0), vec4(IN(bakeWorld1).xyz, 0.0), vec4(IN(bakeWorld2).xyz, 0.0), vec4(0.0));
  nmInstance = IN(bakePosition).w;
  nmMain();
  if (UNIFORM(bakeFlat).x > 0.0) {
    nmPlace = IN(bakePosition); nmFacing = vec4(0.0, 0.0, 1.0, UNIFORM(bakeFlat).y); nmExtra = vec4(0.0);
  }
  OUT(vPlace) = nmPlace; OUT(vFacing) = nmFacing; OUT(vExtra) = nmExtra; OUT(vUvs) = IN(bakeUvs);
  OUT(vPosition) = IN(bakePosition); OUT(vNormal) = IN(bakeNormal); OUT(vTangent) = IN(bakeTangent);
  OUT(position) = vec4(IN(bakeUvs).xy * UNIFORM(bakeWindow).xy + UNIFORM(bakeWindow).zw, 0.5, 1.0);`;

// As Babylon reads a normal map that has no tangents.
const READ_SHAPE = `
  LET(vec3) stepX = dFdx(nmPositionW); LET(vec3) stepY = dFdy(nmPositionW);
  LET(vec2) uvX = dFdx(IN(vUvs).zw); LET(vec2) uvY = dFdy(IN(vUvs).zw);
  LET(float) turn = sign(dot(normal, cross(stepX, stepY)));
  LET(vec3) alongU = turn * (cross(stepY, normal) * uvX.x + cross(normal, stepX) * uvY.x);
  LET(vec3) alongV = turn * (cross(stepY, normal) * uvX.y + cross(normal, stepX) * uvY.y);
  LET(vec3) shape = 2.0 * SAMPLE(IN(vUvs).zw).xyz - 1.0;
  LET(vec2) lean = shape.xy * UNIFORM(bakeShape).xy / max(max(length(alongU), length(alongV)), 1e-18);
  shaped = normalize(lean.x * alongU + lean.y * alongV + shape.z * normal);`;

function fragmentMain({ fragment }: SurfaceProgram, hasShape: boolean): string {
  const set = (name: string, value: string): string => (fragment.glsl.includes(name) ? `${name} = ${value};` : "");
  const passes = Object.values(PASSES).map((texel, at) => `if (UNIFORM(bakeMode).x == ${at}.0) { texel = ${texel}; }`);
  return `
    LET(vec3) normal = normalize(IN(vNormal).xyz + 1e-9);
    LET(vec3) tangent = normalize(IN(vTangent).xyz - normal * dot(normal, IN(vTangent).xyz) + 1e-9);
    LET(mat3x3) frame = mat3x3(tangent, cross(normal, tangent) * sign(IN(vTangent).w + 1e-3), normal);
    nmPlace = IN(vPlace); nmFacing = IN(vFacing); nmExtra = IN(vExtra);
    nmPositionW = IN(vPosition).xyz; nmNormalW = normal;
    nmEyeW = nmPositionW + 100.0 * (frame * vec3(UNIFORM(bakeFlat).zw, 1.0));
    ${set("nmIsTailored", "UNIFORM(bakeMode).z > 0.0")} ${set("nmHasPictures", "UNIFORM(bakeMode).w > 0.0")}
    nmMain();
    LET(vec3) shaped = normal;
    ${hasShape ? READ_SHAPE : ""}
    LET(float) uncarved = 1.0 - smoothstep(0.5 * ${CARVING_TILT}, ${CARVING_TILT}, length(cross(shaped, normal)));
    LET(vec2) across = normalize((cross(nmFiberW, normal) * frame).xy + 1e-9);
    LET(vec4) texel = vec4(0.0);
    ${passes.join("\n")}
    OUT(color) = vec4(texel.rgb, max(texel.a, 0.004));`;
}

/** Spells out the few words in capitals, which differ between the two languages. */
function inLanguage(code: string, stage: "vertex" | "fragment", wgsl: boolean): string {
  const builtIn: Record<string, string> = { position: "gl_Position", color: "gl_FragColor" };
  return code
    .replace(/\bIN\((\w+)\)/g, wgsl ? `${stage}Inputs.$1` : "$1")
    .replace(/\bOUT\((\w+)\)/g, (_, name: string) => (wgsl ? `${stage}Outputs.${name}` : (builtIn[name] ?? name)))
    .replace(/\bUNIFORM\((\w+)\)/g, wgsl ? "uniforms.$1" : "$1")
    .replace(/\bLET\((\w+)\)/g, wgsl ? "var" : "$1")
    .replace(
      /\bSAMPLE\(/g,
      wgsl ? `textureSample(${SHAPE_SAMPLER}, ${SHAPE_SAMPLER}Sampler, ` : `texture(${SHAPE_SAMPLER}, `,
    )
    .replace(/\bdFd([xy])\(/g, wgsl ? "dpd$1(" : "$&");
}

/** The program for a surface. No texel that it draws has an alpha of 0, which leaves that to mean "not drawn". */
export function bakeSources(
  program: SurfaceProgram,
  hasShape: boolean,
  wgsl: boolean,
): { vertexSource: string; fragmentSource: string } {
  const declare = (qualifier: string, names: readonly string[]): string[] =>
    names.map((name) => (wgsl ? `${qualifier} ${name}: vec4f;` : `${qualifier} vec4 ${name};`));
  const source = (stage: "vertex" | "fragment", declarations: string[], main: string): string => {
    const Stage = stage === "vertex" ? "Vertex" : "Fragment";
    return [
      wgsl ? "" : "precision highp float;\nprecision highp int;",
      ...declarations,
      ...declare("varying", VARYINGS),
      ...declare("uniform", [...UNIFORMS, ...program[stage].slots]),
      wgsl ? program[stage].wgsl : program[stage].glsl,
      wgsl
        ? `@${stage}\nfn main(input: ${Stage}Inputs) -> ${stage === "vertex" ? "FragmentInputs" : "FragmentOutputs"} {`
        : "void main(void) {",
      inLanguage(main, stage, wgsl),
      "}",
    ].join("\n");
  };
  const samplers = { ...program.fragment.samplers, ...(hasShape && { shape: SHAPE_SAMPLER }) };
  return {
    vertexSource: source("vertex", declare("attribute", ATTRIBUTES), VERTEX_MAIN),
    fragmentSource: source(
      "fragment",
      [declareSamplers({ ...program.fragment, samplers }, wgsl)],
      fragmentMain(program, hasShape),
    ),
  };
}
