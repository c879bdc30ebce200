// Notes in the file what the serializer did to each mesh, so that the loader, and the bake, can see through it.
import { STATE, type NodeState, type PrimitiveState } from "../extras.js";
import type { Glb, GltfPrimitive } from "./glb.js";
import type { Dressed, Piece, Section } from "./inventory.js";
import { trimTargets } from "./mend.js";
import { setOriginalVertices } from "./primitives.js";
import type { Serialized } from "./serialize.js";

/** Whether the serializer negated x, as it does to what was made in a left-handed scene. */
function wasMirrored(glb: Glb, { attributes }: GltfPrimitive, mesh: Dressed, { firstVertex }: Section): boolean {
  let agreement = 0;
  for (const [name, own] of [
    ["POSITION", mesh.positions],
    ["NORMAL", mesh.normals],
  ] as const) {
    if (!own) continue;
    const written = glb.read(attributes[name]);
    for (let at = 0; at < written.length; at += 3) agreement += written[at] * own[3 * firstVertex + at] || 0;
  }
  return agreement < 0;
}

function wasFlipped(
  glb: Glb,
  { indices }: GltfPrimitive,
  mesh: Dressed,
  { firstVertex, firstIndex }: Section,
): boolean {
  const own = (corner: number): number => (mesh.indices ? mesh.indices[firstIndex + corner] - firstVertex : corner);
  return indices !== undefined && glb.read(indices).some((vertex, corner) => vertex !== own(corner));
}

export function markPieces({ glb, nodes }: Serialized, pieces: readonly Piece[]): void {
  const wholes = new Map<object, number>();
  const marked = new Set<GltfPrimitive>();
  for (const { node, mesh, seed, instanceSeeds } of pieces) {
    const written = nodes.get(node);
    if (written?.mesh === undefined) continue;
    written.extras = { ...written.extras, [STATE]: { seed, instanceSeeds } satisfies NodeState };
    const { origin } = mesh;
    const whole = wholes.get(origin?.whole ?? mesh) ?? wholes.size;
    wholes.set(origin?.whole ?? mesh, whole);
    glb.json.meshes[written.mesh].primitives.forEach((primitive, at) => {
      if (marked.has(primitive)) return;
      marked.add(primitive);
      const section = mesh.sections[at];
      trimTargets(glb, primitive, section.firstVertex);
      const state: PrimitiveState = {
        whole,
        pose: mesh.pose,
        firstVertex: section.firstVertex,
        isMirrored: wasMirrored(glb, primitive, mesh, section) !== !!origin?.isMirrored,
        isFlipped: wasFlipped(glb, primitive, mesh, section) !== !!origin?.isFlipped,
        isBlended: section.surface?.appearance.blending === "marked" && mesh.isMarked,
      };
      primitive.extras = { [STATE]: state };
      if (origin) setOriginalVertices(glb, primitive, (vertex) => origin.vertices[section.firstVertex + vertex]);
      if (section.surface) delete primitive.attributes.COLOR_0;
    });
  }
}
