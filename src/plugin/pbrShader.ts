// The glue inside Babylon's PBR shader: its hooks, and the variables that we borrow.
// A hook that matches nothing fails silently, so tests/render/channels.test.js watches each one.
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import { Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import type { Fit } from "../fit/fit.js";
import type { SurfaceProgram } from "../surface/definition.js";
import { patchesFor, shadowDepths } from "./pbrPatches.js";
import { PIECE_ATTRIBUTE } from "../geometry/pieces.js";
import { declareSampler, type Shader } from "../gpu/shader.js";

export const ENABLED = "NATURAL_SURFACE";

/** Reflectance at normal incidence and index of refraction, as Babylon's clear coat has them by default. */
const F0 = 0.04;
const IOR = 1.5;
const COAT_REFRACTION = new Vector4(F0, 1 / IOR, 1 - IOR, 1 + IOR);

/**
 * Babylon takes the translucent share out of the diffuse light, for some kinds of light only. Our surfaces have
 * already divided the light, so the share is made negligible and the transmitted color carries the whole.
 */
const TRANSLUCENT_SHARE = 0.001;

/** The define under which a program leaves out one of the surface's samplers. */
export const withoutSampler = (sampler: string): string => `NATURAL_NO_${sampler.toUpperCase()}`;

/** The clear coat reads this uniform inside functions, where it cannot be shadowed, and binds it only when on. */
export function bindCoatRefraction(uniforms: UniformBuffer, material: PBRMaterial): void {
  if (!material.clearCoat.isEnabled) uniforms.updateVector4("vClearCoatRefractionParams", COAT_REFRACTION);
}

/** The few things that the glue spells differently in the two languages. */
interface Dialect {
  readonly wgsl: boolean;
  readonly attribute: (name: string) => string;
  readonly toFragment: (name: string) => string;
  readonly fromVertex: (name: string) => string;
  readonly declare: (qualifier: string, name: string) => string;
  /** Hides a uniform behind a value of our own, for the rest of `main`. */
  readonly shadow: (type: string, name: string, value: string) => string;
}

const GLSL: Dialect = {
  wgsl: false,
  attribute: (name) => name,
  toFragment: (name) => name,
  fromVertex: (name) => name,
  declare: (qualifier, name) => `${qualifier} vec4 ${name};`,
  shadow: (type, name, value) => `${type} ${name} = ${value};`,
};

const WGSL: Dialect = {
  wgsl: true,
  attribute: (name) => `vertexInputs.${name}`,
  toFragment: (name) => `vertexOutputs.${name}`,
  fromVertex: (name) => `fragmentInputs.${name}`,
  declare: (qualifier, name) => `${qualifier} ${name}: vec4f;`,
  shadow: (_type, name, value) => `uniforms.${name} = ${value};`,
};

function under(define: string, ...lines: string[]): string {
  return [`#ifdef ${define}`, ...lines, "#endif"].join("\n");
}

/** A line for each varying that the libraries write and read. */
function forVaryings(line: (name: string) => string): string[] {
  return [line("nmPlace"), line("nmFacing"), under("NATURAL_EXTRA", line("nmExtra"))];
}

/** A line for each of the fit's attributes, the last of which feeds `nmExtra`. */
function forAttributes({ attributes }: Fit, line: (name: string, index: number) => string): string[] {
  const lines = attributes.map(line);
  return [...lines.slice(0, -1), under("NATURAL_EXTRA", ...lines.slice(-1))];
}

function vertexHooks(
  { fit, vertex }: SurfaceProgram,
  { wgsl, attribute, toFragment, declare }: Dialect,
): Record<string, string[]> {
  return {
    CUSTOM_VERTEX_DEFINITIONS: [
      ...forAttributes(fit, (name) => declare("attribute", name)),
      under("NATURAL_PIECES", wgsl ? `attribute ${PIECE_ATTRIBUTE}: f32;` : `attribute float ${PIECE_ATTRIBUTE};`),
      ...forVaryings((name) => declare("varying", `${name}Varying`)),
      under("NATURAL_FROM_EYE", declare("varying", "nmFromEyeVarying")),
      wgsl ? vertex.wgsl : vertex.glsl,
    ],
    CUSTOM_VERTEX_MAIN_END: [
      ...forAttributes(fit, (name, index) => `nmFit${index} = ${attribute(name)};`),
      under("NORMAL", `nmRestNormal = ${attribute("normal")};`),
      // A skeleton bends the mesh, and the pattern with it: only the scale without the bones says how large it is.
      under(
        "INSTANCES",
        `nmWorld = mat4x4(${[0, 1, 2, 3].map((row) => attribute(`world${row}`)).join(", ")});`,
        under("THIN_INSTANCES", `nmWorld = ${wgsl ? "mesh." : ""}world * nmWorld;`),
        "#else",
        `nmWorld = ${wgsl ? "mesh." : ""}world;`,
      ),
      under("THIN_INSTANCES", `nmInstance = ${wgsl ? "f32(vertexInputs.instanceIndex)" : "float(gl_InstanceID)"};`),
      under("NATURAL_PIECES", `nmInstance = ${attribute(PIECE_ATTRIBUTE)};`),
      under("NATURAL_MIRRORED", "nmRestNormal.x = -nmRestNormal.x;", "nmWorld[0] = -nmWorld[0];"),
      "nmMain();",
      ...forVaryings((name) => `${toFragment(`${name}Varying`)} = ${name};`),
      // Far from the origin, the world positions of neighboring pixels round to the same number. These do not.
      under(
        "NATURAL_FROM_EYE",
        `${toFragment("nmFromEyeVarying")} = finalWorld * vec4(positionUpdated, 0.0) + (finalWorld[3] - ${wgsl ? "scene." : ""}vEyePosition);`,
      ),
    ],
  };
}

/** Babylon's translucency leaves out hemispheric lights, and one of those is all that many scenes have. */
function skyFromBehind(index: number, { wgsl, hasUniformBuffers }: Target): string {
  const light = (member: string): string => (hasUniformBuffers ? `light${index}.${member}` : member + index);
  const behind = `mix(${light("vLightGround")}, ${light("vLightDiffuse")}.rgb, 0.5 - 0.5 * dot(normalW, ${light("vLightData")}.xyz))`;
  return under(
    `HEMILIGHT${index}`,
    `finalDiffuse += nmTransmission * ${behind} * ${wgsl ? "uniforms." : ""}vLightingIntensity.x;`,
  );
}

/** A sampler that is left out becomes another name for the noise, which every surface has, so the code compiles. */
function samplersOf({ samplers }: Shader, wgsl: boolean): string[] {
  return Object.values(samplers).map((name) =>
    under(withoutSampler(name), `#define ${name} ${samplers.noise}`, "#else", declareSampler(name, wgsl)),
  );
}

function fragmentHooks(
  { fragment }: SurfaceProgram,
  { wgsl, fromVertex, declare, shadow }: Dialect,
  target: Target,
): Record<string, string[]> {
  return {
    CUSTOM_FRAGMENT_DEFINITIONS: [
      ...forVaryings((name) => declare("varying", `${name}Varying`)),
      under("NATURAL_FROM_EYE", declare("varying", "nmFromEyeVarying")),
      ...samplersOf(fragment, wgsl),
      wgsl ? shadowDepths(target.lights) : "",
      wgsl ? fragment.wgsl : `precision highp int;\n${fragment.glsl}`,
    ],
    // This early, decals and other plugins still apply on top of the surface.
    CUSTOM_FRAGMENT_MAIN_BEGIN: [
      ...forVaryings((name) => `${name} = ${fromVertex(`${name}Varying`)};`),
      under(
        "NATURAL_FROM_EYE",
        `nmPositionW = ${fromVertex("nmFromEyeVarying")}.xyz;`,
        "#else",
        `nmPositionW = ${fromVertex("vPositionW")} - ${wgsl ? "scene." : ""}vEyePosition.xyz;`,
      ),
      under("NORMAL", `nmNormalW = ${fromVertex("vNormalW")};`),
      under("NATURAL_TWO_SIDED", `nmHandedness = ${wgsl ? "scene." : ""}vEyePosition.w;`),
      under("NATURAL_LOW", "nmIsLow = true;"),
      fragment.glsl.includes("nmIsTailored") ? under("NATURAL_TAILORED", "nmIsTailored = true;") : "",
      fragment.glsl.includes("nmHasPictures") ? under("NATURAL_PICTURES", "nmHasPictures = true;") : "",
      "nmEyeW = vec3(0.0);",
      "nmMain();",
      wgsl ? "var uniforms = uniforms;" : "",
      // An opaque draw would write a coverage into the canvas, and the page would show through.
      "#ifndef ALPHABLEND",
      "nmColor.a = 1.0;",
      "#endif",
      shadow("vec4", "vAlbedoColor", "nmColor"),
      shadow("float", "baseWeight", "1.0"),
      shadow("float", "baseDiffuseRoughness", "0.0"),
      shadow("vec4", "vReflectivityColor", `vec4(0.0, 1.0, ${IOR}, ${F0})`),
      shadow("vec4", "vMetallicReflectanceFactors", `vec4(nmSpecular.rgb / ${F0}, nmSpecular.a)`),
      under("NATURAL_OLD_GLOW", shadow("vec3", "vEmissiveColor", "vec3(0.0)")),
      under("ANISOTROPIC", shadow("vec3", "vAnisotropy", "vec3(1.0, 0.0, nmAnisotropy)")),
      under("CLEARCOAT", shadow("vec2", "vClearCoatParams", "nmCoat")),
      under(
        "SHEEN",
        shadow("vec4", "vSheenColor", "vec4(nmSheen.rgb, 1.0)"),
        shadow("float", "vSheenRoughness", "nmSheen.a"),
      ),
      under(
        "SS_TRANSLUCENCY",
        shadow("vec3", "vSubSurfaceIntensity", `vec3(0.0, ${TRANSLUCENT_SHARE}, 0.0)`),
        shadow("vec4", "vTranslucencyColor", `vec4(nmTransmission / ${TRANSLUCENT_SHARE}, 0.0)`),
        shadow("vec2", "vThicknessParam", "vec2(0.0)"),
        shadow("vec3", "vDiffusionDistance", "vec3(1.0)"),
      ),
    ],
    CUSTOM_FRAGMENT_BEFORE_LIGHTS: [
      // The clear coat takes this for its own normal. It follows a kept normal map, as varnish follows a carving.
      under("CLEARCOAT", "geometricNormalW = normalize(nmSide * normalW - nmCoatSlopeW);"),
      "normalW = normalize(nmSide * normalW - nmSlopeW);",
      under(
        "ANISOTROPIC",
        "TBN = mat3x3(cross(nmFiberW, normalW), cross(normalW, cross(nmFiberW, normalW)), normalW);",
      ),
    ],
    CUSTOM_FRAGMENT_UPDATE_METALLICROUGHNESS: ["metallicRoughness = vec2(0.0, nmRoughness);"],
    CUSTOM_FRAGMENT_BEFORE_FINALCOLORCOMPOSITION: [
      under("REFLECTION", "finalIrradiance *= nmOcclusion;", "finalRadianceScaled *= nmOcclusion;"),
      under("SS_TRANSLUCENCY", ...Array.from({ length: target.lights }, (_, index) => skyFromBehind(index, target))),
      // Where no light has a specular color, the finish shows no highlight either.
      "#ifndef SPECULARTERM",
      under("CLEARCOAT", "finalClearCoatScaled = vec3(0.0);"),
      "#endif",
    ],
  };
}

/** What the code is written for. */
export interface Target {
  readonly wgsl: boolean;
  readonly lights: number;
  /** Babylon switches them off in Chrome on a Mac, and names the lights' uniforms otherwise there. */
  readonly hasUniformBuffers: boolean;
}

/** The code for each of Babylon's hooks in one stage. */
export function customCode(program: SurfaceProgram, stage: string, target: Target): Record<string, string> {
  const hooks = (stage === "vertex" ? vertexHooks : fragmentHooks)(program, target.wgsl ? WGSL : GLSL, target);
  const entries = Object.entries(hooks).map(([hook, lines]) => [hook, `\n${under(ENABLED, ...lines)}`]);
  return Object.fromEntries([...entries, ...patchesFor(target.wgsl)]) as Record<string, string>;
}
