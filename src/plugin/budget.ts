// A surface adds varyings, textures and attributes to a program that may be near the device's limits already.
// This asks for no more than it reads, and gives up a nicety before a frame.
import type { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { pluginsOf } from "../babylon/internals.js";
import { PIECE_ATTRIBUTE } from "../geometry/pieces.js";
import type { SurfaceProgram } from "../surface/definition.js";
import {
  countTextures,
  countVaryings,
  KEPT_MAPS,
  lightsIn,
  listAttributes,
  numbered,
  SIX,
  type Defines,
  type Demand,
} from "./demand.js";
import { withoutSampler } from "./pbrShader.js";

/** One mesh under a surface. */
export interface Draw {
  readonly material: PBRMaterial;
  readonly mesh: Mesh;
  readonly program: SurfaceProgram;
  /** The surface's samplers that its recipe does not read. */
  readonly idleSamplers: readonly string[];
}

/** A way to ask for less. It has a `loss` if the picture shows it. */
export interface Economy {
  readonly defines: Defines;
  readonly loss?: string;
}

/** The one that is least missed comes first. */
function economiesFor(defines: Defines, { material, idleSamplers }: Draw): Economy[] {
  const lastFirst = lightsIn(defines).reverse();
  const withoutPenumbra = (light: number): Economy => ({
    // The only filter that reads the same map and the same uniforms.
    defines: { [`SHADOWPCSS${light}`]: false, [`SHADOWPCF${light}`]: true, [`SHADOWLOWQUALITY${light}`]: true },
    loss: "a shadow's soft edge",
  });
  return [
    { defines: { NATURAL_DEPTH_IN_PIXEL: material.getScene().getEngine().isWebGPU } },
    ...idleSamplers.map((sampler) => ({ defines: { [withoutSampler(sampler)]: true } })),
    { defines: { NATURAL_FROM_EYE: false } },
    // The normal map then takes its frame from the UVs.
    { defines: { TANGENT: false } },
    { defines: { NATURAL_PIECES: false }, loss: "the differences between instances" },
    { defines: { BUMP: false, OBJECTSPACE_NORMALMAP: false }, loss: "the normal map" },
    { defines: { AMBIENT: false, REFLECTIVITY: false }, loss: "the occlusion map" },
    ...lastFirst.filter((light) => defines[`SHADOWPCSS${light}`]).map(withoutPenumbra),
    { defines: { FOG: false }, loss: "fog" },
    ...lastFirst.map((light) => ({
      defines: { [`SHADOW${light}`]: false, [`SHADOWCSM${light}`]: false },
      loss: "a shadow",
    })),
    { defines: { LIGHTMAP: false }, loss: "the light map" },
    { defines: { ALBEDO: false, OPACITY: false }, loss: "the cut-out" },
  ];
}

/** What the material's other plugins may add, taken as if all of it were switched on. */
interface Neighbors {
  readonly varyings: number;
  readonly textures: number;
  readonly attributes: readonly string[];
  /** Whether their code may read something of this name. */
  mayRead(name: RegExp): boolean;
}

function neighborsOf({ material, mesh, program }: Draw): Neighbors {
  const [samplers, attributes]: string[][] = [[], []];
  let [vertex, fragment] = ["", ""];
  for (const plugin of pluginsOf(material)) {
    if (plugin.name === program.className) continue;
    const code = ["vertex", "fragment"].map((stage) => plugin.getCustomCode(stage, material.shaderLanguage));
    // Babylon's own lobes have no code of their own, and are counted by their defines.
    if (!code.some(Boolean)) continue;
    vertex += JSON.stringify(code[0]);
    fragment += JSON.stringify(code[1]);
    plugin.getSamplers(samplers);
    plugin.getAttributes(attributes, material.getScene(), mesh);
  }
  return {
    varyings: vertex.split("varying ").length - 1,
    textures: samplers.length,
    attributes,
    mayRead: (name) => !!material.customShaderNameResolve || name.test(vertex + fragment),
  };
}

/** Switches off the UVs and tangents that only the hidden textures needed. */
function dropUnread(defines: Defines, { material, mesh }: Draw, { mayRead }: Neighbors): void {
  const maps: Record<(typeof KEPT_MAPS)[number], BaseTexture | null | undefined> = {
    AMBIENT: material.ambientTexture,
    LIGHTMAP: material.lightmapTexture,
    REFLECTIVITY: material.metallicTexture ?? material.reflectivityTexture,
    BUMP: material.bumpTexture,
    ALBEDO: material.albedoTexture,
    OPACITY: material.opacityTexture,
    DECAL: (Reflect.get(mesh, "decalMap") as { texture: BaseTexture } | null)?.texture,
  };
  const shown = KEPT_MAPS.filter((map) => defines[map]);
  for (const set of SIX) {
    if (!(defines[`UV${set}`] || defines[`MAINUV${set}`]) || mayRead(new RegExp(numbered("uv", set), "i"))) continue;
    defines[`MAINUV${set}`] &&= shown.some((map) => defines[`${map}DIRECTUV`] === set);
    defines[`UV${set}`] &&= shown.some((map) => maps[map]?.coordinatesIndex === set - 1);
  }
  defines.TANGENT &&= defines.BUMP || mayRead(/tangent|TBN/);
  for (const set of [1, 2]) defines[numbered("MORPHTARGETS_UV", set)] &&= defines[`UV${set}`];
  defines.MORPHTARGETS_TANGENT &&= defines.TANGENT;
}

function demandOf(defines: Defines, { mesh, program }: Draw, neighbors: Neighbors): Demand {
  const { isWebGPU } = mesh.getEngine();
  const attributes = [
    ...listAttributes(defines),
    ...program.fit.attributes.slice(0, defines.NATURAL_EXTRA ? undefined : -1),
    ...(defines.NATURAL_PIECES ? [PIECE_ATTRIBUTE] : []),
    ...neighbors.attributes,
  ];
  // WebGPU binds a buffer once for attributes that follow each other in it.
  const buffers = attributes.map((kind) => mesh.getVertexBuffer(kind)?.effectiveBuffer ?? kind);
  const samplers = Object.values(program.fragment.samplers).filter((sampler) => !defines[withoutSampler(sampler)]);
  return {
    varyings: countVaryings(defines, isWebGPU) + neighbors.varyings,
    textures: countTextures(defines, isWebGPU) + samplers.length + neighbors.textures,
    attributes: attributes.length,
    buffers: buffers.filter((buffer, at) => buffer !== buffers[at - 1]).length,
  };
}

function limitsOf({ mesh }: Draw): Demand {
  const engine = mesh.getEngine();
  const { maxVaryingVectors, maxTexturesImageUnits, maxVertexAttribs } = engine.getCaps();
  const limits = engine.isWebGPU ? (engine as WebGPUEngine).currentLimits : null;
  return {
    // One tells which face is the front.
    varyings: maxVaryingVectors - 1,
    textures: Math.min(maxTexturesImageUnits, limits?.maxSamplersPerShaderStage ?? Infinity),
    attributes: maxVertexAttribs,
    buffers: limits?.maxVertexBuffers ?? Infinity,
  };
}

/** The defines with which a program fits its device, and what they lose. Null if nothing makes it fit. */
export function fitToDevice(wanted: Defines, draw: Draw): { defines: Defines; losses: string[] } | null {
  const [limits, neighbors] = [limitsOf(draw), neighborsOf(draw)];
  const definesWith = (economies: readonly Economy[]): Defines => {
    const defines = Object.assign({ ...wanted }, ...economies.map((economy) => economy.defines)) as Defines;
    dropUnread(defines, draw, neighbors);
    return defines;
  };
  const fits = (economies: readonly Economy[]): boolean =>
    Object.entries(demandOf(definesWith(economies), draw, neighbors)).every(
      ([name, count]) => count <= limits[name as keyof Demand],
    );

  let taken = fits([]) ? [] : economiesFor(wanted, draw);
  if (taken.length > 0 && !fits(taken)) return null;
  // From all of them, each that can be spared is given back, the dearest first.
  for (const economy of [...taken].reverse()) {
    const others = taken.filter((other) => other !== economy);
    if (fits(others)) taken = others;
  }
  return { defines: definesWith(taken), losses: [...new Set(taken.flatMap(({ loss }) => loss ?? []))] };
}
