// Switches a surface on in Babylon's PBR shader by overriding its defines, and never a property of the material.
import type { Cutout } from "../geometry/cutout.js";
import type { SurfaceProgram } from "../surface/definition.js";
import type { Appearance, Lobe } from "../surface/shaderInputs.js";
import { fitToDevice, type Draw } from "./budget.js";
import type { Defines } from "./demand.js";
import { ENABLED, SWITCH_DEFINES, withoutSampler, withStructure } from "./pbrShader.js";

const LOBE_DEFINES: Record<Lobe, readonly string[]> = {
  anisotropy: ["ANISOTROPIC"],
  clearCoat: ["CLEARCOAT", "CLEARCOAT_DEFAULTIOR"],
  sheen: ["SHEEN", "SHEEN_ROUGHNESS"],
  translucency: ["SUBSURFACE", "SS_TRANSLUCENCY"],
};

/** All that describes what the material was made of before. Occlusion, light maps and decals are not among it. */
const OLD_SURFACE =
  /^(ALBEDO|ALPHAFROMALBEDO|ALPHATEST|(LINEAR)?ALPHAFRESNEL|OPACITY|BASE_WEIGHT|BASE_DIFFUSE_ROUGHNESS|PARALLAX.*|DETAIL|MICROSURFACE.*|(METALLIC_)?REFLECTANCE|EMISSIVE|VERTEX(COLOR|ALPHA)|MORPHTARGETS_COLOR|UNLIT|FORCENORMALFORWARD|SUBSURFACE|(SS_|SHEEN|CLEARCOAT|ANISOTROPIC|IRIDESCENCE).*)$/;

const OWN_DEFINES = [
  ENABLED,
  "NATURAL_OLD_GLOW",
  "NATURAL_PIECES",
  "NATURAL_MIRRORED",
  "NATURAL_TWO_SIDED",
  "NATURAL_EXTRA",
  "NATURAL_FROM_EYE",
  "NATURAL_DEPTH_IN_PIXEL",
  "NATURAL_TESTED",
  "NATURAL_HOLES_BLACK",
];

/** Babylon caches programs by their defines alone, so the surface is named in one even while it is switched off. */
export function declareDefines({ name, fragment }: SurfaceProgram): Defines {
  const names = [
    ...OWN_DEFINES,
    ...Object.values(SWITCH_DEFINES),
    ...Object.values(fragment.samplers).map(withoutSampler),
    ...fragment.structures.map(withStructure),
  ];
  return { ...Object.fromEntries(names.map((each) => [each, false])), [`NATURAL_${name.toUpperCase()}`]: true };
}

/** What decides the program, besides the mesh and the surface. Code that a variant has no use for is compiled out. */
export interface Variant extends Pick<
  Appearance,
  "isLow" | "isOnObject" | "hasPictures" | "followsUvs" | "structures" | "idleLobes"
> {
  readonly hasPieces: boolean;
  readonly isPlain: boolean;
  /** Whether the geometry is the mirror image of the one that was fitted, as after an export. */
  readonly isMirrored: boolean;
  readonly keepsNormalMap: boolean;
  readonly cutout: Cutout | null;
}

/** A copy of Babylon's defines, as the surface would have them on a device with no limits. */
function wantedDefines(babylons: Defines, { material, program }: Draw, variant: Variant): Defines {
  const defines = { ...babylons };
  for (const name in babylons) if (babylons[name] === true && OLD_SURFACE.test(name)) defines[name] = false;
  if (!variant.keepsNormalMap) defines.BUMP = defines.OBJECTSPACE_NORMALMAP = false;
  const { cutout } = variant;
  // The map stays bound, and pbrPatches.ts reads its holes alone.
  const holesIn = cutout?.texture === material.opacityTexture ? "OPACITY" : "ALBEDO";
  if (cutout) defines[holesIn] = babylons[holesIn];
  for (const lobe of program.lobes)
    if (!variant.idleLobes.includes(lobe)) for (const name of LOBE_DEFINES[lobe]) defines[name] = true;
  for (const name of program.pictures) defines[withoutSampler(program.fragment.samplers[name])] = !variant.hasPictures;
  for (const name of variant.structures) defines[withStructure(name)] = true;
  return Object.assign(defines, {
    [ENABLED]: true,
    NATURAL_OLD_GLOW: material.emissiveTexture != null,
    NATURAL_TESTED: !!cutout?.cutoff,
    NATURAL_HOLES_BLACK: cutout?.channel === "black",
    NATURAL_TWO_SIDED: !material.backFaceCulling,
    NATURAL_PIECES: variant.hasPieces && defines.INSTANCES,
    NATURAL_LOW: variant.isLow,
    NATURAL_MIRRORED: variant.isMirrored,
    NATURAL_ON_OBJECT: variant.isOnObject,
    NATURAL_PICTURES: variant.hasPictures,
    // Each instance has a size of its own.
    NATURAL_PLAIN: variant.isPlain && !defines.INSTANCES,
    NATURAL_EXTRA: program.readsExtra(variant),
    NATURAL_FROM_EYE: true,
    METALLICWORKFLOW: true,
    REFLECTIVITY: defines.REFLECTIVITY && defines.AOSTOREINMETALMAPRED,
    // Babylon knows which face is the front only under twoSidedLighting, so the surface tells the sides by their normals.
    TWOSIDEDLIGHTING: false,
    // Per-vertex irradiance would flatten the relief.
    USESPHERICALINVERTEX: false,
    // It would not pull the fit's attributes.
    USE_VERTEX_PULLING: false,
  });
}

const overridden = new WeakMap<Defines, Defines>();

/** Gives the defines back to Babylon, which works out anew only the kinds that are dirty, and trusts the rest. */
export function restoreDefines(defines: Defines): void {
  Object.assign(defines, overridden.get(defines));
  overridden.delete(defines);
}

/** Switches the surface on, and returns what the device has no room for. */
export function overrideDefines(defines: Defines, draw: Draw, variant: Variant): string[] {
  const fitted = fitToDevice(wantedDefines(defines, draw, variant), draw);
  if (!fitted) return [`the ${draw.program.name}`];
  const before: Defines = {};
  for (const name in fitted.defines) {
    if (fitted.defines[name] !== defines[name]) [before[name], defines[name]] = [defines[name], fitted.defines[name]];
  }
  overridden.set(defines, before);
  return fitted.losses;
}

export function readsPieceAttribute(defines: Defines | null): boolean {
  return defines?.NATURAL_PIECES === true;
}

export function isPlainProgram(defines: Defines | null): boolean {
  return defines?.NATURAL_PLAIN === true;
}
