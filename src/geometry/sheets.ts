// Lays one sheet over several pieces; see sheetPlaces.ts.
import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { Matrix, Quaternion, TmpVectors, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { drawApartWhen, masterOf, pluginsOf } from "../babylon/internals.js";
import { meshesUsing, withInstances } from "../babylon/users.js";
import { findBlanks } from "../fit/solid/blanks.js";
import { findFaces } from "../fit/triangles.js";
import { seedOf } from "./pieces.js";
import { storedSheetPlaceOf } from "./pieceTags.js";
import { restoreSheetPlace, sheetPlaces, type SheetPlace } from "./sheetPlaces.js";

/** A sheet's thickness is at least this share of its length, so that it has three directions. */
const THINNEST = 1e-4;
/** An instance has left its source's sheet once its own differs from that by this share of its size. */
const MOVED = 1e-4;

const watched = /* @__PURE__ */ new WeakSet<AbstractMesh>();

export function isOneSheet(material: Material | null): boolean {
  return pluginsOf(material).some(
    (plugin) => (plugin as { appearance?: { isOneSheet: boolean } }).appearance?.isOneSheet,
  );
}

const isShown = (piece: AbstractMesh): boolean => piece.isVisible && piece.isEnabled(false);

/** Adds the corners of a piece's triangles that are on the sheet. */
function addCorners(corners: number[], piece: AbstractMesh, fromWorld: Matrix): void {
  const positions = piece.getVerticesData(VertexBuffer.PositionKind) ?? [];
  const indices = piece.getIndices();
  const world = piece.computeWorldMatrix(true).multiply(fromWorld);
  const copies = piece.hasThinInstances ? (piece as Mesh).thinInstanceGetWorldMatrices() : [Matrix.IdentityReadOnly];
  const corner = new Vector3();
  // The option may have been switched off before the sheet was first needed.
  const onSheet = piece.subMeshes.filter((part) => isOneSheet(part.getMaterial()));
  for (const matrix of copies.map((copy) => copy.multiply(world))) {
    for (const part of onSheet.length > 0 ? onSheet : piece.subMeshes) {
      const [start, count] = indices?.length
        ? [part.indexStart, part.indexCount]
        : [part.verticesStart, part.verticesCount];
      for (let at = start; at < start + count; at++) {
        Vector3.TransformCoordinatesToRef(corner.fromArray(positions, 3 * (indices?.[at] ?? at)), matrix, corner);
        corners.push(corner.x, corner.y, corner.z);
      }
    }
  }
}

/** From a unit cube to the blank of some pieces, in the world. Unless they lean, its axes are the first one's. */
function boxAround(pieces: readonly AbstractMesh[]): Matrix {
  const [rotation, place] = [new Quaternion(), new Vector3()];
  pieces[0].computeWorldMatrix(true).decompose(undefined, rotation, place);
  const toWorld = Matrix.Compose(Vector3.One(), rotation, place);
  const positions: number[] = [];
  for (const piece of pieces) addCorners(positions, piece, Matrix.Invert(toWorld));
  const of = new Uint32Array(positions.length / 3);
  const [{ axes, size, min }] = findBlanks(findFaces({ positions, indices: of.map((_, at) => at) }), { of, count: 1 });
  const sides = size.map((side) => Math.max(side, THINNEST * Math.max(...size)));
  const [x, y, z] = [0, 3, 6].map((at) => Vector3.FromArray(axes, at));
  const turn = new Matrix();
  Matrix.FromXYZAxesToRef(x, y, z, turn);
  const middle = Vector3.FromArray(min.map((low, axis) => low + size[axis] / 2));
  return Matrix.Compose(Vector3.FromArray(sides), Quaternion.Identity(), middle).multiply(turn).multiply(toWorld);
}

/** Has these pieces cut from one sheet, as they stand when that is first needed. */
export function shareSheet(pieces: readonly AbstractMesh[]): void {
  let places: SheetPlace[] | undefined;
  const layOut = (): SheetPlace[] => {
    const alive = pieces.filter((piece) => !piece.isDisposed());
    const shown = alive.some(isShown) ? alive.filter(isShown) : alive;
    const [box, seed] = [boxAround(shown), seedOf(shown[0])];
    return pieces.map((piece) => ({ box: box.multiply(Matrix.Invert(piece.computeWorldMatrix(true))), seed }));
  };
  pieces.forEach((piece, at) => sheetPlaces.set(piece, () => (places ??= layOut())[at]));
}

function hasPlace(piece: AbstractMesh): boolean {
  const stored = !sheetPlaces.has(piece) && storedSheetPlaceOf(piece);
  if (stored) restoreSheetPlace(piece, stored);
  return sheetPlaces.has(piece);
}

/** The piece on whose sheet lie all that are drawn with a mesh. */
function carrierOf(piece: AbstractMesh): AbstractMesh {
  const source = masterOf(piece) as Mesh;
  return source.isAnInstance || isShown(source) ? source : (source.instances[0] ?? source);
}

const placeOf = (piece: AbstractMesh): SheetPlace => (sheetPlaces.get(piece) as () => SheetPlace)();

const sheetInWorld = (piece: AbstractMesh, into: Matrix): Matrix =>
  placeOf(piece).box.multiplyToRef(piece.getWorldMatrix(), into);

function hasLeftSheet(instance: InstancedMesh): boolean {
  const carrier = carrierOf(instance.sourceMesh);
  if (!sheetPlaces.has(carrier) || !sheetPlaces.has(instance)) return false;
  const [own, carried] = [instance, carrier].map((piece, at) => sheetInWorld(piece, TmpVectors.Matrix[at]));
  const size = Math.max(...[0, 4, 8].map((at) => Math.hypot(own.m[at], own.m[at + 1], own.m[at + 2])));
  return (
    placeOf(instance).seed !== placeOf(carrier).seed ||
    !own.m.every((each, at) => Math.abs(each - carried.m[at]) < MOVED * size)
  );
}

/**
 * One draw call has one sheet, so an instance that has moved off that is drawn by itself. Its program is asked for
 * from the start, so that a door does not vanish as it opens.
 */
function watch(instance: InstancedMesh): void {
  watched.add(instance);
  drawApartWhen(instance, () => {
    const { subMeshes, sourceMesh } = instance;
    if (!subMeshes.some((part) => isOneSheet(part.getMaterial()))) return false;
    const isReady = subMeshes.every((part) => part.getMaterial()?.isReadyForSubMesh(sourceMesh, part, false) ?? true);
    return isReady && hasLeftSheet(instance);
  });
}

/**
 * Writes where a piece's sheet is in the world now, and returns the sheet's seed. A piece that has none yet gets one
 * with all the others like it that have its material.
 */
export function locateSheet(piece: AbstractMesh, material: Material, inWorld: Matrix): number {
  const carrier = carrierOf(piece);
  if (!hasPlace(carrier)) {
    const users = meshesUsing(material).flatMap(withInstances);
    shareSheet([...new Set([...users, carrier])].filter((user) => !hasPlace(user)));
  }
  const { seed } = placeOf(carrier);
  sheetInWorld(carrier, inWorld);
  for (const instance of (masterOf(piece) as Mesh).instances ?? []) {
    // One that is made later takes the grain that is where it stands.
    if (!hasPlace(instance)) {
      const place = { box: inWorld.multiply(Matrix.Invert(instance.computeWorldMatrix(true))), seed };
      sheetPlaces.set(instance, () => place);
    }
    if (!watched.has(instance)) watch(instance);
  }
  return seed;
}
