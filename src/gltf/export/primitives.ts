// From the serializer's primitives to patches for the bake, and from their layouts back to primitives.
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { describe } from "../../basics/errors.js";
import type { CapturedSurface } from "../bake/capturedSurface.js";
import type { Patch } from "../bake/patch.js";
import { takesTangents, type UvLayout } from "../bake/uvLayout.js";
import { NORMAL_ATTRIBUTE, STATE, VERTEX_ATTRIBUTE, type PrimitiveState } from "../extras.js";
import { numbersIn, type Glb, type GltfAccessor, type GltfPrimitive } from "./glb.js";
import type { Piece, Section } from "./inventory.js";

const TRIANGLES = 4;
/** Babylon reads no more sets than this. */
const MOST_UV_SETS = 6;
const LARGEST_SHORT_INDEX = 65534;

const stateOf = (primitive: GltfPrimitive): PrimitiveState => primitive.getExtras()[STATE] as PrimitiveState;
export const countOf = (primitive: GltfPrimitive): number => primitive.getAttribute("POSITION")?.getCount() ?? 0;

/** A primitive or a morph target. */
type Attributed = Pick<GltfPrimitive, "listSemantics" | "getAttribute">;

export function attributesOf(owner: Attributed): [string, GltfAccessor][] {
  return owner.listSemantics().map((name) => [name, owner.getAttribute(name) as GltfAccessor]);
}

export function setOriginalVertices(glb: Glb, primitive: GltfPrimitive, originalOf: (vertex: number) => number): void {
  const numbers = new Float32Array(countOf(primitive)).map((_, at) => originalOf(at));
  primitive.setAttribute(VERTEX_ATTRIBUTE, glb.add(numbers, 1));
}

/** A compressed model's attributes are whole numbers, which would need an extension that not every viewer has. */
export function dequantize(primitive: GltfPrimitive): void {
  for (const [name, accessor] of attributesOf(primitive)) {
    if (!/^(POSITION|NORMAL|TANGENT|TEXCOORD)/.test(name) || numbersIn(accessor) instanceof Float32Array) continue;
    const elements = Array.from({ length: accessor.getCount() }, (_, at) => {
      const element = accessor.getElement(at, [] as number[]);
      // Rounding has undone a direction's length.
      const length = name === "NORMAL" || name === "TANGENT" ? Math.hypot(...element.slice(0, 3)) || 1 : 1;
      return element.map((value, axis) => (axis < 3 ? value / length : value));
    });
    accessor.setArray(Float32Array.from(elements.flat())).setNormalized(false);
  }
}

function normalsOf(primitive: GltfPrimitive, positions: Float32Array, indices: Uint32Array): Float32Array {
  if (primitive.getAttribute("NORMAL")) return Float32Array.from(numbersIn(primitive.getAttribute("NORMAL")));
  const normals = new Float32Array(positions.length);
  VertexData.ComputeNormals(positions, indices, normals, { useRightHandedSystem: true });
  return normals;
}

/** One of a piece's primitives, as it is in each of the piece's placements. */
export function patchesOf(
  primitive: GltfPrimitive,
  { node, mesh, placements, sheet }: Piece,
  section: Section & { surface: CapturedSurface },
): Patch[] {
  if (primitive.getMode() !== TRIANGLES) {
    throw new RangeError(
      `The mesh ${describe(node.name)} is drawn as points, lines or strips; it must be a list of triangles to be baked.`,
    );
  }
  const { surface, firstVertex } = section;
  const count = countOf(primitive);
  const positions = Float32Array.from(numbersIn(primitive.getAttribute("POSITION")));
  const indices = primitive.getIndices()
    ? Uint32Array.from(numbersIn(primitive.getIndices()))
    : new Uint32Array(count).map((_, at) => at);
  const isUsed = new Uint8Array(mesh.positions.length / 3).fill(Number(!mesh.indices));
  for (let at = 0; mesh.indices && at < mesh.indices.length; at++) isUsed[mesh.indices[at]] = 1;
  const own = (values: ArrayLike<number>, size: number): Float32Array =>
    Float32Array.from(values).subarray(size * firstVertex);
  const { isMirrored, isBlended } = stateOf(primitive);
  const shared = {
    surface,
    positions,
    indices,
    normals: normalsOf(primitive, positions, indices),
    spare: Array.from({ length: count }, (_, vertex) => vertex).filter((vertex) => !isUsed[firstVertex + vertex]),
    fit: section.fit.map((values) => own(values, 4)),
    shapeUvs: section.shapeUvs && own(section.shapeUvs, 2),
    cutoutUvs: section.cutoutUvs && own(section.cutoutUvs, 2),
    isMirrored,
    anchor: section.anchor,
    sheet: surface.appearance.isOneSheet ? sheet?.inWorld : undefined,
    isBlended: surface.appearance.blending === "all" || isBlended,
  };
  return placements.map((placement) => ({ ...shared, ...placement }));
}

/**
 * The sets of UVs that a baked material's primitives have: the bake's as early as can be, since many viewers read
 * only two; the model's occlusion where it was; and the model's others after those.
 */
export function arrangeUvSets(
  bakedCount: number,
  occlusionSet: number | undefined,
): { baked: number[]; own: number[] } {
  const free = Array.from({ length: MOST_UV_SETS + bakedCount }, (_, set) => set).filter((set) => set !== occlusionSet);
  const baked = free.splice(0, bakedCount);
  return {
    baked,
    own: Array.from({ length: MOST_UV_SETS }, (_, set) => (set === occlusionSet ? set : (free.shift() as number))),
  };
}

/** A primitive's triangles in a layout, with all else that its vertices had: joints, morph targets, its own UVs. */
export function laidOut(
  glb: Glb,
  primitive: GltfPrimitive,
  patch: Patch,
  layout: UvLayout,
  occlusionSet: number | undefined,
): GltfPrimitive {
  const { sources, indices, uvs, tangents, colors, normals } = layout;
  const gather = (owner: Attributed): [string, GltfAccessor][] =>
    attributesOf(owner)
      .filter(([name]) => !/^(TANGENT|TEXCOORD)/.test(name))
      .map(([name, accessor]) => [name, glb.gather(accessor, sources)]);
  const attributes = Object.fromEntries(gather(primitive));
  if (attributes.NORMAL && takesTangents(patch)) attributes.TANGENT = glb.add(tangents, 4);
  if (colors) attributes.COLOR_0 = glb.add(colors, 3);
  if (normals) Object.assign(attributes, { [NORMAL_ATTRIBUTE]: attributes.NORMAL, NORMAL: glb.add(normals, 3) });

  const { baked, own } = arrangeUvSets(uvs.length, occlusionSet);
  const sets: GltfAccessor[] = [];
  baked.forEach((set, at) => (sets[set] = glb.add(uvs[at], 2)));
  const uvSets = own.filter((set, was) => {
    const accessor = primitive.getAttribute(`TEXCOORD_${was}`);
    return accessor && (sets[set] = glb.gather(accessor, sources));
  });
  // glTF allows no gap in the sets, and no map without one.
  for (let set = 0; set < Math.max(sets.length, (occlusionSet ?? 0) + 1); set++)
    attributes[`TEXCOORD_${set}`] = sets[set] ?? sets[baked[0]];

  const state = stateOf(primitive);
  const result = glb.document
    .createPrimitive()
    .setIndices(glb.add(sources.length > LARGEST_SHORT_INDEX ? indices : Uint16Array.from(indices), 1))
    .setExtras({ [STATE]: { ...state, uvSets } satisfies PrimitiveState });
  for (const [name, accessor] of Object.entries(attributes)) result.setAttribute(name, accessor);
  for (const old of primitive.listTargets()) {
    const target = glb.document.createPrimitiveTarget(old.getName());
    for (const [name, accessor] of gather(old)) target.setAttribute(name, accessor);
    result.addTarget(target);
  }
  if (!(VERTEX_ATTRIBUTE in attributes))
    setOriginalVertices(glb, result, (vertex) => state.firstVertex + sources[vertex]);
  return result;
}
