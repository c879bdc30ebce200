// The one file that knows Babylon's PBR shader: its hooks, its defines, and the variables that we borrow.
// A hook that matches nothing fails silently, so tests/render/channels.test.js watches each one.
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import { Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import type { Lobe, SurfaceProgram } from "./definition.js";
import { PIECE_ATTRIBUTE } from "./pieces.js";
import { declareSamplers } from "./shader.js";

type Defines = Record<string, unknown>;

const ENABLED = "NATURAL_SURFACE";
const VARYINGS = ["nmPlace", "nmFacing", "nmExtra"];

/** Reflectance at normal incidence and index of refraction, as Babylon's clear coat has them by default. */
const F0 = 0.04;
const IOR = 1.5;
const COAT_REFRACTION = new Vector4(F0, 1 / IOR, 1 - IOR, 1 + IOR);

/**
 * Babylon takes the translucent share out of the diffuse light, for some kinds of light only. Our surfaces have
 * already divided the light, so the share is made negligible and the transmitted color carries the whole.
 */
const TRANSLUCENT_SHARE = 0.001;

const LOBE_DEFINES: Record<Lobe, readonly string[]> = {
  anisotropy: ["ANISOTROPIC"],
  clearCoat: ["CLEARCOAT", "CLEARCOAT_DEFAULTIOR"],
  sheen: ["SHEEN", "SHEEN_ROUGHNESS"],
  translucency: ["SUBSURFACE", "SS_TRANSLUCENCY"],
};

/** All that describes what the material was made of before. Occlusion, light maps and decals are not among it. */
const OLD_SURFACE =
  /^(ALBEDO|ALPHAFROMALBEDO|(LINEAR)?ALPHAFRESNEL|OPACITY|BASE_WEIGHT|BASE_DIFFUSE_ROUGHNESS|PARALLAX.*|DETAIL|MICROSURFACE.*|(METALLIC_)?REFLECTANCE|EMISSIVE|VERTEX(COLOR|ALPHA)|UNLIT|FORCENORMALFORWARD|SUBSURFACE|(SS_|SHEEN|CLEARCOAT|ANISOTROPIC|IRIDESCENCE).*)$/;

/** Babylon caches programs by their defines alone, so the surface is named in one even while it is switched off. */
export function declareDefines({ name }: SurfaceProgram): Defines {
  return {
    [ENABLED]: false,
    [`NATURAL_${name.toUpperCase()}`]: true,
    NATURAL_OLD_GLOW: false,
    NATURAL_PIECES: false,
    NATURAL_LOW: false,
    NATURAL_MIRRORED: false,
    NATURAL_TAILORED: false,
    NATURAL_PICTURES: false,
    NATURAL_TWO_SIDED: false,
    NATURAL_FROM_EYE: false,
  };
}

/** What decides the program, besides the surface. Code that a variant has no use for is compiled out. */
export interface Variant {
  readonly lobes: readonly Lobe[];
  readonly hasPieces: boolean;
  readonly isLow: boolean;
  /** Whether the geometry is the mirror image of the one that was fitted, as after an export. */
  readonly isMirrored: boolean;
  readonly keepsNormalMap: boolean;
  readonly isTailored: boolean;
  readonly hasPictures: boolean;
}

/** Varyings: Babylon's for the position, normal, face, fog, prepass, clip plane and UVs; and all four of ours. */
const USUAL_VARYINGS = 11;
const SHADOW_VARYINGS = 2;
const CASCADED_SHADOW_VARYINGS = 9;

/** Whether the shadows leave room for `nmFromEyeVarying`, which the surface can do without. */
function hasSpareVarying(defines: Defines, material: PBRMaterial): boolean {
  let spare = material.getScene().getEngine().getCaps().maxVaryingVectors - USUAL_VARYINGS;
  for (let light = 0; light < material.maxSimultaneousLights; light++) {
    if (defines[`SHADOW${light}`]) spare -= defines[`SHADOWCSM${light}`] ? CASCADED_SHADOW_VARYINGS : SHADOW_VARYINGS;
  }
  return spare >= 0;
}

/** Babylon resets the defines of those lobes only that the material has switched on. */
function clearBorrowedLobes(defines: Defines, { anisotropy, clearCoat, sheen, subSurface }: PBRMaterial): void {
  const isOwn: Record<Lobe, boolean> = {
    anisotropy: anisotropy.isEnabled,
    clearCoat: clearCoat.isEnabled,
    sheen: sheen.isEnabled,
    translucency: subSurface.isTranslucencyEnabled || subSurface.isRefractionEnabled || subSurface.isScatteringEnabled,
  };
  for (const [lobe, names] of Object.entries(LOBE_DEFINES)) {
    // The material's own textures may need the UVs.
    if (!isOwn[lobe as Lobe]) for (const name of names) defines[name] &&= name === "MAINUV1";
  }
}

/** Switches the surface on in the shader, or off for a null variant, without touching a property of the material. */
export function setDefines(defines: Defines, material: PBRMaterial, variant: Variant | null): void {
  defines[ENABLED] = variant !== null;
  defines.NATURAL_OLD_GLOW = variant !== null && material.emissiveTexture != null;
  defines.NATURAL_TWO_SIDED = variant !== null && !material.backFaceCulling;
  defines.NATURAL_PIECES = variant?.hasPieces === true && defines.INSTANCES;
  defines.NATURAL_FROM_EYE = variant !== null && hasSpareVarying(defines, material);
  defines.NATURAL_LOW = variant?.isLow === true;
  defines.NATURAL_MIRRORED = variant?.isMirrored === true;
  defines.NATURAL_TAILORED = variant?.isTailored === true;
  defines.NATURAL_PICTURES = variant?.hasPictures === true;
  if (!variant) return clearBorrowedLobes(defines, material);
  for (const name in defines) if (defines[name] === true && OLD_SURFACE.test(name)) defines[name] = false;
  if (!variant.keepsNormalMap) defines.BUMP = defines.OBJECTSPACE_NORMALMAP = false;
  for (const lobe of variant.lobes) for (const name of LOBE_DEFINES[lobe]) defines[name] = true;
  defines.METALLICWORKFLOW = true;
  defines.REFLECTIVITY &&= defines.AOSTOREINMETALMAPRED;
  // Babylon knows which face is the front only under twoSidedLighting, so the surface tells the sides by their normals.
  defines.TWOSIDEDLIGHTING = false;
  // Per-vertex irradiance would flatten the relief.
  defines.USESPHERICALINVERTEX = false;
}

export function readsPieceAttribute(defines: Defines | null): boolean {
  return defines?.NATURAL_PIECES === true;
}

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

function vertexHooks(
  { fit, vertex }: SurfaceProgram,
  { wgsl, attribute, toFragment, declare }: Dialect,
): Record<string, string[]> {
  return {
    CUSTOM_VERTEX_DEFINITIONS: [
      ...fit.attributes.map((name) => declare("attribute", name)),
      under("NATURAL_PIECES", wgsl ? `attribute ${PIECE_ATTRIBUTE}: f32;` : `attribute float ${PIECE_ATTRIBUTE};`),
      ...VARYINGS.map((name) => declare("varying", `${name}Varying`)),
      under("NATURAL_FROM_EYE", declare("varying", "nmFromEyeVarying")),
      wgsl ? vertex.wgsl : vertex.glsl,
    ],
    CUSTOM_VERTEX_MAIN_END: [
      ...fit.attributes.map((name, index) => `nmFit${index} = ${attribute(name)};`),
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
      ...VARYINGS.map((name) => `${toFragment(`${name}Varying`)} = ${name};`),
      // Far from the origin, the world positions of neighboring pixels round to the same number. These do not.
      under(
        "NATURAL_FROM_EYE",
        `${toFragment("nmFromEyeVarying")} = finalWorld * vec4(positionUpdated, 0.0) + (finalWorld[3] - ${wgsl ? "scene." : ""}vEyePosition);`,
      ),
    ],
  };
}

/** Babylon's translucency leaves out hemispheric lights, and one of those is all that many scenes have. */
function skyFromBehind(index: number, wgsl: boolean): string {
  const light = `light${index}`;
  const behind = `mix(${light}.vLightGround, ${light}.vLightDiffuse.rgb, 0.5 - 0.5 * dot(normalW, ${light}.vLightData.xyz))`;
  return under(
    `HEMILIGHT${index}`,
    `finalDiffuse += nmTransmission * ${behind} * ${wgsl ? "uniforms." : ""}vLightingIntensity.x;`,
  );
}

function fragmentHooks(
  { fragment }: SurfaceProgram,
  { wgsl, fromVertex, declare, shadow }: Dialect,
  lights: number,
): Record<string, string[]> {
  return {
    CUSTOM_FRAGMENT_DEFINITIONS: [
      ...VARYINGS.map((name) => declare("varying", `${name}Varying`)),
      under("NATURAL_FROM_EYE", declare("varying", "nmFromEyeVarying")),
      declareSamplers(fragment, wgsl),
      wgsl ? fragment.wgsl : `precision highp int;\n${fragment.glsl}`,
    ],
    // This early, decals and other plugins still apply on top of the surface.
    CUSTOM_FRAGMENT_MAIN_BEGIN: [
      ...VARYINGS.map((name) => `${name} = ${fromVertex(`${name}Varying`)};`),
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
    // Anisotropy takes a frame from the UVs, which is replaced below. They would cost a varying, and may not exist.
    "!((?:vec2|var) TBNUV[^;]*vMainUV1[^;]*;)": [`${wgsl ? "var" : "vec2"} TBNUV = vec2(0.0);`, "#else", "$1"],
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
      under("SS_TRANSLUCENCY", ...Array.from({ length: lights }, (_, index) => skyFromBehind(index, wgsl))),
    ],
  };
}

/** The code for each of Babylon's hooks in one stage. */
export function customCode(
  program: SurfaceProgram,
  stage: string,
  wgsl: boolean,
  lights: number,
): Record<string, string> {
  const hooks = (stage === "vertex" ? vertexHooks : fragmentHooks)(program, wgsl ? WGSL : GLSL, lights);
  return Object.fromEntries(Object.entries(hooks).map(([hook, lines]) => [hook, `\n${under(ENABLED, ...lines)}`]));
}
