// What Babylon's PBR shader asks of the device, counted from the defines that a surface leaves on.
// The seeded mixes of tests/support/page/mixes.js hold these counts against the compiled programs.

export type Defines = Record<string, unknown>;

/** The things that a program can run out of. */
export interface Demand {
  readonly varyings: number;
  readonly textures: number;
  readonly attributes: number;
  readonly buffers: number;
}

/** Babylon's own maps that stay under a surface. */
export const KEPT_MAPS = ["AMBIENT", "LIGHTMAP", "REFLECTIVITY", "BUMP", "DECAL", "ALBEDO", "OPACITY"] as const;
export const SIX = [1, 2, 3, 4, 5, 6];

/** The second and later of a kind have their number in their name. */
export const numbered = (name: string, number: number): string => (number > 1 ? name + number : name);

/** The numbers of the lights that shine on the mesh. */
export function lightsIn(defines: Defines): number[] {
  const lights: number[] = [];
  while (defines[`LIGHT${lights.length}`]) lights.push(lights.length);
  return lights;
}

const sum = (counts: readonly unknown[]): number => counts.reduce<number>((all, each) => all + Number(each ?? 0), 0);

/** WGSL gives every varying a whole vector. GLSL packs the small ones together. */
export function countVaryings(defines: Defines, wgsl: boolean): number {
  const [scalar, pair] = wgsl ? [1, 1] : [0.25, 0.5];
  const depth = defines.NATURAL_DEPTH_IN_PIXEL ? 0 : scalar;
  const ofShadow = (light: number): number => {
    if (!defines[`SHADOW${light}`] || defines[`SHADOWCUBE${light}`]) return 0;
    if (!defines[`SHADOWCSM${light}`]) return 1 + depth;
    // WGSL declares four cascades, however many there are. GLSL's array of depths takes a row for each.
    return wgsl ? 5 + 4 * depth : 1 + 1.5 * Number(defines[`SHADOWCSMNUM_CASCADES${light}`]);
  };
  const scalars = [
    defines.LOGARITHMICDEPTH,
    Number(defines.CLUSTLIGHT_BATCH) > 0,
    defines.PREPASS && defines.PREPASS_NORMALIZED_VIEW_DEPTH,
    ...SIX.map((plane) => defines[numbered("CLIPPLANE", plane)]),
  ];
  const pairs = [
    ...SIX.map((set) => defines[`MAINUV${set}`]),
    ...KEPT_MAPS.map((map) => defines[map] && !defines[`${map}DIRECTUV`]),
  ];
  const moves = defines.PREPASS_VELOCITY || defines.PREPASS_VELOCITY_LINEAR;
  const vectors = [
    true, // The position.
    defines.NORMAL,
    defines.FOG,
    Number(defines.DEBUGMODE) > 0,
    defines.INSTANCESCOLOR && defines.INSTANCES,
    defines.REFLECTIONMAP_SKYBOX,
    defines.REFLECTIONMAP_EQUIRECTANGULAR_FIXED || defines.REFLECTIONMAP_MIRROREDEQUIRECTANGULAR_FIXED,
    defines.TANGENT && defines.NORMAL && (defines.BUMP || defines.ANISOTROPIC) ? 3 : 0,
    defines.PREPASS ? sum([defines.PREPASS_LOCAL_POSITION, defines.PREPASS_DEPTH, moves, moves]) : 0,
    ...lightsIn(defines).map(ofShadow),
    // The surface's own: its place and its facing, and the two that it may do without.
    2,
    defines.NATURAL_EXTRA,
    defines.NATURAL_FROM_EYE,
  ];
  return scalar * sum(scalars) + pair * sum(pairs) + sum(vectors);
}

const LIGHT_TEXTURES = ["IESLIGHTTEXTURE", "RECTAREALIGHTEMISSIONTEXTURE", "PROJECTEDLIGHTTEXTURE", "CLUSTLIGHT"];

/** Those that the pixels read, without the surface's own. */
export function countTextures(defines: Defines, wgsl: boolean): number {
  const ofLight = (light: number): number =>
    sum([
      ...LIGHT_TEXTURES.map((name) => defines[name + light]),
      !wgsl && defines[`CLUSTLIGHT${light}`],
      defines[`SHADOW${light}`] && 1 + Number(defines[`SHADOWPCSS${light}`]),
    ]);
  return sum([
    ...[...KEPT_MAPS, "ENVIRONMENTBRDF", "IBL_CDF_FILTERING", "COLORGRADING"].map((name) => defines[name]),
    defines.REFLECTION && sum([1, defines.USEIRRADIANCEMAP, defines.LODBASEDMICROSFURACE ? 0 : 2]),
    defines.ORDER_INDEPENDENT_TRANSPARENCY ? 2 : 0,
    defines.AREALIGHTUSED && defines.AREALIGHTSUPPORTED ? 2 : 0,
    ...lightsIn(defines).map(ofLight),
  ]);
}

const MORPHED = ["POSITION", "NORMAL", "TANGENT", "UV", "UV2", "COLOR"];

/** Babylon's attributes, in its order. Those that always share a buffer have one name. */
export function listAttributes(defines: Defines): string[] {
  const bones = Number(defines.NUM_BONE_INFLUENCERS);
  const moves = defines.INSTANCES && (defines.PREPASS_VELOCITY || defines.PREPASS_VELOCITY_LINEAR);
  const targets = defines.MORPHTARGETS && !defines.MORPHTARGETS_TEXTURE ? Number(defines.NUM_MORPH_INFLUENCERS) : 0;
  const morphs = targets * sum(MORPHED.map((name) => defines[`MORPHTARGETS_${name}`]));
  const kinds = [
    "position",
    defines.NORMAL && "normal",
    defines.TANGENT && "tangent",
    SIX.map((set) => defines[`UV${set}`] && numbered("uv", set)),
    bones > 0 && ["matricesIndices", "matricesWeights"],
    bones > 4 && ["matricesIndicesExtra", "matricesWeightsExtra"],
    defines.INSTANCES && Array(4).fill("world0"),
    moves && Array(4).fill("previousWorld0"),
    defines.INSTANCES && defines.INSTANCESCOLOR && "instanceColor",
    Array.from({ length: morphs }, (_, at) => `morph ${at}`),
    defines.INSTANCES && defines.BAKED_VERTEX_ANIMATION_TEXTURE && "bakedVertexAnimationSettingsInstanced",
  ];
  return kinds.flat().filter((kind) => typeof kind === "string");
}
