// Lines of Babylon's PBR shader that have no hook, and that a surface must replace.

export interface Patch {
  /** It must end on a separator: Babylon drops a semicolon that starts a line. */
  readonly pattern: RegExp;
  /** The preprocessor's condition. By default, wherever the surface is on. */
  readonly when?: string;
  /** `$1` is all that matched, and the pattern's own groups follow. */
  readonly code: string;
}

const DEPTH_IN_PIXEL = "defined(NATURAL_DEPTH_IN_PIXEL)";
const shadowDepth = (sign: string): string =>
  `(light$2.depthValues.x ${sign} fragmentInputs.vPositionFromLight$2$3.z) / light$2.depthValues.y$4`;

/** WGSL spends a whole varying on each shadow's depth, which follows from another varying exactly. */
const SHADOW_DEPTHS: Patch[] = [
  { pattern: /(?:varying |vertexOutputs\.)vDepthMetric[^;]*;/, when: DEPTH_IN_PIXEL, code: "" },
  {
    pattern: /fragmentInputs\.vDepthMetric(\d+)(_\d|)([,;])/,
    when: DEPTH_IN_PIXEL,
    code: ["#ifdef USE_REVERSE_DEPTHBUFFER", shadowDepth("-"), "#else", shadowDepth("+"), "#endif"].join("\n"),
  },
];

export function patchesFor(wgsl: boolean): Patch[] {
  return [
    // Anisotropy takes a frame from the UVs, which the surface replaces. They would cost a varying, and may not exist.
    { pattern: /(?:vec2|var) TBNUV[^;]*vMainUV1[^;]*;/, code: `${wgsl ? "var" : "vec2"} TBNUV = vec2(0.0);` },
    // The function for clustered lights gives the sheen a normal that only `main` has, and a roughness that it has
    // itself only where there are highlights.
    {
      pattern: /info\.sheen=computeSheenLighting\([^;]*,AARoughnessFactor,[^;]*;/,
      code: "info.sheen = computeSheenLighting(preInfo, N, sheenOut.sheenColor, specularEnvironmentR90, 0.0, light.vLightDiffuse.rgb);",
    },
    // Where no light has a specular color, a hemispheric one has no half vector, which turns a clear coat white.
    {
      pattern: /preInfo=computeHemisphericPreLightingInfo\(([^,]*),[^;]*;/,
      when: "defined(NATURAL_SURFACE) && !defined(SPECULARTERM)",
      code: "$1 preInfo.L = normalize($2.xyz); preInfo.H = normalize(viewDirectionW + preInfo.L); preInfo.VdotH = saturate(dot(viewDirectionW, preInfo.H));",
    },
    ...(wgsl ? SHADOW_DEPTHS : []),
  ];
}
