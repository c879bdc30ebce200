import { Material } from "@babylonjs/core/Materials/material.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Node } from "@babylonjs/core/node.js";
import { leavesOf, meshesUsing, withInstances } from "../babylon/users.js";
import { describe, refuse, refuseBecause } from "../basics/errors.js";
import { isHardware } from "../objects/finishedObject.js";
import { checkEngine, checkMaterial } from "../plugin/pbrMaterial.js";
import { Assignment } from "./assignment.js";
import { originalOf } from "./copies.js";
import { isTwin } from "./instances.js";
import { sourceOf } from "./parts.js";
import { meshesWithVariants } from "./variants.js";

/** A material, a mesh, a node with all its descendants, or an array of these. */
export type SurfaceTarget = Material | Node | readonly (Material | Node)[];

/** Where a surface goes. */
export interface Selection {
  /** Materials that change for all who have them. */
  readonly materials: readonly PBRMaterial[];
  /** Meshes and instances that change alone. */
  readonly pieces: readonly AbstractMesh[];
  /** Limits the pieces to where they had one of these materials at first. */
  readonly originals?: ReadonlySet<Material | null>;
  readonly parts?: readonly number[];
}

function isDressable(node: Node): node is AbstractMesh {
  if (!(node instanceof Mesh || node instanceof InstancedMesh) || isTwin(node)) return false;
  const source = sourceOf(node);
  return source.geometry !== null && source.getClassName() !== "LinesMesh";
}

function piecesUnder(node: Node, isWhole: boolean): AbstractMesh[] {
  // Ids of parts are one mesh's own, and say nothing of its children.
  if (!isWhole && isDressable(node)) return [node];
  const pieces = [node, ...node.getChildMeshes()]
    .filter(isDressable)
    .filter((piece) => piece === node || !isHardware(sourceOf(piece)));
  const levels = pieces.flatMap((piece) => (isWhole && piece instanceof Mesh ? piece.getLODLevels() : []));
  return [...pieces, ...levels.flatMap(({ mesh }) => (mesh?.geometry ? [mesh] : []))];
}

/** Throws unless the ids mean one thing on all the pieces, and each names a part. */
function checkParts({ pieces, originals, parts = [] }: Selection, subject: string): void {
  const sources = [...new Set(pieces.map(sourceOf))];
  const field = `${subject}: parts`;
  if (sources.length === 0) refuseBecause(field, parts, "the target is on no mesh, so it has none");
  const first = describe(sources[0].name);
  const unlike = sources.find((source) => source.getTotalVertices() !== sources[0].getTotalVertices());
  const advice = `each mesh numbers its own, so choose one, such as ${first} or ${describe(unlike?.name)}`;
  if (unlike) refuseBecause(field, parts, advice);
  const assignment = Assignment.of(sources[0]);
  const named = assignment.slots.filter(({ rest }) => originals?.has(originalOf(rest)));
  // None is named where the material belongs to a variant that does not show.
  const slots = named.length > 0 ? named : assignment.slots;
  const ids = new Set(slots.flatMap((slot) => [...assignment.partsIn(slot)]));
  const missing = parts.find((id) => !ids.has(id));
  if (missing === undefined) return;
  const last = [...ids].reduce((highest, id) => Math.max(highest, id), 0);
  refuseBecause(field, parts, `${first} has no part ${missing}. It has ${ids.size}, with ids up to ${last}`);
}

/** All that has these materials, or a copy of one. Those of another class than `PBRMaterial` are replaced. */
export function selectUsers(materials: readonly Material[], parts: Selection["parts"], subject: string): Selection {
  for (const material of materials) checkEngine(material.getScene().getEngine(), subject);
  const users = [...new Set([...materials.flatMap(meshesUsing), ...meshesWithVariants(materials)])];
  const selection = {
    materials: parts
      ? []
      : materials.filter((each): each is PBRMaterial => each instanceof PBRMaterial && originalOf(each) === each),
    pieces: users.flatMap(withInstances).filter(isDressable),
    originals: new Set(materials.map(originalOf)),
    parts,
  };
  if (parts) checkParts(selection, subject);
  return selection;
}

/** What a target stands for. All of it is checked here, before anything changes. */
export function select(target: SurfaceTarget, parts: Selection["parts"], subject: string): Selection[] {
  const materials = new Set<PBRMaterial>();
  const pieces = new Set<AbstractMesh>();
  for (const each of [target].flat() as unknown[]) {
    if (each instanceof Node) {
      checkEngine(each.getEngine(), subject);
      for (const piece of piecesUnder(each, !parts)) pieces.add(piece);
    } else if (each instanceof Material) {
      for (const leaf of leavesOf(each).filter((material) => material !== null)) {
        checkMaterial(leaf, subject);
        materials.add(leaf);
      }
    } else {
      refuse(`${subject}: target`, each, "a mesh, a node, a PBRMaterial or an array of them", TypeError);
    }
  }
  if (!parts) return [{ materials: [...materials], pieces: [...pieces] }];
  const ofPieces = { materials: [], pieces: [...pieces], parts };
  if (materials.size === 0 || pieces.size > 0) checkParts(ofPieces, subject);
  return materials.size > 0 ? [selectUsers([...materials], parts, subject), ofPieces] : [ofPieces];
}
