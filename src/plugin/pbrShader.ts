// The glue inside Babylon's PBR shader: its hooks, and the variables that we borrow.
// A hook that matches nothing fails silently, so tests/render/channels.test.js watches each one.
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import { Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import type { Fit } from "../fit/fit.js";
import { PIECE_ATTRIBUTE } from "../geometry/pieces.js";
import { spell, type Stage } from "../gpu/dialect.js";
import { switchOf, type Shader, type SWITCHES } from "../gpu/shader.js";
import type { SurfaceProgram } from "../surface/definition.js";
import { patchesFor, shadowDepths } from "./pbrPatches.js";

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

/** How much richer a color gets, for each of the slope that faces away from the sun. */
const BOUNCE_GAIN = 1.2;

export const SWITCH_DEFINES: Record<(typeof SWITCHES)[number], string> = {
  nmIsLow: "NATURAL_LOW",
  nmIsOnObject: "NATURAL_ON_OBJECT",
  nmHasPictures: "NATURAL_PICTURES",
  nmIsPlain: "NATURAL_PLAIN",
};

/** The define under which a program leaves out one of the surface's samplers. */
export const withoutSampler = (sampler: string): string => `NATURAL_NO_${sampler.toUpperCase()}`;
export const withStructure = (structure: string): string => `NATURAL_WITH_${structure.toUpperCase()}`;

/** The clear coat reads this uniform inside functions, where it cannot be shadowed, and binds it only when on. */
export function bindCoatRefraction(uniforms: UniformBuffer, material: PBRMaterial): void {
  if (!material.clearCoat.isEnabled) uniforms.updateVector4("vClearCoatRefractionParams", COAT_REFRACTION);
}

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

const VARYINGS = [
  ...forVaryings((name) => `varying vec4 ${name}Varying;`),
  under("NATURAL_FROM_EYE", "varying vec4 nmFromEyeVarying;"),
];

function vertexHooks({ fit, vertex }: SurfaceProgram): Record<string, string[]> {
  const readsPosition = vertex.glsl.includes("nmRestPosition");
  return {
    CUSTOM_VERTEX_DEFINITIONS: [
      ...forAttributes(fit, (name) => `attribute vec4 ${name};`),
      under("NATURAL_PIECES", `attribute float ${PIECE_ATTRIBUTE};`),
      ...VARYINGS,
      "LIBRARY",
    ],
    CUSTOM_VERTEX_MAIN_END: [
      ...forAttributes(fit, (name, index) => `nmFit${index} = in.${name};`),
      readsPosition ? "nmRestPosition = in.position;" : "",
      under("NORMAL", "nmRestNormal = in.normal;"),
      // A skeleton bends the mesh, and the pattern with it: only the scale without the bones says how large it is.
      under(
        "INSTANCES",
        "nmWorld = mat4x4(in.world0, in.world1, in.world2, in.world3);",
        under("THIN_INSTANCES", "nmWorld = mesh.world * nmWorld;"),
        "#else",
        "nmWorld = mesh.world;",
      ),
      under("THIN_INSTANCES", "nmInstance = float(in.instanceIndex);"),
      under("NATURAL_PIECES", `nmInstance = in.${PIECE_ATTRIBUTE};`),
      under("NATURAL_MIRRORED", "nmRestNormal.x = -nmRestNormal.x;", "nmWorld[0] = -nmWorld[0];"),
      readsPosition ? under("NATURAL_MIRRORED", "nmRestPosition.x = -nmRestPosition.x;") : "",
      "nmMain();",
      ...forVaryings((name) => `out.${name}Varying = ${name};`),
      // Far from the origin, the world positions of neighboring pixels round to the same number. These do not.
      under(
        "NATURAL_FROM_EYE",
        "out.nmFromEyeVarying = finalWorld * vec4(positionUpdated, 0.0) + (finalWorld[3] - scene.vEyePosition);",
      ),
    ],
  };
}

const lightOf =
  (index: number, { hasUniformBuffers }: Target) =>
  (member: string): string =>
    hasUniformBuffers ? `light${index}.${member}` : member + index;

/**
 * A slope has more area to catch a lamp, but no more of the light that is the same from all sides. And Babylon's
 * translucency leaves out hemispheric lights, though one of those is all that many scenes have.
 */
function underSky(index: number, target: Target): string {
  const light = lightOf(index, target);
  const sky = (share: string): string =>
    `mix(${light("vLightGround")}, ${light("vLightDiffuse")}.rgb, ${share}) * uniforms.vLightingIntensity.x`;
  const behind = sky(`0.5 - 0.5 * dot(normalW, ${light("vLightData")}.xyz)`);
  // A slope that faces the ground has less than the mean to give back, and would go black.
  const even = sky(`min(0.5, 1.0 + dot(normalW, ${light("vLightData")}.xyz))`);
  return under(
    `HEMILIGHT${index}`,
    `finalDiffuse -= (nmArea - 1.0) * surfaceAlbedo * ${even};`,
    under("SS_TRANSLUCENCY", `finalDiffuse += nmTransmission * ${behind};`),
  );
}

/** Light bounces into the side of a ridge that faces away from the sun, so that side is the richer in color. */
function bounceFromSun(index: number, target: Target): string {
  const away = `dot(nmSlopeW, -normalize(${lightOf(index, target)("vLightData")}.xyz))`;
  const richness = "(surfaceAlbedo - dot(surfaceAlbedo, vec3(0.21, 0.72, 0.07)))";
  return under(`DIRLIGHT${index}`, `finalDiffuse *= 1.0 + ${BOUNCE_GAIN} * ${away} * ${richness};`);
}

/** A sampler that is left out becomes another name for the noise, which every surface has, so the code compiles. */
function samplersOf({ samplers }: Shader): string[] {
  return Object.values(samplers).map((name) =>
    under(withoutSampler(name), `#define ${name} ${samplers.noise}`, "#else", `uniform highp sampler2D ${name};`),
  );
}

/** Constants, so that the browser drops what they switch off before the driver has to compile it. */
function switchesOf({ structures }: Shader): string[] {
  return [...Object.entries(SWITCH_DEFINES), ...structures.map((name) => [switchOf(name), withStructure(name)])].map(
    ([name, define]) => under(define, `const bool ${name} = true;`, "#else", `const bool ${name} = false;`),
  );
}

function fragmentHooks({ fragment }: SurfaceProgram, target: Target): Record<string, string[]> {
  return {
    CUSTOM_FRAGMENT_DEFINITIONS: [
      ...VARYINGS,
      ...samplersOf(fragment),
      ...switchesOf(fragment),
      target.wgsl ? shadowDepths(target.lights) : "",
      "precision highp int;\nLIBRARY",
    ],
    // This early, decals and other plugins still apply on top of the surface.
    CUSTOM_FRAGMENT_MAIN_BEGIN: [
      ...forVaryings((name) => `${name} = in.${name}Varying;`),
      under(
        "NATURAL_FROM_EYE",
        "nmPositionW = in.nmFromEyeVarying.xyz;",
        "#else",
        "nmPositionW = in.vPositionW - scene.vEyePosition.xyz;",
      ),
      under("NORMAL", "nmNormalW = in.vNormalW;"),
      under("NATURAL_TWO_SIDED", "nmHandedness = scene.vEyePosition.w;"),
      "nmOnScreen = 1.0;",
      "nmEyeW = vec3(0.0);",
      "nmMain();",
      // An opaque draw would write a coverage into the canvas, and the page would show through.
      "#ifndef ALPHABLEND",
      "nmColor.a = 1.0;",
      "#endif",
      // These hide Babylon's uniforms behind values of our own, for the rest of `main`.
      target.wgsl ? "var uniforms = uniforms;" : "",
      "vec4 uniforms.vAlbedoColor = nmColor;",
      "float uniforms.baseWeight = 1.0;",
      "float uniforms.baseDiffuseRoughness = 0.0;",
      `vec4 uniforms.vReflectivityColor = vec4(0.0, 1.0, ${IOR}, ${F0});`,
      `vec4 uniforms.vMetallicReflectanceFactors = vec4(nmSpecular.rgb / ${F0}, nmSpecular.a);`,
      under("NATURAL_OLD_GLOW", "vec3 uniforms.vEmissiveColor = vec3(0.0);"),
      under("ANISOTROPIC", "vec3 uniforms.vAnisotropy = vec3(1.0, 0.0, nmAnisotropy);"),
      under("CLEARCOAT", "vec2 uniforms.vClearCoatParams = nmCoat;"),
      under(
        "SHEEN",
        "vec4 uniforms.vSheenColor = vec4(nmSheen.rgb, 1.0);",
        "float uniforms.vSheenRoughness = nmSheen.a;",
      ),
      under(
        "SS_TRANSLUCENCY",
        `vec3 uniforms.vSubSurfaceIntensity = vec3(0.0, ${TRANSLUCENT_SHARE}, 0.0);`,
        `vec4 uniforms.vTranslucencyColor = vec4(nmTransmission / ${TRANSLUCENT_SHARE}, 0.0);`,
        "vec2 uniforms.vThicknessParam = vec2(0.0);",
        "vec3 uniforms.vDiffusionDistance = vec3(1.0);",
      ),
    ],
    CUSTOM_FRAGMENT_BEFORE_LIGHTS: [
      // The clear coat takes this for its own normal. It follows a kept normal map, as varnish follows a carving.
      under("CLEARCOAT", "geometricNormalW = normalize(nmSide * normalW - nmCoatSlopeW);"),
      "normalW = normalize(nmSide * normalW - nmSlopeW);",
      under(
        "ANISOTROPIC",
        // Only the highlight reads this frame.
        "vec3 nmDipped = normalize(normalW - nmDipW);",
        "TBN = mat3x3(cross(nmFiberW, nmDipped), cross(nmDipped, cross(nmFiberW, nmDipped)), nmDipped);",
      ),
    ],
    CUSTOM_FRAGMENT_UPDATE_METALLICROUGHNESS: ["metallicRoughness = vec2(nmMetal, nmRoughness);"],
    CUSTOM_FRAGMENT_BEFORE_FINALCOLORCOMPOSITION: [
      under("REFLECTION", "finalIrradiance *= nmOcclusion;", "finalRadianceScaled *= nmOcclusion;"),
      "finalDiffuse *= nmArea;",
      ...Array.from(
        { length: target.lights },
        (_, index) => `${underSky(index, target)}\n${bounceFromSun(index, target)}`,
      ),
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
export function customCode(program: SurfaceProgram, stage: Stage, target: Target): Record<string, string> {
  const hooks = (stage === "vertex" ? vertexHooks : fragmentHooks)(program, target);
  const spelled = (lines: string[]): string =>
    spell(`\n${under(ENABLED, ...lines)}`, stage, target.wgsl, program[stage]);
  const entries = Object.entries(hooks).map(([hook, lines]) => [hook, spelled(lines)]);
  return Object.fromEntries([...entries, ...patchesFor(target.wgsl)]) as Record<string, string>;
}
