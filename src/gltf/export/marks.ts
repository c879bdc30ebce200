// Notes in the file what the serializer did to each mesh, so that the loader, and the bake, can see through it.
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { valueIn } from "../../basics/remembered.js";
import { numbersOf } from "../../geometry/sheetPlaces.js";
import { STATE, type NodeState, type PrimitiveState } from "../extras.js";
import { numbersIn, type Glb, type GltfPrimitive } from "./glb.js";
import type { Dressed, Piece, Section } from "./inventory.js";
import { attributesOf, countOf, setOriginalVertices } from "./primitives.js";
import type { Serialized } from "./serialize.js";

/** Whether the serializer negated x, as it does to what was made in a left-handed scene. */
function wasMirrored(primitive: GltfPrimitive, mesh: Dressed, { firstVertex }: Section): boolean {
  let agreement = 0;
  for (const [name, own] of [
    ["POSITION", mesh.positions],
    ["NORMAL", mesh.normals],
  ] as const) {
    if (!own) continue;
    const written = numbersIn(primitive.getAttribute(name));
    for (let at = 0; at < written.length; at += 3) agreement += written[at] * own[3 * firstVertex + at] || 0;
  }
  return agreement < 0;
}

function wasFlipped(primitive: GltfPrimitive, mesh: Dressed, { firstVertex, firstIndex }: Section): boolean {
  const own = (corner: number): number => (mesh.indices ? mesh.indices[firstIndex + corner] - firstVertex : corner);
  return Uint32Array.from(numbersIn(primitive.getIndices())).some((vertex, corner) => vertex !== own(corner));
}

/** The serializer gives a submesh only its own vertices, but the morph targets of the whole mesh. */
function trimTargets(glb: Glb, primitive: GltfPrimitive, firstVertex: number): void {
  const own = Array.from({ length: countOf(primitive) }, (_, at) => firstVertex + at);
  for (const target of primitive.listTargets()) {
    for (const [name, accessor] of attributesOf(target))
      if (accessor.getCount() > own.length) target.setAttribute(name, glb.gather(accessor, own));
  }
}

export function markPieces({ glb, nodes }: Serialized, pieces: readonly Piece[]): void {
  const wholes = new Map<object, number>();
  const marked = new Set<GltfPrimitive>();
  for (const { node, mesh, seed, instanceSeeds, sheet } of pieces) {
    const written = nodes.get(node);
    const primitives = written?.getMesh()?.listPrimitives();
    if (!written || !primitives) continue;
    const mirror = sheet && Matrix.Scaling(wasMirrored(primitives[0], mesh, mesh.sections[0]) ? -1 : 1, 1, 1);
    const place = sheet && mirror && numbersOf({ ...sheet.own, box: sheet.own.box.multiply(mirror) });
    written.setExtras({ ...written.getExtras(), [STATE]: { seed, instanceSeeds, sheet: place } satisfies NodeState });
    const { origin } = mesh;
    const whole = valueIn(wholes, origin?.whole ?? mesh, () => wholes.size);
    primitives.forEach((primitive, at) => {
      if (marked.has(primitive)) return;
      marked.add(primitive);
      const section = mesh.sections[at];
      trimTargets(glb, primitive, section.firstVertex);
      const state: PrimitiveState = {
        whole,
        pose: mesh.pose,
        firstVertex: section.firstVertex,
        isMirrored: wasMirrored(primitive, mesh, section) !== !!origin?.isMirrored,
        isFlipped: wasFlipped(primitive, mesh, section) !== !!origin?.isFlipped,
        isBlended: section.surface?.appearance.blending === "marked" && mesh.isMarked,
      };
      primitive.setExtras({ [STATE]: state });
      if (origin) setOriginalVertices(glb, primitive, (vertex) => origin.vertices[section.firstVertex + vertex]);
      if (section.surface) primitive.setAttribute("COLOR_0", null);
    });
  }
}
