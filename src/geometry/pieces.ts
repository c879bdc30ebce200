// Every mesh and instance is its own piece of the material. A piece is known by its name, and among namesakes by
// the order they were made in: those survive moving, culling and a reload, which a position or a uniqueId would not.
// It keeps that seed for life, and takes it along when it is serialized.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { masterOf, pluginsOf } from "../babylon/internals.js";
import { leavesOf } from "../babylon/users.js";
import { hashText } from "../basics/seed.js";
import { storedSeedOf, storeSeeds } from "./pieceTags.js";

/** The attribute that carries each instance's seed. A user may supply it for thin instances. */
export const PIECE_ATTRIBUTE = "pieceSeed";

const pieces = new WeakMap<AbstractMesh, { key: string; seed: number }>();

const wholes = new WeakMap<AbstractMesh, AbstractMesh>();

const storing = new WeakSet<AbstractMesh>();

function keepWhenSerialized(piece: AbstractMesh): void {
  const mesh = (piece as { sourceMesh?: Mesh }).sourceMesh ?? (piece as Mesh);
  if (storing.has(mesh)) return;
  storing.add(mesh);
  storeSeeds(mesh, seedOf);
}

function hasSurface({ material }: AbstractMesh): boolean {
  return leavesOf(material).some((leaf) => pluginsOf(leaf).some((plugin) => "recipe" in plugin));
}

/** Has a mesh, such as a hem, continue the pattern of another. */
export function cutFrom(whole: AbstractMesh, part: AbstractMesh): void {
  wholes.set(part, whole);
  keepWhenSerialized(part);
}

/** All the scene's new meshes at once, so that the order in which they come into view does not matter. */
function numberPieces(newcomer: AbstractMesh): number {
  const meshes = [...newcomer.getScene().meshes, newcomer];
  const newcomers = meshes.filter((mesh) => !pieces.has(mesh));
  for (const mesh of newcomers) {
    const seed = storedSeedOf(mesh);
    // Its rank is not known, so its seed is what a namesake must not take.
    if (seed !== undefined) pieces.set(mesh, { key: `#${seed} ${mesh.name}`, seed });
    // It may never come into view.
    if (hasSurface(mesh)) keepWhenSerialized(mesh);
  }
  const taken = new Set(meshes.map((mesh) => pieces.get(mesh)?.key));
  const nextRanks = new Map<string, number>();
  for (const mesh of newcomers) {
    if (pieces.has(mesh)) continue;
    const { name } = mesh;
    let rank = nextRanks.get(name) ?? 0;
    while (taken.has(`${rank} ${name}`) || taken.delete(`#${hashText(`${rank} ${name}`)} ${name}`)) rank++;
    nextRanks.set(name, rank + 1);
    const key = `${rank} ${name}`;
    pieces.set(mesh, { key, seed: hashText(key) });
  }
  return seedOf(newcomer);
}

/** A mesh's seed, which it keeps for life. Its levels of detail share it. */
export function seedOf(mesh: AbstractMesh): number {
  const piece = wholes.get(mesh) ?? masterOf(mesh);
  keepWhenSerialized(piece);
  return pieces.get(piece)?.seed ?? numberPieces(piece);
}

/** Gives a mesh the seed that it had before it was exported. */
export function restoreSeed(mesh: AbstractMesh, seed: number): void {
  pieces.set(mesh, { key: "", seed });
  keepWhenSerialized(mesh);
}

/** Whether the seeds of a mesh's instances reach the shader in the attribute. */
export function hasPieceAttribute(mesh: Mesh): boolean {
  if (mesh.hasThinInstances) return mesh.geometry?.isVerticesDataPresent(PIECE_ATTRIBUTE) ?? false;
  return mesh.instancedBuffers?.[PIECE_ATTRIBUTE] !== undefined;
}

/** Gives each instance its seed, in one of Babylon's instanced buffers, so that they stay one draw call. */
export function seedInstances(mesh: Mesh): void {
  const { instances } = masterOf(mesh) as Mesh;
  if (mesh.hasThinInstances || instances.length === 0) return;
  if (!hasPieceAttribute(mesh)) mesh.registerInstancedBuffer(PIECE_ATTRIBUTE, 1);
  mesh.instancedBuffers[PIECE_ATTRIBUTE] = seedOf(mesh);
  for (const instance of instances) (instance.instancedBuffers ??= {})[PIECE_ATTRIBUTE] = seedOf(instance);
}
