// From the serializer's primitives to patches for the bake, and from their layouts back to primitives.
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { describe } from "../../basics/errors.js";
import { takesTangents, type Layout } from "../bake/uvLayout.js";
import type { Patch } from "../bake/patch.js";
import type { Snapshot } from "../bake/capturedSurface.js";
import { NORMAL_ATTRIBUTE, STATE, VERTEX_ATTRIBUTE, type PrimitiveState } from "../extras.js";
import type { Glb, GltfPrimitive } from "./glb.js";
import type { Piece, Section } from "./inventory.js";

const TRIANGLES = 4;
/** Babylon reads no more sets than this. */
const MOST_UV_SETS = 6;
const LARGEST_SHORT_INDEX = 65534;

const stateOf = (primitive: GltfPrimitive): PrimitiveState => primitive.extras?.[STATE] as PrimitiveState;
const countOf = (glb: Glb, { attributes }: GltfPrimitive): number => glb.json.accessors[attributes.POSITION].count;

export function setOriginalVertices(glb: Glb, primitive: GltfPrimitive, originalOf: (vertex: number) => number): void {
  primitive.attributes[VERTEX_ATTRIBUTE] = glb.add(
    new Float32Array(countOf(glb, primitive)).map((_, at) => originalOf(at)),
    1,
  );
}

function normalsOf(
  glb: Glb,
  { attributes }: GltfPrimitive,
  positions: Float32Array,
  indices: Uint32Array,
): Float32Array {
  if (attributes.NORMAL !== undefined) return Float32Array.from(glb.read(attributes.NORMAL));
  const normals = new Float32Array(positions.length);
  VertexData.ComputeNormals(positions, indices, normals, { useRightHandedSystem: true });
  return normals;
}

/** One of a piece's primitives, as it is in each of the piece's placements. */
export function patchesOf(
  glb: Glb,
  primitive: GltfPrimitive,
  { node, mesh, placements }: Piece,
  section: Section & { surface: Snapshot },
): Patch[] {
  if ((primitive.mode ?? TRIANGLES) !== TRIANGLES) {
    throw new RangeError(
      `The mesh ${describe(node.name)} is drawn as points, lines or strips; it must be a list of triangles to be baked.`,
    );
  }
  const { surface, firstVertex } = section;
  const count = countOf(glb, primitive);
  const positions = Float32Array.from(glb.read(primitive.attributes.POSITION));
  const indices =
    primitive.indices === undefined
      ? new Uint32Array(count).map((_, at) => at)
      : Uint32Array.from(glb.read(primitive.indices));
  const isUsed = new Uint8Array(mesh.positions.length / 3).fill(Number(!mesh.indices));
  for (let at = 0; mesh.indices && at < mesh.indices.length; at++) isUsed[mesh.indices[at]] = 1;
  const own = (values: ArrayLike<number>, size: number): Float32Array =>
    Float32Array.from(values).subarray(size * firstVertex);
  const { isMirrored, isBlended } = stateOf(primitive);
  const shared = {
    surface,
    positions,
    indices,
    normals: normalsOf(glb, primitive, positions, indices),
    spare: Array.from({ length: count }, (_, vertex) => vertex).filter((vertex) => !isUsed[firstVertex + vertex]),
    fit: section.fit.map((values) => own(values, 4)),
    shapeUvs: section.shapeUvs && own(section.shapeUvs, 2),
    isMirrored,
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
  layout: Layout,
  occlusionSet: number | undefined,
): GltfPrimitive {
  const { sources, indices, uvs, tangents, colors, normals } = layout;
  const gather = (attributes: Record<string, number>): Record<string, number> =>
    Object.fromEntries(
      Object.entries(attributes)
        .filter(([name]) => !/^(TANGENT|TEXCOORD)/.test(name))
        .map(([name, accessor]) => [name, glb.gather(accessor, sources)]),
    );
  const attributes = gather(primitive.attributes);
  if (attributes.NORMAL !== undefined && takesTangents(patch)) attributes.TANGENT = glb.add(tangents, 4);
  if (colors) attributes.COLOR_0 = glb.add(colors, 3);
  if (normals) Object.assign(attributes, { [NORMAL_ATTRIBUTE]: attributes.NORMAL, NORMAL: glb.add(normals, 3) });

  const { baked, own } = arrangeUvSets(uvs.length, occlusionSet);
  const sets: number[] = [];
  baked.forEach((set, at) => (sets[set] = glb.add(uvs[at], 2)));
  const uvSets = own.filter((_, set) => `TEXCOORD_${set}` in primitive.attributes);
  uvSets.forEach((set, was) => (sets[set] = glb.gather(primitive.attributes[`TEXCOORD_${was}`], sources)));
  // glTF allows no gap in the sets, and no map without one.
  for (let set = 0; set < Math.max(sets.length, (occlusionSet ?? 0) + 1); set++)
    attributes[`TEXCOORD_${set}`] = sets[set] ?? sets[baked[0]];

  glb.interleave(Object.values(attributes));

  const state = stateOf(primitive);
  const result = {
    attributes,
    indices: glb.add(sources.length > LARGEST_SHORT_INDEX ? indices : Uint16Array.from(indices), 1, "indices"),
    targets: primitive.targets?.map(gather),
    extras: { [STATE]: { ...state, uvSets } satisfies PrimitiveState },
  };
  if (!(VERTEX_ATTRIBUTE in attributes))
    setOriginalVertices(glb, result, (vertex) => state.firstVertex + sources[vertex]);
  return result;
}
