// The glue that runs a surface's own two shader libraries over a map instead of a screen.
import type { BakeProgram } from "../../gpu/baker.js";
import { switchOf, type Shader } from "../../gpu/shader.js";
import type { SurfaceProgram } from "../../surface/definition.js";
import { isHole } from "../../surface/cutout.js";
import type { CapturedSurface } from "./capturedSurface.js";
import { shader as places } from "./places.fragment.generated.js";

/** A color may be this much brighter than white, as the crown of a thread is. */
export const BRIGHTEST = 2;

/**
 * Viewers draw an anisotropic highlight as if there were no normal map, which washes out a carving. So it is left
 * off wherever the model's map tilts the surface by more than this sine.
 */
const CARVING_TILT = 0.2;

const asNormal = (slope: string): string => `vec4(0.5 + 0.5 * normalize((shaped - ${slope}) * frame), 1.0)`;

/** What each pass writes. Colors are stored as their square roots, which suits eight bits. */
const MAP_PASSES = {
  color: "vec4(sqrt(nmColor.rgb / uniforms.bakeMode.y), nmColor.a)",
  // glTF has one normal for both lights, so it takes some of the dip that is the highlight's alone.
  normal: asNormal("nmSlopeW - 0.5 * nmDipW"),
  orm: "vec4(nmOcclusion, nmRoughness, nmMetal, 1.0)",
  specular: "vec4(sqrt(nmSpecular.rgb * nmSpecular.a), nmSpecular.a)",
  anisotropy: "vec4(0.5 + 0.5 * across * sign(across.x + across.y + 1e-4), nmAnisotropy * uncarved, 1.0)",
  coat: "vec4(nmCoat, 0.0, 1.0)",
  coatNormal: asNormal("nmCoatSlopeW"),
  sheen: "vec4(sqrt(nmSheen.rgb), nmSheen.a)",
  transmission: "vec4(sqrt(nmTransmission), 1.0)",
};

/** What each pass over the corners of triangles writes; see places.fragment.glsl. */
const CORNER_PASSES = { across: "nmAcross", along: "nmAlong", backlit: "vec4(nmIsBacklit)" };

export type Pass = keyof typeof MAP_PASSES | keyof typeof CORNER_PASSES;
export const PASS_NAMES = /* @__PURE__ */ Object.keys({ ...MAP_PASSES, ...CORNER_PASSES });

/**
 * Each is a vec4.
 * - `bakeUvs` is the place in the map, and in the model's normal map; `bakeCutoutUv` is that in its cut-out.
 * - The position, the normal and the tangent are the file's, in meters. The position ends in the piece's seed.
 * - `bakeWorld` holds the columns of the node's matrix, and in their last numbers the mesh's own normal.
 * - `bakeFit` holds the fit's attributes.
 * - `bakeOnSheet` is a position that `bakeWorld` takes to its place on a shared sheet.
 * - `bakeSheet` is that sheet's size and seed, or else a picture's anchor.
 */
export const ATTRIBUTES = [
  ...["bakeUvs", "bakePosition", "bakeNormal", "bakeTangent"],
  ...["bakeWorld0", "bakeWorld1", "bakeWorld2", "bakeFit0", "bakeFit1", "bakeFit2", "bakeFit3"],
  ...["bakeOnSheet", "bakeSheet", "bakeCutoutUv"],
];

/**
 * Each is a vec4.
 * - `bakeWindow` is the scale and offset from the map to the part of it that is drawn.
 * - `bakeMode` is the pass, the range of the color, and 1 on a finished object.
 * - `bakeFlat` is 1 for a flat piece with no mesh, 1 if that is thin, and how far the eye leans along u and v.
 * - `bakeShape` is the strength of the model's normal map along u and v; then the cut-out's cutoff, and its gamma.
 */
const UNIFORMS = ["bakeWindow", "bakeMode", "bakeFlat", "bakeShape"];
export const SHAPE_SAMPLER = "bakeShapeMap";
export const CUTOUT_SAMPLER = "bakeCutoutMap";

const VARYINGS = ["vPlace", "vFacing", "vExtra", "vPosition", "vNormal", "vTangent", "vUvs", "vCutoutUv"];

const VERTEX_MAIN = `
  nmRestNormal = vec3(in.bakeWorld0.w, in.bakeWorld1.w, in.bakeWorld2.w);
  nmWorld = mat4x4(vec4(in.bakeWorld0.xyz, 0.0), vec4(in.bakeWorld1.xyz, 0.0), vec4(in.bakeWorld2.xyz, 0.0), vec4(0.0));
  nmInstance = in.bakePosition.w;
  nmMain();
  if (uniforms.bakeFlat.x > 0.0) {
    nmPlace = in.bakePosition; nmFacing = vec4(0.0, 0.0, 1.0, uniforms.bakeFlat.y); nmExtra = vec4(0.0);
  }
  out.vPlace = nmPlace; out.vFacing = nmFacing; out.vExtra = nmExtra; out.vUvs = in.bakeUvs;
  out.vCutoutUv = in.bakeCutoutUv;
  out.vPosition = in.bakePosition; out.vNormal = in.bakeNormal; out.vTangent = in.bakeTangent;
  out.position = vec4(in.bakeUvs.xy * uniforms.bakeWindow.xy + uniforms.bakeWindow.zw, 0.5, 1.0);
  out.pointSize = 1.0;`;

const READ_ANCHOR = "nmAnchor = in.bakeSheet;";
const READ_SHEET = "nmRestPosition = in.bakeOnSheet.xyz; nmSheet = in.bakeSheet;";

// As Babylon reads a normal map that has no tangents.
const READ_SHAPE = `
  vec3 stepX = dFdx(nmPositionW); vec3 stepY = dFdy(nmPositionW);
  vec2 uvX = dFdx(in.vUvs.zw); vec2 uvY = dFdy(in.vUvs.zw);
  float turn = sign(dot(normal, cross(stepX, stepY)));
  vec3 alongU = turn * (cross(stepY, normal) * uvX.x + cross(normal, stepX) * uvY.x);
  vec3 alongV = turn * (cross(stepY, normal) * uvX.y + cross(normal, stepX) * uvY.y);
  vec3 shape = 2.0 * texture(${SHAPE_SAMPLER}, in.vUvs.zw).xyz - 1.0;
  vec2 lean = shape.xy * uniforms.bakeShape.xy / max(max(length(alongU), length(alongV)), 1e-18);
  shaped = normalize(lean.x * alongU + lean.y * alongV + shape.z * normal);`;

function choosePass(passes: Readonly<Record<string, string>>): string {
  const choice = ([name, texel]: string[]): string =>
    `if (uniforms.bakeMode.x == ${PASS_NAMES.indexOf(name)}.0) { texel = ${texel}; }`;
  return `vec4 texel = vec4(0.0);\n${Object.entries(passes).map(choice).join("\n")}`;
}

function programWith(
  { vertex, fit, locateSheet, locateAnchor }: SurfaceProgram,
  library: Shader,
  main: string,
): BakeProgram {
  const readFit = fit.attributes.map((_, at) => `nmFit${at} = in.bakeFit${at};`).join(" ");
  return {
    ...{ attributes: ATTRIBUTES, varyings: VARYINGS, uniforms: UNIFORMS },
    vertex: {
      library: vertex,
      main: readFit + (locateSheet ? READ_SHEET : "") + (locateAnchor ? READ_ANCHOR : "") + VERTEX_MAIN,
    },
    fragment: { library, main: `nmPlace = in.vPlace; nmFacing = in.vFacing; nmExtra = in.vExtra;\n${main}` },
  };
}

/** No texel that it draws has an alpha of 0, which leaves that to mean "not drawn". */
export function mapProgram({ program, appearance, shape, cutout }: CapturedSurface): BakeProgram {
  const { structures, hasPictures } = appearance;
  const readCutout = (levels: string): string => `textureBiased(${CUTOUT_SAMPLER}, in.vCutoutUv.xy, ${levels})`;
  const hole = cutout && isHole(cutout.channel, readCutout, "uniforms.bakeShape.z", "uniforms.bakeShape.w");
  const main = `
    vec3 normal = normalize(in.vNormal.xyz + 1e-9);
    vec3 tangent = normalize(in.vTangent.xyz - normal * dot(normal, in.vTangent.xyz) + 1e-9);
    mat3x3 frame = mat3x3(tangent, cross(normal, tangent) * sign(in.vTangent.w + 1e-3), normal);
    nmPositionW = in.vPosition.xyz; nmNormalW = normal;
    nmEyeW = nmPositionW + 100.0 * (frame * vec3(uniforms.bakeFlat.zw, 1.0));
    nmIsOnObject = uniforms.bakeMode.z > 0.0; nmHasPictures = ${hasPictures};
    ${structures.map((name) => `${switchOf(name)} = true;`).join(" ")}
    nmMain();
    vec3 shaped = normal;
    ${shape ? READ_SHAPE : ""}
    ${hole ? `if (${hole}) { nmColor.a = 0.0; }` : ""}
    float uncarved = 1.0 - smoothstep(0.5 * ${CARVING_TILT}, ${CARVING_TILT}, length(cross(shaped, normal)));
    vec2 across = normalize((cross(nmFiberW, normal) * frame).xy + 1e-9);
    ${choosePass(MAP_PASSES)}
    out.color = vec4(texel.rgb, max(texel.a, 0.004));`;
  return {
    ...programWith(program, program.fragment, main),
    samplers: [...(shape ? [SHAPE_SAMPLER] : []), ...(hole ? [CUTOUT_SAMPLER] : [])],
  };
}

export function cornerProgram(surface: SurfaceProgram): BakeProgram {
  return programWith(surface, places, `nmMain();\n${choosePass(CORNER_PASSES)}\nout.color = texel;`);
}
