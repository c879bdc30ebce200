// Lines of Babylon's PBR shader that have no hook, and that a surface must replace. Babylon 9.0 fills in each `$` once,
// and replaces the first text that equals a match, so a group is used once and no two matches are alike.
import { spell } from "../gpu/dialect.js";
import type { Cutout } from "../geometry/cutout.js";
import { isHole } from "../surface/cutout.js";

const ON = "defined(NATURAL_SURFACE)";
const DEPTH_IN_PIXEL = "defined(NATURAL_DEPTH_IN_PIXEL)";

const UNDIPPED_IRRADIANCE = `
vec3 nmAlong = cross(normalW, anisotropicOut.anisotropicTangent);
vec3 nmUndipped = normalize(anisotropicOut.anisotropicNormal - nmAlong * dot(nmAlong, anisotropicOut.anisotropicNormal));
vec3 irradianceVector = (reflectionMatrix * vec4(nmUndipped, 0.0)).xyz;`;

/** A pattern must end on a semicolon, since Babylon drops one that starts a line. */
function replace(pattern: RegExp, when: string, code: string): [string, string] {
  return [`!(${pattern.source})`, `\n#if ${when}\n${code}\n#else\n$1\n#endif`];
}

function append(pattern: RegExp, when: string, code: string): [string, string] {
  return [`!(${pattern.source})`, `$1\n#if ${when}\n${code}\n#endif`];
}

/** Cuts the holes of one of Babylon's maps, and leaves it white, so that it has no other effect. */
function holesOf(
  map: "Albedo" | "Opacity",
  texel: string,
  special: [string, Cutout["channel"]],
  wgsl: boolean,
): [string, string] {
  const sampler = `${map.toLowerCase()}Sampler`;
  const read = (levels: string): string => `textureBiased(${sampler}, in.v${map}UV, ${levels})`;
  const cut = (channel: Cutout["channel"]): string =>
    `if (${isHole(channel, read, "nmCutoff", "nmGamma")}) { discard; }`;
  const code = `
#ifdef NATURAL_TESTED
float nmCutoff = ALPHATESTVALUE;
#else
float nmCutoff = 0.0;
#endif
#ifdef GAMMAALBEDO
float nmGamma = 1.0;
#else
float nmGamma = 0.4545;
#endif
#ifdef ${special[0]}
${cut(special[1])}
#else
${cut("alpha")}
#endif
${texel} = vec4(1.0);
vec2 uniforms.v${map}Infos = vec2(0.0, 1.0);`;
  return append(new RegExp(`${texel}[^;=]*=[^;]*${sampler}[^;]*;`), ON, spell(code, "fragment", wgsl));
}

/** As the entries of a plugin's custom code. */
export function patchesFor(wgsl: boolean): [string, string][] {
  return [
    holesOf("Albedo", "albedoTexture", ["NATURAL_HOLES_BLACK", "black"], wgsl),
    holesOf("Opacity", "opacityMap", ["OPACITYRGB", "gray"], wgsl),
    // Anisotropy takes a frame from the UVs, which the surface replaces. They would cost a varying, and may not exist.
    replace(/(?:vec2|var) TBNUV[^;]*vMainUV1[^;]*;/, ON, spell("vec2 TBNUV = vec2(0.0);", "fragment", wgsl)),
    // The function for clustered lights gives the sheen a normal that only `main` has, and a roughness that it has
    // itself only where there are highlights.
    replace(
      /info\.sheen=computeSheenLighting\([^;]*,AARoughnessFactor,[^;]*;/,
      ON,
      "info.sheen = computeSheenLighting(preInfo, N, sheenOut.sheenColor, specularEnvironmentR90, 0.0, light.vLightDiffuse.rgb);",
    ),
    // In Babylon 9.0 it also gives the anisotropy a reflectance that it has only under a clear coat.
    replace(/clearcoatOut\.(specularEnvironmentR0,specularEnvironmentR90,AARoughnessFactor,[^;]*;)/, ON, "$2"),
    // Where no light has a specular color, a hemispheric one has no half vector, which turns a clear coat white.
    append(
      /preInfo=computeHemisphericPreLightingInfo\(([^,]*),[^;]*;/,
      `${ON} && !defined(SPECULARTERM)`,
      "preInfo.L = normalize($2.xyz); preInfo.H = normalize(viewDirectionW + preInfo.L); preInfo.VdotH = saturate(dot(viewDirectionW, preInfo.H));",
    ),
    // The diffuse light of the environment follows the highlight's normal, and so would follow the fibers' dip.
    replace(
      /(?:vec3 irradianceVector|var irradianceVector)[^;]*anisotropicNormal[^;]*;/,
      ON,
      spell(UNDIPPED_IRRADIANCE, "fragment", wgsl),
    ),
    ...(wgsl ? [replace(/(?:varying |vertexOutputs\.)vDepthMetric[^;]*;/, DEPTH_IN_PIXEL, "")] : []),
  ];
}

function depthsOf(light: number): string {
  const depthOf = (cascade: string): string =>
    `#define fragmentInputs.vDepthMetric${light}${cascade} ` +
    `((light${light}.depthValues.x+nmDepthSign*fragmentInputs.vPositionFromLight${light}${cascade}.z)/light${light}.depthValues.y)`;
  const cascades = ["_0", "_1", "_2", "_3"].map(depthOf).join("\n");
  return `#ifdef SHADOWCSM${light}\n${cascades}\n#else\n${depthOf("")}\n#endif`;
}

/**
 * WGSL spends a whole varying on the depth of each shadow or cascade, which follows from another varying exactly.
 * These macros stand in for the ones that are patched out.
 */
export function shadowDepths(lights: number): string {
  const sign = "#ifdef USE_REVERSE_DEPTHBUFFER\nconst nmDepthSign = -1.0;\n#else\nconst nmDepthSign = 1.0;\n#endif";
  const macros = Array.from({ length: lights }, (_, light) => `#ifdef SHADOW${light}\n${depthsOf(light)}\n#endif`);
  return [`#if ${DEPTH_IN_PIXEL}`, sign, ...macros, "#endif"].join("\n");
}
