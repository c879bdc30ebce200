// What a surface keeps of a material, read by name, so that no other class of material enters the bundle.
import { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { fieldOf, isFromGltf, setTexels, shareLoaderNotes } from "../babylon/internals.js";

// prettier-ignore
const VALUES = [
  "backFaceCulling", "cullBackFaces", "separateCullingPass", "sideOrientation", "fillMode", "pointSize", "fogEnabled",
  "zOffset", "zOffsetUnits", "depthFunction", "disableDepthWrite", "forceDepthWrite", "useLogarithmicDepth",
  "clipPlane", "clipPlane2", "clipPlane3", "clipPlane4", "clipPlane5", "clipPlane6",
  "invertNormalMapX", "invertNormalMapY", "useObjectSpaceNormalMap",
  "ambientTextureStrength", "ambientTextureImpactOnAnalyticalLights", "useAmbientInGrayScale", "useLightmapAsShadowmap",
  "twoSidedLighting", "maxSimultaneousLights", "disableLighting", "directIntensity", "environmentIntensity",
  "usePhysicalLightFalloff", "useGLTFLightFalloff", "useHorizonOcclusion", "useRadianceOcclusion",
  "enableSpecularAntiAliasing", "realTimeFiltering", "realTimeFilteringQuality", "emissiveColor", "emissiveIntensity",
] as const;
const TEXTURES = ["bumpTexture", "ambientTexture", "lightmapTexture", "reflectionTexture", "emissiveTexture"] as const;

type Settings = Partial<Pick<PBRMaterial, (typeof VALUES)[number] | (typeof TEXTURES)[number]>>;

const OPEN_PBR_NAMES: Partial<Record<keyof Settings, string>> = {
  bumpTexture: "geometryNormalTexture",
  ambientTexture: "ambientOcclusionTexture",
  emissiveTexture: "emissionColorTexture",
  emissiveColor: "emissionColor",
  emissiveIntensity: "emissionLuminance",
};

const isOpenPbr = (material: Material): boolean => "geometryNormalTexture" in material;

/** Those that a material has, under a `PBRMaterial`'s names. */
export function settingsOf(material: Material): Settings {
  const entries = [...VALUES, ...TEXTURES].map((name) => {
    const own = (isOpenPbr(material) && OPEN_PBR_NAMES[name]) || name;
    // The two simple PBR classes rename their properties, but keep them in the fields of the class they share.
    return [name, Reflect.get(material, own) ?? fieldOf(material, own)] as [string, unknown];
  });
  return Object.fromEntries(entries.filter(([name, value]) => value instanceof BaseTexture || isValue(name, value)));
}

function isValue(name: string, value: unknown): boolean {
  return value !== undefined && value !== null && !name.endsWith("Texture");
}

const atFullLevel = new WeakMap<BaseTexture, BaseTexture>();

/** The same texels with a level of 1, for as long as the texture lives. */
function withFullLevel(texture: BaseTexture): BaseTexture {
  const known = texture.level === 1 ? texture : atFullLevel.get(texture);
  if (known && (known === texture || known.getScene())) return known;
  const clone = texture.clone();
  if (!clone) return texture;
  const texels = texture.getInternalTexture();
  // The clone of a dynamic texture is blank.
  if (texels && clone.getInternalTexture() !== texels) {
    clone.releaseInternalTexture();
    texels.incrementReferences();
    setTexels(clone, texels);
  }
  clone.level = 1;
  texture.onDisposeObservable.addOnce(() => clone.dispose());
  atFullLevel.set(texture, clone);
  return clone;
}

/** Gives a new `PBRMaterial` the settings of a material of another class. */
export function takeSettings(copy: PBRMaterial, old: Material): void {
  const { emissiveTexture, emissiveColor, ...settings } = settingsOf(old);
  Object.assign(copy, settings, { metadata: old.metadata as unknown });
  shareLoaderNotes(copy, old);
  old.stencil.copyTo(copy.stencil);
  if (emissiveColor instanceof Color3 && !emissiveTexture) copy.emissiveColor = emissiveColor.clone();
  const { imageProcessingConfiguration } = old as Partial<Pick<PBRMaterial, "imageProcessingConfiguration">>;
  if (imageProcessingConfiguration) copy.imageProcessingConfiguration = imageProcessingConfiguration;
  // Reading its property would make one.
  const decals = old.pluginManager?.getPlugin("DecalMap");
  if (decals && copy.decalMap) decals.copyTo(copy.decalMap);
  takeAlpha(copy, old);
  if (isOpenPbr(old)) takeFromOpenPbr(copy, old);
  else if ("specularPower" in old) takeFromStandard(copy, old);
}

/** For the holes that it may have. A surface hides all else of these. */
function takeAlpha(copy: PBRMaterial, old: Material): void {
  const isTested = old.needAlphaTesting();
  if (!isTested && !old.needAlphaBlending()) return;
  const [mask] = ["opacityTexture", "geometryOpacityTexture"]
    .map((name): unknown => Reflect.get(old, name))
    .filter(Boolean);
  const color = old.getAlphaTestTexture() ?? (Reflect.get(old, "baseColorTexture") as BaseTexture | undefined);
  if (mask instanceof BaseTexture) copy.opacityTexture = mask;
  else if (color?.hasAlpha) copy.albedoTexture = color;
  else return;
  copy.transparencyMode = isTested ? Material.MATERIAL_ALPHATEST : Material.MATERIAL_ALPHABLEND;
  copy.alphaCutOff = Number(Reflect.get(old, "alphaCutOff") ?? copy.alphaCutOff);
}

function takeFromStandard(copy: PBRMaterial, old: Material): void {
  // Its reflection is part of its look, and no light. So is a glow that only serves to show it unlit or brighter.
  const isGlowItsLook = copy.disableLighting || !!Reflect.get(old, "diffuseTexture");
  copy.emissiveColor = isGlowItsLook ? Color3.Black() : copy.emissiveColor.toLinearSpace();
  copy.disableLighting = false;
  copy.reflectionTexture = null;
  copy.ambientTextureImpactOnAnalyticalLights = 1;
}

function takeFromOpenPbr(copy: PBRMaterial, old: Material): void {
  const { ambientTexture, bumpTexture } = copy;
  if (ambientTexture) {
    // There the level is the occlusion's strength. Here it would darken everything.
    copy.ambientTextureStrength = ambientTexture.level;
    copy.ambientTexture = withFullLevel(ambientTexture);
    copy.useAmbientInGrayScale = true;
  }
  if (!isFromGltf(old)) return;
  // What the glTF loader sets on a PBRMaterial alone.
  copy.enableSpecularAntiAliasing = true;
  if (!bumpTexture || copy.invertNormalMapX || copy.invertNormalMapY) return;
  copy.invertNormalMapY = old.getScene().useRightHandedSystem;
  copy.invertNormalMapX = !copy.invertNormalMapY;
}
